import { pageLink, serverInfo } from "../lib/api.js";
import { button, fill, h, labelled, select } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/;

/**
 * The front page's addresses as others can reach it, best first. Empty when nobody else can.
 * @param {Awaited<ReturnType<typeof serverInfo>>} info
 */
export function reachableAt(info) {
  if (info?.reach === "public") return info.urls.slice(0, 1);
  if (!LOOPBACK.test(location.hostname)) return [location.origin + location.pathname];
  return info?.reach === "lan" ? info.urls : [];
}

/** Plain HTTP has no clipboard API, which leaves the older command. @param {HTMLInputElement} field */
export async function copyFrom(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.focus();
    field.setSelectionRange(0, field.value.length);
    return document.execCommand("copy");
  }
}

/** @param {string} text */
export const qrSource = (text) => `api/qr.svg?${new URLSearchParams({ text })}`;

/** A code to read out or copy by eye. @param {string} code */
export function keycaps(code) {
  const spelled = { class: "code", role: "img", "aria-label": [...code].join(" "), translate: "no" };
  return h("p", spelled, ...[...code].map((char) => h("b", "cap", char)));
}

/**
 * A room's code, link and QR code.
 * @param {string} code
 * @param {() => void} shared Called when the link is copied, by the button or the keyboard.
 */
export function invitePanel(code, shared) {
  const link = h("input", { id: "invite", readonly: true, "aria-label": t("invite.link") });
  link.addEventListener("focus", () => link.select());
  link.addEventListener("copy", shared);
  const address = h("p", { class: "address", translate: "no" });
  const qr = h("img", { class: "qr", alt: t("invite.qr") });
  const enlarge = h("button", { class: "enlarge", hidden: true, onclick: () => qr.classList.toggle("large") }, qr);
  const advice = h("div");
  const copied = h("p", { class: "muted", role: "status" });

  /** @param {string} base */
  function use(base) {
    link.value = base.replace(/\/?$/, "/") + pageLink({ room: code });
    address.textContent = base.replace(/^http:\/\/|\/$/g, "");
    copied.textContent = "";
    if (!enlarge.hidden) qr.src = qrSource(link.value);
  }

  const ready = serverInfo().then((info) => {
    const bases = reachableAt(info);
    enlarge.hidden = address.hidden = bases.length === 0;
    use(bases[0] ?? location.origin + location.pathname);
    if (bases.length > 1) {
      const choices = bases.map((base) => [base, new URL(base).host]);
      fill(advice, labelled(t("invite.address"), select(choices, use)));
    } else if (bases.length === 0) {
      const commands = [
        h("code", {}, "quickhit --lan"),
        t("invite.clone"),
        h("code", {}, "python server/run.py --lan"),
      ];
      const why = info?.reach === "lan" ? [t("invite.no_network")] : [t("invite.local"), ...commands];
      fill(advice, h("p", "note", ...why));
    }
  });

  async function copy() {
    shared();
    await ready;
    copied.textContent = t((await copyFrom(link)) ? "invite.copied" : "invite.copy_by_hand");
  }

  return h(
    "section",
    "invite",
    h("div", "invite-main", h("div", "stack", h("h2", {}, t("invite.title")), keycaps(code), address), enlarge),
    h("div", "row", link, button(t("invite.copy"), copy, "mint")),
    copied,
    advice,
  );
}

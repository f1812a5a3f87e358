// Texts and styles that load on demand. A game's apply only while it is on show, so games never clash over a name.
import { h } from "./dom.js";
import { loadTexts, useTexts } from "./i18n.js";

/** @import {Assets} from "../types.js" */

/** The owner of what applies on every screen. */
export const PAGE = "";

/** The shell's texts that a guest does not need before their first move. @type {Assets} */
export const LATER = {
  texts: { en: () => import("../lang/later.en.js"), "zh-CN": () => import("../lang/later.zh-CN.js") },
};

/** @type {Map<string, Set<Assets>>} */
const owned = new Map();
/** @type {Map<string, {link: HTMLLinkElement, ready: Promise<unknown>}>} */
const sheets = new Map();
let onShow = PAGE;

/** @param {Assets} assets @returns {Assets[]} */
const withUsed = (assets) => [...(assets.uses ?? []).flatMap(withUsed), assets];

/** @param {URL} url */
function loadSheet({ href }) {
  if (!sheets.has(href)) {
    const link = h("link", { rel: "stylesheet", href, media: "not all" });
    const ready = new Promise((resolve, reject) => {
      link.onload = resolve;
      link.onerror = () => reject(new Error(`Failed to fetch ${href}`));
    });
    sheets.set(href, { link, ready });
    document.head.append(link);
  }
  return sheets.get(href)?.ready;
}

/** @param {string} owner A game's name, or `PAGE`. @param {Assets} assets */
export async function loadAssets(owner, assets) {
  const all = withUsed(assets);
  await Promise.all(all.flatMap(({ texts, styles = [] }) => [texts && loadTexts(texts), ...styles.map(loadSheet)]));
  owned.set(owner, new Set([...(owned.get(owner) ?? []), ...all]));
  applyAssets(onShow);
}

/** Applies the page's assets and this owner's, and no others. @param {string} owner */
export function applyAssets(owner) {
  onShow = owner;
  const all = [PAGE, owner].flatMap((name) => [...(owned.get(name) ?? [])]);
  useTexts(all.flatMap(({ texts }) => (texts ? [texts] : [])));
  const wanted = new Set(all.flatMap(({ styles = [] }) => styles.map(String)));
  for (const [href, { link }] of sheets) link.media = wanted.has(href) ? "all" : "not all";
}

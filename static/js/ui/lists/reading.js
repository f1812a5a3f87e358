// The page reads no list itself. The server does, as it does for rule files, so the two always agree.
import { t, tOr } from "../../lib/i18n.js";

/** @import {Kind, Reading, Source} from "./types.js" */

const MOST_BYTES = 4 * 1024 * 1024;
const PATIENCE_MS = 90_000;

/** @param {string} code @returns {Reading} */
export const refused = (code) => ({ code, error: code });

/**
 * A copy that can be saved. Of a file that is too large, it holds only enough to be refused.
 * @param {File} file @returns {Promise<Source["file"]>}
 */
export function copyOf(file) {
  const reader = new FileReader();
  reader.readAsDataURL(file.slice(0, MOST_BYTES + 1));
  return new Promise((resolve) => {
    reader.onload = () => resolve({ name: file.name, base64: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => resolve({ name: file.name });
  });
}

/** Nothing if the file could not be read, or its saved copy is damaged. @param {Source} source */
function bytesOf({ text, file }) {
  if (!file) return new Blob([text]);
  if (file.base64 === undefined) return undefined;
  try {
    return new Blob([Uint8Array.from(atob(file.base64), (char) => char.charCodeAt(0))]);
  } catch {
    return undefined;
  }
}

/**
 * Never rejects: what goes wrong on the way is a refusal like any other.
 * @param {Source} source
 * @param {{kind: Kind, longest?: number}} wanted
 * @param {AbortController} request
 * @param {(share: number) => void} sent How much of it has been uploaded, from 0 to 1.
 * @returns {Promise<Reading>}
 */
export async function read(source, wanted, request, sent) {
  const { file, choices } = source;
  const body = bytesOf(source);
  if (!body) return refused("unreadable");
  if (body.size > MOST_BYTES) return refused("large");
  const asked = { ...wanted, ...choices, ...(file ? { file: file.name.slice(-120) } : { encoding: "UTF-8" }) };
  const given = Object.entries(asked).flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)]]));
  // Unlike fetch, this reports an upload's progress.
  const upload = new XMLHttpRequest();
  upload.open("POST", `api/lists?${new URLSearchParams(given)}`);
  Object.assign(upload, { responseType: "json", timeout: PATIENCE_MS });
  upload.upload.onprogress = ({ loaded, total }) => sent(loaded / total);
  request.signal.addEventListener("abort", () => upload.abort());
  await new Promise((resolve) => {
    upload.onloadend = resolve;
    upload.send(body);
  });
  if (upload.status === 413) return refused("large_for_proxy");
  if (upload.status === 429 || upload.status === 503) return refused("busy");
  return upload.response ?? refused("offline");
}

/** @param {number} number */
export const formatted = (number) => number.toLocaleString(document.documentElement.lang);

/** Why a list is refused, in the page's language; nothing if it is not. @param {Reading} reading */
export function reasonOf({ error, code, values = {} }) {
  if (!error) return "";
  const where = values.unit ? t(`lists.at.${values.unit}`, values) : "";
  const most = typeof values.most === "number" ? formatted(values.most) : "";
  return tOr(`lists.refused.${code}`, error, { ...values, where, most });
}

/** Such as "Left out: 1 heading row, 2 repeated names." @param {Reading} reading */
export function leftOutText({ left_out = {} }) {
  const counts = Object.entries(left_out).map(([reason, count]) =>
    t(`lists.left_out.${reason}`, { count, number: formatted(count) }),
  );
  return counts.length > 0 ? t("lists.left_out", { counts: counts.join(t("list.separator")) }) : "";
}

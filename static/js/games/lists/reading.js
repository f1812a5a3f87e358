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
 * @returns {Promise<Reading>}
 */
export async function read(source, wanted, request) {
  const { file, choices } = source;
  const body = bytesOf(source);
  if (!body) return refused("unreadable");
  if (body.size > MOST_BYTES) return refused("large");
  const asked = { ...wanted, ...choices, ...(file ? { file: file.name.slice(-120) } : { encoding: "UTF-8" }) };
  const given = Object.entries(asked).flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)]]));
  const timer = setTimeout(() => request.abort(), PATIENCE_MS);
  try {
    const response = await fetch(`api/lists?${new URLSearchParams(given)}`, {
      method: "POST",
      body,
      signal: request.signal,
    });
    if (response.status === 413) return refused("large_for_proxy");
    if (response.status === 429 || response.status === 503) return refused("busy");
    return await response.json();
  } catch {
    return refused("offline");
  } finally {
    clearTimeout(timer);
  }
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

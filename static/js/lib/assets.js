// The texts and styles of a page or a game. A game's apply only while it is on show, so games never clash over a name.
import { h } from "./dom.js";
import { loadTexts, useTexts } from "./i18n.js";

/** @import {Translations} from "../types.js" */

/** The owner of what applies on every screen. */
export const PAGE = "";

/** @type {Map<string, {texts: Translations[], styles: string[]}>} */
const owned = new Map();
/** @type {Map<string, {link: HTMLLinkElement, ready: Promise<unknown>}>} */
const sheets = new Map();
let onShow = PAGE;

/** The address of a file or folder, from that of a module. @param {ImportMeta} module @param {string} path */
export const beside = (module, path) => new URL(path, module.url).href;

/** @param {string} href */
function loadSheet(href) {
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

/**
 * Fetches them, and adds them to the owner's. Of two that set the same thing, the later one wins.
 * @param {string} owner A game's name, or `PAGE`.
 * @param {{texts?: Translations[], styles?: string[]}} assets
 */
export async function loadAssets(owner, { texts = [], styles = [] }) {
  await Promise.all([...texts.map(loadTexts), ...styles.map(loadSheet)]);
  const before = owned.get(owner) ?? { texts: [], styles: [] };
  owned.set(owner, {
    texts: [...new Set([...before.texts, ...texts])],
    styles: [...new Set([...before.styles, ...styles])],
  });
  applyAssets(onShow);
}

/** Applies the page's assets and this owner's, and no others. @param {string} owner */
export function applyAssets(owner) {
  onShow = owner;
  const all = [PAGE, owner].flatMap((name) => owned.get(name) ?? []);
  useTexts(all.flatMap(({ texts }) => texts));
  const wanted = new Set(all.flatMap(({ styles }) => styles));
  for (const [href, { link }] of sheets) link.media = wanted.has(href) ? "all" : "not all";
}

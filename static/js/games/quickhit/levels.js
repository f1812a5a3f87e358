/** @import {Settings} from "./types.js" */

const PAD_KEYS = "<>?,*/+";

/** Every character that prompts are made of; empty where they may be any. @param {Settings} settings */
export const alphabetOf = ({ levels = [], alphabet, symbols }) =>
  [...new Set(levels.flatMap((level) => [...(level.alphabet ?? alphabet ?? symbols ?? "")]))].join("");

/** Whether prompts are made of the seven symbols alone. @param {Settings} settings */
export function usesSymbols(settings) {
  const alphabet = [...alphabetOf(settings)];
  return alphabet.length > 0 && alphabet.every((char) => PAD_KEYS.includes(char));
}

/** The keys of the pad that this device gets for these rules, if any. @param {Settings} settings */
export const padKeys = (settings) => (usesSymbols(settings) && matchMedia("(pointer: coarse)").matches ? PAD_KEYS : "");

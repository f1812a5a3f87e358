// The server's judging, mirrored so that feedback agrees with the verdict. A test compares the two.

/** @type {Record<string, string>} */
// biome-ignore format: a table
const KEY_OF = {
  "《": "<", "》": ">", "〈": "<", "〉": ">", "«": "<<", "»": ">>", "。": ".", "・": "/", "·": "`",
  "“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "‚": "'", "【": "[", "】": "]", "〔": "[", "〕": "]",
  "『": "{", "』": "}", "〜": "~", "ー": "-", "−": "-", "‐": "-", "–": "-", "—": "--", "×": "*", "÷": "/",
};

/** Marks that different input methods put on different keys. @type {Record<string, string>} */
const KEYS_OF = { "、": "/\\", "¥": "$\\", "「": "[{", "」": "]}" };

/** @param {string} text */
export const isAscii = (text) => /^\p{ASCII}*$/u.test(text);

/** The keys that make a text. @param {string} text */
export function keysOf(text) {
  const normal = text.replaceAll("……", "^").replaceAll("——", "_").normalize("NFKC");
  return [...normal].flatMap((char) => [...(KEY_OF[char] ?? char)]);
}

/** @param {string} one @param {string} other */
export const sameKey = (one, other) =>
  one === other || Boolean(KEYS_OF[other]?.includes(one) || KEYS_OF[one]?.includes(other));

/** @param {string} prompt @param {string} answer */
export function judge(prompt, answer) {
  const [wanted, typed] = [prompt, answer].map((text) => [...keysOf(text).join("").trim()]);
  if (wanted.length === typed.length && wanted.every((key, index) => sameKey(key, typed[index]))) return "right";
  if (typed.length === 0) return "blank";
  if (isAscii(prompt) && !typed.every((key) => isAscii(key) || key in KEYS_OF)) return "input_method";
  return "wrong";
}

/** What a reader sees as the characters of a text. @param {string} text @returns {string[]} */
export const characters = (text) => text.match(/……|——|[^\p{M}](?:[\p{M}\p{Emoji_Modifier}ﾞﾟ]|\u200d.)*|./gsu) ?? [];

/**
 * How each character of the prompt has been typed so far, and whether the answer runs on past its end.
 * @param {string} prompt
 * @param {string} answer
 */
export function compare(prompt, answer) {
  const typed = keysOf(answer.trimStart());
  const perfect = judge(prompt, answer) === "right";
  let position = 0;
  const marks = characters(prompt).map((char) => {
    const wanted = keysOf(char);
    const got = typed.slice(position, position + wanted.length);
    position += wanted.length;
    if (perfect) return "right";
    if (got.some((key, index) => !sameKey(key, wanted[index]))) return "wrong";
    return got.length === wanted.length ? "right" : "open";
  });
  return { marks, overrun: !perfect && typed.length > position };
}

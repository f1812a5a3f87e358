const ROUNDS = 3;

/** What opens a room in which these words come a few times each. @param {string[]} words */
export function practice(words) {
  const shuffled = () =>
    words
      .map((word) => ({ word, place: Math.random() }))
      .sort((a, b) => a.place - b.place)
      .map(({ word }) => word);
  const text = Array.from({ length: ROUNDS }, shuffled).flat().join(" ");
  // Chinese is written without the spaces.
  const closed = text.replace(/([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]) (?=\P{ASCII})/gu, "$1");
  return { command: { type: "create", game: "race", text: closed }, ready: true };
}

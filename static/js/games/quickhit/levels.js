/** Every character that the levels draw from. @param {import("./types.js").Settings} settings */
export const alphabetOf = ({ levels = [], alphabet }) =>
  [...new Set(levels.flatMap((level) => [...(level.alphabet ?? alphabet ?? "")]))].join("");

// What counts as the same key. The server reads this file too, so what follows `export default` is strict JSON.
//   doubled    one key gives both characters
//   marks      a key, and what input methods, smart punctuation and other scripts put in its place
//   either     marks that different input methods put on different keys
//   spellings  further ways to type a mark that a prompt holds
//   accents    and `letters`: what lenient judging drops, and spells plainly; vowel signs and voicing marks stay
// biome-ignore format: a table
export default {
  "doubled": { "……": "^", "——": "_" },
  "marks": {
    "'": "‘’‚‛′´ʼʻʹʽʾʿˈˊ΄᾽᾿῾՚׳ꞌ", "\"": "“”„‟″ʺ˝״〝〞〟", "`": "·ˋ‵",
    "-": "ー−‐‒–⁃˗֊־", "--": "—―", "~": "〜∼˜⁓", "^": "ˆ", "*": "×∗⁎٭", "/": "・÷⁄∕", "\\": "∖⧵", "|": "∣ǀ¦",
    ".": "。۔", "...": "⋯", ",": "،", ";": "؛", ":": "ː꞉∶։׃", "?": "؟", "!": "ǃ", "%": "٪",
    "<": "《〈‹⟨˂", ">": "》〉›⟩˃", "<<": "«", ">>": "»", "[": "【〔", "]": "】〕", "{": "『", "}": "』"
  },
  "either": { "、": "/\\", "¥": "$\\", "「": "[{", "」": "]}" },
  "spellings": {
    "……": ["......", "..."], "⋯⋯": ["...", "^"], "——": ["----", "--"], "—": ["-"], "―": ["-"], "–": ["--"],
    "«": ["\""], "»": ["\""], "‹": ["'"], "›": ["'"], "″": ["''"]
  },
  "accents": "[\u0300-\u0337\u0339-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670]|\u0640|\u200c",
  "letters": { "œ": "oe", "æ": "ae", "ß": "ss", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ħ": "h", "ı": "i", "ς": "σ" }
};

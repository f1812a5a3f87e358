// Gives the judge its table, which a page fetches.
import { readFileSync } from "node:fs";
import { useEquivalents } from "../../static/js/games/typing/judge.js";

const file = new URL("../../static/js/games/typing/equivalents.json", import.meta.url);
useEquivalents(JSON.parse(readFileSync(file, "utf8")));

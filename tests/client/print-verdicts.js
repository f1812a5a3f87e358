// Prints the page's verdict on each [prompt, answer, lenient] in a JSON file, for test_client.py to compare.
import { readFileSync } from "node:fs";
import { judge } from "../../static/js/games/typing/judge.js";
import "./equivalents.js";

console.log(JSON.stringify(JSON.parse(readFileSync(process.argv[2], "utf8")).map((values) => judge(...values))));

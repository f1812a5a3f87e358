// A game is one folder, and the shell knows none of them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { GAME_FOLDERS, gameFolderOf, SOURCES } from "./sources.js";

const NOTIONS = "rac(?:e|er|ing)|typist|ghost|hit|hand|prompt|practice|rock|scissors|wpm|lane";
// The shell has a folder of lists too, since a class has one.
const FOLDERS = GAME_FOLDERS.map((folder) => (folder === "lists" ? "games/lists" : folder));
const GAME_WORD = new RegExp(`(?<![a-z])(?:${FOLDERS.join("|")}|${NOTIONS})s?(?![a-z])`, "g");
// The product shares its name with a game, and "by hand" is no throw.
const INNOCENT = /QuickHit|`quickhit\.\$|quickhit --lan|by_hand|hand_over/g;

const gameWordsIn = (source) =>
  source
    .replace(INNOCENT, "")
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .match(GAME_WORD) ?? [];

test("a game's word is found in names, but not inside another word", () => {
  assert.deepEqual(gameWordsIn('showLanes("rps"); handle(trace, "QuickHit")'), ["lanes", "rps"]);
});

test("the shell names no game and none of their notions", () => {
  const shell = [...SOURCES].filter(([path]) => !gameFolderOf(path));
  assert.ok(shell.length > 40);
  assert.deepEqual(
    shell.flatMap(([path, source]) => gameWordsIn(source).map((word) => `${path}: ${word}`)),
    [],
  );
});

// The client's files, for the tests that read them.
import { readdirSync, readFileSync } from "node:fs";

const STATIC = new URL("../../static/", import.meta.url);

/** The text of each file, by its path under static/. */
export const SOURCES = new Map(
  readdirSync(STATIC, { recursive: true })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => /\.(js|css|html)$/.test(path))
    .map((path) => [path, readFileSync(new URL(path, STATIC), "utf8")]),
);

/** The folder under games/ that holds a file. For a file of the shell it is undefined. */
export const gameFolderOf = (path) => path.match(/^js\/games\/(\w+)\//)?.[1];

export const GAME_FOLDERS = [...new Set([...SOURCES.keys()].map(gameFolderOf))].filter(Boolean);

export const defaultOf = async (path) => (await import(new URL(path, STATIC))).default;

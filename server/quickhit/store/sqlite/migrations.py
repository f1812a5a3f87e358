"""The format of the SQLite file, and the steps from each format to the next."""

import sqlite3
from collections.abc import Callable, Sequence
from typing import NamedTuple

from quickhit.store.sqlite import to_format_4


class Migration(NamedTuple):
    """The script runs first and then each rewrite, all in one transaction."""

    script: str
    rewrites: Sequence[Callable[[sqlite3.Connection], None]] = ()


_TO_FORMAT_1 = """
    CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;
    INSERT INTO meta VALUES ('epoch', 0);
    -- No index by room, which would dirty a page for every room in a commit. The owner keeps one in memory.
    -- A row without data says that its room has closed.
    CREATE TABLE log (id INTEGER PRIMARY KEY, room TEXT, version INTEGER, is_checkpoint INTEGER, data BLOB);
    CREATE TABLE pointers (pointer TEXT PRIMARY KEY, room TEXT) WITHOUT ROWID;
    CREATE TABLE players (id TEXT PRIMARY KEY, token_hash TEXT, name TEXT, expires INTEGER, room TEXT)
        WITHOUT ROWID;
    CREATE INDEX players_by_expiry ON players (expires);
    CREATE TABLE matches (id TEXT UNIQUE, ended INTEGER, previous TEXT, summary BLOB, events BLOB);
    CREATE INDEX matches_by_age ON matches (ended);
    CREATE TABLE scores (
        id INTEGER PRIMARY KEY, board TEXT, name TEXT, hits INTEGER, score INTEGER, ms INTEGER,
        match TEXT, player TEXT, speed REAL, unit TEXT, ended INTEGER, day TEXT
    );
    CREATE INDEX scores_by_name ON scores (board, name, hits DESC, score DESC, ms);
    CREATE INDEX scores_by_match ON scores (match);
    -- Each name's best run of a day, or of all time where day is ''.
    CREATE TABLE best (
        board TEXT, day TEXT, name TEXT, hits INTEGER, score INTEGER, ms INTEGER, run INTEGER,
        PRIMARY KEY (board, day, name)
    ) WITHOUT ROWID;
    CREATE INDEX best_in_order ON best (board, day, hits DESC, score DESC, ms, run);
"""
_TO_FORMAT_2 = """
    -- A game gives three numbers to sort by, and the figures to show as JSON.
    CREATE TABLE new_scores (
        id INTEGER PRIMARY KEY, board TEXT, name TEXT, tier INTEGER, merit INTEGER, cost INTEGER,
        match TEXT, player TEXT, ended INTEGER, day TEXT, figures TEXT
    );
    INSERT INTO new_scores SELECT id, board, name, hits, score, ms, match, player, ended, day,
        json_object('hits', hits, 'score', score, 'ms', ms, 'speed', speed, 'unit', unit) FROM scores;
    DROP TABLE scores;
    ALTER TABLE new_scores RENAME TO scores;
    CREATE INDEX scores_by_name ON scores (board, name, tier DESC, merit DESC, cost);
    CREATE INDEX scores_by_match ON scores (match);
    ALTER TABLE best RENAME hits TO tier;
    ALTER TABLE best RENAME score TO merit;
    ALTER TABLE best RENAME ms TO cost;
    ALTER TABLE players ADD same_as TEXT;
    -- A kept room with nobody in it. It is not in the log, and its one pointer is here.
    CREATE TABLE sleepers (room TEXT UNIQUE, pointer TEXT UNIQUE, until INTEGER, version INTEGER, checkpoint BLOB);
    CREATE INDEX sleepers_by_expiry ON sleepers (until);
    CREATE TABLE close_requests (room TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE timelines (
        owner TEXT, ended INTEGER, match TEXT, expires INTEGER, data BLOB, UNIQUE (owner, ended, match)
    );
    CREATE INDEX timelines_by_expiry ON timelines (expires) WHERE expires > 0;
    INSERT INTO meta SELECT 'lacks_timelines', 1 FROM matches LIMIT 1
"""
_TO_FORMAT_3 = "CREATE TABLE pieces (match TEXT, key TEXT, data BLOB, UNIQUE (match, key))"
_TO_FORMAT_4 = """
    -- When the room fell asleep, or NULL for a class. From now on, `until` does not depend on --keep-days.
    ALTER TABLE sleepers ADD ages_from INTEGER;
    CREATE INDEX sleepers_by_age ON sleepers (ages_from);
    CREATE TABLE entries (owner TEXT, key TEXT, data BLOB, PRIMARY KEY (owner, key)) WITHOUT ROWID;
    DROP INDEX scores_by_name;
    CREATE INDEX scores_by_player ON scores (player, board, tier DESC, merit DESC, cost);
    -- Each player's best run of a day, or of all time where day is ''.
    DROP TABLE best;
    CREATE TABLE best (
        board TEXT, day TEXT, player TEXT, tier INTEGER, merit INTEGER, cost INTEGER, run INTEGER,
        PRIMARY KEY (player, board, day)
    ) WITHOUT ROWID;
    INSERT OR IGNORE INTO best SELECT board, CASE column1 WHEN 1 THEN day ELSE '' END, player, tier, merit, cost, id
        FROM scores CROSS JOIN (VALUES (0), (1)) ORDER BY player, board, tier DESC, merit DESC, cost, id;
    CREATE INDEX best_in_order ON best (board, day, tier DESC, merit DESC, cost, run)
"""


# Migration n takes a file from format n to n + 1. Add to the end, and never edit a released one.
MIGRATIONS = [
    Migration(_TO_FORMAT_1),
    Migration(_TO_FORMAT_2),
    Migration(_TO_FORMAT_3),
    Migration(_TO_FORMAT_4, [to_format_4.rewrite]),
]


def format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def newest_format() -> int:
    return len(MIGRATIONS)


def migrate(db: sqlite3.Connection) -> None:
    """If it fails, the caller must close the connection, which rolls the unfinished migration back."""
    for done in range(format_of(db), newest_format()):
        db.executescript(f"BEGIN IMMEDIATE; {MIGRATIONS[done].script}; PRAGMA user_version = {done + 1};")
        for rewrite in MIGRATIONS[done].rewrites:
            rewrite(db)
        db.execute("COMMIT")

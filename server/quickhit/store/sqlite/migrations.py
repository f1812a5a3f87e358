"""The format of the SQLite file, and the steps from each format to the next."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from quickhit.store import format_4, format_4_paces

ROWS_A_READ = 100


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
    DELETE FROM meta WHERE key = 'lacks_timelines';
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


def _values(db: sqlite3.Connection, table: str, column: str) -> Iterator[tuple[int, Any]]:
    """Each with its rowid. No read is open in between, so the caller may change the table."""
    sql, after = f"SELECT rowid, {column} FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT {ROWS_A_READ}", 0
    while rows := db.execute(sql, (after,)).fetchall():
        yield from rows
        after = rows[-1][0]


def _rewrite_column(db: sqlite3.Connection, table: str, column: str, rewritten: Callable[[bytes], bytes]) -> None:
    for row, old in _values(db, table, column):
        if (new := rewritten(old)) != old:
            db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (new, row))


def _rewrite_summaries(db: sqlite3.Connection) -> None:
    _rewrite_column(db, "matches", "summary", format_4.summary)


def _add_paces(db: sqlite3.Connection) -> None:
    for row, summary in _values(db, "matches", "summary"):
        if format_4_paces.lacks_paces(summary):
            match, events = db.execute("SELECT id, events FROM matches WHERE rowid = ?", (row,)).fetchone()
            pieces = dict(db.execute("SELECT key, data FROM pieces WHERE match = ?", (match,)))
            new = format_4_paces.summary_with_paces(summary, events, pieces)
            db.execute("UPDATE matches SET summary = ? WHERE rowid = ?", (new, row))


def _add_times(db: sqlite3.Connection) -> None:
    for (row,) in db.execute("SELECT id FROM log WHERE is_checkpoint AND data IS NOT NULL").fetchall():
        [old] = db.execute("SELECT data FROM log WHERE id = ?", (row,)).fetchone()
        if (new := format_4_paces.checkpoint_with_times(old)) != old:
            db.execute("UPDATE log SET data = ? WHERE id = ?", (new, row))


def _rewrite_timelines(db: sqlite3.Connection) -> None:
    _rewrite_column(db, "timelines", "data", format_4.timeline_entry)


def _rewrite_sleepers(db: sqlite3.Connection) -> None:
    for row, checkpoint in _values(db, "sleepers", "checkpoint"):
        sql = "UPDATE sleepers SET checkpoint = ?, until = ?, ages_from = ? WHERE rowid = ?"
        db.execute(sql, (*format_4.sleeper(checkpoint), row))


# Migration n takes a file from format n to n + 1. Add to the end, and never edit a released one.
MIGRATIONS = [
    Migration(_TO_FORMAT_1),
    Migration(_TO_FORMAT_2),
    Migration(_TO_FORMAT_3),
    Migration(_TO_FORMAT_4, [_rewrite_summaries, _add_paces, _add_times, _rewrite_timelines, _rewrite_sleepers]),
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

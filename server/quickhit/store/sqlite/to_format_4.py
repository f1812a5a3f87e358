"""The rewrites that take a SQLite file to format 4, inside the migration's one transaction."""

import sqlite3
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from msgspec.json import encode
from msgspec.structs import astuple

from quickhit.entries import Entry
from quickhit.store.base import Log, Player
from quickhit.store.format_4 import matches, old_log, paces, room_results, rooms
from quickhit.store.format_4.old_log import OldRoom
from quickhit.store.format_4.people import People
from quickhit.store.format_4.rooms import NewRoom

ROWS_A_READ = 100


def rewrite(db: sqlite3.Connection) -> None:
    people = People(Player(*row) for row in db.execute("SELECT * FROM players"))
    _delete_obsolete_rows(db)
    _add_entries(db, people.devices())
    _upgrade_rooms_that_are_awake(db, people)
    _upgrade_sleepers(db, people)
    _upgrade_matches(db, people)
    _add_histories_without_records(db, people)
    db.execute("UPDATE players SET room = NULL WHERE same_as IS NULL")
    db.execute("DELETE FROM meta WHERE key = 'lacks_timelines'")
    db.execute("DROP TABLE timelines")


def _rows(db: sqlite3.Connection, table: str, columns: str) -> Iterator[Any]:
    """No read is open in between, so the caller may change the table."""
    sql, after = f"SELECT rowid, {columns} FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT {ROWS_A_READ}", 0
    while rows := db.execute(sql, (after,)).fetchall():
        yield from (row[1:] for row in rows)
        after = rows[-1][0]


def _add_entries(db: sqlite3.Connection, entries: Iterable[Entry]) -> None:
    db.executemany("INSERT OR IGNORE INTO entries VALUES (?, ?, ?)", map(astuple, entries))


def _delete_obsolete_rows(db: sqlite3.Connection) -> None:
    """They may hold keys."""
    starts = dict(db.execute("SELECT room, max(id) FROM log WHERE is_checkpoint OR data IS NULL GROUP BY room"))
    rows = db.execute("SELECT id, room, data IS NULL FROM log").fetchall()
    obsolete = [(id,) for id, room, closes in rows if closes or id < starts.get(room, 0)]
    db.executemany("DELETE FROM log WHERE id = ?", obsolete)


def _upgrade_rooms_that_are_awake(db: sqlite3.Connection, people: People) -> None:
    index = db.execute("SELECT room, id, version, is_checkpoint FROM log ORDER BY room, id").fetchall()
    for id, group in groupby(index, key=lambda row: row[0]):
        _, rows, versions, are_checkpoints = zip(*group, strict=True)
        data = [db.execute("SELECT data FROM log WHERE id = ?", (row,)).fetchone()[0] for row in rows]
        log = Log(versions[0], data[1:], data[0]) if are_checkpoints[0] else Log(0, data)
        is_complete = versions[-1] == log.start + len(log.entries)
        if is_complete and (new := _upgrade_room(db, id, log, people)) and new.log:
            db.executemany("DELETE FROM log WHERE id = ?", [(row,) for row in rows])
            for at, entry in enumerate([new.log.checkpoint, *new.log.entries]):
                db.execute("INSERT INTO log VALUES (NULL, ?, ?, ?, ?)", (id, new.log.start + at, at == 0, entry))


def _upgrade_sleepers(db: sqlite3.Connection, people: People) -> None:
    sql = "UPDATE sleepers SET version = ?, checkpoint = ?, until = ?, ages_from = ? WHERE room = ?"
    for id, version, checkpoint in _rows(db, "sleepers", "room, version, checkpoint"):
        if (new := _upgrade_room(db, id, Log(version, [], checkpoint), people)) and new.log:
            db.execute(sql, (new.log.start, new.log.checkpoint, new.due, new.ages_from, id))


def _upgrade_room(db: sqlite3.Connection, id: str, log: Log, people: People) -> NewRoom | None:
    """Writes all but its log."""
    room = old_log.read(id, log)
    if room is None:
        return None
    new = rooms.upgrade(room, log, *_matches_of(db, room), people)
    db.executemany("INSERT OR REPLACE INTO players VALUES (?, ?, ?, ?, ?, ?)", map(astuple, new.seats))
    _add_entries(db, sorted(new.entries, key=lambda it: (it.owner, it.key)))
    for match in new.class_matches:
        if row := db.execute("SELECT summary FROM matches WHERE id = ?", (match,)).fetchone():
            db.execute("UPDATE matches SET summary = ? WHERE id = ?", (matches.of_class(row[0], id), match))
    return new


def _matches_of(db: sqlite3.Connection, room: OldRoom) -> tuple[list[Any], list[bytes]]:
    if room.state.kept is None:
        return [], []
    entries = db.execute("SELECT data FROM timelines WHERE owner = ?", (f"room:{room.id}",))
    timeline, chain = room_results.read_timeline(data for (data,) in entries), []
    match = room_results.chain_start(room, timeline)
    while row := db.execute("SELECT previous, summary FROM matches WHERE id = ?", (match,)).fetchone():
        match = row[0]
        chain.append(row[1])
    return timeline, chain


def _upgrade_matches(db: sqlite3.Connection, people: People) -> None:
    lacks_timelines = bool(db.execute("SELECT 1 FROM meta WHERE key = 'lacks_timelines'").fetchone())
    in_timeline = "SELECT 1 FROM timelines WHERE owner = 'player:' || ? AND ended = ? AND match = ?"
    columns = "id, ended, summary, EXISTS (SELECT 1 FROM scores WHERE match = matches.id)"
    for id, ended, summary, has_scores in _rows(db, "matches", columns):
        if (match := matches.read(summary)) is None:
            continue
        if paces.lacks_paces(match):
            [events] = db.execute("SELECT events FROM matches WHERE id = ?", (id,)).fetchone()
            paces.add_paces(match, events, dict(db.execute("SELECT key, data FROM pieces WHERE match = ?", (id,))))
        if (new := encode(match)) != summary:
            db.execute("UPDATE matches SET summary = ? WHERE id = ?", (new, id))
        players = [standing["player"] for standing in match["standings"]]
        in_timelines = {it for it in players if db.execute(in_timeline, (it, ended, id)).fetchone()}
        _add_entries(db, matches.histories(match, people, in_timelines, has_scores or lacks_timelines))


def _add_histories_without_records(db: sqlite3.Connection, people: People) -> None:
    sql = "SELECT owner, data FROM timelines WHERE owner GLOB 'player:*' AND match NOT IN (SELECT id FROM matches)"
    played = [matches.read_played(owner.removeprefix("player:"), data) for owner, data in db.execute(sql)]
    _add_entries(db, matches.histories_without_records(filter(None, played), people))

"""Finished matches and leaderboards in SQLite."""

import json
from collections.abc import Sequence
from typing import Any

from msgspec.structs import astuple

from quickhit.store.base import ALL_TIME, Piece, Record, Score
from quickhit.store.sqlite.database import AMONG, Database, blob

PAGE = 100
PIECES_A_DELETE = 32
Cursor = tuple[int, int]
"""A place among the matches by age: when one ended, and its row."""

_KEEP_BEST = """
    INSERT INTO best SELECT board, CASE column1 WHEN 1 THEN day ELSE '' END, player, tier, merit, cost, id
    FROM scores CROSS JOIN (VALUES (0), (1)) WHERE {} ORDER BY id
    ON CONFLICT (player, board, day) DO UPDATE
    SET tier = excluded.tier, merit = excluded.merit, cost = excluded.cost, run = excluded.run
    WHERE (excluded.tier, excluded.merit, -excluded.cost) > (tier, merit, -cost)"""
_KEEP_BEST_OF_NEWEST = _KEEP_BEST.format("id > (SELECT max(id) FROM scores) - ?")
_KEEP_BEST_OF_PLAYER = _KEEP_BEST.format("player = ?")
_FIND_BEST = """
    INSERT INTO best SELECT board, ?2, player, tier, merit, cost, id FROM scores
    WHERE board = ?1 AND player = ?3 AND ?2 IN ('', day) ORDER BY tier DESC, merit DESC, cost, id LIMIT 1"""
_LEADERS = """
    SELECT scores.* FROM best JOIN scores ON scores.id = best.run WHERE best.board = ? AND best.day = ?
    ORDER BY best.tier DESC, best.merit DESC, best.cost, best.run LIMIT ?"""


class History:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, records: Sequence[Record], scores: Sequence[Score]) -> None:
        """Within the caller's transaction."""
        self._db.insert(
            "matches", [(it.id, it.ended, it.previous, blob(it.summary), blob(it.events)) for it in records]
        )
        if scores:
            self._db.insert("scores", [_row_of(score) for score in scores])
            self._db.rows(_KEEP_BEST_OF_NEWEST, len(scores))

    def add_pieces(self, pieces: Sequence[Piece]) -> None:
        self._db.insert("pieces", [astuple(piece) for piece in pieces], on_conflict="IGNORE")

    def pieces(self, match: str, keys: Sequence[str]) -> list[bytes]:
        sql = f"SELECT key, data FROM pieces WHERE match = ? AND key IN {AMONG}"
        found = dict(self._db.rows(sql, match, json.dumps(keys)))
        return [found[key] for key in keys if key in found]

    def replace_record(self, it: Record, read_summary: bytes, kept_pieces: Sequence[str]) -> bool:
        """Within the caller's transaction."""
        if (stored := self.record(it.id, with_events=False)) is None or stored.summary != read_summary:
            return False
        sql = "UPDATE matches SET summary = ?, events = ? WHERE id = ?"
        self._db.rows(sql, blob(it.summary), blob(it.events), it.id)
        self._db.rows(f"DELETE FROM pieces WHERE match = ? AND key NOT IN {AMONG}", it.id, json.dumps(kept_pieces))
        return True

    def move_scores(self, player: str, heir: str) -> None:
        """Within the caller's transaction."""
        self._db.rows("UPDATE scores SET player = ? WHERE player = ?", heir, player)
        self._db.rows("DELETE FROM best WHERE player IN (?, ?)", heir, player)
        self._db.rows(_KEEP_BEST_OF_PLAYER, heir)

    def record(self, match: str, with_events: bool = True) -> Record | None:
        events = "events" if with_events else "x''"
        rows = self._db.rows(f"SELECT id, ended, previous, summary, {events} FROM matches WHERE id = ?", match)
        return Record(*rows[0]) if rows else None

    def page(self, column: str, after: Cursor, before: int) -> tuple[list[Any], Cursor]:
        """Oldest first. No read stays open between pages: it would keep the write-ahead log from being reused."""
        sql = f"""SELECT ended, rowid, {column} FROM matches WHERE (ended, rowid) > (?, ?) AND ended < ?
            ORDER BY ended, rowid LIMIT {PAGE}"""
        rows = self._db.rows(sql, *after, before)
        return [row[2] for row in rows], rows[-1][:2] if rows else after

    def boards(self) -> list[str]:
        boards = [""]
        while board := self._db.rows("SELECT min(board) FROM best WHERE board > ?", boards[-1])[0][0]:
            boards.append(board)
        return boards[1:]

    def leaders(self, board: str, day: str, limit: int) -> list[Score]:
        return [_score_of(row) for row in self._db.rows(_LEADERS, board, day, limit)]

    def remove_scores(self, match: str | None, name: str | None) -> int:
        if match is None:
            runs = [run for (run,) in self._db.rows("SELECT id FROM scores WHERE name = ?", name)]
        else:
            sql = "SELECT id FROM scores WHERE match = ? AND name = coalesce(?, name)"
            runs = [run for (run,) in self._db.rows(sql, match, name)]
        for start in range(0, len(runs), PAGE):
            with self._db.writing():
                self._delete_scores("id", runs[start : start + PAGE])
        return len(runs)

    def delete_some_matches(self, matches: Sequence[str]) -> list[str]:
        """Gives those that are left."""
        pieces = f"SELECT rowid FROM pieces WHERE match IN {AMONG} LIMIT {PIECES_A_DELETE}"
        if self._db.rows(pieces, json.dumps(matches)):
            with self._db.writing(is_one_statement=True):
                self._db.rows(f"DELETE FROM pieces WHERE rowid IN ({pieces})", json.dumps(matches))
            return list(matches)
        some, rest = self._db.few_to_delete("matches", "events", matches)
        with self._db.writing():
            self._delete_scores("match", some)
            self._db.rows(f"DELETE FROM matches WHERE id IN {AMONG}", json.dumps(some))
        return rest

    def _delete_scores(self, column: str, values: Sequence[object]) -> None:
        chosen, among = f"scores.{column} IN {AMONG}", json.dumps(values)
        vacated = self._db.rows(
            f"""SELECT best.board, best.day, best.player FROM scores CROSS JOIN best ON best.board = scores.board
            AND best.day IN (?, scores.day) AND best.player = scores.player AND best.run = scores.id WHERE {chosen}""",
            ALL_TIME,
            among,
        )
        self._db.rows(f"DELETE FROM scores WHERE {chosen}", among)
        for place in vacated:
            self._db.rows("DELETE FROM best WHERE board = ? AND day = ? AND player = ?", *place)
            self._db.rows(_FIND_BEST, *place)


def _row_of(it: Score) -> tuple[object, ...]:
    return None, it.board, it.name, *it.order, it.match, it.player, it.ended, it.day, json.dumps(it.figures)


def _score_of(row: Sequence[Any]) -> Score:
    _, board, name, tier, merit, cost, match, player, ended, day, figures = row
    return Score(board, name, (tier, merit, cost), match, player, ended, day, json.loads(figures))

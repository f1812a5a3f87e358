"""The logs of rooms in SQLite, and the pointers to them."""

import json
import logging
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import astuple

from quickhit.store.base import UNATTENDED_AT_ONCE, Append, Log, Outcome, Player
from quickhit.store.sqlite.database import AMONG, ROWS_A_STATEMENT, Database, blob
from quickhit.store.sqlite.entries import Entries
from quickhit.store.sqlite.history import History
from quickhit.store.sqlite.obsolete import ObsoleteRows

logger = logging.getLogger("quickhit")

Row = tuple[int, str, int, int, bytearray | None]
"""Of the table `log`."""


class _Extent(Struct, gc=False):
    """Where a room's log is: its rows, from the last checkpoint on."""

    version: int
    rows: list[int]
    pointers: tuple[str, ...] = ()


class Logs:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._history, self._entries = History(db), Entries(db)
        self._extents: dict[str, _Extent] = {}
        self._last_row = 0
        [(self.sleeping,)] = db.rows("SELECT count(*) FROM sleepers")
        self._obsolete = ObsoleteRows(db)
        self._read_index()

    def _read_index(self) -> None:
        incomplete: set[str] = set()
        sql = "SELECT id, room, version, is_checkpoint, data IS NULL FROM log ORDER BY id"
        for row, room, version, is_checkpoint, closes in self._db.rows(sql):
            if is_checkpoint or closes:
                incomplete.discard(room)
            elif version != (extent.version if (extent := self._extents.get(room)) else 0) + 1:
                incomplete.add(room)
            self._index_row(row, room, version, is_checkpoint, closes)
        self._pointers: dict[str, str] = dict(self._db.rows("SELECT pointer, room FROM pointers"))
        lost = incomplete | (set(self._pointers.values()) - self._extents.keys())
        for pointer, room in self._pointers.items():
            self._extents.setdefault(room, _Extent(0, [])).pointers += (pointer,)
        for room in lost:
            extent = self._extents[room]
            codes = [pointer.removeprefix("code:") for pointer in extent.pointers if pointer.startswith("code:")]
            logger.error("The log of room %s is incomplete, so that room is lost.", "".join(codes) or "(no code)")
            self.append([Append(room, extent.version, b"[]", closes=True, pointers=())])

    def rooms(self) -> list[str]:
        return list(self._extents)

    def overdue_sleepers(self, before: int, aged_before: int) -> list[str]:
        sql = "SELECT room FROM sleepers WHERE until < ? OR ages_from < ? LIMIT ?"
        return [room for (room,) in self._db.rows(sql, before, aged_before, UNATTENDED_AT_ONCE)]

    def pointed_to(self, kind: str) -> list[str]:
        sql = "SELECT room FROM pointers WHERE pointer > ? AND pointer < ?"
        return [room for (room,) in self._db.rows(sql, f"{kind}:", f"{kind};")]

    def append(self, batch: Sequence[Append]) -> list[Outcome]:
        outcomes: list[Outcome] = []
        accepted: list[Append] = []
        wider: list[Append] = []  # They reach beyond their log. One that sleeps or wakes has pointers.
        claimed = self._codes_of_sleepers(batch)
        sleepers = self._sleepers(batch)
        for it in batch:
            extent = self._extents.get(it.room)
            sleeper = None if extent else sleepers.get(it.room)
            if it.version != (extent.version if extent else sleeper.start if sleeper else 0):
                outcomes.append(sleeper or self._read(extent))
            elif it.pointers and not self._claim(it.room, it.pointers, claimed):
                outcomes.append("pointer_taken")
            else:
                outcomes.append("stored")
                if it.entry is not None:
                    accepted.append(it)
                    has_rows = it.records or it.players or it.scores or it.entries or it.pieces
                    if has_rows or it.pointers is not None or it.closes:
                        wider.append(it)
        if accepted:
            woken = [it.room for it in accepted if it.room in sleepers] if sleepers else []
            rows = _rows_of(accepted, self._last_row + 1)
            self._write(rows, wider, woken)
            self.sleeping += sum(it.sleeps and not it.closes for it in wider) - len(woken)
            self._index(rows, wider)
        return outcomes

    def _sleepers(self, batch: Sequence[Append]) -> dict[str, Log]:
        rooms = [it.room for it in batch if it.version and it.room not in self._extents] if self.sleeping else None
        sql = f"SELECT room, version, checkpoint FROM sleepers WHERE room IN {AMONG}"
        return (
            {room: Log(version, [], data) for room, version, data in self._db.rows(sql, json.dumps(rooms))}
            if rooms
            else {}
        )

    def _codes_of_sleepers(self, batch: Sequence[Append]) -> set[str]:
        """Those that new rooms are asking for."""
        wanted = [pointer for it in batch if not it.version for pointer in it.pointers or ()] if self.sleeping else None
        sql = f"SELECT pointer FROM sleepers WHERE pointer IN {AMONG}"
        return {pointer for (pointer,) in self._db.rows(sql, json.dumps(wanted))} if wanted else set()

    def _claim(self, room: str, pointers: tuple[str, ...], claimed: set[str]) -> bool:
        if any(pointer in claimed or self._pointers.get(pointer, room) != room for pointer in pointers):
            return False
        claimed.update(pointers)
        return True

    def _read(self, extent: _Extent | None) -> Log:
        log = Log(0, [])
        sql = f"SELECT version, is_checkpoint, data FROM log WHERE id IN {AMONG} ORDER BY id"
        for version, is_checkpoint, data in self._db.rows(sql, json.dumps(extent.rows)) if extent else ():
            if is_checkpoint:
                log = Log(version, [], data)
            else:
                log.entries.append(data)
        return log

    def _write(self, rows: list[Row], wider: list[Append], woken: list[str]) -> None:
        with self._db.writing(is_one_statement=not wider and len(rows) <= ROWS_A_STATEMENT):
            self._db.insert("log", rows)
            if wider:
                self._repoint([it for it in wider if it.pointers is not None])
                self._move_sleepers(wider, woken)
                self._history.add_pieces([piece for it in wider for piece in it.pieces])
                self._entries.put([entry for it in wider for entry in it.entries])
                put_players(self._db, [player for it in wider for player in it.players])
                self._history.add(
                    [record for it in wider for record in it.records], [score for it in wider for score in it.scores]
                )

    def _move_sleepers(self, appends: list[Append], woken: list[str]) -> None:
        if woken:
            self._db.rows(f"DELETE FROM sleepers WHERE room IN {AMONG}", json.dumps(woken))
        falling = (it for it in appends if it.sleeps and not it.closes)
        rows = [(it.room, *(it.pointers or ()), it.due, it.version + 1, it.checkpoint, it.ages_from) for it in falling]
        self._db.insert("sleepers", rows)

    def _repoint(self, appends: list[Append]) -> None:
        extents = filter(None, (self._extents.get(it.room) for it in appends))
        if released := [pointer for extent in extents for pointer in extent.pointers]:
            self._db.rows(f"DELETE FROM pointers WHERE pointer IN {AMONG}", json.dumps(released))
        awake = (it for it in appends if not it.sleeps)
        self._db.insert("pointers", [(pointer, it.room) for it in awake for pointer in it.pointers or ()])

    def _index(self, rows: list[Row], wider: list[Append]) -> None:
        for append in wider:
            if append.pointers is not None:
                extent = self._extents.setdefault(append.room, _Extent(0, []))
                for pointer in extent.pointers:
                    del self._pointers[pointer]
                extent.pointers = () if append.sleeps else append.pointers
                self._pointers.update(dict.fromkeys(extent.pointers, append.room))
        # Last, since a room that closes or sleeps loses its extent here.
        for row, room, version, is_checkpoint, data in rows:
            self._index_row(row, room, version, is_checkpoint, data is None)

    def _index_row(self, row: int, room: str, version: int, is_checkpoint: int, closes: bool) -> None:
        extent = self._extents.get(room) or self._extents.setdefault(room, _Extent(0, []))
        extent.version, self._last_row = version, row
        if is_checkpoint or closes:
            self._obsolete.add(extent.rows)
            extent.rows.clear()
        extent.rows.append(row)
        if closes:
            self._obsolete.add([row])
            del self._extents[room]

    def delete_obsolete(self) -> None:
        self._obsolete.delete_some(self._last_row)


def _rows_of(appends: list[Append], first_id: int) -> list[Row]:
    return [
        (
            id,
            it.room,
            it.version + 1,
            0 if it.checkpoint is None else 1,
            None if it.closes or it.sleeps else blob(it.checkpoint or it.entry or b""),
        )
        for id, it in enumerate(appends, first_id)
    ]


def read_all(db: Database, with_sleeping: bool) -> Iterator[Log]:
    """For an operator, who has no index. The rooms that are awake come from one consistent read."""
    logs: dict[str, Log] = {}
    for room, version, is_checkpoint, data in db.rows("SELECT room, version, is_checkpoint, data FROM log ORDER BY id"):
        if data is None:
            logs.pop(room, None)
        elif is_checkpoint:
            logs[room] = Log(version, [], data)
        elif version == (log := logs.setdefault(room, Log(0, []))).start + len(log.entries) + 1:
            log.entries.append(data)  # Otherwise it is obsolete, or its log is incomplete.
    yield from logs.values()
    sql, after = "SELECT rowid, version, checkpoint FROM sleepers WHERE rowid > ? ORDER BY rowid LIMIT 100", 0
    while with_sleeping and (rows := db.rows(sql, after)):
        yield from (Log(version, [], data) for _, version, data in rows)
        after = rows[-1][0]


def put_players(db: Database, players: Sequence[Player]) -> None:
    db.insert("players", [astuple(player) for player in players], on_conflict="REPLACE")

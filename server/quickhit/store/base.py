"""What rooms need of a store. To a store, log entries and checkpoints are opaque bytes."""

from collections.abc import AsyncIterator, Sequence
from typing import Any, Literal, Protocol

from msgspec import Struct

from quickhit.days import day_of
from quickhit.entries import Entry

DAY_MS = 86_400_000
BOARD_SIZE = 100
UNATTENDED_AT_ONCE = 200
ALL_TIME = ""
UNREAD = -1
"""The version of a room that was never read. No append matches it, so it fetches the whole log."""


class StoreDown(Exception):
    """The call failed. If it was a write, it may or may not have been applied."""


class StoreDamaged(StoreDown):
    """Trying again will not help. The message names the store and the way back."""


class Player(Struct, frozen=True, gc=False):
    """A person. The rows that lead to one or to a room, and lapse, have this form too: see `players/tokens.py`."""

    id: str
    token_hash: str
    name: str
    expires: int
    room: str | None = None
    """A hint only: the room's log decides who is in it."""
    same_as: str | None = None
    """The player that this row stands for."""


class Score(Struct, frozen=True, gc=False):
    board: str
    name: str
    order: tuple[int, int, int]
    """Higher first (up to 9,999), then higher first, then lower first. None is negative."""
    match: str
    player: str
    ended: int
    day: str
    figures: dict[str, Any]
    """What the leaderboard shows. They are the game's business."""

    def sort_key(self) -> tuple[int, int, int]:
        return -self.order[0], -self.order[1], self.order[2]


class Record(Struct, gc=False):
    """A finished match. `summary` is a JSON object, and `events` a JSON array.

    For a long match, `events` is instead an object that names its pieces.
    """

    id: str
    ended: int
    previous: str | None
    """The match before it in the same room. Not public."""
    summary: bytes
    events: bytes


class Piece(Struct, gc=False):
    """Part of a long match's replay, stored while it is played and deleted with it. Adding it twice is harmless."""

    match: str
    key: str
    data: bytes


class Append(Struct, gc=False):
    """All of it is applied, or none. Without an entry it only checks the version."""

    room: str
    version: int
    entry: bytes | None = None
    due: int = 0
    checkpoint: bytes | None = None
    """The state after this entry. Earlier entries may go."""
    drops_entries: bool = False
    """With a checkpoint: this entry and all earlier ones must go, since they hold a name that was erased."""
    closes: bool = False
    sleeps: bool = False
    """Until `due`, the room is not unattended. This append and the next bring a checkpoint and the pointers."""
    ages_from: int | None = None
    """Of a room that sleeps: when it fell asleep, or None if it does not expire with age."""
    pointers: tuple[str, ...] | None = None
    """Every `kind:key` that points to the room from now on, or None for no change."""
    players: Sequence[Player] = ()
    records: Sequence[Record] = ()
    scores: Sequence[Score] = ()
    entries: Sequence[Entry] = ()
    """Put or deleted in this order."""
    pieces: Sequence[Piece] = ()


class Log(Struct, gc=False):
    """Entries that follow version `start`. If that is not the reader's version, it starts afresh, from the
    checkpoint if there is one. A room that does not exist has start 0 and no entries."""

    start: int
    entries: list[bytes]
    checkpoint: bytes | None = None


Outcome = Log | Literal["stored", "pointer_taken"]


class Beat(Struct):
    now: int
    epoch: int
    """Goes up whenever the store has been without any server."""
    nodes: dict[str, int]
    """Each live node, with the stamp of its last beat."""


class Listener(Protocol):
    """Hints from other nodes. Any of them may be lost."""

    def on_entry(self, room: str, version: int, entry: bytes) -> None: ...
    def on_version(self, room: str, version: int | None) -> None:
        """The room's stored version, or None if entries may have been missed."""

    def on_gossip(self, room: str | None, data: bytes) -> None: ...


class Archive(Protocol):
    """Finished matches and leaderboards. The operator's commands use this part while a server runs."""

    async def record(self, match: str, with_events: bool = True) -> Record | None: ...

    async def pieces(self, match: str, keys: Sequence[str]) -> list[bytes]:
        """In the order of their keys, less any that are gone."""

    def summaries(self, since: int = 0) -> AsyncIterator[bytes]:
        """Oldest first."""

    async def boards(self) -> list[str]: ...

    async def leaders(self, board: str, day: str = ALL_TIME, limit: int = BOARD_SIZE) -> list[Score]:
        """The best run of each player, best first."""

    async def remove_scores(self, match: str | None, name: str | None) -> int:
        """Removes the scores that fit both, and lets each player's next best run take their place."""

    async def entries(self, owner: str, start: str, end: str, limit: int, descending: bool = False) -> list[Entry]:
        """Those with keys from `start` up to but not including `end`, in the order of their keys. See `scanning`."""

    async def entries_at(self, owner: str, keys: Sequence[str]) -> list[Entry]:
        """Those of these keys that exist."""

    async def put_entries(self, entries: Sequence[Entry]) -> None:
        """Puts or deletes them in this order, all or none."""

    async def lookup(self, pointer: str) -> str | None: ...

    def logs(self, with_sleeping: bool) -> AsyncIterator[Log]:
        """Of every room."""

    async def request_close(self, room: str) -> None: ...
    async def close(self) -> None: ...


class Store(Archive, Protocol):
    shared: bool
    """Whether other nodes append too."""
    beat_ms: int
    lease_ms: int
    """A node that has not beaten for so long has had an outage."""
    notes: list[str]
    """What the operator should be told when the server starts, a line each."""

    async def beat(self, node: str, stamp: int) -> Beat: ...

    async def append(self, batch: Sequence[Append]) -> list[Outcome]:
        """At most one for each room. One whose version is not the room's gets the `Log` that it missed."""

    async def unattended(self, before: int, aged_before: int) -> list[str]:
        """Up to `UNATTENDED_AT_ONCE` rooms that this node should read although none of its sockets asked.

        Among them are the sleeping rooms whose `due` is before `before`, or whose `ages_from` is before `aged_before`.
        """

    async def take_close_requests(self) -> list[str]: ...
    async def count_sleeping(self) -> int: ...
    async def pointed_to(self, kind: str) -> list[str]: ...
    async def player(self, id: str) -> Player | None: ...
    async def put_player(self, player: Player) -> None: ...

    async def take_player(self, id: str) -> Player | None:
        """Deletes it. Of two who ask at once, one gets it."""

    async def players(self, ids: Sequence[str]) -> list[Player]:
        """Those of them that exist."""

    async def delete_entries(self, owner: str) -> None:
        """All of them, in small steps."""

    async def rename_scores(self, player: str, name: str) -> None: ...

    async def move_scores(self, player: str, heir: str) -> None:
        """They become the heir's, who then has one row on each board."""

    async def replace_record(self, record: Record, read_summary: bytes, kept_pieces: Sequence[str]) -> bool:
        """Stores its summary and events, and deletes the match's other pieces.

        It does nothing, and gives False, if the match is gone or its summary is no longer the one that was read.
        """

    async def delete_records(self, matches: Sequence[str]) -> None:
        """With their pieces and scores, in small steps."""

    async def prune(self, ended_before: int, now: int) -> int:
        """Drops lapsed players with their entries, and old matches that are on no leaderboard.

        The entries of any person with no row go too, unless a `PersonErasure` still needs them. So store that erasure
        before taking the row. Returns how many matches it dropped.
        """

    def listen(self, node: str, listener: Listener) -> None: ...
    def follow(self, room: str) -> None: ...
    def unfollow(self, room: str) -> None: ...

    def gossip(self, room: str | None, data: bytes) -> None:
        """Lossy: to the other nodes that follow the room, or to all of them."""


async def matches_on_boards(archive: Archive, now: int) -> set[str]:
    return {
        score.match
        for board in await archive.boards()
        for day in (ALL_TIME, day_of(now))
        for score in await archive.leaders(board, day)
    }

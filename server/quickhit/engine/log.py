"""This node's copy of one room's log: the stored state, plus a draft that is either stored or undone."""

import operator
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any

import msgspec
from msgspec import Raw, Struct

from quickhit.engine.recording import Packed, Recording
from quickhit.games.contract import Event, Game, Setup
from quickhit.protocol import encode
from quickhit.rooms import expiry
from quickhit.rooms.events import ROOM_EVENTS, Erased, GameChanged, MatchEnded
from quickhit.rooms.evolve import evolve, first_state
from quickhit.rooms.state import State
from quickhit.store.base import Append, Log

# A log must stay bounded even if no match ends. Its entries may outgrow their checkpoint by this much, so that
# writing checkpoints never costs more than writing entries.
SLACK_BYTES = 32 << 10
# For a node that only follows: how many entries it keeps to replay after a conflict.
MAX_TAIL = 64
_GAME_CHANGED = encode(GameChanged.__struct_config__.tag)


class Checkpoint(Struct, omit_defaults=True):
    state: State
    recording: bytes = b""
    packed: Packed | None = None


class LogFormat:
    """Decodes entries and checkpoints. Each game has its own decoder, so two games may name an event alike."""

    def __init__(self, games: Mapping[str, Game]) -> None:
        self.games = games
        self.checkpoint = msgspec.json.Decoder(Checkpoint, dec_hook=self._of_game).decode
        self._entries = {name: self._decoder(game.events) for name, game in games.items()}
        self._first_entry = self._decoder(())

    def entry(self, data: bytes, state: State | None) -> list[Event]:
        decoder = self._entries[state.setup.rules.game] if state else self._first_entry
        if _GAME_CHANGED not in data:
            return decoder.decode(data)
        # One entry may hold the end of one game's match, the change, and the start of the next game's.
        events: list[Event] = []
        for raw in msgspec.json.decode(data, type=list[Raw]):
            events += decoder.decode(b"[%b]" % raw)
            if isinstance(changed := events[-1], GameChanged):
                decoder = self._entries[changed.setup.rules.game]
        return events

    def _decoder(self, events: tuple[type[Event], ...]) -> msgspec.json.Decoder[list[Event]]:
        any_event: Any = reduce(operator.or_, (*ROOM_EVENTS, *events))
        return msgspec.json.Decoder(list[any_event], dec_hook=self._of_game)

    def _of_game(self, kind: type, value: Any) -> object:
        game = self.games[value["type"]]
        return msgspec.convert(value, game.setup if kind is Setup else game.play, str_keys=True)


class RoomLog:
    """State changes in place, which is fast; undoing replays the stored entries, which is rare."""

    __slots__ = (
        "_base", "_draft", "_drafted", "_drops_entries", "_format", "_is_asleep", "_logged_bytes", "_pointers",
        "_room_changed", "_tail", "game", "id", "state", "version",
    )  # fmt: skip
    game: Game
    """Known once there is a state."""

    def __init__(self, id: str, version: int, format: LogFormat) -> None:
        self.id = id
        self.version = version
        self.state: State | None = None
        self._format = format
        self._base: bytes | None = None
        self._tail: list[bytes] = []
        self._logged_bytes = 0
        self._pointers: tuple[str, ...] = ()
        self._room_changed = self._is_asleep = False
        self._drops_entries = False
        """The log so far has a name that is to go, so the draft needs a checkpoint."""
        self._drafted: list[bytes] = []
        self._draft: Append | None = None

    @property
    def draft(self) -> Append:
        if self._draft is None:
            self._draft = Append(self.id, self.version)
        return self._draft

    def has_draft(self) -> bool:
        return bool(self._drafted)

    def add(self, event: Event) -> State:
        # Encoded first: the state adopts parts of an event and goes on to change them.
        self._drafted.append(encode(event))
        state = self.state
        if state and state.play and type(event) in self.game.events:
            state.play.evolve(event)
            return state
        if type(event) not in ROOM_EVENTS:
            raise TypeError(f"{type(event).__name__} is not among the events of {self.game.name}.")
        self._room_changed = True
        self._drops_entries = self._drops_entries or type(event) is Erased
        return self._apply(event)

    def _apply(self, event: Event) -> State:
        if self.state is None:
            return self._adopt(first_state(event))
        evolve(self.state, event)
        return self._adopt(self.state) if type(event) is GameChanged else self.state

    def _adopt(self, state: State) -> State:
        self.state, self.game = state, self._format.games[state.setup.rules.game]
        return state

    def to_append(self, due: int, recording: Recording) -> Append:
        """A checkpoint takes the live match's recording along, since the entries that made it will go."""
        append, state = self.draft, self.state
        append.due = due
        if state and state.is_asleep:  # Nothing that is stored may depend on today's `--keep-days`.
            append.due, append.ages_from = expiry.at_the_latest(state), expiry.ages_from(state)
        if not (self._drafted and state):
            return append
        entry = append.entry = b"[%b]" % b",".join(self._drafted)
        if recording.packed and state.play:
            append.pieces = recording.hand_over(state.play.id)
        is_whole = False
        if self._room_changed:  # A game's own events change none of this.
            append.closes, append.sleeps = state.closed, state.is_asleep
            # A store keeps a sleeping room apart, so falling asleep and waking each bring all of it along.
            is_whole = append.sleeps or self._is_asleep
            if (pointers := state.pointers()) != self._pointers or is_whole:
                append.pointers = pointers
        surplus = self._logged_bytes + len(entry) - len(self._base or b"") - SLACK_BYTES
        if is_whole or append.records or self._drops_entries or (surplus > 0 and surplus > len(recording.data)):
            append.checkpoint = encode(Checkpoint(state, bytes(recording.data), recording.packed))
            append.drops_entries = self._drops_entries
        return append

    def stored(self) -> Append | None:
        """Keeps the draft. Returns it if it had any events."""
        append, self._draft = self._draft, None
        if append is None or append.entry is None:
            return None
        self._drafted.clear()
        self._room_changed, self._drops_entries, self._is_asleep = False, False, append.sleeps
        self.version += 1
        if append.checkpoint:
            self._base, self._tail, self._logged_bytes = append.checkpoint, [], 0
        else:
            self._tail.append(append.entry)
            self._logged_bytes += len(append.entry)
        if append.pointers is not None:
            self._pointers = append.pointers
        return append

    def undo(self) -> None:
        self._draft = None
        if not self._drafted:
            return
        self._drafted.clear()
        self.state = self._adopt(self._format.checkpoint(self._base).state) if self._base else None
        for entry in self._tail:
            for event in self._format.entry(entry, self.state):
                self._apply(event)
        # Conflicts come in runs, and the next should not replay the same entries again.
        if self.state and self.state.play:
            self._base, self._tail = encode(Checkpoint(self.state)), []

    def follow(self, entries: list[bytes]) -> Iterator[tuple[State, Event]]:
        """Applies what is already stored, and gives each event with the state just after it."""
        for entry in entries:
            self._logged_bytes += len(entry)
            for event in self._format.entry(entry, self.state):
                yield self._apply(event), event
                if type(event) is MatchEnded:
                    self._logged_bytes = 0
            self.version += 1
            self._tail.append(entry)
            if self.state and len(self._tail) > MAX_TAIL:
                self._base, self._tail = encode(Checkpoint(self.state)), []
        self._pointers = self.state.pointers() if self.state else ()
        self._is_asleep = bool(self.state and self.state.is_asleep)

    def restart(self, log: Log) -> Recording:
        """Goes back to the start of the store's log, ready to follow its entries. Gives the recording so far."""
        self.version, self.state, self._base, self._tail, self._logged_bytes = log.start, None, log.checkpoint, [], 0
        if log.checkpoint is None:
            return Recording()
        checkpoint = self._format.checkpoint(log.checkpoint)
        self._adopt(checkpoint.state)
        return Recording(checkpoint.recording, checkpoint.packed)

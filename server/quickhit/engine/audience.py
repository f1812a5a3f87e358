"""Who is in a room on this node, and what each is told. Messages wait until the events behind them are stored."""

from collections.abc import Callable, Collection, Container
from functools import partial

from msgspec import Raw
from msgspec.structs import replace

from quickhit.engine.inputs import Viewer
from quickhit.engine.load import QUIET
from quickhit.engine.progress import ProgressBoard
from quickhit.engine.recording import Recording
from quickhit.games.contract import Delayed, Event, View
from quickhit.protocol import Countdown, Message, Reacted, encode
from quickhit.rooms import former, view
from quickhit.rooms.events import (
    ROOM_EVENTS,
    Applied,
    Connected,
    CountedDown,
    Departed,
    DeskClaimed,
    Erased,
    MatchDealt,
    MatchEnded,
    Opened,
    Reaction,
    TeacherSeen,
    WorkFiled,
)
from quickhit.rooms.state import State

# Snapshots that nobody needs at once are merged. The wait grows with the room, as their cost does.
MERGE_MS = 50
MERGE_MS_A_MEMBER = 4

Letter = tuple[bytes, str | None, Container[str]]
"""A payload, and who gets it: one player, or everyone with exceptions."""
Bulletin = list[bytes]
"""Payloads that follow one another, and that everyone gets."""


class Audience:
    """A message is encoded once, when it is told, however many get it."""

    __slots__ = (
        "_held", "_informed", "_low_priority", "_room", "_shown_at", "load", "progress", "recording", "viewers",
    )  # fmt: skip

    def __init__(self, room: str) -> None:
        self.viewers: dict[str, Viewer] = {}
        self.recording = Recording()
        self.progress: ProgressBoard | None = None
        self.load = QUIET
        self._room = room
        self._held: list[Letter | Bulletin | Callable[[], object]] = []
        self._informed: frozenset[str] | None = None
        """Who has the current snapshot, or None if everyone has."""
        self._shown_at = 0
        self._low_priority: Container[type] = ()

    def tell(self, state: State, game: View, event: Event) -> None:
        """Called just after the event was applied."""
        if (at := event.at - state.dealt_at) > self.recording.at:
            self.recording.move_to(at)
        if type(event) not in ROOM_EVENTS:
            self._low_priority = game.low_priority
            game.tell(state.play, event, self)
        elif type(event) is Reaction:
            self.everyone(Reacted(event.player, event.reaction), recorded=False)
        elif type(event) not in (Delayed, Applied, TeacherSeen, DeskClaimed, WorkFiled):
            self._informed = frozenset()
            self._tell_of_room(state, game, event)

    def _tell_of_room(self, state: State, game: View, event: Event) -> None:
        if type(event) is MatchDealt:
            self.recording.begin()
            self.progress = None
            self._show_room(state, game, event.at)
            if event.countdown_ms is not None:
                self.everyone(Countdown(event.play.id, event.countdown_ms))
            game.begin(event.play, self)
        elif type(event) is MatchEnded:
            self.everyone(event.over)
            for podium in view.series_over(state):
                self.everyone(podium, recorded=False)
            self._show_room(state, game, event.at)
        elif type(event) is CountedDown:
            self._show_room(state, game, event.at)
        elif type(event) is Connected:
            self.then(partial(self._make_way, event.player, event.connection))
        elif type(event) is Departed:
            self.then(partial(self.dismiss, event.player, event.reason))
        elif type(event) is Erased:
            self.recording.rewrite(partial(former.messages_without_names, goes=former.erased_by(state, event)))
        elif type(event) is Opened:
            self._informed = None

    def everyone(self, message: Message | Raw, but: Container[str] = (), recorded: bool = True) -> None:
        payload, held = encode(message), self._held
        if type(message) in self._low_priority and len(self.viewers) > self.load.most_told_at_once:
            self.then(partial(self._send_low_priority, payload, but))
        elif but:
            held.append((payload, None, but))
        elif held and isinstance(bulletin := held[-1], list):
            bulletin.append(payload)
        else:
            held.append([payload])
        if recorded:
            self.recording.add(payload)

    def only(self, player: str, message: Message | Raw, recorded: bool = False) -> None:
        payload = encode(message)
        self._held.append((payload, player, ()))
        if recorded:
            self.recording.add(payload)

    def record(self, message: Message) -> None:
        self.recording.add(encode(message))

    def probe(self, player: str) -> None:
        if viewer := self.viewers.get(player):
            self.then(viewer.link.probe)

    def refresh_progress(self) -> None:
        self.progress_board().refresh()

    def progress_board(self) -> ProgressBoard:
        if self.progress is None:
            self.progress = ProgressBoard()
        return self.progress

    def then(self, effect: Callable[[], object]) -> None:
        """Runs in its place among the messages, so that a viewer gets just what was told while they were in."""
        self._held.append(effect)

    def let_in(self, state: State, game: View, viewer: Viewer, ref: object, with_news: bool, now: int) -> None:
        player = viewer.caller.player
        self.then(partial(self._attach, viewer))
        if state.waiting:
            return
        self.only(player, replace(view.snapshot_for(state, game, player), ref=ref, you=player))
        for news in view.catch_up(state, game, player, now) if with_news else ():
            self.only(player, news)
        if self._informed is not None:
            self._informed |= {player}

    def bring_up_to_date(self, state: State, game: View, player: str) -> None:
        """Sends this viewer at once the snapshot that would otherwise be merged with later ones."""
        if self._informed is not None and player not in self._informed and not state.waiting:
            self.only(player, view.snapshot_for(state, game, player))
            self._informed |= {player}

    def snapshot_due(self) -> int | None:
        return None if self._informed is None else self._shown_at + MERGE_MS + MERGE_MS_A_MEMBER * len(self.viewers)

    def show_merged_snapshot(self, state: State, game: View, now: int) -> None:
        self._show_room(state, game, now, but=self._informed or ())

    def _show_room(self, state: State, game: View, now: int, but: Collection[str] = ()) -> None:
        self._informed, self._shown_at = None, now
        if state.waiting:
            return
        snapshot = view.snapshot(state, game)
        readers = view.roster_readers(state)
        self.everyone(snapshot, readers.union(but) if readers else but, recorded=False)
        if readers:
            with_roster = Raw(encode(replace(snapshot, roster=view.roster(state))))
            for player in readers.difference(but):
                self.only(player, with_roster)

    def deliver(self) -> None:
        """All that was told is stored."""
        self.recording.keep()
        viewers = self.viewers
        for item in self._held:
            if isinstance(item, list):
                for viewer in viewers.values():
                    viewer.link.send(*item)
            elif callable(item):
                item()
            else:
                payload, recipient, but = item
                if recipient is None:
                    for player, viewer in viewers.items():
                        if player not in but:
                            viewer.send(payload)
                elif one := viewers.get(recipient):
                    one.send(payload)
        self._held.clear()

    def _send_low_priority(self, payload: bytes, but: Container[str]) -> None:
        self.refresh_progress()
        for player, viewer in self.viewers.items():
            if player not in but:
                viewer.link.hold(payload)

    def undo(self, state_changed: bool) -> None:
        """What was told since the last delivery did not happen."""
        self._held.clear()
        if state_changed:
            self._informed = frozenset()
            self.recording.undo()

    def skip_past(self) -> None:
        """What was told since the last delivery is history: its viewers are let in afresh."""
        self._held.clear()
        self._informed = None
        self.recording.keep()

    def _attach(self, viewer: Viewer) -> None:
        self.viewers[viewer.caller.player] = viewer
        viewer.entered(self._room)

    def _make_way(self, player: str, connection: str) -> None:
        viewer = self.viewers.get(player)
        if viewer and viewer.caller.connection != connection:
            self.turn_away(viewer, was_replaced=True)

    def turn_away(self, viewer: Viewer, was_replaced: bool) -> None:
        if self.viewers.get(viewer.caller.player) is not viewer:
            return
        if was_replaced:
            self.forget(viewer)
            viewer.replaced()
        else:
            self.dismiss(viewer.caller.player, "room_gone")

    def forget(self, viewer: Viewer) -> None:
        if self.viewers.get(viewer.caller.player) is viewer:
            del self.viewers[viewer.caller.player]

    def dismiss(self, player: str, reason: str) -> None:
        if viewer := self.viewers.pop(player, None):
            viewer.exited(self._room, reason)

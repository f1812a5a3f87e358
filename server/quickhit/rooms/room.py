"""A room on this node: its inbox, its deadlines and the sockets that are in it. It never awaits.

The pump calls `prepare`, stores what that returns, and calls `settle` or `abort`.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import cast

from quickhit.codec import encode
from quickhit.games.contract import Chance, Event, Turn
from quickhit.protocol import MOVES, Move, Refused
from quickhit.rooms import unasked, view
from quickhit.rooms.decide import Enter, House, Open, Rejoin, Resume, decide, decide_move, open_room
from quickhit.rooms.inputs import Audit, Echo, Input, NotYet, Viewer, unavailable
from quickhit.rooms.progress import ProgressBoard
from quickhit.rooms.pulse import Pulse
from quickhit.rooms.replica import Replica
from quickhit.rooms.state import Connected, Departed, Interrupted, MatchDealt, Member, State
from quickhit.rooms.stats import Stats
from quickhit.store.base import UNREAD, Append, Log, Outcome, Store

log = logging.getLogger("quickhit")

# Snapshots that nobody needs at once are merged. The wait grows with the room, as their cost does.
MERGE_MS = 50
MERGE_MS_A_MEMBER = 4


@dataclass(frozen=True, slots=True)
class Context:
    """What all rooms on a node share."""

    house: House
    chance: Chance
    pulse: Pulse
    stats: Stats
    store: Store


def _gone() -> Refused:
    return Refused("no_such_room", "That room is gone.")


class LiveRoom:
    __slots__ = (
        "_context", "_deadline", "_handling", "_in_doubt", "_moves", "_taken", "behind", "hints", "id", "inbox",
        "progress", "replica", "viewers", "wakes_at",
    )  # fmt: skip

    def __init__(self, id: str, context: Context, is_new: bool) -> None:
        self.id = id
        self.replica = Replica(id, 0 if is_new else UNREAD, self._on_room_event)
        self.viewers: dict[str, Viewer] = {}
        self.inbox: list[Input] = []
        self.hints: list[tuple[int, bytes]] = []
        self.behind = False
        self.progress: ProgressBoard | None = None
        self.wakes_at: int | None = None
        self._context = context
        self._taken: list[Input] = []
        self._handling: Input | None = None
        self._deadline: unasked.Deadline | None = None
        self._in_doubt = False
        self._moves = 0

    def is_busy(self) -> bool:
        return bool(self.inbox or self._taken) or self.replica.has_draft()

    def needs_another_look(self) -> bool:
        return self._deadline is None or self._in_doubt

    def is_over(self) -> bool:
        state = self.replica.state
        return self.replica.version != UNREAD and not self._in_doubt and (state is None or state.closed)

    def prepare(self, now: int) -> Append | None:
        """Decides all that is waiting or due. Returns what must be stored before anyone is told."""
        replica = self.replica
        if self._in_doubt:
            self._in_doubt, replica.version = False, UNREAD
        if replica.version == UNREAD:
            return Append(self.id, UNREAD)
        if self.hints:
            self._follow_hints()
        self._taken, self.inbox, self._moves = self.inbox, [], 0
        for input in self._taken:
            is_move = type(input.command) in MOVES
            # An outage is recorded before the deadlines that passed during it.
            if is_move or not isinstance(input.command, Audit | Rejoin):
                self._fire(input.arrived, now)
            self._handling = input
            (self._handle_move if is_move else self._handle)(input, now)
            self._handling = None
        self._fire(now, now)
        if replica.informed is not None and now >= self._merged_snapshot_due():
            replica.show_room(now, but=replica.informed)
        if not (self._taken or self.behind or replica.has_draft()):
            replica.outbox.deliver(self.viewers)
            return None
        self.behind = False
        return replica.to_append(self._deadline[0] if self._deadline else now)

    def settle(self, outcome: Outcome, now: int) -> None:
        if outcome == "stored":
            if append := self.replica.stored():
                stats = self._context.stats
                stats.moves += self._moves
                stats.appends += 1
                for record in append.records:
                    stats.matches += 1
                    log.debug("Match %s is over.", record.id)
            self._taken = []
            self.replica.outbox.deliver(self.viewers)
        elif isinstance(outcome, Log):
            self._context.stats.conflicts += self.replica.has_draft()
            self._undo()
            self._catch_up(outcome, now)
        else:
            self._undo()
            self.refuse_waiting(Refused("pointer_taken", "Another room claimed it first."))

    def abort(self) -> None:
        self._undo()
        self.refuse_waiting(unavailable())

    def drop_faulty_input(self) -> bool:
        """After an exception. False if no one command caused it."""
        faulty, self._handling = self._handling, None
        if faulty is None:
            return False
        self._taken = [input for input in self._taken if input is not faulty]
        self._undo()
        faulty.finish(Refused("internal", "The server failed on this command, and has logged why."))
        return True

    def refuse_waiting(self, refusal: Refused) -> None:
        waiting, self.inbox = self.inbox, [input for input in self.inbox if input.insists]
        for input in waiting:
            input.finish(refusal)

    def shut(self) -> None:
        self.inbox, self._taken = self._taken + self.inbox, []
        self.refuse_waiting(_gone())
        for player in list(self.viewers):
            self._dismiss(player, "room_gone")

    def recover(self, now: int) -> None:
        """After this node's outage its copy is in doubt: a write that seemed to fail may have been stored."""
        self._in_doubt = True
        self.inbox.insert(0, Input(Audit(own=True), now, insists=True))

    def next_wake(self) -> int | None:
        at = self._deadline[0] if self._deadline else None
        if at is not None and self.replica.informed is not None:
            at = min(at, self._merged_snapshot_due())
        if at is not None and self.progress and self.progress.due is not None:
            at = min(at, self.progress.due)
        return at

    def _undo(self) -> None:
        self.inbox, self._taken, self._deadline = self._taken + self.inbox, [], None
        self.replica.undo()

    def _follow_hints(self) -> None:
        hints, self.hints = self.hints, []
        for version, entry in hints:
            if version == self.replica.version + 1:
                self.replica.follow([entry])
                self._deadline = None
            elif version > self.replica.version:
                self.behind = True
        self.replica.outbox.deliver(self.viewers)

    def _catch_up(self, log: Log, now: int) -> None:
        if log.start == self.replica.version and log.checkpoint is None:
            self.replica.follow(log.entries)
            self.replica.outbox.deliver(self.viewers)
            return
        waiting = [input for input in self.inbox if not isinstance(input.command, Audit | Rejoin)]
        audits = [input for input in self.inbox if isinstance(input.command, Audit)]
        self.replica.restart(log)
        rejoins = [Input(Rejoin(), now, viewer, insists=True) for viewer in self.viewers.values()]
        self.inbox = [*(audits or [Input(Audit(), now, insists=True)]), *rejoins, *waiting]

    def _fire(self, until: int, now: int) -> None:
        """Fires the deadlines up to `until`, in order."""
        if self._deadline and self._deadline[0] > until:
            return
        state, context = self.replica.state, self._context
        while state and not state.closed:
            defer = context.pulse.may_fire_at if context.store.shared else None
            at, _, player = deadline = self._deadline = unasked.next_deadline(state, context.house, defer)
            if at > until:
                return
            if at:
                context.stats.lateness_seconds.observe((now - at) / 1000)
            viewer = self.viewers.get(player) or self._entering(player)
            turn = Turn(now, at, context.chance, viewer.link.ping_ms if viewer else 0)
            events = unasked.expire(state, deadline, turn)
            assert events, "a deadline that changes nothing would fire for ever"
            self._emit(events, turn)

    def _entering(self, player: str) -> Viewer | None:
        """Someone let in by this very draft is not a viewer until it is stored."""
        found = (input.viewer for input in reversed(self._taken) if input.viewer)
        return next((viewer for viewer in found if viewer.caller.player == player), None)

    def _emit(self, events: Sequence[Event], turn: Turn) -> None:
        while events:
            self._deadline = None
            self.replica.emit(events)
            assert self.replica.state
            events = unasked.consequences(self.replica.state, turn, self._context.house)

    def _handle_move(self, input: Input, now: int) -> None:
        viewer, state = input.viewer, self.replica.state
        assert viewer
        turn = Turn(now, input.arrived, self._context.chance, viewer.link.ping_ms)
        try:
            if state is None or state.closed:
                raise _gone()
            events = decide_move(state, viewer.caller, cast(Move, input.command), turn)
        except Refused as refusal:
            self.replica.outbox.then(partial(input.finish, refusal))
        else:
            self._emit(events, turn)
            self._moves += 1

    def _handle(self, input: Input, now: int) -> None:
        command, viewer, outbox = input.command, input.viewer, self.replica.outbox
        turn = Turn(now, input.arrived, self._context.chance, viewer.link.ping_ms if viewer else 0)
        try:
            events = self._decide(input, turn)
        except Refused as refusal:
            if isinstance(command, Rejoin) and viewer:
                outbox.then(partial(self._turn_away, viewer, self._member(viewer) is not None))
            outbox.then(partial(input.finish, refusal))
            return
        self._emit(events, turn)
        if isinstance(command, Resume):
            self._fire(0, now)  # A clock that stood still restarts first, so the player is told of it once.
        state = self.replica.state
        if state and viewer:
            if input.player and events:
                self.replica.draft.players = [*self.replica.draft.players, input.player]
            if input.reply:
                outbox.then(partial(viewer.send, encode(input.reply(state))))
            if isinstance(command, Open | Enter | Resume | Rejoin):
                is_news = not isinstance(command, Enter) or bool(events and state.play)
                self._let_in(state, viewer, command.ref, is_news, now)
        if input.done or isinstance(command, Echo):
            outbox.then(partial(input.finish, None))

    def _decide(self, input: Input, turn: Turn) -> Sequence[Event]:
        command, viewer, state, context = input.command, input.viewer, self.replica.state, self._context
        if isinstance(command, Open) and viewer:
            return open_room(viewer.caller, command, turn, context.house)
        if state is None or state.closed:
            raise _gone()
        if isinstance(command, Audit):
            if command.final:
                self.replica.outbox.then(self.viewers.clear)
            return unasked.outages(
                state, context.pulse.epoch, partial(self._was_cut_off, command.own), turn, context.house
            )
        if isinstance(command, Echo) or viewer is None:
            return ()
        if isinstance(command, Resume) and state.play:
            # If the old socket's node has just died, that must be recorded first, or the player pays for it.
            member = self._member(viewer)
            if member and member.connection and not context.pulse.vouches_for(member, input.arrived):
                raise NotYet("unavailable", "The node that held this seat has not been heard from.")
        return decide(state, viewer.caller, command, turn, context.house)

    def _was_cut_off(self, own_outage: bool, member: Member) -> bool:
        pulse = self._context.pulse
        return own_outage if member.node == pulse.node else pulse.has_lost_node(member)

    def _member(self, viewer: Viewer) -> Member | None:
        return self.replica.state.members.get(viewer.caller.player) if self.replica.state else None

    def _let_in(self, state: State, viewer: Viewer, ref: object, with_news: bool, now: int) -> None:
        player, replica = viewer.caller.player, self.replica
        replica.outbox.then(partial(self._attach, viewer))
        if state.waiting:
            return
        replica.outbox.only(player, view.snapshot(state, ref))
        if with_news and (news := view.catch_up(state, player, now)):
            replica.outbox.only(player, news)
        if replica.informed is not None:
            replica.informed |= {player}

    def _merged_snapshot_due(self) -> int:
        return self.replica.shown_at + MERGE_MS + MERGE_MS_A_MEMBER * len(self.viewers)

    def _on_room_event(self, event: Event) -> None:
        outbox = self.replica.outbox
        match event:
            case Connected():
                outbox.then(partial(self._make_way, event.player, event.connection))
            case Departed():
                outbox.then(partial(self._dismiss, event.player, event.reason))
            case Interrupted():
                outbox.then(partial(self._rejoin_stranded, event.at))
            case MatchDealt():
                self.progress = None

    def _attach(self, viewer: Viewer) -> None:
        self.viewers[viewer.caller.player] = viewer
        viewer.entered(self)

    def _make_way(self, player: str, connection: str) -> None:
        viewer = self.viewers.get(player)
        if viewer and viewer.caller.connection != connection:
            self._turn_away(viewer, was_replaced=True)

    def _turn_away(self, viewer: Viewer, was_replaced: bool) -> None:
        if self.viewers.get(viewer.caller.player) is not viewer:
            return
        if was_replaced:
            del self.viewers[viewer.caller.player]
            viewer.replaced()
        else:
            self._dismiss(viewer.caller.player, "room_gone")

    def _dismiss(self, player: str, reason: str) -> None:
        if viewer := self.viewers.pop(player, None):
            viewer.exited(self, reason)

    def _rejoin_stranded(self, now: int) -> None:
        """Another node took ours for dead, but these sockets are still here."""
        stranded = (viewer for viewer in self.viewers.values() if (it := self._member(viewer)) and it.interrupted)
        self.inbox[:0] = [Input(Rejoin(), now, viewer, insists=True) for viewer in stranded]

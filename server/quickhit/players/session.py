"""One connection's commands, applied in the order in which they came."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from quickhit.codec import codec_of
from quickhit.engine.inputs import Barrier, Input, Link, unavailable
from quickhit.engine.node import Node
from quickhit.players import bests, history, learning, visits
from quickhit.players.adoption import Adoptions
from quickhit.players.classes import ClassCommands
from quickhit.players.directory import Directory
from quickhit.players.gradebook import GradebookCommands
from quickhit.players.identity import Identities
from quickhit.players.limits import AddressLimits, Bucket
from quickhit.players.matchmaking import Matchmaker
from quickhit.players.visitor import Visitor
from quickhit.players.work import WorkCommands
from quickhit.protocol import (
    Command,
    Error,
    Hello,
    Move,
    Ping,
    Pong,
    React,
    Refused,
    Report,
    encode,
)
from quickhit.store.base import StoreDown
from quickhit.text.blocked_names import BlockedNames

log = logging.getLogger("quickhit")

Handler = Callable[[Visitor, Any, int], Awaitable[None]]
_PONG = encode(Pong())
REACTION_BURST = 3
REACTIONS_A_SECOND = 0.3


class Sessions:
    """What the sessions of one node share."""

    def __init__(self, node: Node, build: str, blocked_names: BlockedNames) -> None:
        self.node = node
        self.codec = codec_of(*node.catalog.games.values())
        self.limits = AddressLimits(node.options)
        self.directory = Directory(node)
        identities = Identities(node, self.directory, self.limits, build, blocked_names)
        matchmaker = Matchmaker(node, self.limits)
        classes = ClassCommands(node, self.limits)
        gradebook = GradebookCommands(node, self.limits, classes)
        work = WorkCommands(node, self.limits, classes, matchmaker)
        self.handlers: dict[object, Handler] = {
            "hello": identities.hello,
            "rename": identities.rename,
            "carry": identities.carry,
            "forget": identities.forget,
            "history": partial(history.history, node, self.limits),
            "bests": partial(bests.bests, node, self.limits),
            "rooms": partial(visits.rooms, node, self.limits),
            "classes": partial(visits.classes, node, self.limits),
            "adopt": Adoptions(node, self.limits).adopt,
            "configure": matchmaker.configure,
            "own_list": Visitor.own_list,
            "create": matchmaker.create,
            "join": matchmaker.join,
            "queue": matchmaker.queue,
            "leave": matchmaker.leave,
            "sign_in": classes.sign_in,
            "sign_out": classes.pass_on,
            "host_key": classes.host_key,
            "class_info": classes.class_info,
            "roster": classes.roster,
            "pick": classes.pick,
            "correct": classes.correct,
            "end_lesson": classes.pass_on,
            "delete_class": classes.delete_class,
            "class_history": gradebook.class_history,
            "pupil_history": gradebook.pupil_history,
            "results": gradebook.results,
            "export": gradebook.export,
            "set_work": work.set_work,
            "start_work": work.start_work,
            "work_progress": work.work_progress,
        }
        """For the commands that reach beyond one room, and so await the store."""
        for game in node.catalog.games.values():
            for question in game.questions:
                self.handlers[question.__struct_config__.tag] = partial(learning.answer, node, self.limits, game)

    def open(self, link: Link) -> "Session":
        return Session(self, link)


class Session(Visitor):
    """A command for the room goes straight to its inbox. One that awaits the store holds back what follows it."""

    __slots__ = ("_reactions", "_shared", "held")

    def __init__(self, shared: Sessions, link: Link) -> None:
        super().__init__(shared.node, link)
        self._shared = shared
        self._reactions: Bucket | None = None
        self.held: list[tuple[Command | Error, int]] | None = None

    def receive(self, data: bytes, arrived: int) -> None:
        command = self._shared.codec.decode(data)
        if type(command) is Ping:
            self.send(_PONG)
            self.acknowledge(command.ref)
        else:
            self.take(command, arrived)

    def take(self, command: Command | Error, arrived: int) -> None:
        node, room = self._node, self.room
        if self.held is not None:
            self.held.append((command, arrived))
        elif node.stopping:
            pass  # The socket is about to close with 1012, and the client will send it again.
        elif room and isinstance(command, Move):
            node.scheduler.submit(room, Input(command, arrived, self.seat))
        elif isinstance(command, Error):
            self._refuse_in_turn(command, arrived)
        elif self.player is None and not isinstance(command, Hello):
            self.refuse(Error("hello_first", "Send `hello` with a name first.", command.ref))
        elif isinstance(command, Report):
            self._report(command, arrived)
        elif handler := self._shared.handlers.get(command.__struct_config__.tag):
            self.held = []
            node.spawn(self._run(handler, command, arrived))
        elif room and type(command) is React and not self._may_react():
            self._refuse_in_turn(Error("too_many", "Too many reactions; wait a moment.", command.ref), arrived)
        elif room:
            node.scheduler.submit(room, Input(command, arrived, self.seat))
        else:
            self.refuse(Error("not_now", "You are not in a room.", command.ref))

    def _report(self, report: Report, arrived: int) -> None:
        ref, report.ref = report.ref, None
        if self.room is None:
            self.acknowledge(ref)
            return
        self._node.scheduler.report(self.room, self.seat.caller.player, report)
        if ref is not None:
            self._node.scheduler.submit(self.room, Input(Barrier(ref=ref), arrived, self.seat))

    def _may_react(self) -> bool:
        self._reactions = self._reactions or Bucket(REACTION_BURST, REACTIONS_A_SECOND)
        return self._reactions.take()

    def close(self) -> None:
        """The socket has gone. Commands that came before that still apply."""
        self.closed = True
        if self.held is None:
            self._shared.directory.remove(self)
            self.go()

    def _refuse_in_turn(self, error: Error, arrived: int) -> None:
        if self.room and self.room.is_busy():
            self._node.scheduler.submit(self.room, Input(Barrier(error=error), arrived, self.seat))
        else:
            self.refuse(error)

    async def _run(self, handler: Handler, command: Command, arrived: int) -> None:
        try:
            await self._earlier_replies(arrived)
            await handler(self, command, arrived)
            self.acknowledge(command.ref)
        except Refused as refusal:
            self.refuse(Error(refusal.code, refusal.message, command.ref, refusal.players_needed))
        except StoreDown as error:
            self._node.heartbeat.fail(error)
            self.refuse(Error("unavailable", unavailable().message, command.ref))
        except Exception:
            log.exception("A fault in %s.", type(command).__name__)
            self.refuse(Error("internal", "The server failed on this command, and has logged why.", command.ref))
        held, self.held = self.held or [], None
        for command_and_stamp in held:
            self.take(*command_and_stamp)
        if self.closed:
            self.close()

    async def _earlier_replies(self, arrived: int) -> None:
        if self.room and self.room.is_busy():
            with suppress(Refused):
                await self._node.scheduler.ask(self.room, Input(Barrier(), arrived))

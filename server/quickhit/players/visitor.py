"""Who is on one connection, and which room they are in."""

import secrets
from collections.abc import Callable

from quickhit.engine.inputs import Input, Link
from quickhit.engine.node import Node
from quickhit.engine.room import LiveRoom
from quickhit.players.limits import Bucket
from quickhit.protocol import CLOSE_REPLACED, Error, Leave, Left, Ok, encode
from quickhit.rooms.commands import Caller, Drop, Reappear
from quickhit.store.base import Player

_NOBODY = Caller("", "", "")


class Visitor:
    __slots__ = (
        "_has_gone", "_node", "caller", "closed", "greeted_at", "guesses", "link", "player", "room", "send",
    )  # fmt: skip

    def __init__(self, node: Node, link: Link) -> None:
        self.link = link
        self.send: Callable[[bytes], None] = link.send
        self.caller = _NOBODY
        self.player: Player | None = None
        self.room: LiveRoom | None = None
        self.greeted_at = 0
        self.guesses: Bucket | None = None
        self.closed = False
        """The socket has gone, though commands that came before that may still be under way."""
        self._has_gone = False
        self._node = node

    def identify(self, player: Player) -> None:
        self.player = player
        self.caller = Caller(player.id, player.name, self.caller.connection or secrets.token_urlsafe(6))

    def acknowledge(self, ref: object) -> None:
        if ref is not None:
            self.send(encode(Ok(ref)))

    def refuse(self, error: Error) -> None:
        self._node.stats.errors[error.code] += 1
        self.send(encode(error))

    def entered(self, room: str) -> None:
        if self.room and self.room.id != room:
            self._let_go(self.room, Leave())
        self.room = self._node.scheduler.room(room)
        if self._has_gone:
            self.go()

    def exited(self, room: str, reason: str) -> None:
        if self.room and self.room.id == room:
            self.room = None
            self.send(encode(Left(reason)))

    def replaced(self) -> None:
        self.link.close(CLOSE_REPLACED, "replaced by another socket")

    def go(self) -> None:
        """Their last command is done. The room holds their place for the grace period."""
        room, self.room, self._has_gone = self.room, None, True
        if room and not self._node.stopping:
            self._let_go(room, Drop())

    def fall_silent(self) -> bool:
        """The room takes them for dropped, but goes on telling them. False if they have no place to keep."""
        state = self.room.log.state if self.room else None
        if not (self.room and state) or state.waiting or self._node.stopping:
            return False
        self._submit(self.room, Drop())
        return True

    def wake(self) -> None:
        if self.room and not self._node.stopping:
            self._submit(self.room, Reappear())

    def _let_go(self, room: LiveRoom, command: Leave | Drop) -> None:
        room.audience.forget(self)
        self._submit(room, command)

    def _submit(self, room: LiveRoom, command: Leave | Drop | Reappear) -> None:
        scheduler = self._node.scheduler
        scheduler.submit(scheduler.room(room.id), Input(command, self._node.clock.now(), self, is_internal=True))

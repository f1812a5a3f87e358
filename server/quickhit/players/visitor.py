"""Who is on one connection, and which room they are in."""

import secrets
from collections.abc import Callable

from quickhit.engine import people
from quickhit.engine.inputs import Input, Link
from quickhit.engine.node import Node
from quickhit.engine.room import LiveRoom
from quickhit.players.limits import Bucket
from quickhit.players.seat import Seat
from quickhit.protocol import Command, Error, Leave, Left, Ok, OwnList, Refused, encode
from quickhit.rooms.commands import Caller, Drop, Reappear
from quickhit.store.base import Player


class Visitor:
    __slots__ = (
        "_connection", "_has_gone", "_node", "closed", "greeted_at", "guesses", "link", "player", "room", "seat",
        "seat_key", "send",
    )  # fmt: skip
    seat: Seat
    """Their place in `room`, while they are in one."""

    def __init__(self, node: Node, link: Link) -> None:
        self.link = link
        self.send: Callable[[bytes], None] = link.send
        self.player: Player | None = None
        """The person, as last read. Another of their connections may have renamed them since."""
        self.seat_key = ""
        self.room: LiveRoom | None = None
        self.greeted_at = 0
        self.guesses: Bucket | None = None
        self.closed = False
        """The socket has gone, though commands that came before that may still be under way."""
        self._connection = secrets.token_urlsafe(6)
        self._has_gone = False
        self._node = node

    @property
    def person(self) -> Player:
        if self.player is None:
            raise Refused("hello_first", "Send `hello` with a name first.")
        return self.player

    async def reread_person(self) -> Player:
        """Another of their connections may have renamed them, had them forgotten, or had them adopted."""
        id = self.person.id
        if current := (await people.people_behind(self._node.store, {id})).get(id):
            return current
        if await self._node.erasures.is_forgetting(id):
            raise Refused("hello_first", "This player has been forgotten; connect again.")
        return self.person  # The store has lost its data, as an emptied Redis does.

    def new_seat(self, player: str | None = None) -> Seat:
        """For asking a room to let them in, or asking it something from outside. `player` is a guest's id."""
        return Seat(self, Caller(player or self.person.id, self.person.name, self._connection, self.seat_key))

    def seat_for(self, room: str) -> Seat:
        return self.seat if self.room and self.room.id == room else self.new_seat()

    async def ask_room(self, command: Command, arrived: int) -> LiveRoom:
        """Returns once the room that they are in has stored and told the command."""
        if (room := self.room) is None:
            raise Refused("not_now", "You are not in a room.")
        await self._node.scheduler.ask(room, Input(command, arrived, self.seat))
        return room

    async def own_list(self, command: Command, arrived: int) -> None:
        if self.room is None:
            raise Refused("not_now", "You are not in a room.")
        asking = Input(command, arrived, self.seat, lambda state: state.setup.own_list() or OwnList())
        await self._node.scheduler.ask(self.room, asking)

    def acknowledge(self, ref: object) -> None:
        if ref is not None:
            self.send(encode(Ok(ref)))

    def refuse(self, error: Error) -> None:
        self._node.stats.errors[error.code] += 1
        self.send(encode(error))

    def entered(self, seat: Seat, room: str) -> None:
        if self.room and self.room.id != room:
            self._let_go(self.room, Leave())
        self.room, self.seat = self._node.scheduler.room(room), seat
        if self._has_gone:
            self.go()

    def exited(self, seat: Seat, reason: str) -> None:
        if self.room and self.seat is seat:
            self._stand_up()
            self.send(encode(Left(reason)))

    def go(self) -> None:
        """Their last command is done. The room holds their place for the grace period."""
        self._has_gone = True
        if self.room:
            if not self._node.stopping:
                self._let_go(self.room, Drop())
            self._stand_up()

    def _stand_up(self) -> None:
        self.room = None
        del self.seat  # It refers back to this object.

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
        room.audience.forget(self.seat)
        self._submit(room, command)

    def _submit(self, room: LiveRoom, command: Leave | Drop | Reappear) -> None:
        scheduler = self._node.scheduler
        scheduler.submit(scheduler.room(room.id), Input(command, self._node.clock.now(), self.seat, is_internal=True))

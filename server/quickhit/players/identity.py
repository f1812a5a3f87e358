"""Saying who one is: `hello`, which also resumes, and renaming, carrying and forgetting a person."""

from msgspec.structs import replace

from quickhit.engine import people
from quickhit.engine.inputs import Input, NotYet, unavailable
from quickhit.engine.node import Node
from quickhit.players import tokens
from quickhit.players.directory import Directory
from quickhit.players.limits import AddressLimits
from quickhit.players.visitor import Visitor
from quickhit.protocol import (
    VERSION,
    Carry,
    CarryCode,
    Forget,
    Hello,
    Refused,
    Rename,
    Renamed,
    Welcome,
    encode,
)
from quickhit.rooms.commands import Overtaken, Resume
from quickhit.store.base import StoreDown
from quickhit.text.blocked_names import BlockedNames
from quickhit.text.names import clean_name


class Identities:
    def __init__(
        self, node: Node, directory: Directory, limits: AddressLimits, build: str, blocked: BlockedNames
    ) -> None:
        self._node = node
        self._directory = directory
        self._limits = limits
        self._build = build
        self._blocked = blocked

    async def hello(self, visitor: Visitor, command: Hello, arrived: int) -> None:
        if visitor.player:
            raise Refused("not_now", "This connection has already said hello.")
        if not self._node.heartbeat.up:
            raise unavailable()
        store, token = self._node.store, command.token or ""
        if command.carry:
            token = await self._carried(visitor, command.carry, arrived)
        known = await tokens.known_player(store, token, arrived) if token else None
        must_rename = known is not None and known.name in self._blocked
        if known and must_rename:
            player = tokens.renewed(known, arrived, name=self._blocked.check(clean_name(command.name or known.name)))
            await store.put_player(player)
        elif known:
            player = known
        else:
            name = self._blocked.check(clean_name(command.name))
            self._limits.spend(visitor.link.address, "new players")
            player, token = await tokens.new_player(store, name, arrived)
        visitor.player, visitor.seat_key = player, tokens.seat_key(token, command.seat)
        welcome = Welcome(VERSION, player.id, token, player.name, None, self._build)
        try:
            resumed = known and await self._resume(visitor, welcome, arrived)
        except (Refused, StoreDown):
            visitor.player = None
            raise
        if not resumed:
            if visitor.closed:
                return
            visitor.send(encode(welcome))
        visitor.greeted_at = arrived
        visitor.link.greeted()
        self._directory.add(visitor, may_be_elsewhere=known is not None)
        if must_rename and resumed:
            await self.rename(visitor, Rename(name=player.name), arrived)  # The seat has the old name.

    async def _carried(self, visitor: Visitor, code: str, arrived: int) -> str:
        self._limits.spend(visitor.link.address, "wrong room codes")
        if token := await tokens.token_for_carry_code(self._node.store, code, arrived):
            return token
        raise Refused("no_such_code", "That code is wrong, used or more than ten minutes old.")

    async def carry(self, visitor: Visitor, command: Carry, arrived: int) -> None:
        self._limits.spend(visitor.link.address, "new players")
        code = await tokens.carry_code(self._node.store, visitor.person.id, arrived)
        visitor.send(encode(CarryCode(code, tokens.CARRY_LIFE_MS)))

    async def forget(self, visitor: Visitor, command: Forget, arrived: int) -> None:
        """The erasure tells each of the person's connections, this one too, once it is done."""
        id = visitor.person.id
        person = (await people.people_behind(self._node.store, {id})).get(id)
        await self._node.erasures.forget(person.id if person else id)

    async def _resume(self, visitor: Visitor, welcome: Welcome, arrived: int) -> bool:
        scheduler, place = self._node.scheduler, await tokens.last_place(self._node.store, visitor.seat_key)
        while place and place.room and not visitor.closed:
            seat = visitor.new_seat(place.same_as)
            resume = Input(Resume(), arrived, seat, lambda state: replace(welcome, room=state.code))
            try:
                await scheduler.ask(scheduler.room(place.room), resume)
            except NotYet:
                await self._node.heartbeat.next_beat()
            except Overtaken:
                seat.replaced()
            except Refused as refusal:
                if refusal.code == "unavailable":
                    raise
                return False
            else:
                return True
        return False

    async def rename(self, visitor: Visitor, command: Rename, arrived: int) -> None:
        """A guest's name is their own, and not the person's."""
        store, name = self._node.store, self._blocked.check(clean_name(command.name))
        person = await visitor.reread_person()
        is_guest = visitor.room is not None and visitor.seat.caller.player != person.id
        if not is_guest:
            person = tokens.renewed(person, arrived, name=name)
        if visitor.room:
            seat = visitor.seat
            renaming = Input(command, arrived, seat, lambda _: Renamed(name), () if is_guest else [person])
            await self._node.scheduler.ask(visitor.room, renaming)
            seat.caller.name = name
        else:
            await store.put_player(person)
            visitor.send(encode(Renamed(name)))
        visitor.player = person

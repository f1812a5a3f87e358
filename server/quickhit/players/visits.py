"""The kept rooms and the classes that a person has been in. Looking at a room changes no seat in it."""

import asyncio
from collections.abc import AsyncIterator, Container
from typing import NamedTuple

from quickhit import entries
from quickhit.engine import people
from quickhit.engine.node import Node
from quickhit.engine.pacing import pause_if_due
from quickhit.games.contract import person_of
from quickhit.players.limits import BYTES_A_REQUEST, AddressLimits
from quickhit.players.own_results import reader
from quickhit.players.visitor import Visitor
from quickhit.protocol import FORMER_PLAYER, Classes, ClassesRequest, Command, Rooms, TaughtClass, VisitedRoom, encode
from quickhit.rooms import teachers
from quickhit.rooms.state import State

MAX_ROOMS = 12
MAX_NAMES = 3
# Of the rooms that still exist. Visits of the others are dropped, so each of those is looked for only once.
MAX_LOOKED_AT = 500
ROOMS_AT_ONCE = 16


class Visited(NamedTuple):
    room: str
    state: State


async def kept_rooms(node: Node, limits: AddressLimits, address: str, person: str) -> AsyncIterator[Visited]:
    """The last visited first. The address pays a request for each batch of rooms that is read."""
    visited = [room for room, visit in (await people.visits_of(node.store, person)).items() if not visit.by_ghost]
    looked_at = 0
    while visited and looked_at < MAX_LOOKED_AT:
        await pause_if_due()
        limits.charge_for_size(address, BYTES_A_REQUEST)
        batch, visited = visited[:ROOMS_AT_ONCE], visited[ROOMS_AT_ONCE:]
        states = dict(zip(batch, await asyncio.gather(*map(node.peek, batch)), strict=True))
        if gone := [entries.no_visit(person, room) for room, state in states.items() if state is None]:
            await node.store.put_entries(gone)
        looked_at += len(batch) - len(gone)
        for room, state in states.items():
            if state and state.kept:
                yield Visited(room, state)


async def rooms(node: Node, limits: AddressLimits, visitor: Visitor, command: Command, arrived: int) -> None:
    person, address = await reader(node.store, limits, visitor), visitor.link.address
    ids, found = await people.ids_of(node.store, person), []
    async for _, state in kept_rooms(node, limits, address, person):
        if not (any(id in state.removed for id in ids) or _teaches(state, visitor, arrived)):
            found.append(_visited_room(state, ids))
        if len(found) == MAX_ROOMS:
            break
    visitor.send(encode(Rooms(found)))


def _visited_room(state: State, ids: Container[str]) -> VisitedRoom:
    assert state.kept
    rules = state.setup.rules
    if state.classroom:
        return VisitedRoom(state.code, rules.game, rules.name, [], 0, is_class=True)
    played = [it.who for it in state.everyone() if it.has_results or (state.plays(it) and it.who.id in state.members)]
    others = [who for who in played if not (who.bot or person_of(who.id) in ids or who.id in state.removed)]
    names = [who.label for who in others if who.name != FORMER_PLAYER]
    own = (state.member_or_absent(owner) for owner in state.kept.owners if owner in ids)
    watch = any(member and not state.plays(member) for member in own)
    return VisitedRoom(state.code, rules.game, rules.name, names[:MAX_NAMES], len(names), watch)


async def classes(node: Node, limits: AddressLimits, visitor: Visitor, command: ClassesRequest, arrived: int) -> None:
    person, address, found = await reader(node.store, limits, visitor), visitor.link.address, []
    seats = [visitor.seat_key, *(await people.devices_of(node.store, person) if command.any_device else ())]
    async for _, state in kept_rooms(node, limits, address, person):
        if (classroom := state.classroom) and any(teachers.is_signed_in(classroom, it, arrived) for it in seats):
            game, in_lesson = state.setup.rules.game, state.lesson is not None
            found.append(TaughtClass(state.code, classroom.name, game, len(classroom.pupils), in_lesson))
    visitor.send(encode(Classes(found)))


def _teaches(state: State, visitor: Visitor, now: int) -> bool:
    return state.classroom is not None and teachers.is_signed_in(state.classroom, visitor.seat_key, now)

"""Answers a game's questions about what the sender has learned."""

from quickhit import entries
from quickhit.engine.node import Node
from quickhit.games.contract import Game
from quickhit.games.learning import Records
from quickhit.players.limits import AddressLimits
from quickhit.players.own_results import reader
from quickhit.players.visitor import Visitor
from quickhit.protocol import Command, Refused, encode
from quickhit.rooms import work


async def answer(
    node: Node, limits: AddressLimits, game: Game, visitor: Visitor, question: Command, arrived: int
) -> None:
    """Someone who sits in a room as a pupil is told the pupil's."""
    learner = entries.person_learner(await reader(node.store, limits, visitor))
    records = await _pupils_records(node, visitor, arrived) or await node.learning.read(learner)
    visitor.send(encode(game.answer(question, records, arrived)))


async def _pupils_records(node: Node, visitor: Visitor, now: int) -> Records | None:
    """Anyone can pick a free name, so a pick alone opens nothing. The teacher sees who works or has played under it.

    Anyone else in a class is a newcomer, whoever the computer's person is.
    """
    room, state = visitor.room, visitor.room and visitor.room.log.state
    if not (room and state and (state.desk or state.classroom)):
        return None
    player = visitor.seat.caller.player
    await node.hand_ins.deliver()
    if desk := state.desk:
        of_class = await node.peek(desk.classroom)
        if not (of_class and work.is_open(of_class, desk, room.id, now)):
            raise Refused("not_now", "The pick or the work has changed.")
        return await node.learning.of_pupil(desk.classroom, desk.pupil)
    member = state.members.get(player)
    if member and member.pupil and member.has_results:
        return await node.learning.of_pupil(room.id, member.pupil)
    return Records()

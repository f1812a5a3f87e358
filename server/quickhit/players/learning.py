"""Answers a game's questions about what the sender has learned."""

from quickhit import entries
from quickhit.engine.node import Node
from quickhit.games.contract import Game
from quickhit.players.limits import AddressLimits
from quickhit.players.own_results import reader
from quickhit.players.visitor import Visitor
from quickhit.protocol import Command, encode
from quickhit.rooms.learners import learner_of


async def answer(
    node: Node, limits: AddressLimits, game: Game, visitor: Visitor, question: Command, arrived: int
) -> None:
    """Someone who sits in a room as a pupil is told the pupil's."""
    learner = entries.person_learner(await reader(node.store, limits, visitor))
    if (room := visitor.room) and room.log.state:
        learner = learner_of(room.id, room.log.state, visitor.seat.caller.player) or learner
    visitor.send(encode(game.answer(question, await node.learning.read(learner), arrived)))

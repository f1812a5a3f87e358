"""The commands that read a room's results: who may ask, and the answer."""

from collections.abc import Awaitable, Callable

from msgspec.structs import replace

from quickhit.engine.node import Node
from quickhit.gradebook import answers
from quickhit.gradebook.book import Book, read
from quickhit.players import tokens
from quickhit.players.classes import ClassCommands
from quickhit.players.limits import AddressLimits
from quickhit.players.visitor import Visitor
from quickhit.protocol import (
    ClassHistoryRequest,
    Export,
    Exported,
    Message,
    PupilHistoryRequest,
    Refused,
    ResultsRequest,
    TeacherCommand,
    encode,
)
from quickhit.rooms.state import State


class GradebookCommands:
    def __init__(self, node: Node, limits: AddressLimits, classes: ClassCommands) -> None:
        self._node = node
        self._limits = limits
        self._classes = classes

    async def class_history(self, visitor: Visitor, command: ClassHistoryRequest, arrived: int) -> None:
        room, _ = await self._allowed(visitor, command, arrived)
        await self._answer(visitor, room, lambda book: answers.class_history(book, command.before))

    async def results(self, visitor: Visitor, command: ResultsRequest, arrived: int) -> None:
        room, state = await self._allowed(visitor, command, arrived)
        member = state.members.get(command.player or "")
        if command.player and not member:
            raise Refused("no_such_player", "That player is not in this room.")
        since = member.picked_at if member else 0
        await self._answer(visitor, room, lambda book: answers.results(book, command, since))

    async def pupil_history(self, visitor: Visitor, command: PupilHistoryRequest, arrived: int) -> None:
        """Anyone can pick a free name, so a pick alone opens nothing. A result under it is seen by the teacher."""
        if visitor.room is None:
            raise Refused("not_now", "You are not in a room.")
        self._limits.spend(visitor.link.address, "API requests")
        room, caller = visitor.room.id, visitor.seat.caller
        state = await self._node.peek(room)
        member = state.members.get(caller.player) if state else None
        if not (member and member.connection == caller.connection and member.pupil and member.has_results):
            raise Refused("not_now", "Your progress is shown once you have played under your name in this lesson.")
        pupil = member.pupil
        await self._answer(visitor, room, lambda book: answers.pupil_history(book, pupil, command.before))

    async def export(self, visitor: Visitor, command: Export, arrived: int) -> None:
        room, state = await self._allowed(visitor, command, arrived)
        if command.format == "xlsx" and not state.classroom:
            raise Refused("not_now", "Only a class has a workbook; ask for the format `csv`.")
        key = await tokens.export_ticket(self._node.store, room, arrived) if state.classroom else room
        query = f"?language={command.language}" if command.language else ""
        visitor.send(encode(Exported(f"api/results/{key}.{command.format}{query}")))

    async def _allowed(self, visitor: Visitor, command: TeacherCommand, arrived: int) -> tuple[str, State]:
        self._limits.spend(visitor.link.address, "API requests")
        # Without its `ref`, since the room would let a resend through without asking whether its sender still teaches.
        return await self._classes.decided(visitor, replace(command, ref=None), arrived)

    async def _answer(self, visitor: Visitor, room: str, reading: Callable[[Book], Awaitable[Message]]) -> None:
        visitor.send(payload := encode(await read(self._node, room, reading)))
        self._limits.charge_for_size(visitor.link.address, len(payload))

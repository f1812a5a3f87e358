"""One connection's place in one room."""

from collections.abc import Callable
from typing import Protocol

from quickhit.engine.inputs import Link
from quickhit.protocol import CLOSE_REPLACED, Error
from quickhit.rooms.commands import Caller


class Occupant(Protocol):
    link: Link

    def refuse(self, error: Error) -> None: ...
    def entered(self, seat: "Seat", room: str) -> None: ...
    def exited(self, seat: "Seat", reason: str) -> None: ...


class Seat:
    """The room's `Viewer`. A connection has one for each room, since it may be a guest in only some."""

    __slots__ = ("_occupant", "caller", "link", "send")

    def __init__(self, occupant: Occupant, caller: Caller) -> None:
        self.caller = caller
        self.link = occupant.link
        self.send: Callable[[bytes], None] = occupant.link.send
        self._occupant = occupant

    def refuse(self, error: Error) -> None:
        self._occupant.refuse(error)

    def entered(self, room: str) -> None:
        self._occupant.entered(self, room)

    def exited(self, room: str, reason: str) -> None:
        self._occupant.exited(self, reason)

    def replaced(self) -> None:
        self.link.close(CLOSE_REPLACED, "replaced by another socket")

"""What waits in a room's inbox, and who it comes from."""

from asyncio import Future
from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec import Struct

from quickhit.entries import Entry
from quickhit.protocol import Command, Error, Message, Ok, Refused, encode
from quickhit.rooms.commands import Caller
from quickhit.rooms.state import State
from quickhit.store.base import Player


def unavailable() -> Refused:
    return Refused("unavailable", "The server cannot reach its store; send it again in a moment.")


class Link(Protocol):
    """A client's connection."""

    address: str
    ping_ms: int

    def send(self, *payloads: bytes) -> None:
        """Never blocks."""

    def hold(self, payload: bytes) -> None:
        """Keeps its place in line, but goes out only with the next `send` or `release`."""

    def release(self) -> None: ...
    def greeted(self) -> None: ...
    def is_congested(self) -> bool: ...

    def probe(self) -> None:
        """Sends a ping."""

    def is_silent(self) -> bool:
        """Whether nothing has come since a ping whose answer is overdue."""

    def close(self, code: int, reason: str) -> None: ...


class Viewer(Protocol):
    link: Link
    caller: Caller

    @property
    def send(self) -> Callable[[bytes], None]: ...
    def refuse(self, error: Error) -> None: ...
    def entered(self, room: str) -> None: ...
    def exited(self, room: str, reason: str) -> None: ...
    def replaced(self) -> None: ...


class RecordOutages(Command):
    """Records the outages that a room has not heard of; with `own`, this node's too."""

    own: bool = False
    final: bool = False
    """This node is stopping, so its sockets will not take their places back."""


class Barrier(Command):
    """Decides nothing, but keeps its place in line: an answer must not overtake those of earlier commands."""

    error: Error | None = None


class NotYet(Refused):
    """Ask again after the next beat."""


class Input(Struct, eq=False):
    command: Command
    arrived: int
    viewer: Viewer | None = None
    reply: Callable[[State], Message] | None = None
    players: Sequence[Player] = ()
    entries: Sequence[Entry] = ()
    """These two are stored with the command's events, if it has any."""
    done: Future[Refused | None] | None = None
    """Gets the refusal, where the sender waits for the outcome."""
    is_internal: bool = False
    """The server's own business: never answered, and kept through an outage."""

    def finish(self, refusal: Refused | None) -> None:
        """Answers the sender, once the command is stored and told, or refused."""
        if self.done:
            if not self.done.done():
                self.done.set_result(refusal)
        elif self.viewer and not self.is_internal:
            if isinstance(self.command, Barrier) and self.command.error:
                self.viewer.refuse(self.command.error)
            elif refusal:
                self.viewer.refuse(Error(refusal.code, refusal.message, self.command.ref, refusal.players_needed))
            elif self.command.ref is not None:
                self.viewer.send(encode(Ok(self.command.ref)))

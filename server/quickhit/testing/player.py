"""A client for tests: it can be slow, be cut off, and say what it expects."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from websockets.protocol import State

from quickhit.client import ClientError, Error, Message, Welcome
from quickhit.client.inbox import Inbox
from quickhit.testing.expecting import Expecting, Kind, Pattern, Where
from quickhit.testing.transcripts import Transcript
from quickhit.testing.wire import BARRIER, Wire

MAX_LATENCY = 4


class Player(Expecting):
    def __init__(
        self, url: str, name: str = "Bot", token: str | None = None, *, latency: float = 0, seat: str | None = None
    ) -> None:
        if not 0 <= latency <= MAX_LATENCY:
            raise ValueError(f"latency is a round trip of 0 to {MAX_LATENCY} seconds, not {latency}.")
        super().__init__(url, name, token, seat=seat)
        self.latency = latency
        self._transcript = Transcript(name)
        self._make_socket = partial(Wire, latency, self._transcript)
        self._latest: dict[type[Message], Any] = {}
        self._settle: Callable[[], Awaitable[None]] = self._await_answers
        """A `Server` puts its own here, which waits for its other players too."""
        self._inboxes: list[Inbox] = []
        """One for each socket that it has had, since an error may lie unread in any."""
        self._unexpected: list[tuple[asyncio.Task[Any], Message]] = []
        """Each error that made `expect` fail, with the task that called it."""

    async def connect(self, *, carry: str | None = None) -> Welcome:
        welcome = await super().connect(carry=carry)
        self._inboxes.append(self._connected()[1])
        self._transcript.name = f"{self.name} ({self.id})"
        return welcome

    async def receive(self) -> Message:
        message = await super().receive()
        self._latest[type(message)] = message
        return message

    async def close(self) -> None:
        """Waits for the answers to what was sent, so that an error among them is not lost."""
        with suppress(TimeoutError):
            async with asyncio.timeout(MAX_LATENCY + 1):
                await self._await_answers()
        await super().close()

    async def drop(self) -> None:
        """Cuts the connection with no close frame, losing what is on its way. `connect` resumes."""
        await self._wire().cut()

    async def expect_nothing(self, kind: Kind, /, where: Where[Any] = None, **fields: Any) -> None:
        """Waits until all that was sent is decided, and fails if such a message is unread. It reads none."""
        __tracebackhide__ = True
        unwanted, wire = Pattern(kind, where, fields), self._wire()
        await self._settle()
        for message in self._unread():
            if unwanted.fits(message):
                raise AssertionError(f"{self.name} expected no {unwanted}, but one came:\n  {message!r}")
        if wire.state is not State.OPEN:
            raise AssertionError(f"{self.name} expected no {unwanted}, but has no open socket for one to come by.")

    async def _await_answers(self) -> None:
        """Returns when every command sent so far is decided, and all that the server had sent by then has arrived."""

        async def pass_barrier() -> None:
            with suppress(ClientError):
                await self.call(BARRIER)

        # If the call were given up, its refusal would be left for the test to read.
        await asyncio.shield(pass_barrier())

    def _unread(self) -> list[Message]:
        return [message for _, message in self._connected()[1].unread if isinstance(message, Message)]

    def _met_error(self, error: Message) -> None:
        if task := asyncio.current_task():
            self._unexpected.append((task, error))

    def _unread_errors(self) -> list[Message]:
        """An error that killed a bot's task counts too, since nobody may be awaiting that task."""
        fatal = [error for task, error in self._unexpected if task.done() and not task.cancelled() and task.exception()]
        return [*fatal, *(it for inbox in self._inboxes for _, it in inbox.unread if isinstance(it, Error))]

    def _wire(self) -> Wire:
        wire, _ = self._connected()
        assert isinstance(wire, Wire)
        return wire

"""A client that can say what it expects."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Literal, TypeVar, overload

from websockets.protocol import State

from quickhit import client
from quickhit.client import Client, Closed, Error, Message, Welcome
from quickhit.client.messages import MESSAGE_TYPES
from quickhit.testing.transcripts import Transcript
from quickhit.testing.wire import Wire

M = TypeVar("M", bound=Message)
MAX_LATENCY = 4


def _wanted(kind: type[Message] | str, fields: dict[str, Any]) -> tuple[str, Callable[[Message], bool]]:
    """How a failure names such a message, and the test for one."""
    __tracebackhide__ = True
    tag = kind if isinstance(kind, str) else kind.__struct_config__.tag
    if tag not in MESSAGE_TYPES:
        raise ValueError(f"The server sends no message {tag!r}.")
    for key in fields.keys() - set(MESSAGE_TYPES[tag].__struct_fields__):
        raise ValueError(f"{tag} has no field {key!r}.")

    def fits(message: Message) -> bool:
        return message.__struct_config__.tag == tag and all(getattr(message, key) == it for key, it in fields.items())

    return f"{tag} with {fields}" if fields else f"{tag}", fits


class Player(Client):
    def __init__(self, url: str, name: str = "Bot", token: str | None = None, *, latency: float = 0) -> None:
        if not 0 <= latency <= MAX_LATENCY:
            raise ValueError(f"latency is a round trip of 0 to {MAX_LATENCY} seconds, not {latency}.")
        super().__init__(url, name, token)
        self.latency = latency
        self._transcript = Transcript(name)
        self._make_socket = partial(Wire, latency, self._transcript)
        self._latest: dict[type[Message], Any] = {}
        self._settle: Callable[[], Awaitable[None]] | None = None
        """Waits for what the other players of its server have sent."""

    async def connect(self) -> Welcome:
        welcome = await super().connect()
        self._transcript.name = f"{self.name} ({self.id})"
        return welcome

    async def send(self, type: str, **fields: Any) -> None:
        await super().send(type, **fields)
        sent = {"type": type} | {key: value for key, value in fields.items() if value is not None}
        self._transcript.add("sent", json.dumps(sent, ensure_ascii=False, separators=(",", ":")))

    async def receive(self) -> Message:
        message = await super().receive()
        self._latest[type(message)] = message
        return message

    async def drop(self) -> None:
        """Cuts the connection with no close frame, losing what is on its way. `connect` resumes."""
        await self._wire().cut()

    @overload
    async def expect(self, kind: Literal["bracket"], /, **fields: Any) -> client.Bracket: ...
    @overload
    async def expect(self, kind: Literal["carry_code"], /, **fields: Any) -> client.CarryCode: ...
    @overload
    async def expect(self, kind: Literal["class_history"], /, **fields: Any) -> client.ClassHistory: ...
    @overload
    async def expect(self, kind: Literal["countdown"], /, **fields: Any) -> client.Countdown: ...
    @overload
    async def expect(self, kind: Literal["duels"], /, **fields: Any) -> client.Duels: ...
    @overload
    async def expect(self, kind: Literal["entered"], /, **fields: Any) -> client.Entered: ...
    @overload
    async def expect(self, kind: Literal["error"], /, **fields: Any) -> client.Error: ...
    @overload
    async def expect(self, kind: Literal["exported"], /, **fields: Any) -> client.Exported: ...
    @overload
    async def expect(self, kind: Literal["forgotten"], /, **fields: Any) -> client.Forgotten: ...
    @overload
    async def expect(self, kind: Literal["go"], /, **fields: Any) -> client.Go: ...
    @overload
    async def expect(self, kind: Literal["paused"], /, **fields: Any) -> client.Paused: ...
    @overload
    async def expect(self, kind: Literal["history"], /, **fields: Any) -> client.History: ...
    @overload
    async def expect(self, kind: Literal["hit"], /, **fields: Any) -> client.Hit: ...
    @overload
    async def expect(self, kind: Literal["host_key"], /, **fields: Any) -> client.HostKey: ...
    @overload
    async def expect(self, kind: Literal["lanes"], /, **fields: Any) -> client.Lanes: ...
    @overload
    async def expect(self, kind: Literal["left"], /, **fields: Any) -> client.Left: ...
    @overload
    async def expect(self, kind: Literal["level_up"], /, **fields: Any) -> client.LevelUp: ...
    @overload
    async def expect(self, kind: Literal["match_over"], /, **fields: Any) -> client.MatchOver: ...
    @overload
    async def expect(self, kind: Literal["miss"], /, **fields: Any) -> client.Miss: ...
    @overload
    async def expect(self, kind: Literal["pacing"], /, **fields: Any) -> client.Pacing: ...
    @overload
    async def expect(self, kind: Literal["pong"], /, **fields: Any) -> client.Pong: ...
    @overload
    async def expect(self, kind: Literal["ok"], /, **fields: Any) -> client.Ok: ...
    @overload
    async def expect(self, kind: Literal["progress"], /, **fields: Any) -> client.Progress: ...
    @overload
    async def expect(self, kind: Literal["prompt"], /, **fields: Any) -> client.Prompt: ...
    @overload
    async def expect(self, kind: Literal["queued"], /, **fields: Any) -> client.Queued: ...
    @overload
    async def expect(self, kind: Literal["reacted"], /, **fields: Any) -> client.Reacted: ...
    @overload
    async def expect(self, kind: Literal["renamed"], /, **fields: Any) -> client.Renamed: ...
    @overload
    async def expect(self, kind: Literal["room"], /, **fields: Any) -> client.Room: ...
    @overload
    async def expect(self, kind: Literal["round"], /, **fields: Any) -> client.Round: ...
    @overload
    async def expect(self, kind: Literal["round_over"], /, **fields: Any) -> client.RoundOver: ...
    @overload
    async def expect(self, kind: Literal["run_over"], /, **fields: Any) -> client.RunOver: ...
    @overload
    async def expect(self, kind: Literal["series_over"], /, **fields: Any) -> client.SeriesOver: ...
    @overload
    async def expect(self, kind: Literal["skipped"], /, **fields: Any) -> client.Skipped: ...
    @overload
    async def expect(self, kind: Literal["status"], /, **fields: Any) -> client.Status: ...
    @overload
    async def expect(self, kind: Literal["text"], /, **fields: Any) -> client.Text: ...
    @overload
    async def expect(self, kind: Literal["thrown"], /, **fields: Any) -> client.Thrown: ...
    @overload
    async def expect(self, kind: Literal["welcome"], /, **fields: Any) -> client.Welcome: ...
    @overload
    async def expect(self, kind: type[M], /, *, timeout: float = 5, **fields: Any) -> M: ...
    @overload
    async def expect(self, kind: str, /, *, timeout: float = 5, **fields: Any) -> Any: ...
    async def expect(self, kind: type[Message] | str, /, *, timeout: float = 5, **fields: Any) -> Any:
        """Skips to the next message of this type whose fields have these values.

        Fails, showing what came in its place, on an unexpected `error`, a close, or the timeout.
        """
        __tracebackhide__ = True
        wanted, fits = _wanted(kind, fields)
        skipped: list[Message] = []
        try:
            async with asyncio.timeout(timeout):
                while not (skipped and isinstance(skipped[-1], Error)):
                    if fits(message := await self.receive()):
                        return message
                    skipped.append(message)
            cause = "an error came"
        except TimeoutError:
            cause = f"{timeout} s passed"
        except Closed as closed:
            cause = f"the socket closed with {closed.code}"
        arrived = "".join(f"\n  {message!r}" for message in skipped) or " nothing"
        raise AssertionError(f"{self.name} expected {wanted}, but {cause}. Arrived:{arrived}")

    async def expect_nothing(self, kind: type[Message] | str, /, **fields: Any) -> None:
        """Waits until all that was sent is decided, and fails if such a message is unread. It reads none."""
        __tracebackhide__ = True
        unwanted, fits = _wanted(kind, fields)
        wire = self._wire()
        if self._settle:
            await self._settle()
        await wire.await_replies()
        for message in filter(None, map(self._decode, wire.unread)):
            if fits(message):
                raise AssertionError(f"{self.name} expected no {unwanted}, but one came:\n  {message!r}")
        if wire.state is not State.OPEN:
            raise AssertionError(f"{self.name} expected no {unwanted}, but has no open socket for one to come by.")

    def _wire(self) -> Wire:
        wire = self._connected()
        assert isinstance(wire, Wire)
        return wire

"""`expect`, with one overload for each message, so that a type checker knows what it gives."""

import asyncio
from collections.abc import Callable
from typing import Any, Literal, TypeAlias, TypeVar, overload

from quickhit import client as c
from quickhit.client import Client, Closed, Error, Message
from quickhit.client.messages import MESSAGE_TYPES

M = TypeVar("M", bound=Message)
Where: TypeAlias = Callable[[M], object] | None
Kind: TypeAlias = type[Message] | str | Callable[[Message], object]


class Pattern:
    """A type of message, with values for its fields and a predicate; or a predicate alone."""

    def __init__(self, kind: Kind, where: Where[Any], fields: dict[str, Any]) -> None:
        __tracebackhide__ = True
        self._tag: object = None
        self._fields = fields
        self._predicates = [] if where is None else [where]
        if isinstance(kind, str):
            self._tag = kind
        elif isinstance(kind, type) and issubclass(kind, Message):
            self._tag = kind.__struct_config__.tag
        else:
            self._predicates.insert(0, kind)
        if not all(map(callable, self._predicates)):
            raise TypeError(f"A predicate is a function of the message, not {self._predicates[-1]!r}.")
        if self._tag is not None and self._tag not in MESSAGE_TYPES:
            raise ValueError(f"The server sends no message {self._tag!r}.")
        for key in fields:
            if self._tag is None:
                raise ValueError(f"To ask for the field {key!r}, name the type of the message first.")
            if key not in MESSAGE_TYPES[self._tag].__struct_fields__:
                raise ValueError(f"{self._tag} has no field {key!r}.")

    def fits(self, message: Message) -> bool:
        return (
            self._tag in (None, message.__struct_config__.tag)
            and all(getattr(message, key) == value for key, value in self._fields.items())
            and all(predicate(message) for predicate in self._predicates)
        )

    def __str__(self) -> str:
        values = f" with {self._fields}" if self._fields else ""
        return f"{self._tag or 'message'}{values}{' that fits the predicate' if self._predicates else ''}"


class Expecting(Client):
    @overload
    async def expect(self, kind: Literal["bests"], /, where: Where[c.Bests] = None, **fields: Any) -> c.Bests: ...
    @overload
    async def expect(self, kind: Literal["bracket"], /, where: Where[c.Bracket] = None, **fields: Any) -> c.Bracket: ...
    @overload
    async def expect(
        self, kind: Literal["carry_code"], /, where: Where[c.CarryCode] = None, **fields: Any
    ) -> c.CarryCode: ...
    @overload
    async def expect(
        self, kind: Literal["class_history"], /, where: Where[c.ClassHistory] = None, **fields: Any
    ) -> c.ClassHistory: ...
    @overload
    async def expect(
        self, kind: Literal["class_info"], /, where: Where[c.ClassInfo] = None, **fields: Any
    ) -> c.ClassInfo: ...
    @overload
    async def expect(self, kind: Literal["classes"], /, where: Where[c.Classes] = None, **fields: Any) -> c.Classes: ...
    @overload
    async def expect(
        self, kind: Literal["countdown"], /, where: Where[c.Countdown] = None, **fields: Any
    ) -> c.Countdown: ...
    @overload
    async def expect(
        self, kind: Literal["course"], /, where: Where[c.CourseMap] = None, **fields: Any
    ) -> c.CourseMap: ...
    @overload
    async def expect(
        self, kind: Literal["key_figures"], /, where: Where[c.KeyFigures] = None, **fields: Any
    ) -> c.KeyFigures: ...
    @overload
    async def expect(self, kind: Literal["duels"], /, where: Where[c.Duels] = None, **fields: Any) -> c.Duels: ...
    @overload
    async def expect(self, kind: Literal["entered"], /, where: Where[c.Entered] = None, **fields: Any) -> c.Entered: ...
    @overload
    async def expect(self, kind: Literal["error"], /, where: Where[c.Error] = None, **fields: Any) -> c.Error: ...
    @overload
    async def expect(
        self, kind: Literal["exported"], /, where: Where[c.Exported] = None, **fields: Any
    ) -> c.Exported: ...
    @overload
    async def expect(
        self, kind: Literal["forgotten"], /, where: Where[c.Forgotten] = None, **fields: Any
    ) -> c.Forgotten: ...
    @overload
    async def expect(self, kind: Literal["go"], /, where: Where[c.Go] = None, **fields: Any) -> c.Go: ...
    @overload
    async def expect(self, kind: Literal["history"], /, where: Where[c.History] = None, **fields: Any) -> c.History: ...
    @overload
    async def expect(self, kind: Literal["hit"], /, where: Where[c.Hit] = None, **fields: Any) -> c.Hit: ...
    @overload
    async def expect(
        self, kind: Literal["host_key"], /, where: Where[c.HostKey] = None, **fields: Any
    ) -> c.HostKey: ...
    @overload
    async def expect(self, kind: Literal["lanes"], /, where: Where[c.Lanes] = None, **fields: Any) -> c.Lanes: ...
    @overload
    async def expect(self, kind: Literal["left"], /, where: Where[c.Left] = None, **fields: Any) -> c.Left: ...
    @overload
    async def expect(
        self, kind: Literal["level_up"], /, where: Where[c.LevelUp] = None, **fields: Any
    ) -> c.LevelUp: ...
    @overload
    async def expect(
        self, kind: Literal["match_over"], /, where: Where[c.MatchOver] = None, **fields: Any
    ) -> c.MatchOver: ...
    @overload
    async def expect(self, kind: Literal["miss"], /, where: Where[c.Miss] = None, **fields: Any) -> c.Miss: ...
    @overload
    async def expect(self, kind: Literal["ok"], /, where: Where[c.Ok] = None, **fields: Any) -> c.Ok: ...
    @overload
    async def expect(self, kind: Literal["pacing"], /, where: Where[c.Pacing] = None, **fields: Any) -> c.Pacing: ...
    @overload
    async def expect(self, kind: Literal["paused"], /, where: Where[c.Paused] = None, **fields: Any) -> c.Paused: ...
    @overload
    async def expect(self, kind: Literal["pong"], /, where: Where[c.Pong] = None, **fields: Any) -> c.Pong: ...
    @overload
    async def expect(
        self, kind: Literal["progress"], /, where: Where[c.Progress] = None, **fields: Any
    ) -> c.Progress: ...
    @overload
    async def expect(self, kind: Literal["prompt"], /, where: Where[c.Prompt] = None, **fields: Any) -> c.Prompt: ...
    @overload
    async def expect(
        self, kind: Literal["pupil_history"], /, where: Where[c.PupilHistory] = None, **fields: Any
    ) -> c.PupilHistory: ...
    @overload
    async def expect(
        self, kind: Literal["own_list"], /, where: Where[c.OwnList] = None, **fields: Any
    ) -> c.OwnList: ...
    @overload
    async def expect(self, kind: Literal["queued"], /, where: Where[c.Queued] = None, **fields: Any) -> c.Queued: ...
    @overload
    async def expect(self, kind: Literal["reacted"], /, where: Where[c.Reacted] = None, **fields: Any) -> c.Reacted: ...
    @overload
    async def expect(self, kind: Literal["renamed"], /, where: Where[c.Renamed] = None, **fields: Any) -> c.Renamed: ...
    @overload
    async def expect(self, kind: Literal["results"], /, where: Where[c.Results] = None, **fields: Any) -> c.Results: ...
    @overload
    async def expect(self, kind: Literal["room"], /, where: Where[c.Room] = None, **fields: Any) -> c.Room: ...
    @overload
    async def expect(self, kind: Literal["rooms"], /, where: Where[c.Rooms] = None, **fields: Any) -> c.Rooms: ...
    @overload
    async def expect(self, kind: Literal["round"], /, where: Where[c.Round] = None, **fields: Any) -> c.Round: ...
    @overload
    async def expect(
        self, kind: Literal["round_over"], /, where: Where[c.RoundOver] = None, **fields: Any
    ) -> c.RoundOver: ...
    @overload
    async def expect(
        self, kind: Literal["run_over"], /, where: Where[c.RunOver] = None, **fields: Any
    ) -> c.RunOver: ...
    @overload
    async def expect(
        self, kind: Literal["series_over"], /, where: Where[c.SeriesOver] = None, **fields: Any
    ) -> c.SeriesOver: ...
    @overload
    async def expect(self, kind: Literal["skipped"], /, where: Where[c.Skipped] = None, **fields: Any) -> c.Skipped: ...
    @overload
    async def expect(self, kind: Literal["status"], /, where: Where[c.Status] = None, **fields: Any) -> c.Status: ...
    @overload
    async def expect(self, kind: Literal["text"], /, where: Where[c.Text] = None, **fields: Any) -> c.Text: ...
    @overload
    async def expect(self, kind: Literal["thrown"], /, where: Where[c.Thrown] = None, **fields: Any) -> c.Thrown: ...
    @overload
    async def expect(self, kind: Literal["welcome"], /, where: Where[c.Welcome] = None, **fields: Any) -> c.Welcome: ...
    @overload
    async def expect(
        self, kind: Literal["work_progress"], /, where: Where[c.WorkProgress] = None, **fields: Any
    ) -> c.WorkProgress: ...
    @overload
    async def expect(self, kind: type[M], /, where: Where[M] = None, *, timeout: float = 5, **fields: Any) -> M: ...
    @overload
    async def expect(
        self, kind: Kind, /, where: Where[Message] = None, *, timeout: float = 5, **fields: Any
    ) -> Any: ...
    async def expect(self, kind: Kind, /, where: Where[Any] = None, *, timeout: float = 5, **fields: Any) -> Any:
        """Skips to the next message of this type whose fields have these values, and of which `where` is true.

        Fails, showing what came in its place, on an unexpected `error`, a close, or the timeout.
        """
        __tracebackhide__ = True
        wanted = Pattern(kind, where, fields)
        skipped: list[Message] = []
        try:
            async with asyncio.timeout(timeout):
                while not (skipped and isinstance(skipped[-1], Error)):
                    if wanted.fits(message := await self.receive()):
                        return message
                    skipped.append(message)
            cause = "an error came"
            self._met_error(skipped[-1])
        except TimeoutError:
            cause = f"{timeout} s passed"
        except Closed as closed:
            cause = f"the socket closed with {closed.code}"
        arrived = "".join(f"\n  {message!r}" for message in skipped) or " nothing"
        raise AssertionError(f"{self.name} expected {wanted}, but {cause}. Arrived:{arrived}")

    def _met_error(self, error: Message) -> None:
        raise NotImplementedError

"""A small async client, for bots and tests. docs/bots.md is its manual."""

import itertools
import json
import operator
from collections.abc import Sequence
from functools import reduce
from typing import Any, Literal, Self, TypeVar
from urllib.parse import parse_qs, urlsplit, urlunsplit

import msgspec
from websockets.asyncio.client import connect as open_socket
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from quickhit.client.messages import MESSAGE_TYPES, MatchOver
from quickhit.client.socket import Socket
from quickhit.games.knockout.messages import Bracket, Duels
from quickhit.games.quickhit.messages import Hit, LevelUp, Miss, Pacing, Progress, Prompt, Skipped
from quickhit.games.race.messages import Entered, Go, Lanes, Paused, Text
from quickhit.games.rps.messages import Round, RoundOver, Thrown
from quickhit.games.typing.messages import RunOver
from quickhit.hosts import is_loopback
from quickhit.protocol import (
    CarryCode,
    ClassHistory,
    Countdown,
    Error,
    Exported,
    Forgotten,
    History,
    HostKey,
    Left,
    Message,
    Ok,
    Pong,
    Queued,
    Reacted,
    Renamed,
    Room,
    SeriesOver,
    Status,
    Welcome,
)

__all__ = [
    "Bracket", "CarryCode", "ClassHistory", "Client", "ClientError", "Closed", "Countdown", "Duels", "Entered", "Error",
    "Exported", "Forgotten", "Go", "History", "Hit", "HostKey", "Lanes", "Left", "LevelUp", "MatchOver", "Message",
    "Miss", "Ok", "Pacing", "Paused", "Pong", "Progress", "Prompt", "Queued", "Reacted", "Rejected", "Renamed", "Room",
    "Round", "RoundOver", "RunOver", "SeriesOver", "Skipped", "Status", "Text", "Thrown", "Welcome", "room_code",
]  # fmt: skip

M = TypeVar("M", bound=Message)
_DECODER: msgspec.json.Decoder[Message] = msgspec.json.Decoder(reduce(operator.or_, MESSAGE_TYPES.values()))


class ClientError(Exception):
    """The server cannot be reached; also the base of the other two."""


class Closed(ClientError):
    def __init__(self, code: int) -> None:
        super().__init__(f"The connection closed with code {code}.")
        self.code = code


class Rejected(ClientError):
    """The server answered with `error`."""

    def __init__(self, error: Error) -> None:
        super().__init__(f"{error.message} ({error.code})")
        self.code = error.code


def room_code(link: str) -> str:
    """The code in an invite link."""
    codes = parse_qs(link.partition("?")[2].partition("#")[0]).get("room")
    if not codes:
        raise ClientError(f"{link} is not an invite link: it has no ?room=CODE.")
    return codes[0]


def _socket_url(url: str) -> str:
    parts = urlsplit(url if "://" in url else f"http://{url}")
    path = parts.path.removesuffix("/ws").removesuffix("/index.html").rstrip("/")
    return urlunsplit(("wss" if parts.scheme in ("https", "wss") else "ws", parts.netloc, f"{path}/ws", "", ""))


def _cause(error: Exception) -> str:
    """The server says in plain text why it refuses a socket. A proxy's page of HTML would not help."""
    if isinstance(error, InvalidStatus) and "text/plain" in error.response.headers.get("content-type", ""):
        line = bytes(error.response.body).decode(errors="replace").partition("\n")[0]
        return f"{error}. {''.join(filter(str.isprintable, line[:300]))}"
    return str(error)


def _proxy_for(url: str) -> Literal[True] | None:
    """The system's proxy, which cannot reach this computer's loopback."""
    return None if is_loopback(urlsplit(url).hostname or "") else True


class Client:
    """One player. Use it as `async with Client(url, "Ann") as ann`, and iterate over it for messages."""

    _make_socket: Any = Socket

    def __init__(self, url: str, name: str = "Bot", token: str | None = None) -> None:
        self.url = url
        self.name = name
        self.token = token
        self.id = ""
        self.room: Room | None = None
        """The latest snapshot that was received."""
        self._match: str | None = None
        self._socket: Socket | None = None
        self._refs = itertools.count(1)
        self._own_refs: set[str] = set()

    async def __aenter__(self) -> Self:
        await self.connect()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def connect(self) -> Welcome:
        """Says hello. Called again, it resumes: the room and the open prompt or round follow."""
        try:
            url = _socket_url(self.url)
            # No bound on unread messages: a client that stopped reading would stop answering pings.
            socket = await open_socket(
                url,
                proxy=_proxy_for(url),
                compression=None,
                max_queue=None,
                max_size=None,
                create_connection=self._make_socket,
            )
        except (OSError, ValueError, WebSocketException) as error:
            raise ClientError(f"Cannot connect to {self.url.partition('?')[0]}: {_cause(error)}") from error
        assert isinstance(socket, Socket)
        older, self._socket, self.room = self._socket, socket, None
        try:
            welcome = await self._request(Welcome, "hello", name=self.name, token=self.token)
        except BaseException:
            await socket.close()
            raise
        finally:
            if older:
                older.tcp.abort()
        self.id, self.name, self.token = welcome.player, welcome.name, welcome.token
        return welcome

    async def close(self) -> None:
        """Drops the socket. The seat is held for the grace period; `leave` gives it up."""
        if self._socket:
            await self._socket.close()

    async def send(self, type: str, **fields: Any) -> None:
        """Any command. Fields that are None are left out."""
        command = {"type": type} | {key: value for key, value in fields.items() if value is not None}
        try:
            await self._connected().send(json.dumps(command, ensure_ascii=False))
        except ConnectionClosed as closed:
            raise Closed(closed.rcvd.code if closed.rcvd else 1006) from None

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Message:
        return await self.receive()

    async def create(self, game: str, **fields: Any) -> Room:
        return await self._request(Room, "create", game=game, **fields)

    async def join(self, code: str, watch: bool = False) -> Room:
        return await self._request(Room, "join", code=code, watch=watch)

    async def queue(self, game: str, rules: str | None = None) -> Queued:
        return await self._request(Queued, "queue", game=game, rules=rules)

    async def leave(self) -> Left:
        return await self._request(Left, "leave")

    async def ready(self, ready: bool = True) -> None:
        await self.send("ready", ready=ready)

    async def answer(self, n: int, text: str) -> None:
        await self.send("answer", n=n, text=text, match=self._match)

    async def skip(self, n: int) -> None:
        await self.send("skip", n=n, match=self._match)

    async def enter(self, n: int, words: str | Sequence[str], rest: str | None = None) -> None:
        """What was typed in a race for word `n` and those after it."""
        await self.send(
            "enter", n=n, words=[words] if isinstance(words, str) else [*words], rest=rest, match=self._match
        )

    async def throw(self, round: int, hand: str | int) -> None:
        await self.send("throw", round=round, hand=hand, match=self._match)

    def _connected(self) -> Socket:
        if self._socket is None:
            raise ClientError("Connect first.")
        return self._socket

    async def receive(self) -> Message:
        """The next message of a type that this client knows. Raises `Closed` when there will be none."""
        while True:
            try:
                message = self._decode(await self._connected().recv())
            except ConnectionClosed as closed:
                raise Closed(closed.rcvd.code if closed.rcvd else 1006) from None
            if isinstance(message, Ok) and isinstance(message.ref, str) and message.ref in self._own_refs:
                continue
            if message is not None:
                self._match = getattr(message, "match", None) or self._match
                if isinstance(message, Room | Left | Queued):
                    self.room = message if isinstance(message, Room) else None
                return message

    @staticmethod
    def _decode(text: str | bytes) -> Message | None:
        try:
            return _DECODER.decode(text)
        except msgspec.ValidationError:
            if msgspec.json.decode(text).get("type") in MESSAGE_TYPES:
                raise
            return None

    async def _request(self, reply: type[M], command: str, **fields: Any) -> M:
        """Messages that came before the reply belong to the place that it leaves, and are dropped."""
        ref = f"{command}-{next(self._refs)}"
        self._own_refs.add(ref)
        await self.send(command, ref=ref, **fields)
        while True:
            message = await self.receive()
            if isinstance(message, Error) and message.ref == ref:
                raise Rejected(message)
            # Snapshots also come unasked, and only the one that answers carries our `ref`.
            if isinstance(message, reply) and (not isinstance(message, Room) or message.ref == ref):
                return message

"""Connecting, sending and receiving: the part of `Client` that knows no command but `hello`."""

import json
from collections.abc import Mapping
from typing import Any, Self, TypeVar

import msgspec
from websockets.exceptions import ConnectionClosed

from quickhit.client.errors import ClientError, Closed, close_code
from quickhit.client.inbox import Inbox
from quickhit.client.socket import Socket, open_socket
from quickhit.protocol import Message, Room, Welcome

M = TypeVar("M", bound=Message)


class Connection:
    _make_socket: Any = Socket

    def __init__(self, url: str, name: str = "Bot", token: str | None = None, *, seat: str | None = None) -> None:
        self.url = url
        self.name = name
        self.token = token
        self.seat = seat
        self._person = ""
        self._socket: Socket | None = None
        self._inbox: Inbox | None = None

    async def __aenter__(self) -> Self:
        await self.connect()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Message:
        return await self.receive()

    @property
    def id(self) -> str:
        """The player's id, which is a guest's while another connection of the same person has their place."""
        return (self._inbox.you if self._inbox else None) or self._person

    @property
    def room(self) -> Room | None:
        """The latest snapshot that was read, or that came before a call's answer."""
        return self._inbox.room if self._inbox else None

    async def connect(self, *, carry: str | None = None) -> Welcome:
        """Says hello. Called again, it resumes: the room and the open prompt or round follow.

        With `carry`, the code from another client's `carry()`, this client becomes that player.
        """
        socket = await open_socket(self.url, self._make_socket)
        older, self._socket = self._socket, socket
        self._inbox = Inbox(socket, self._inbox.match if self._inbox else None)
        try:
            welcome = await self._ask(Welcome, "hello", name=self.name, token=self.token, carry=carry, seat=self.seat)
        except BaseException:
            await socket.close()
            raise
        finally:
            if older:
                older.tcp.abort()
        self._person, self.name, self.token = welcome.player, welcome.name, welcome.token
        return welcome

    async def close(self) -> None:
        """Drops the socket. The seat is held for the grace period; `leave` gives it up."""
        if self._socket:
            await self._socket.close()

    async def receive(self) -> Message:
        """The next message of a type that this client knows. Raises `Closed` when there will be none."""
        _, inbox = self._connected()
        return await inbox.receive()

    async def send(self, type: str, **fields: Any) -> None:
        """Sends any command, and does not wait for its answer. Fields that are None are left out."""
        socket, _ = self._connected()
        command = {"type": type} | {key: value for key, value in fields.items() if value is not None}
        text = json.dumps(command, ensure_ascii=False, separators=(",", ":"), default=msgspec.to_builtins)
        try:
            await socket.send(text)
        except ConnectionClosed as closed:
            raise Closed(close_code(closed)) from None

    async def call(self, type: str, /, **fields: Any) -> None:
        """Sends any command, and waits until it has taken effect. Raises `Rejected` if it is refused."""
        if "ref" in fields:
            raise TypeError("`call` chooses the `ref` itself. To give your own, use `send`.")
        await self._call(type, fields, None)

    async def _ask(self, reply: type[M], command: str, /, **fields: Any) -> M:
        """A call that gives its reply."""
        message = await self._call(command, fields, reply)
        if not isinstance(message, reply):
            raise ClientError(f"The server accepted `{command}`, but sent no reply to it.")
        return message

    async def _call(self, command: str, fields: Mapping[str, Any], reply: type[Message] | None) -> Message:
        _, inbox = self._connected()
        with inbox.expecting(command, reply) as call:
            await self.send(command, **fields, ref=call.ref)
            return await inbox.answer(call)

    def _connected(self) -> tuple[Socket, Inbox]:
        if self._socket is None or self._inbox is None:
            raise ClientError("Connect first.")
        return self._socket, self._inbox

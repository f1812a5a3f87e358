"""Sorts what one socket receives: answers go to the calls that wait for them, and the rest waits to be read."""

import asyncio
import itertools
import secrets
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from msgspec import DecodeError
from websockets.exceptions import ConcurrencyError, ConnectionClosed

from quickhit.client.errors import Closed, Rejected, close_code
from quickhit.client.messages import decode
from quickhit.client.socket import Socket
from quickhit.protocol import Error, Left, Message, Ok, Queued, Reacted, Room, SeriesOver, Welcome

# The messages that say where the player is.
_PLACES = (Room, Queued, Left)


@dataclass
class Call:
    """A command that waits for its answer."""

    ref: str
    reply: type[Message] | None
    """The type of the message that it gives to its caller, if it has one besides `ok`."""
    outcome: Message | Exception | None = None

    def may_claim(self, message: object) -> bool:
        # Snapshots also come unasked, and only the one that answers carries the `ref`.
        return type(message) is self.reply and (not isinstance(message, Room) or message.ref == self.ref)


class Inbox:
    def __init__(self, socket: Socket, match: str | None) -> None:
        self.unread: deque[tuple[int, Message | DecodeError]] = deque()
        """Numbered in the order of arrival."""
        self.room: Room | None = None
        """The latest snapshot that was read, or that came before a call's answer."""
        self.match = match
        """The match that the player was last told of, which is the one that a move is meant for."""
        self.you: str | None = None
        """The player's id in their room."""
        self._socket = socket
        self._calls: dict[str, Call] = {}
        # The server takes a `create` whose `ref` it has seen for a resent one, so no two sockets share a prefix.
        self._ref_prefix = secrets.token_hex(8)
        self._numbers = itertools.count(1)
        self._room_number = 0
        self._newest_place: tuple[int, Message | None] = (0, None)
        self._newest_match = match
        self._has_reader = False
        self._news = asyncio.Event()
        self._reading = self._start_reading()

    @property
    def is_awaited(self) -> bool:
        return self._has_reader or bool(self._calls)

    async def receive(self) -> Message:
        if self._has_reader:
            raise ConcurrencyError("Another task is already reading this player's messages.")
        self._has_reader = True
        try:
            await self._until(self._has_free_message)
        finally:
            self._has_reader = False
        number, message = self.unread.popleft()
        if isinstance(message, DecodeError):
            raise message
        self._note_place(number, message)
        self.match = getattr(message, "match", None) or self.match
        return message

    @contextmanager
    def expecting(self, command: str, reply: type[Message] | None) -> Iterator[Call]:
        """The caller sends the command with the call's `ref`, and then awaits `answer`.

        If the caller gives up, a later reply or error is left to be read like any other message.
        """
        call = Call(f"{self._ref_prefix}-{next(self._numbers)}-{command}", reply)
        self._calls[call.ref] = call
        try:
            yield call
        finally:
            self._calls.pop(call.ref, None)
            self._news.set()

    async def answer(self, call: Call) -> Message:
        await self._until(lambda: call.outcome is not None)
        if isinstance(call.outcome, Exception):
            raise call.outcome
        assert call.outcome
        return call.outcome

    def _has_free_message(self) -> bool:
        """A message that may be a call's reply is held back until that call is answered."""
        return bool(self.unread) and not any(call.may_claim(self.unread[0][1]) for call in self._calls.values())

    async def _until(self, is_so: Callable[[], bool]) -> None:
        while not is_so():
            if self._reading.cancelled():  # Some programs cancel every task that they do not know.
                self._reading = self._start_reading()
            elif self._reading.done():
                raise Closed(self._reading.result())
            self._news.clear()
            await self._news.wait()

    def _start_reading(self) -> asyncio.Task[int]:
        task = asyncio.create_task(self._read_until_closed())
        task.add_done_callback(lambda _: self._news.set())
        return task

    async def _read_until_closed(self) -> int:
        while True:
            try:
                if message := decode(await self._socket.recv()):
                    self._sort(message)
            except DecodeError as error:
                # It may have been a reply, so no call can go on waiting.
                if not self._calls:
                    self.unread.append((next(self._numbers), error))
                while self._calls:
                    self._calls.popitem()[1].outcome = error
            except ConnectionClosed as closed:
                self._calls.clear()
                return close_code(closed)
            self._news.set()

    def _sort(self, message: Message) -> None:
        ref = message.ref if isinstance(message, Ok | Error) and isinstance(message.ref, str) else ""
        if call := self._calls.pop(ref, None):
            self._note_place(*self._newest_place)
            self.match = self._newest_match
            call.outcome = Rejected(message) if isinstance(message, Error) else self._take_reply(call) or message
        elif isinstance(message, Welcome) and (call := self._hello()):
            # From here on the player is connected, whatever else `hello` brings.
            self._calls.pop(call.ref).outcome = message
        elif not (isinstance(message, Ok) and ref.startswith(self._ref_prefix)):
            self.unread.append(numbered := (next(self._numbers), message))
            self._newest_match = getattr(message, "match", None) or self._newest_match
            if isinstance(message, _PLACES):
                self._newest_place = numbered
                self.you = message.you or self.you if isinstance(message, Room) else None

    def _hello(self) -> Call | None:
        return next((call for call in self._calls.values() if call.reply is Welcome), None)

    def _take_reply(self, call: Call) -> Message | None:
        """Takes the last message that fits, since an earlier one may answer a command that was only sent."""
        for number, reply in reversed(self.unread):
            if isinstance(reply, Message) and call.may_claim(reply):
                self.unread.remove((number, reply))
                if isinstance(reply, _PLACES) and not self._has_reader:
                    # What the last room said would be mistaken for news of the next.
                    self.unread = deque(it for it in self.unread if it[0] > number or not _is_of_a_room(it[1]))
                return reply
        return None

    def _note_place(self, number: int, message: Message | None) -> None:
        if isinstance(message, _PLACES) and number > self._room_number:
            self.room, self._room_number = message if isinstance(message, Room) else None, number


def _is_of_a_room(message: object) -> bool:
    return isinstance(message, (*_PLACES, Reacted, SeriesOver)) or hasattr(message, "match")

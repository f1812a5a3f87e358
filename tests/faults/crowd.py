"""Players who play match after match through any fault, and note all that they are told."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from quickhit.client import Client, ClientError, Closed, Hit, Left, Message, Progress, Prompt, Room, Round, RoundOver
from quickhit.games.race.messages import Entered, Go, Lanes, Text

HANDS = ("rock", "scissors", "paper")
RACE_TEXT = "Nothing that was stored is lost, and no word counts twice."
MIXED_TABLES = (
    {"game": "quickhit", "players": 3, "rules": "letters"},
    {"game": "rps", "players": 2},
    {"game": "quickhit", "players": 2, "rules": "words"},
    {"game": "race", "players": 2, "text": RACE_TEXT, "rivals": [60]},
    {"game": "rps", "players": 1, "opponent": "adaptive"},
)
PATIENCE_SECONDS = 60


class Heard(NamedTuple):
    listener: str
    connected_at: int
    """How much the table had heard when the listener began to connect."""
    message: Message


@dataclass
class Table:
    """One room, as its players know it."""

    heard: list[Heard] = field(default_factory=list)
    hands: dict[tuple[str, int, str], str] = field(default_factory=dict)
    """By match, round and player."""
    played: int = 0
    moves: int = 0
    last_match: float = float("inf")


class Crowd:
    """Use as `async with`. `urls` stands for a load balancer: a test takes out the nodes that are down."""

    def __init__(self, urls, seed=0, think_seconds=(0.02, 0.2), report_seconds=None):
        self.urls = list(urls)
        self.tables = []
        self.random = Random(seed)
        self.think_seconds = think_seconds
        self.report_seconds = report_seconds
        self._regulars = []
        self._tasks = []

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await asyncio.gather(*(regular.client.close() for regular in self._regulars))

    async def seat_mixed(self, tables):
        await asyncio.gather(*(self.seat(**MIXED_TABLES[it % len(MIXED_TABLES)]) for it in range(tables)))

    async def seat(self, game, players, matches=float("inf"), **create):
        """Opens a room whose players are dealt over the nodes in turn."""
        self.tables.append(table := Table(last_match=matches))
        numbers = range(len(self._regulars), len(self._regulars) + players)
        host, *guests = seated = [_Regular(self, table, number) for number in numbers]
        self._regulars += seated
        await asyncio.gather(*(regular.client.connect() for regular in seated))
        room = await host.client.create(game, **create)
        await asyncio.gather(*(guest.client.join(room.code) for guest in guests))
        self._tasks += [asyncio.create_task(regular.play()) for regular in seated]
        return table

    async def plays_on(self):
        """Returns when every table has had a move acknowledged."""
        before = [table.moves for table in self.tables]
        async with asyncio.timeout(PATIENCE_SECONDS):
            while any(table.moves == moves for table, moves in zip(self.tables, before, strict=True)):
                done, _ = await asyncio.wait(self._tasks, timeout=0.02, return_when=asyncio.FIRST_EXCEPTION)
                await asyncio.gather(*done)

    async def finish(self):
        """Every table plays its match to the end, without stopping to think."""
        self.think_seconds = (0, 0)
        for table in self.tables:
            table.last_match = min(table.last_match, table.played + 1)
        await self.finished()

    async def finished(self):
        async with asyncio.timeout(PATIENCE_SECONDS):
            await asyncio.gather(*self._tasks)


class _Regular:
    def __init__(self, crowd, table, number):
        self.client = Client(crowd.urls[number % len(crowd.urls)], f"Player {number}")
        self._crowd = crowd
        self._table = table
        self._random = Random(crowd.random.random())
        self._connected_at = 0
        self._moving = None
        self._words = []

    async def play(self):
        message = self.client.room
        try:
            while True:
                try:
                    if message and await self._hear(message) == "done":
                        return
                    message = await self.client.receive()
                except Closed as closed:
                    assert closed.code in (1006, 1012), closed
                    message = await self._reconnect()
        finally:
            self._move(None)

    async def _hear(self, message):
        table, me = self._table, self.client.id
        if not isinstance(message, Progress | Lanes):
            table.heard.append(Heard(me, self._connected_at, message))
        match message:
            case Room(phase="lobby"):
                table.played = max(table.played, message.played)
                if message.played >= table.last_match:
                    return "done"
                if not any(seat.ready for seat in message.players if seat.id == me):
                    await self.client.ready()
            case Prompt():
                self._move(self._answer, message)
            case Text():
                self._words = message.words
            case Go() | Entered():
                table.moves += isinstance(message, Entered)
                self._move(self._enter if message.n <= len(self._words) else None, message)
            case Round() if me not in message.thrown:
                self._move(self._throw, message)
            case Hit() | RoundOver():
                table.moves += 1
            case Left():
                raise AssertionError(f"{self.client.name} was put out of the room: {message.reason}")
        return None

    def _move(self, move, *arguments):
        async def unless_closed():
            with suppress(Closed):
                await move(*arguments)

        if self._moving:
            self._moving.cancel()
        self._moving = asyncio.create_task(unless_closed()) if move else None

    async def _answer(self, prompt):
        seconds, pause = self._random.uniform(*self._crowd.think_seconds), self._crowd.report_seconds
        reports = int(seconds / pause) if pause else 0
        for report in range(reports):
            await asyncio.sleep(pause)
            await self.client.send("typing", n=prompt.n, chars=len(prompt.text) * report // reports)
        await asyncio.sleep(seconds - reports * (pause or 0))
        await self.client.send("answer", match=prompt.match, n=prompt.n, text=prompt.text)

    async def _enter(self, told):
        await asyncio.sleep(self._random.uniform(*self._crowd.think_seconds))
        await self.client.send("enter", match=told.match, n=told.n, words=[self._words[told.n - 1]])

    async def _throw(self, round):
        await asyncio.sleep(self._random.uniform(*self._crowd.think_seconds))
        hand = self._table.hands.setdefault((round.match, round.round, self.client.id), self._random.choice(HANDS))
        await self.client.send("throw", match=round.match, round=round.round, hand=hand)

    async def _reconnect(self):
        self._move(None)
        me = self.client.id
        while True:
            await asyncio.sleep(self._random.uniform(0.01, 0.1))
            if self._crowd.urls:
                self.client.url, self._connected_at = self._random.choice(self._crowd.urls), len(self._table.heard)
                with suppress(ClientError):
                    welcome = await self.client.connect()
                    assert welcome.player == me and welcome.room, f"{self.client.name} lost their seat: {welcome}"
                    return

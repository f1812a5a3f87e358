"""Types the text at a steady pace: its `wpm` is characters a minute where each character is a word."""

import asyncio

from quickhit.games.bots import GameBot
from quickhit.games.race.messages import Go, Text
from quickhit.games.race.words import all_to_type
from quickhit.games.typing.messages import RunOver, Unit
from quickhit.games.typing.speed import typing_ms, unit_of
from quickhit.protocol import Message, Room

# The word in hand is sent this long before time ends, to be sure that it arrives.
MARGIN_MS = 100


class Bot(GameBot):
    _typing: asyncio.Task[None] | None = None
    _words: list[str]
    _unit: Unit
    _timed = False

    async def on(self, message: Message) -> None:
        if isinstance(message, Room):
            self._timed = message.settings["seconds"] > 0
        elif isinstance(message, Text):
            self._words, self._unit = all_to_type(message.words), unit_of("".join(message.words))
        elif isinstance(message, Go):
            self.stop()
            self._typing = asyncio.create_task(self._type(message))
        elif isinstance(message, RunOver) and message.player == self.me.id:
            self.stop()

    def stop(self) -> None:
        if self._typing:
            self._typing.cancel()

    async def _type(self, go: Go) -> None:
        clock, words = asyncio.get_running_loop().time, self._words
        started, ms_a_character = clock(), typing_ms(1, self.wpm, self._unit)
        n, ms, last_ms = go.n, 0.0, go.ms_left - MARGIN_MS
        while self._timed or n <= (go.last or len(words)):
            word = words[(n - 1) % len(words)]
            word = word.rstrip() if n == go.last else word
            if ms + len(word) * ms_a_character > last_ms:
                await asyncio.sleep(started + last_ms / 1000 - clock())
                rest = word[: max(0, round((go.ms_left - ms) / ms_a_character))]
                await self.me.send("enter", n=n, words=[], rest=rest, match=go.match)
                return
            ms += len(word) * ms_a_character
            await asyncio.sleep(started + ms / 1000 - clock())
            await self.me.send("enter", n=n, words=[word], match=go.match)
            n += 1

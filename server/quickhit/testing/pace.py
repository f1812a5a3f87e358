"""Typing at a steady pace, without mistakes: which move is next, and when."""

from collections.abc import Iterator
from itertools import chain, count
from typing import Any

from quickhit.client import Entered, Error, Go, Prompt, RunOver, Text
from quickhit.games.race.words import to_type
from quickhit.games.typing.speed import typing_ms, unit_of
from quickhit.testing.player import Player

Move = tuple[float, dict[str, Any]]
"""Milliseconds since the move before, and the command."""


class Typist:
    def __init__(self, player: Player, speed: float) -> None:
        if not speed > 0:
            raise ValueError(f"A speed is more than 0, not {speed}.")
        self.player = player
        self.over: RunOver | None = None
        self.due: float | None = None
        """When the next move is made. None until the run has begun."""
        self._speed = speed
        self._match: str | None = None
        self._moves: Iterator[Move] | None = None
        self._command: dict[str, Any] | None = None

    async def catch_up(self, now: int) -> None:
        """Reads what has arrived, up to the end of the run, and plans the next move."""
        __tracebackhide__ = True
        player = self.player
        await player._wire().flush()
        while player._unread() and not self.over:
            message = await player.receive()
            if isinstance(message, Error):
                raise AssertionError(f"{player.name} was typing, but an error came: {message!r}")
            if isinstance(message, RunOver) and (message.player, message.match) == (player.id, self._match):
                self.over = message
        if self.over:
            return
        room = player.room
        self._match = self._match or (room.match if room else None)
        self._moves = self._moves or self._begin()
        if self._moves is None and not (room and room.phase == "countdown"):
            raise AssertionError(f"{player.name} has no run to type: start a match of a typing game first.")
        if self._moves and self._command is None:
            ms, self._command = next(self._moves)
            self.due = (self.due or now) + ms

    async def move(self) -> None:
        command, self._command = self._command, None
        if command:
            await self.player.send(**command, match=self._match)
            await self.player._wire().flush()

    def _begin(self) -> Iterator[Move] | None:
        latest = {kind: it for kind, it in self.player._latest.items() if getattr(it, "match", "") == self._match}
        if Prompt in latest:
            return self._answers()
        if Go in latest:
            go: Go = latest[Go]
            n, late_ms = max(go.n, latest.get(Entered, go).n), self.player.latency * 1000
            # In the tutor, a first key starts the clock.
            waits = self.player.room and self.player.room.game == "tutor" and not (go.ms or Entered in latest)
            first_key: Move = (late_ms, {"type": "enter", "n": 1, "words": []})
            words = self._words(latest[Text].words, n, go.ms_left, go.last, 0 if waits else late_ms)
            return chain([first_key], words) if waits else words
        return None

    def _answers(self) -> Iterator[Move]:
        while True:
            prompt: Prompt = self.player._latest[Prompt]
            if not prompt.text:
                raise AssertionError(f"{self.player.name} cannot type a prompt whose text is hidden.")
            ms = typing_ms(len(prompt.text), self._speed, unit_of(prompt.text))
            yield ms + self.player.latency * 1000, {"type": "answer", "n": prompt.n, "text": prompt.text}

    def _words(self, words: list[str], first: int, ms_left: float, last: int | None, late_ms: float) -> Iterator[Move]:
        character_ms = typing_ms(1, self._speed, unit_of("".join(words)))
        for n in count(first):
            word, following = to_type(words, n - 1), to_type(words, n)
            word = word.rstrip() if n == last else word
            ms_left -= len(word) * character_ms
            # What will be in hand if time ends before the following word does.
            rest = following[: max(0, int(ms_left / character_ms))] if ms_left <= len(following) * character_ms else ""
            yield len(word) * character_ms + late_ms, {"type": "enter", "n": n, "words": [word], "rest": rest}
            late_ms = 0

"""What `quickhit bot` needs of a game: its package's `bot.py` has a subclass of `GameBot`, named `Bot`."""

from typing import Any, Protocol

from quickhit.protocol import Message


class Sender(Protocol):
    id: str

    async def send(self, type: str, **fields: Any) -> None:
        """Never raises: what a dropped socket loses is asked for again on resuming."""


class GameBot:
    def __init__(self, me: Sender, wpm: float) -> None:
        self.me = me
        self.wpm = wpm

    async def on(self, message: Message) -> None:
        """Must return at once; slow work goes in a task that `stop` cancels."""
        raise NotImplementedError

    def stop(self) -> None:
        """The match is over, or the bot is leaving."""

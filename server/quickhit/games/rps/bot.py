"""Throws at random, and at once."""

import random

from quickhit.games.bots import GameBot
from quickhit.games.rps.hands import HANDS
from quickhit.games.rps.messages import Round
from quickhit.protocol import Message


class Bot(GameBot):
    async def on(self, message: Message) -> None:
        if isinstance(message, Round) and self.me.id not in message.thrown:
            await self.me.send("throw", round=message.round, hand=random.choice(HANDS), match=message.match)

"""Types each prompt at a steady pace."""

import asyncio

from quickhit.games.bots import GameBot
from quickhit.games.quickhit.messages import Prompt
from quickhit.protocol import Message

REPORT_SECONDS = 0.5


class Bot(GameBot):
    _typing: asyncio.Task[None] | None = None

    async def on(self, message: Message) -> None:
        if isinstance(message, Prompt):
            self.stop()
            self._typing = asyncio.create_task(self._type(message))

    def stop(self) -> None:
        if self._typing:
            self._typing.cancel()

    async def _type(self, prompt: Prompt) -> None:
        if not prompt.text:  # It is to be recalled, and a bot knows no words.
            await self.me.send("skip", n=prompt.n, match=prompt.match)
            return
        clock, seconds_a_character = asyncio.get_running_loop().time, 60 / (self.wpm * 5)
        started, seconds = clock(), len(prompt.text) * seconds_a_character
        while (spent := clock() - started) < seconds:
            if spent >= REPORT_SECONDS:
                await self.me.send("typing", n=prompt.n, chars=int(spent / seconds_a_character))
            await asyncio.sleep(min(REPORT_SECONDS, seconds - spent))
        await self.me.send("answer", n=prompt.n, text=prompt.text, match=prompt.match)

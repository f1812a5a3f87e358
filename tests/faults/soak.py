"""Churns a real server on loopback, and fails unless it returns to its baseline: python tests/faults/soak.py"""

import argparse
import asyncio
import random
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from quickhit.client import Client, Closed, Left, MatchOver, Prompt, Rejected, Round
from support.process import ServerProcess
from support.web import eventually, fetch, metrics, raw_socket

RULES = """
name = "soak"
game = "quickhit"
alphabet = "abcdef"
levels = [{length = 3, prompts = 3, seconds = 1}, {length = 4, prompts = 3, seconds = 1}]
"""
# Short holds, so that seats and rooms expire all the time. The limits stay on, and out of reach.
FLAGS = ("--grace", 0.5, "--countdown", 0.1, "--hello-timeout", 2, "--message-rate", 30, "--max-per-address", 10**6)
GAUGES = ("connections", "players", "rooms", "live_matches", "tasks")
MEMORY = "process_resident_memory_bytes"
# Allocators keep freed pages, and SQLite's page cache alone grows to 2 MiB.
MEMORY_SLACK = 4 << 20
GROUPS = 12
JUNK = ("{", "[]", '{"type": "nonsense"}', '{"type": "answer"}', "[" * 99, b"\xff", '{"type": "join", "code": "?"}')


class Visitor(Client):
    async def junk(self, data):
        await self._socket.send(data)

    def vanish(self):
        if self._socket:
            self._socket.tcp.abort()


class Churn:
    """One group of people after another. `done` counts what they did."""

    def __init__(self, url, seed, done):
        self.url, self.random, self.done = url, random.Random(seed), done

    async def run(self, until):
        scenes = [self.race, self.race, self.duel, self.duel, self.queue, self.nuisance]
        while asyncio.get_running_loop().time() < until:
            self.visitors = []
            try:
                # Every visitor gives up sooner than this, so a timeout means that the server hangs.
                async with asyncio.timeout(60):
                    await self.random.choice(scenes)()
            finally:
                for visitor in self.visitors:
                    visitor.vanish()

    async def visitor(self):
        self.visitors.append(visitor := Visitor(self.url, f"玩家 {self.random.randrange(10**6)}"))
        await visitor.connect()
        self.done["new players"] += 1
        return visitor

    async def race(self):
        words = {"words": [f"word{self.random.random()}" for _ in range(3)]}
        await self.room(self.random.randint(1, 4), "quickhit", **self.random.choice([{"rules": "soak"}, words]))

    async def duel(self):
        opponent = self.random.choice(["human", "human", "computer", "adaptive"])
        await self.room(2 if opponent == "human" else 1, "rps", opponent=opponent)

    async def room(self, seats, game, **create):
        host, *guests = [await self.visitor() for _ in range(seats + self.random.randrange(3))]
        code = (await host.create(game, listed=self.random.random() < 0.2, **create)).code
        self.done["rooms"] += 1
        for number, guest in enumerate(guests, 2):
            await guest.join(code, watch=number > seats)
        for player in self.visitors[:seats]:
            await player.ready()
        await asyncio.gather(*map(self.stay, self.visitors))

    async def queue(self):
        game, rules = self.random.choice([("rps", None), ("quickhit", "soak")])
        for _ in range(self.random.randint(1, 3)):
            await (await self.visitor()).queue(game, rules)
            self.done["queued"] += 1
        await asyncio.gather(*map(self.stay, self.visitors))

    async def nuisance(self):
        async with raw_socket(self.url, max_queue=None) as socket:
            for data in self.random.choice([[], ["x" * 70_000], ['{"type": "ping"}'] * 200]):
                if socket.close_code is None:
                    with suppress(Exception):
                        await socket.send(data)
            await socket.wait_closed()
        self.done["cut off"] += 1
        for path in self.random.sample(["", "api/rooms", "api/leaderboard?rules=soak", "api/matches/x", "nothing"], 2):
            await fetch(self.url, path, Accept_Encoding="gzip")

    async def stay(self, visitor):
        """Plays until the matches or the patience run out, and then goes, politely or not."""
        matches = self.random.randint(1, 2)
        with suppress(TimeoutError):
            async with asyncio.timeout(self.random.uniform(0.2, 3)):
                while matches and not isinstance(message := await visitor.receive(), Left):
                    if isinstance(message, Prompt | Round):
                        await self.move(visitor, message)
                    elif isinstance(message, MatchOver):
                        matches -= 1
                        await visitor.ready()
        if self.random.random() < 0.5:
            # Patience may have run out in the middle of reconnecting.
            with suppress(Closed, Rejected):
                await visitor.leave()
            await visitor.close()
        visitor.vanish()

    async def move(self, visitor, message):
        await asyncio.sleep(self.random.uniform(0.03, 0.15))
        dice = self.random.random()
        if dice < 0.06:
            if dice < 0.04:
                visitor.vanish()
            await visitor.connect()
            self.done["resumes"] += 1
            return
        if dice < 0.12:
            await visitor.junk(self.random.choice(JUNK))
            self.done["bad messages"] += 1
        if isinstance(message, Round):
            await visitor.throw(message.round, self.random.randrange(3))
        elif dice < 0.98:
            await visitor.send("typing", n=message.n, chars=1)
            await visitor.answer(message.n, message.text if dice < 0.95 else "wrong")


async def churn(url, seconds, seed, done):
    until = asyncio.get_running_loop().time() + seconds
    async with asyncio.TaskGroup() as tasks:
        for group in range(GROUPS):
            tasks.create_task(Churn(url, f"{seed}/{group}", done).run(until))


async def at_rest(url):
    async def occupied():
        now = await metrics(url)
        return now["quickhit_rooms"] + now["quickhit_players"], now["quickhit_connections"]

    # The one connection is the one that asks. If it never comes to that, `faults` says what is left.
    with suppress(AssertionError):
        await eventually(occupied, (0, 1))
    return await metrics(url)


def faults(fresh, warm, after, log):
    """Counts go back to those of the fresh server, and memory to that after the warm-up."""
    found = [
        f"{gauge}: {after[name]:.0f}, not {fresh[name]:.0f}"
        for gauge in GAUGES
        if after[name := f"quickhit_{gauge}"] != fresh[name]
    ]
    if after[MEMORY] > warm[MEMORY] + MEMORY_SLACK:
        found.append(f"memory: grew by {(after[MEMORY] - warm[MEMORY]) / 2**20:.1f} MiB")
    if after["quickhit_matches_total"] == warm["quickhit_matches_total"]:
        found.append("matches: none was finished")
    if "Traceback" in log:
        found.append(f"log: {log[log.index('Traceback') :][:3000]}")
    return found


async def soak(seconds, warm_up, seed=1, **process):
    with tempfile.TemporaryDirectory() as folder:
        (rules := Path(folder, "soak.toml")).write_text(RULES, encoding="utf-8")
        async with ServerProcess(Path(folder, "soak.db"), "--rules", rules, *FLAGS, fresh=True, **process) as server:
            fresh = await at_rest(server.url)
            await churn(server.url, warm_up, f"warm {seed}", Counter())
            warm = await at_rest(server.url)
            await churn(server.url, seconds, seed, done := Counter())
            after = await at_rest(server.url)
    for name in ("matches", "moves"):
        done[name] = int(after[f"quickhit_{name}_total"] - warm[f"quickhit_{name}_total"])
    print(f"In {seconds:g} s:", ", ".join(f"{count} {what}" for what, count in sorted(done.items())))
    print(f"{'':14}{'baseline':>10}{'after':>10}")
    for gauge in GAUGES:
        print(f"{gauge:14}{warm[f'quickhit_{gauge}']:10.0f}{after[f'quickhit_{gauge}']:10.0f}")
    print(f"{'memory, MiB':14}{warm[MEMORY] / 2**20:10.1f}{after[MEMORY] / 2**20:10.1f}")
    return faults(fresh, warm, after, server.output)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--warm-up", type=float, default=60, metavar="SECONDS")
    parser.add_argument("--seed", type=int, default=1)
    if sys.platform != "linux":
        parser.error("/metrics reports memory only on Linux")
    found = asyncio.run(soak(**vars(parser.parse_args())))
    print("\n".join(f"FAILED {fault}" for fault in found) or "Back at the baseline.")
    sys.exit(bool(found))

"""Long work is done in short steps, so that no room holds up the others. A fake clock says how long each took."""

import asyncio
from types import SimpleNamespace

import pytest

from quickhit.engine import pacing, scheduler
from quickhit.engine.inputs import Input
from quickhit.engine.room import LiveRoom
from quickhit.games.race.setup import RaceSetup
from quickhit.protocol import Ready
from support.lessons import Class
from support.web import fetch

ROOMS = 6
RACES = 4


class Stopwatch:
    """Its time moves only in the calls that a test has made slow."""

    def __init__(self, monkeypatch):
        self.ms = 0
        self.calls_by_turn = []
        self._monkeypatch = monkeypatch
        self._is_in_turn = False
        for module in (pacing, scheduler):
            monkeypatch.setattr(module, "monotonic_ms", lambda: self.ms)

    def make_slow(self, owner, name, ms):
        """Also counts the calls in each turn of the event loop."""
        work = getattr(owner, name)

        def slow(*arguments):
            if not self._is_in_turn:
                self._is_in_turn = True
                self.calls_by_turn.append(0)
                asyncio.get_running_loop().call_soon(setattr, self, "_is_in_turn", False)
            self.calls_by_turn[-1] += 1
            self.ms += ms
            return work(*arguments)

        self._monkeypatch.setattr(owner, name, slow)


@pytest.fixture
def stopwatch(monkeypatch):
    return Stopwatch(monkeypatch)


@pytest.fixture
def pauses(monkeypatch):
    """The length of each pause that long work has made, in seconds."""
    pauses = []

    async def sleep(seconds):
        await asyncio.sleep(seconds)
        pauses.append(seconds)

    monkeypatch.setattr(pacing, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    return pauses


@pytest.mark.parametrize(("owner", "step"), [(RaceSetup, "deal"), (LiveRoom, "settle")])
async def test_sockets_are_read_between_the_slow_steps_of_rooms_that_start_at_once(server, stopwatch, owner, step):
    players = [await server.player() for _ in range(ROOMS)]
    for player in players:
        await player.create("race", rules="timed")
    await server.advance(0)
    stopwatch.make_slow(owner, step, scheduler.MAX_BUSY_MS / 2)

    node = server._inner.node
    for visitor in server._inner.sessions.directory.online.values():
        node.scheduler.submit(visitor.room, Input(Ready(), node.clock.now(), visitor.seat))

    for player in players:
        await player.expect("go")
    assert max(stopwatch.calls_by_turn) == 2


async def test_long_jobs_take_turns_with_a_real_pause_before_each_slice(stopwatch, pauses):
    steps = []

    async def job(name):
        for _ in range(4):
            await pacing.pause_if_due()
            stopwatch.ms += pacing.SLICE_MS / 2
            steps.append((len(pauses), name))

    await asyncio.gather(job("a"), job("b"))

    assert steps == [(1, "a"), (1, "a"), (2, "b"), (2, "b"), (3, "a"), (3, "a"), (4, "b"), (4, "b")]
    assert min(pauses) >= 0.001


async def read_csv(server, teacher):
    assert (await fetch(server.url, (await teacher.export()).path)).body.count(b"\n") == 1 + RACES


async def read_workbook(server, teacher):
    assert (await fetch(server.url, (await teacher.export(format="xlsx")).path)).status == 200


async def read_results(server, teacher):
    assert len((await teacher.results()).results) == RACES


@pytest.mark.parametrize(
    ("room", "read"),
    [({}, read_csv), ({"keep": True}, read_csv), *(({"class_name": "7B"}, it) for it in (read_workbook, read_results))],
)
async def test_reading_a_rooms_results_pauses_between_matches(server, monkeypatch, pauses, room, read):
    teacher, pupil = await server.player(), await server.player()
    await pupil.join((await teacher.create("race", text="ab", watch=True, **room)).code)
    for _ in range(RACES):
        await teacher.send("start")
        await pupil.expect("go")
        await pupil.enter(1, "ab")
        await teacher.expect("match_over")
    monkeypatch.setattr(pacing, "SLICE_MS", 0)

    await read(server, teacher)

    assert len(pauses) >= RACES


async def test_a_class_that_asks_at_once_takes_turns_at_the_store_and_pauses(server, monkeypatch, pauses):
    class_ = await Class.of(server, "Ann", "Bob", "Cai")
    pupils = [await class_.seat(pupil) for pupil in "123"]
    await class_.race(dict.fromkeys(pupils, 60))
    store, reading, at_once = server._inner.node.store, [], []
    entries = store.entries

    async def counted(owner, *rest):
        reading.append(owner)
        at_once.append(sum(it.startswith("room:") for it in reading))
        try:
            await asyncio.sleep(0.002)
            return await entries(owner, *rest)
        finally:
            reading.remove(owner)

    monkeypatch.setattr(store, "entries", counted)
    monkeypatch.setattr(pacing, "SLICE_MS", 0)

    await asyncio.gather(class_.lessons(), *(pupil.pupil_history() for pupil in pupils))

    assert max(at_once) == 1
    assert len(pauses) >= 2 * len(pupils)

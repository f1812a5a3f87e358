"""One real room on a fake clock, with no sockets and no event loop."""

import gzip
import sqlite3
import tempfile
from itertools import count
from pathlib import Path

import msgspec

from quickhit.engine.clock import Clock
from quickhit.engine.heartbeat import Heartbeat
from quickhit.engine.inputs import Input
from quickhit.engine.log import LogFormat
from quickhit.engine.replays import beginning_of, gzipped
from quickhit.engine.room import Context, LiveRoom
from quickhit.engine.stats import Stats
from quickhit.entries import person_learner
from quickhit.games.catalog import Catalog
from quickhit.games.learning import Records
from quickhit.games.quickhit.messages import Answer
from quickhit.games.rps.messages import Throw
from quickhit.protocol import Ready
from quickhit.rooms.commands import Caller, Drop, Enter, Open, Policy, Resume
from quickhit.store.sqlite.database import Database
from quickhit.store.sqlite.history import History
from quickhit.store.sqlite.logs import Logs
from quickhit.store.sqlite.migrations import migrate
from quickhit.testing.server import ScriptedChance
from support.games import BUILTIN, GAMES

FORMAT = LogFormat(GAMES)
GRACE_MS = 30_000
_connections = count()


class InstantStore:
    """The SQLite store without its thread."""

    shared = False

    def __init__(self):
        connection = sqlite3.connect(":memory:", isolation_level=None)
        migrate(connection)
        db = Database(connection, None, is_owner=True)
        self.append, self.record, self.pieces = Logs(db).append, History(db).record, History(db).pieces


def catalog_with(toml):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rules.toml")
        path.write_text(toml, encoding="utf-8")
        return Catalog([path])


class Person:
    """A viewer, and their link. `got` is every message to them, as a dict."""

    def __init__(self, table, name, ping_ms=0):
        self.table, self.id, self.ping_ms, self.link = table, name, ping_ms, self
        self.caller = Caller(name, name, f"c{next(_connections)}", name)
        self.got = []
        self.hears = True
        """False once the connection has stopped carrying anything, without closing."""
        self._is_pinged = False

    def send(self, *payloads):
        self.got += map(msgspec.json.decode, payloads)

    def refuse(self, error):
        self.got.append({"type": "error", "code": error.code})

    def entered(self, room):
        pass

    def exited(self, room, reason):
        self.got.append({"type": "left", "reason": reason})

    def replaced(self):
        self.got.append({"type": "replaced"})

    hold = send

    def release(self):
        pass

    def is_congested(self):
        return False

    def probe(self):
        self._is_pinged = not self.hears

    def is_silent(self):
        return self._is_pinged

    def all(self, kind):
        return [message for message in self.got if message["type"] == kind]

    def last(self, kind):
        for message in reversed(self.got):
            if message["type"] == kind:
                return message
        raise AssertionError(f"{self.id} got no {kind}")

    def submit(self, command):
        self.table.room.inbox.append(Input(command, self.table.now, self))

    def do(self, command):
        """Gives the types of the messages that it brought this person, with an error's code for its type."""
        seen = len(self.got)
        self.submit(command)
        self.table.step()
        return [it["code"] if it["type"] == "error" else it["type"] for it in self.got[seen:]]

    def type(self, text=None, after_ms=0):
        prompt = self.last("prompt")
        self.table.wait(after_ms)
        return self.do(Answer(prompt["n"], prompt["text"] if text is None else text))

    def throw(self, hand):
        return self.do(Throw(self.last("round")["round"], hand))

    def drop(self):
        self.table.room.audience.forget(self)
        self.do(Drop())

    def resume(self):
        returned = Person(self.table, self.id, self.ping_ms)
        returned.do(Resume())
        return returned


class Table:
    def __init__(self, game, toml=None, countdown_ms=0, seed=1, hands=(), record=None, **create):
        catalog = catalog_with(toml) if toml else BUILTIN
        self.now = 1_800_000_000_000
        self.store = InstantStore()
        self.heartbeat = Heartbeat(self.store, "node", Clock(), lambda _: None)
        policy = Policy("node", catalog, countdown_ms, GRACE_MS, 7_200_000, 3)
        self.context = Context(policy, FORMAT, ScriptedChance(seed, hands), self.heartbeat, Stats(), self.store)
        self.room = LiveRoom("room", self.context, is_new=True)
        command = GAMES[game].create(game, **({"rules": "test"} if toml else {}) | create)
        self.host = Person(self, "ann")
        setup = GAMES[game].set_up(command, catalog.find, record)
        setup = setup.for_learner("ann", person_learner("ann"), Records(), command, catalog.find)
        self.host.do(Open("CODE", setup, command.start or setup.start_modes[0], 0, command.watch))

    @property
    def state(self):
        return self.room.log.state

    def enter(self, name, watch=False, ping_ms=0):
        person = Person(self, name, ping_ms)
        person.do(Enter(watch))
        return person

    def start(self, *guests):
        people = [self.host, *map(self.enter, guests)]
        for person in people:
            person.do(Ready())
        return people if guests else self.host

    def step(self):
        while True:
            if append := self.room.prepare(self.now):
                [outcome] = self.store.append([append])
                self.room.settle(outcome, self.now)
            if self.room.is_over():
                self.room.shut()
                return
            if not (self.room.inbox or self.room.needs_another_look()):
                self.room.show_progress(self.now)
                return

    def wait(self, ms):
        """Time passes, and every timer is punctual."""
        target = self.now + ms
        while not self.room.is_over() and (at := self.room.next_wake()) <= target:
            self.now = max(self.now, at)
            self.step()
        self.now = target

    def crash(self, down_ms):
        self.now += down_ms
        self.heartbeat.epoch += 1
        self.room = LiveRoom("room", self.context, is_new=False)
        self.step()

    def record(self, match):
        record = self.store.record(match)
        packed = beginning_of(record)
        return gzip.decompress(gzipped(record, self.store.pieces(match, packed.stored) if packed else ()))

"""Simulated players. Each checks what it is told, and counts only the moves that the server played out."""

import asyncio
from dataclasses import dataclass, field
from time import perf_counter

from bench.wire import Spoiled

BEATS = {"rock": "scissors", "scissors": "paper", "paper": "rock"}
HANDS = tuple(BEATS)


@dataclass(slots=True)
class Tally:
    """Times are in seconds."""

    moves: int = 0
    messages: int = 0
    bytes: int = 0
    progress: int = 0
    replies: list[float] = field(default_factory=list)
    lateness: list[float] = field(default_factory=list)
    own_lag: list[float] = field(default_factory=list)
    # These are never reset, so trouble in the warm-up counts too.
    dropped: int = 0
    missed: int = 0
    faults: list[str] = field(default_factory=list)

    def reset(self):
        self.moves = self.messages = self.bytes = self.progress = 0
        self.replies, self.lateness, self.own_lag = [], [], []


@dataclass(slots=True)
class Table:
    """What the players of one room share."""

    head_start: float
    """Moves that each makes without waiting, so that rooms are at different points of their matches."""
    dawdling: float = 0
    """The chance that a player lets a deadline pass on purpose."""
    thrown_at: list[float] = field(default_factory=lambda: [0, 0])
    """The last throw of the even and of the odd round, since one player may hear of a round before the other."""


class Player:
    def __init__(self, name, table, tally, dialect, random):
        self.name, self.table, self.tally, self.random = name, table, tally, random
        self.link = dialect(self)
        self.seated = asyncio.get_running_loop().create_future()
        self.head_start = table.head_start
        self.id = self.open = self.sent_at = self.due_at = None

    def on_message(self, kind, message):
        self.tally.messages += 1
        if handler := getattr(self, f"_on_{kind}", None):
            handler(message)

    def on_dropped(self):
        self.tally.dropped += 1
        self.open, self.head_start = None, 0

    def ready(self):
        self.link.send("ready", {})

    def tick(self):
        """The player's moment to move, if a move is open."""
        self._move_now()

    def _move_now(self):
        if turn := self.open:
            self.open = None
            self.sent_at = perf_counter()
            self.move(turn)

    def _on_welcome(self, message):
        self.id, self.token = message.player, message.token
        self.link.on_welcome()

    def _on_room(self, message):
        if not self.seated.done():
            self.seated.set_result(message.code)

    def _on_match_over(self, message):
        self.ready()

    def _on_error(self, message):
        # A move that came after its deadline, which is counted as missed.
        if message.code != "stale" or not self.tally.missed:
            raise Spoiled(f"the server sent the error {message.code}")

    def _take_turn(self, turn, caused_at=None):
        """`caused_at` is when the move that opened this turn was sent: the server's clock started no sooner."""
        if self.head_start > 0:
            self.head_start -= 1
            self.open = turn
            self._move_now()
        elif caused_at and self.random.random() < self.table.dawdling:
            self.due_at = caused_at + turn.ms_left / 1000
        else:
            self.open = turn

    def _note_reply(self):
        if self.sent_at:
            self.tally.replies.append(perf_counter() - self.sent_at)
            self.sent_at = None

    def _note_timeout(self):
        if self.due_at:
            self.tally.lateness.append(perf_counter() - self.due_at)
        else:
            self.tally.missed += 1
        self.open = self.sent_at = self.due_at = None


class Thrower(Player):
    hand = None
    follows_throws = False

    def move(self, turn):
        self.hand = self.random.choice(HANDS)
        self.table.thrown_at[turn.round % 2] = self.sent_at
        self.link.send("throw", {"match": turn.match, "round": turn.round, "hand": self.hand})

    def _on_round(self, message):
        caused_at = self.table.thrown_at[(message.round - 1) % 2]
        self._take_turn(message, caused_at if self.follows_throws and message.round > 1 else None)

    def _on_thrown(self, message):
        if message.player == self.id:
            self._note_reply()

    def _on_round_over(self, message):
        mine = message.hands.pop(self.id)
        [(other, theirs)] = message.hands.items()
        self.follows_throws = bool(mine and theirs)
        if mine is None:
            self._note_timeout()
            return
        winner = None if mine == theirs else other if BEATS.get(theirs) == mine else self.id
        if (mine, winner) != (self.hand, message.winner):
            raise Spoiled(f"{self.hand} against {theirs} was shown as {mine}, won by {message.winner}")
        self._note_reply()
        self.tally.moves += 1


class Racer(Player):
    """Dawdles only over the last prompt, since a timeout ends the run and would leave it idle."""

    last_prompt = 15  # As in rules/race.toml.
    answered_at = None

    def move(self, turn):
        self.answered_at = self.sent_at
        self.link.send("answer", {"match": turn.match, "n": turn.n, "text": turn.text})

    def _on_prompt(self, message):
        self._take_turn(message, self.answered_at if message.n == self.last_prompt else None)

    def _on_hit(self, message):
        if message.player == self.id:
            self._note_reply()
            self.tally.moves += 1

    def _on_run_over(self, message):
        if message.player == self.id and message.reason == "timeout":
            self._note_timeout()
        elif message.reason not in ("cleared", "timeout", "left"):
            raise Spoiled(f"a run ended as {message.reason}")

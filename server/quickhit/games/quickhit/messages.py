"""What QuickHit adds to the protocol."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from quickhit.protocol import Configure, Create, MatchOver, Message, Move, Report, Standing

OnWrong = Literal["end", "retry"]


class CreateQuickHit(Create, tag="create"):
    words: list[str] | None = None
    on_wrong: OnWrong | None = None
    ghost: str | None = None
    ghost_player: str | None = None


class ConfigureQuickHit(Configure, tag="configure"):
    words: list[str] | None = None
    on_wrong: OnWrong | None = None


class Answer(Move):
    n: int
    text: str


class Typing(Report):
    n: int
    chars: Annotated[int, Meta(ge=0, le=1_000_000)]


class Prompt(Message):
    match: str
    player: str
    n: int
    level: int
    index: int
    text: str
    ms_left: int
    ms_total: int


class Hit(Message):
    match: str
    player: str
    n: int
    level: int
    level_score: int
    score: int
    level_ms: int
    ms: int


class Miss(Message):
    match: str
    n: int


class LevelUp(Message):
    match: str
    player: str
    level: int
    bonus: int
    score: int
    level_ms: int


class Progress(Message):
    match: str
    done: dict[str, float]


class RunOver(Message):
    match: str
    player: str
    reason: str
    level: int
    hits: int
    bonus: int
    score: int
    ms: int
    unranked: str | None = None
    expected: str | None = None
    typed: str | None = None


class RunStanding(Standing, kw_only=True):
    hits: int
    ms: int
    level: int
    reason: str
    misses: int
    speed: float
    ping: int
    unranked: str | None = None


class QuickHitOver(MatchOver, tag="match_over"):
    standings: Sequence[RunStanding]
    unit: str


MESSAGES = (Prompt, Hit, Miss, LevelUp, Progress, RunOver, QuickHitOver)

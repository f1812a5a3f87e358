"""What QuickHit adds to the protocol."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from quickhit.games.typing.messages import RivalSpeeds, RunOver, RunsOver, RunStanding
from quickhit.protocol import Configure, Create, Message, Move, Part, Report

OnWrong = Literal["end", "retry"]
Order = Literal["shuffled", "listed"]
Mode = Literal["copy", "recall"]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class CreateQuickHit(Create, tag="create"):
    words: list[str] | None = None
    hints: list[str] | None = None
    list_name: str | None = None
    count: Count | None = None
    order: Order | None = None
    mode: Mode | None = None
    on_wrong: OnWrong | None = None
    lenient: bool | None = None
    rivals: RivalSpeeds | None = None
    ghost: str | None = None
    ghost_player: str | None = None


class ConfigureQuickHit(Configure, tag="configure"):
    words: list[str] | None = None
    hints: list[str] | None = None
    list_name: str | None = None
    count: Count | None = None
    order: Order | None = None
    mode: Mode | None = None
    on_wrong: OnWrong | None = None
    lenient: bool | None = None
    rivals: RivalSpeeds | None = None


class Answer(Move):
    n: int
    text: str
    keys: Count = 0
    """The characters committed since the run began."""
    slips: Count = 0
    """How many of `keys` were wrong, corrected or not."""


class Skip(Move):
    n: int
    keys: Count = 0
    slips: Count = 0


class Typing(Report):
    n: int
    chars: Count


class Prompt(Message):
    match: str
    player: str
    n: int
    level: int
    index: int
    text: str
    ms_left: int
    ms_total: int
    hint: str | None = None
    length: int | None = None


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


class Skipped(Message):
    match: str
    player: str
    n: int
    level_ms: int
    ms: int
    text: str | None = None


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


class Pacing(Message):
    """A rival has begun a prompt that will take it `ms`."""

    match: str
    player: str
    ms: int


class QuickHitStanding(RunStanding, kw_only=True):
    missed_prompts: list[int] | None = None


class MissedWord(Part):
    n: int
    text: str
    players: int
    hint: str | None = None


class QuickHitOver(RunsOver, tag="match_over"):
    standings: Sequence[QuickHitStanding]
    missed_words: list[MissedWord] | None = None


MESSAGES = (Prompt, Hit, Miss, Skipped, LevelUp, Progress, Pacing, RunOver, QuickHitOver)

"""What QuickHit adds to the protocol."""

from collections.abc import Sequence
from typing import Annotated, Literal

from quickhit.games.typing.messages import (
    Count,
    GhostOption,
    GhostPlayerOption,
    Keys,
    LenientOption,
    RivalsOption,
    RunOver,
    RunsOver,
    RunStanding,
    Slips,
)
from quickhit.protocol import Configure, Create, MatchId, Message, Move, Part, PlayerId, Report, doc
from quickhit.protocol.base import WordsAsked, WordsKnown

OnWrong = Literal["end", "retry"]
Order = Literal["shuffled", "listed"]
Mode = Literal["copy", "recall"]

WordsOption = Annotated[list[str] | None, doc("The host's own list, one entry a line, taken literally.")]
HintsOption = Annotated[list[str] | None, doc("The meaning of each of `words`, or an empty string.")]
_ListName = Annotated[str | None, doc("A name for the host's list, of up to 60 characters.")]
_Count = Annotated[Count | None, doc("How many entries of the host's list to ask, or 0 for all.")]
_Order = Annotated[Order | None, doc("The order in which a list's entries are asked.")]
_Mode = Annotated[Mode | None, doc("Whether an entry is shown to `copy`, or its meaning is shown to `recall` it by.")]
_OnWrong = Annotated[OnWrong | None, doc("Whether a wrong answer is the `end` of the run, or the player may `retry`.")]

_PromptNumber = Annotated[int, doc("The prompt's number, from 1 through the whole run.")]
_Level = Annotated[int, doc("The prompt's level, from 1.")]
_LevelTime = Annotated[int, doc("The level's charged time so far, in milliseconds.")]
_RunTime = Annotated[int, doc("The run's charged time so far, in milliseconds.")]
_Hint = Annotated[str | None, doc("The entry's meaning.")]


class CreateQuickHit(Create, tag="create"):
    words: WordsOption = None
    hints: HintsOption = None
    list_name: _ListName = None
    count: _Count = None
    order: _Order = None
    mode: _Mode = None
    on_wrong: _OnWrong = None
    lenient: LenientOption = None
    rivals: RivalsOption = None
    ghost: GhostOption = None
    ghost_player: GhostPlayerOption = None


class ConfigureQuickHit(Configure, tag="configure"):
    words: WordsOption = None
    hints: HintsOption = None
    list_name: _ListName = None
    count: _Count = None
    order: _Order = None
    mode: _Mode = None
    on_wrong: _OnWrong = None
    lenient: LenientOption = None
    rivals: RivalsOption = None


class Answer(Move):
    """Answers the open prompt."""

    n: _PromptNumber
    text: Annotated[str, doc("What the player typed.")]
    keys: Keys = 0
    slips: Slips = 0


class Skip(Move):
    """Gives up the open prompt, where `on_wrong` is `retry`."""

    n: _PromptNumber
    keys: Keys = 0
    slips: Slips = 0


class Typing(Report):
    """Shows the others how far the open prompt is typed. It is never stored."""

    n: _PromptNumber
    chars: Annotated[Count, doc("The right characters so far.")]


class Prompt(Message):
    """What a player is to type next. Only that player gets it."""

    match: MatchId
    player: PlayerId
    n: _PromptNumber
    level: _Level
    index: Annotated[int, doc("The prompt's number in its level, from 1.")]
    text: Annotated[str, doc("The text to type. It is empty in recall.")]
    ms_left: Annotated[int, doc("The milliseconds until the deadline.")]
    ms_total: Annotated[int, doc("The full length of the running clock, in milliseconds.")]
    hint: _Hint = None
    length: Annotated[int | None, doc("In recall, how many code points the answer has.")] = None


class Hit(Message):
    """A player has answered a prompt rightly."""

    match: MatchId
    player: PlayerId
    n: _PromptNumber
    level: _Level
    level_score: Annotated[int, doc("The points of this level so far.")]
    score: Annotated[int, doc("The score so far, before any bonus that this hit earns.")]
    level_ms: _LevelTime
    ms: _RunTime


class Miss(Message):
    """The player's answer was wrong, and the prompt stays open for another try."""

    match: MatchId
    n: _PromptNumber


class Skipped(Message):
    """A player has given up a prompt, or its time has run out where a wrong answer may be retried."""

    match: MatchId
    player: PlayerId
    n: _PromptNumber
    level_ms: _LevelTime
    ms: _RunTime
    text: Annotated[str | None, doc("The right answer, for the typist alone.")] = None
    timed_out: Annotated[bool, doc("The prompt's time ran out.")] = False


class LevelUp(Message):
    """A player has finished a level that is not the last."""

    match: MatchId
    player: PlayerId
    level: Annotated[int, doc("The new level.")]
    bonus: Annotated[int, doc("The time bonus of the finished level.")]
    score: Annotated[int, doc("The score so far, with the bonus.")]
    level_ms: Annotated[int, doc("The finished level's charged time, in milliseconds.")]


class Progress(Message):
    """How far the players are in their open prompts. A slow reader misses some of these."""

    match: MatchId
    done: Annotated[dict[str, float], doc("By player id, the share of the prompt that is typed, from 0 to 1.")]


class Pacing(Message):
    """A rival has begun a prompt."""

    match: MatchId
    player: PlayerId
    ms: Annotated[int, doc("The milliseconds that the prompt will take the rival.")]


class QuickHitStanding(RunStanding, kw_only=True):
    missed_prompts: Annotated[list[int] | None, doc("The numbers of the first 100 prompts that were missed.")] = None
    known: WordsKnown = None
    asked: WordsAsked = None


class MissedWord(Part):
    """A prompt that some of the players missed."""

    n: _PromptNumber
    text: Annotated[str, doc("The right answer.")]
    players: Annotated[int, doc("How many players missed it.")]
    hint: _Hint = None


class QuickHitOver(RunsOver, tag="match_over"):
    standings: Sequence[QuickHitStanding]
    missed_words: Annotated[list[MissedWord] | None, doc("In QuickHit, the most missed prompts first.")] = None


MESSAGES = (Prompt, Hit, Miss, Skipped, LevelUp, Progress, Pacing, RunOver, QuickHitOver)

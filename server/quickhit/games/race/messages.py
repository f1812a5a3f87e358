"""What the race adds to the protocol. Words are numbered from 1, and times are charged milliseconds."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from quickhit.games.typing.messages import (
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
from quickhit.protocol import Configure, Create, MatchId, Message, Move, Part, PlayerId, doc

MAX_TEXT_CHARACTERS = 10_000
MAX_WORDS_BACK = 50
# Over three times what anyone types in the longest timed race.
MAX_WORDS = 20_000
MAX_TEAMS = 4
MAX_STROKES = 200

TextOption = Annotated[str | None, doc("The host's own text, of up to 10,000 characters.")]
SecondsOption = Annotated[
    int | None,
    doc("A timed race's length, from 5 to 600, or the tutor's test of 15, 30 or 60. With 0 it is not timed."),
]
_Handicap = Annotated[bool | None, doc("Everyone in a race runs against their own par, which is their usual speed.")]
_Teams = Annotated[int | None, doc("How many teams the racers are dealt into, from 2 to 4, or 0 for none.")]

_Stroke = tuple[int, Annotated[str, Meta(pattern="^[ -~]{2}$", max_length=2)], Annotated[int, Meta(ge=0)], bool]
_Last = Annotated[int | None, doc("To the finish line: the number of this racer's last word.")]
_NextWord = Annotated[int, doc("The number of the next word to type, from 1.")]
_Score = Annotated[int, doc("The score so far, without the word in hand.")]
_RunTime = Annotated[int, doc("The run's charged time so far, in milliseconds.")]
_WrongWords = Annotated[list[tuple[int, tuple[int, ...]]], doc("`[lane, words]`: which of the last 50 were wrong.")]


class CreateRace(Create, tag="create"):
    text: TextOption = None
    seconds: SecondsOption = None
    lenient: LenientOption = None
    rivals: RivalsOption = None
    ghost: GhostOption = None
    ghost_player: GhostPlayerOption = None
    handicap: _Handicap = None
    teams: _Teams = None


class ConfigureRace(Configure, tag="configure"):
    """What is left out stays, but new `rules` bring their own `seconds`, and a first `text` brings 0."""

    text: TextOption = None
    seconds: SecondsOption = None
    lenient: LenientOption = None
    rivals: RivalsOption = None
    handicap: _Handicap = None
    teams: _Teams = None


class EnterWords(Move, tag="enter"):
    """What was typed in a race. Words count up to the first wrong one, or in a timed race replace all from `n` on."""

    n: Annotated[int, Meta(ge=1, le=MAX_WORDS), doc("The number of the first of `words`, from 1.")]
    words: Annotated[list[str], Meta(max_length=MAX_TEXT_CHARACTERS), doc("In order. A skipped word is empty.")]
    rest: Annotated[str, doc("The word in hand. Its right beginning scores if the run ends before the next move.")] = ""
    keys: Keys = 0
    slips: Slips = 0
    slipped: Annotated[
        tuple[int, ...], Meta(max_length=MAX_WORDS_BACK), doc("The words that were slipped in since the last `enter`.")
    ] = ()
    composing: Annotated[bool, doc("An input method holds uncommitted keys, whose time an outage gives back.")] = False
    skipped: Annotated[
        tuple[int, ...],
        Meta(max_length=MAX_TEXT_CHARACTERS),
        doc("To the finish line: the numbers of those `words` that are given up, for no score."),
    ] = ()
    strokes: Annotated[
        tuple[_Stroke, ...],
        Meta(max_length=MAX_STROKES),
        doc("Measured keys, for practice: `[keys after it, pair, ms or 0, slipped]`. One sent again counts once."),
    ] = ()


class Text(Message):
    """A race's text. It comes with the countdown, and on resuming."""

    match: MatchId
    words: Annotated[list[str], doc("Joined, they are the text with its lines. A timed race starts over at their end.")]


class StoredRun(Message):
    """What the server has of the typist's run."""

    match: MatchId
    n: _NextWord
    ms_left: Annotated[int, doc("The milliseconds until the run's deadline.")]
    ms: _RunTime
    score: _Score
    keys: Annotated[int, doc("The characters committed since the run began.")]
    slips: Annotated[int, doc("How many of `keys` were wrong, corrected or not.")]
    wrong: Annotated[list[int], doc("Which of the last 50 words are wrong or skipped.")]
    rest: Annotated[int, doc("How many characters of word `n` were typed right.")] = 0
    outages: Annotated[int, doc("How often an outage set the run back. If it rose, drop all typed beyond this.")] = 0
    idle_ms_left: Annotated[int | None, doc("To the finish line: when the run ends if nothing is typed.")] = None
    last: _Last = None


class Go(StoredRun):
    """The typist's clock starts, or runs on from what is stored."""


class Paused(StoredRun):
    """The typist is back after an outage. A `countdown` follows, and then `go`."""


class Entered(Message):
    """Answers every `enter` that is not refused."""

    match: MatchId
    n: _NextWord
    score: _Score


class Lanes(Message):
    """The racers who moved since the last of these. A slow reader misses some."""

    match: MatchId
    lanes: Annotated[list[tuple[int, int, int, int]], doc("`[lane, n, score, ms]`. `lane` is an index into `state`.")]
    wrong: _WrongWords = []


class Step(Message):
    """A racer has moved. It is found only in a record's `events`, where it stands for `lanes`."""

    match: MatchId
    player: PlayerId
    n: _NextWord
    score: Annotated[int, doc("The score so far.")]
    ms: _RunTime
    wrong: Annotated[tuple[int, ...], doc("Which of the last 50 words were left wrong.")] = ()


class Lane(Part):
    """An item of the snapshot's `state`."""

    player: str
    label: str
    n: int
    hits: int
    score: int
    ms: int
    reason: str | None
    bot: str | None = None
    wrong: tuple[int, ...] = ()
    par: float | None = None
    par_guessed: bool = False
    last: int | None = None
    distance: int | None = None
    team: int | None = None


class RaceStanding(RunStanding, kw_only=True):
    """One racer's result."""

    par: Annotated[float | None, doc("The usual speed before this race: with a handicap or teams, or in a class.")] = (
        None
    )
    par_guessed: Annotated[bool, doc("The racer has no par, and `par` is the median of the others.")] = False
    last: _Last = None
    distance: Annotated[int | None, doc("With a handicap: the score at the racer's line, or that par gives.")] = None
    team: Annotated[int | None, doc("The number of the racer's team, from 1.")] = None
    sets_par: Annotated[bool, doc("This run counts for the racer's par.")] = False


class TeamStanding(Part):
    """One team's result in a race."""

    team: Annotated[int, doc("The team's number, from 1.")]
    rank: Annotated[int, doc("The team's place, from 1. Equal teams share one.")]
    players: Annotated[list[str], doc("The ids of its members.")]
    speed: Annotated[float, doc("The mean of its members' true speeds.")]
    absent: Annotated[list[str], doc("The members who are left out of its means.")] = []
    percent: Annotated[float | None, doc("With a handicap: the mean speed against par, where 100 is par.")] = None
    ms: Annotated[int | None, doc("To the finish line: the time that the distance takes at its mean pace.")] = None


class RaceOver(RunsOver, tag="match_over"):
    """A race has ended."""

    standings: Sequence[RaceStanding]
    teams: Annotated[list[TeamStanding] | None, doc("In a race of teams, each team's result, best first.")] = None


class Story(Part):
    """How one run went. A record has `runs`, one of these for each player, and `words`."""

    pace: list[tuple[int, int, int]]
    """`[ms, n, score]`, at most about 150 of them. The last is the end of the run."""
    slips: list[int]
    """When the first 100 slips were made."""
    missed: list[str]
    """The first 30 words that were wrong or slipped in."""
    slowest: list[tuple[str, float]]
    """Up to 8 words with their speeds, the slowest first."""
    wrong: list[int] = []
    """The numbers of the first 200 words that were left wrong."""


MESSAGES = (Text, Go, Paused, Entered, Lanes, Step, RunOver, RaceOver)

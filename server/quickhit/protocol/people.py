"""The commands and messages that concern a person, whichever room they are in."""

from typing import Annotated, Any

from msgspec import Meta

from quickhit.protocol.base import (
    BotKind,
    Command,
    GameName,
    MatchId,
    Message,
    Part,
    RulesName,
    SpeedUnit,
    WordsAsked,
    WordsKnown,
    doc,
)

_Variant = Annotated[
    dict[str, Any], doc("The settings that were on, of those that make runs differ: `seconds`, `lenient` and `mode`.")
]
_OpponentId = Annotated[str, doc("The opponent's id.")]
_OpponentName = Annotated[str, doc("The opponent's name today.")]
_Speed = Annotated[float, Meta(ge=0, le=10_000)]
_Key = Annotated[str, Meta(pattern="^[ -~]$", max_length=1)]
_Slips = Annotated[float, Meta(ge=0, le=1000)]


class Carry(Command):
    """Asks for a code that takes this person to another device, and is answered by `carry_code`."""


class CarryCode(Message):
    """Answers `carry`."""

    code: Annotated[str, doc("One `hello` with this as `carry` becomes this person.")]
    ms_left: Annotated[int, doc("The milliseconds until the code lapses.")]


class Forget(Command):
    """Deletes the person with every token, the history and the name, and is answered by `forgotten`."""


class Forgotten(Message):
    """Answers `forget`, and goes to the person's other connections too. Each needs `hello` again."""


class HistoryRequest(Command, tag="history"):
    """Asks for the sender's past matches, and is answered by `history`."""


class PastOpponent(Part):
    """One whom a past match, or a duel of a knockout, was played against."""

    player: _OpponentId
    name: _OpponentName
    outcome: Annotated[str, doc("How it went for the person who asks: `won`, `lost` or `drawn`.")]
    own_score: Annotated[int, doc("The score of the person who asks.")]
    score: Annotated[int, doc("The opponent's score.")]
    bot: BotKind = None
    guest: Annotated[bool, doc("The opponent was a further tab or device of the person with this `name`.")] = False


class PastMatch(Part):
    """A match in a person's history."""

    match: MatchId
    game: GameName
    rules: RulesName
    ended: Annotated[int, doc("When the match ended, in Unix milliseconds.")]
    rank: Annotated[int, doc("The place, from 1. Those who tie share one.")]
    of: Annotated[int, doc("How many played.")]
    score: Annotated[int, doc("The player's score, as the game counts it.")]
    speed: Annotated[float | None, doc("The typing speed, if it can be trusted.")] = None
    unit: SpeedUnit = None
    accuracy: Annotated[float | None, doc("The share of the typed characters that were right, in per cent.")] = None
    won: Annotated[bool, doc("The player was the match's `winner`.")] = False
    outcome: Annotated[str | None, doc("How the match ended: `finished`, `forfeit` or `stopped`.")] = None
    opponents: Annotated[list[PastOpponent], doc("The others in a match of up to four; a knockout's duels.")] = []
    known: WordsKnown = None
    asked: WordsAsked = None
    seconds: Annotated[int | None, doc("The length of a timed run.")] = None


class OpponentRecord(Part):
    """How a person has done against one other, in matches of up to 16 people and in a knockout's duels."""

    player: _OpponentId
    name: _OpponentName
    wins: Annotated[int, doc("How often the person ranked above the opponent.")]
    losses: Annotated[int, doc("How often the person ranked below the opponent.")]


class History(Message):
    """Answers `history`."""

    matches: Annotated[list[PastMatch], doc("The person's matches, newest first.")]
    opponents: Annotated[list[OpponentRecord], doc("The person's record against each opponent.")]
    bests: Annotated[list[PastMatch], doc("The fastest match of each rule set.")]
    devices: Annotated[int, doc("How many devices the person has used: one more for each `carry`.")]


class BestsRequest(Command, tag="bests"):
    """Asks for the figures that the sender's next run is compared with, and is answered by `bests`."""


class Best(Part, forbid_unknown_fields=True):
    """A person's highest score and highest speed in one kind of run. They may be from two runs."""

    game: GameName
    rules: RulesName
    score: Annotated[int, Meta(ge=0, le=10**12), doc("The highest score.")]
    speed: Annotated[_Speed, doc("The highest speed.")]
    variant: _Variant = {}


class RecentSpeeds(Part, forbid_unknown_fields=True):
    """How fast a person has lately been in one game and unit."""

    game: GameName
    unit: Annotated[str, doc("`wpm`, or `cpm` for characters a minute.")]
    speeds: Annotated[list[_Speed], Meta(max_length=5), doc("Up to five trusted speeds, oldest first.")]


class Bests(Message):
    """Answers `bests`."""

    bests: Annotated[list[Best], doc("One for each kind of run that the person has had ranked.")]
    speeds: Annotated[list[RecentSpeeds], doc("One for each game and unit that the person has typed in.")]


class RoomsRequest(Command, tag="rooms"):
    """Asks for the kept rooms that the sender has been in, and is answered by `rooms`."""


class VisitedRoom(Part):
    """A kept room that a person has been in."""

    code: Annotated[str, doc("The room's code.")]
    game: GameName
    rules: RulesName
    names: Annotated[list[str], doc("Up to three others who have played there. A class gives none.")]
    others: Annotated[int, doc("How many others have played there.")]
    watch: Annotated[bool, doc("The person created the room, and watches in it.")] = False
    is_class: Annotated[bool, doc("The room is a class that the person has been to, and does not teach.")] = False


class Rooms(Message):
    """Answers `rooms`."""

    rooms: Annotated[list[VisitedRoom], doc("Up to 12, the last visited first.")]


class Adopt(Command):
    """Adds to the sender what a browser kept while each of its tabs was a player. Doing it twice changes nothing."""

    tokens: Annotated[list[str], Meta(max_length=8), doc("Players to merge, if they have one device.")] = []
    bests: Annotated[list[Best], Meta(max_length=200), doc("Bests that the browser kept.")] = []
    speeds: Annotated[list[RecentSpeeds], Meta(max_length=20), doc("Recent speeds that the browser kept.")] = []
    slips: Annotated[dict[_Key, _Slips], doc("How often each key was lately missed, as the browser kept it.")] = {}


PEOPLE_COMMANDS = (Carry, Forget, HistoryRequest, BestsRequest, RoomsRequest, Adopt)
PEOPLE_MESSAGES = (CarryCode, Forgotten, History, Bests, Rooms)

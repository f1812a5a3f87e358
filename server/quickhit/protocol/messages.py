"""The server's messages that all games share."""

from collections.abc import Sequence
from typing import Annotated, Any

from quickhit.protocol.base import BotKind, Label, MatchId, Message, Name, Part, PlayerId, doc

_Game = Annotated[str, doc("The game's name.")]
_Rules = Annotated[str, doc("The rule set's name.")]
_Rank = Annotated[int, doc("The place, from 1. Those who tie share one.")]
_Unit = Annotated[str | None, doc("The unit of speed: `wpm`, or `cpm` for characters a minute.")]


class Seat(Part):
    """A player who is seated in a room."""

    id: PlayerId
    name: Name
    label: Label
    ready: Annotated[bool, doc("The player is ready for the next match.")]
    connected: Annotated[bool, doc("False while the seat is held for a player whose socket has dropped.")]
    wins: Annotated[int, doc("The matches that the player has won in this room.")]
    points: Annotated[int, doc("The sum of the player's scores in this room.")]
    bot: BotKind = None


class Watcher(Part):
    """A spectator in a room."""

    id: PlayerId
    name: Name
    label: Label


class Standing(Part):
    """One player's result in a match."""

    player: PlayerId
    name: Name
    label: Label
    rank: _Rank
    score: Annotated[int, doc("The player's score, as the game counts it.")]
    bot: BotKind = None


class RosterSeat(Part):
    """A pupil on a class's roster."""

    id: Annotated[str, doc("The pupil's id.")]
    name: Annotated[str, doc("The pupil's name.")]
    player: Annotated[str | None, doc("The member who has picked this pupil.")] = None


class SeriesStanding(Part):
    """One player's place in a series."""

    player: PlayerId
    name: Name
    label: Label
    rank: _Rank
    points: Annotated[int, doc("For each race scored in: one point, plus one for every racer ranked below.")]
    rank_before: Annotated[int | None, doc("The place before the last race.")] = None
    bot: BotKind = None


class SeriesTable(Part):
    """Races that are scored together."""

    matches: Annotated[int, doc("How many races the series has.")]
    played: Annotated[int, doc("How many of them are over.")]
    standings: Annotated[list[SeriesStanding], doc("The table so far, best first.")]


class PastMatch(Part):
    """A match in a player's history."""

    match: MatchId
    game: _Game
    rules: _Rules
    ended: Annotated[int, doc("When the match ended, in Unix milliseconds.")]
    rank: _Rank
    of: Annotated[int, doc("How many played.")]
    score: Annotated[int, doc("The player's score, as the game counts it.")]
    speed: Annotated[float | None, doc("The typing speed, if it can be trusted.")] = None
    unit: _Unit = None
    accuracy: Annotated[float | None, doc("The share of the typed characters that were right, in per cent.")] = None


class OpponentRecord(Part):
    """How a player has done against one other, in matches of up to 16 people."""

    player: Annotated[str, doc("The opponent's id.")]
    name: Annotated[str, doc("The opponent's name.")]
    wins: Annotated[int, doc("How often the player ranked above the opponent.")]
    losses: Annotated[int, doc("How often the player ranked below the opponent.")]


class LessonFigures(Part):
    """One pupil's figures in a lesson."""

    matches: Annotated[int, doc("How many matches the pupil played.")]
    speed: Annotated[float | None, doc("The mean of the pupil's trusted speeds.")] = None
    accuracy: Annotated[float | None, doc("The pupil's mean accuracy, in per cent.")] = None


class Lesson(Part):
    """A class's matches of one day, in one unit of speed."""

    day: Annotated[str, doc("The server's date, as YYYY-MM-DD.")]
    matches: Annotated[int, doc("How many matches were played.")]
    pupils: Annotated[dict[str, LessonFigures], doc("By the pupils' ids. A pupil who is missing was absent.")]
    unit: _Unit = None
    speed: Annotated[float | None, doc("The median of the pupils' speeds.")] = None
    accuracy: Annotated[float | None, doc("The median of the pupils' accuracies, in per cent.")] = None


class Welcome(Message):
    """Answers `hello`."""

    protocol: Annotated[int, doc("The protocol's version.")]
    player: PlayerId
    token: Annotated[str, doc("The secret that resumes this player in a later `hello`.")]
    name: Name
    room: Annotated[str | None, doc("The code of the room that the player is back in, whose `room` follows.")]
    build: Annotated[str, doc("Changes when the browser client does.")]


class Room(Message):
    """The snapshot of a room, which is enough to redraw everything."""

    code: Annotated[str, doc("The code that others join by.")]
    game: _Game
    rules: _Rules
    phase: Annotated[str, doc("`lobby`, `countdown` or `playing`.")]
    host: Annotated[str, doc("The host's id. The host may be a player or a watcher.")]
    players: Annotated[list[Seat], doc("Those who are seated.")]
    watchers: Annotated[list[Watcher], doc("Those who watch.")]
    match: Annotated[str | None, doc("The live match's id, or null in the lobby.")]
    state: Annotated[list[dict[str, Any]], doc("The live match, in its game's own form. Empty in the lobby.")]
    settings: Annotated[dict[str, Any], doc("The rule set, with the keys of a rule file and without its words.")]
    start: Annotated[str, doc("Whether a match starts when all are `ready`, or when the `host` says so.")]
    listed: Annotated[bool, doc("The room shows on the front page.")]
    played: Annotated[int, doc("How many matches the room has finished.")]
    revision: Annotated[int, doc("Goes up when the rules change, and when a match begins or ends.")]
    ref: Annotated[Any, doc("In the snapshot that answers `create` or `join`, that command's `ref`.")] = None
    keep: Annotated[bool, doc("The room keeps its code, rules and tally while it is empty.")] = False
    locked: Annotated[bool, doc("Newcomers are kept out.")] = False
    strangers: Annotated[bool, doc("The room came from the queue, so nobody has a host's powers.")] = False
    absent: Annotated[list[Seat] | None, doc("In a kept room, up to 20 who have played and are away.")] = None
    roster: Annotated[list[RosterSeat] | None, doc("A class's pupils.")] = None
    series: Annotated[SeriesTable | None, doc("The series that the room plays.")] = None
    starting: Annotated[bool, doc("The host's `start` waits for players to reconnect after an outage.")] = False


class Queued(Message):
    """Answers `queue`. A `room` follows when an opponent has come."""

    game: _Game
    rules: _Rules


class Left(Message):
    """The player is no longer in the room or the queue."""

    reason: Annotated[str, doc("`asked`, `removed`, `expired`, `closed` or `room_gone`.")]


class Renamed(Message):
    """Answers `rename`."""

    name: Name


class Exported(Message):
    """Answers `export`."""

    path: Annotated[str, doc("The address of a CSV file of the room's matches, relative to the front page.")]


class Status(Message):
    """The server's store has gone down, or is back."""

    available: Annotated[bool, doc("False while the store is down and clocks stand still.")]


class Pong(Message):
    """Answers `ping`."""


class Ok(Message):
    """A command with a `ref` has had its effect, which is stored and was shown before this message."""

    ref: Annotated[Any, doc("The command's `ref`.")]


class Error(Message):
    """A command was refused."""

    code: Annotated[str, doc("The cause, for a program, such as `stale` or `no_such_room`.")]
    message: Annotated[str, doc("The cause, as an English sentence.")]
    ref: Annotated[Any, doc("The command's `ref`, if it had one.")] = None


class Countdown(Message):
    """A typing match is about to start, or a paused run to go on."""

    match: MatchId
    ms_left: Annotated[int, doc("The milliseconds until the start.")]


class MatchOver(Message):
    """A match has ended."""

    match: MatchId
    winner: Annotated[str | None, doc("The winner's id, or null if there is none.")]
    reason: Annotated[str, doc("`finished`, `forfeit`, `abandoned`, `stopped` or `cancelled`.")]
    standings: Annotated[Sequence[Standing], doc("Each player's result, best first.")]


class SeriesOver(Message):
    """Follows the last `match_over` of a series."""

    standings: Annotated[list[SeriesStanding], doc("The final table, best first.")]


class Reacted(Message):
    """A member has sent `react`."""

    player: PlayerId
    reaction: Annotated[str, doc("The phrase, such as `good_game`.")]


class CarryCode(Message):
    """Answers `carry`."""

    code: Annotated[str, doc("One `hello` with this as `carry` becomes this player.")]
    ms_left: Annotated[int, doc("The milliseconds until the code lapses.")]


class Forgotten(Message):
    """Answers `forget`. The connection needs `hello` again."""


class History(Message):
    """Answers `history`."""

    matches: Annotated[list[PastMatch], doc("The player's matches, newest first.")]
    opponents: Annotated[list[OpponentRecord], doc("The player's record against each opponent.")]
    bests: Annotated[list[PastMatch], doc("The fastest match of each rule set.")]


class HostKey(Message):
    """Answers `host_key`."""

    key: Annotated[str, doc("Whoever sends `join` with this as `key` is a creator of the room.")]


class ClassHistory(Message):
    """Answers `class_history`."""

    lessons: Annotated[list[Lesson], doc("The class's lessons, oldest first.")]


MESSAGES = (
    Welcome, Room, Queued, Left, Renamed, Exported, Status, Pong, Ok, Error, Countdown, MatchOver, SeriesOver,
    Reacted, CarryCode, Forgotten, History, HostKey, ClassHistory,
)  # fmt: skip

"""The server's messages of a room that all games share."""

from collections.abc import Sequence
from typing import Annotated, Any

from quickhit.protocol.base import BotKind, GameName, Label, MatchId, Message, Name, Part, PlayerId, RulesName, doc
from quickhit.protocol.classes import RosterSeat
from quickhit.protocol.work import WorkSummary

_Rank = Annotated[int, doc("The place, from 1. Those who tie share one.")]
_Guest = Annotated[bool, doc("Another connection of a person who is already here. It keeps no results.")]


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
    guest: _Guest = False
    pupil: Annotated[str | None, doc("In a class, the id of the pupil whom the player has picked.")] = None


class Watcher(Part):
    """A spectator in a room."""

    id: PlayerId
    name: Name
    label: Label
    wins: Annotated[int, doc("The matches that they have won in this room.")] = 0
    points: Annotated[int, doc("The sum of their scores in this room.")] = 0


class Standing(Part):
    """One player's result in a match."""

    player: PlayerId
    name: Name
    label: Label
    rank: _Rank
    score: Annotated[int, doc("The player's score, as the game counts it.")]
    bot: BotKind = None


class SeriesStanding(Part):
    """One player's place in a series."""

    player: PlayerId
    name: Name
    label: Label
    rank: _Rank
    points: Annotated[int, doc("For each match: one point, plus one for every player ranked below.")]
    rank_before: Annotated[int | None, doc("The place before the last match.")] = None
    bot: BotKind = None


class SeriesTable(Part):
    """Matches that are scored together."""

    matches: Annotated[int, doc("How many matches the series has.")]
    played: Annotated[int, doc("How many of them are over.")]
    standings: Annotated[list[SeriesStanding], doc("The table so far, best first.")]


class Held(Part):
    """Why the next match waits."""

    player: PlayerId
    reason: Annotated[str, doc("This host's list is being read (`reading`), or was `refused`.")]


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
    game: GameName
    rules: RulesName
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
    roster: Annotated[list[RosterSeat] | None, doc("A class's pupils, for teachers and those who must pick.")] = None
    series: Annotated[SeriesTable | None, doc("The series that the room plays.")] = None
    starting: Annotated[bool, doc("The host's `start` waits for players to reconnect after an outage.")] = False
    held: Annotated[Held | None, doc("No match starts until the host lets go.")] = None
    list_id: Annotated[str | None, doc("Stands for the room's own words or text, and changes when they do.")] = None
    you: Annotated[str | None, doc("On entering and resuming: the receiver's id in this room.")] = None
    class_name: Annotated[str | None, doc("Only a class has one. It is empty outside a lesson, or if unnamed.")] = None
    teachers: Annotated[list[str] | None, doc("In a lesson, the members who have a teacher's powers.")] = None
    lesson: Annotated[int | None, doc("In a lesson, when it began, in Unix milliseconds. It is its id.")] = None
    awaits_lesson: Annotated[bool, doc("The class has no lesson, so the snapshot names nobody.")] = False
    next_up: Annotated[list[str] | None, doc("The ids of the watchers who wait for a seat, the next first.")] = None
    last_game: Annotated[str | None, doc("The game of the room's last match, if it is not `game`.")] = None
    mixed: Annotated[bool, doc("The room has played several games, whose scores `points` adds up.")] = False
    set_aside: Annotated[list[str] | None, doc("The other games that would come back with their options.")] = None
    work: Annotated[WorkSummary | None, doc("In a lesson, the work that is set.")] = None


class Queued(Message):
    """Answers `queue`. A `room` follows when an opponent has come."""

    game: GameName
    rules: RulesName


class Left(Message):
    """The player is no longer in the room or the queue."""

    reason: Annotated[str, doc("`asked`, `removed`, `expired`, `closed`, `room_gone`, `lesson_over` or the like.")]


class Renamed(Message):
    """Answers `rename`."""

    name: Name


class OwnList(Message):
    """Answers `own_list`. It is empty if the room plays one of the server's rule sets."""

    name: Annotated[str | None, doc("The list's name.")] = None
    words: Annotated[Sequence[str] | None, doc("QuickHit's entries.")] = None
    hints: Annotated[Sequence[str] | None, doc("The meaning of each, if the list has meanings.")] = None
    text: Annotated[str | None, doc("A race's text.")] = None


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
    players_needed: Annotated[int | None, doc("If `start` found too few players, how many it takes.")] = None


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


ROOM_MESSAGES = (
    Welcome, Room, Queued, Left, Renamed, Status, Pong, Ok, Error, Countdown, MatchOver, SeriesOver, Reacted, OwnList,
)  # fmt: skip

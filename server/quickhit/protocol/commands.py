"""The commands of a room that all games share."""

from typing import Annotated, Literal

from msgspec import Meta

from quickhit.protocol.base import Command, LobbyCommand, NewName, PlayerId, StartMode, doc

_Rules = Annotated[str | None, doc("The name of one of the game's rule sets, as `/api/rules` lists them.")]
_Start = Annotated[StartMode | None, doc("Whether a match starts when all are `ready`, or when the `host` says so.")]
_Series = Annotated[int | None, doc("How many matches are scored together: 2 to 20, or 0 for no series.")]


class Hello(Command):
    """Says who the sender is. It comes first, and is answered by `welcome`."""

    name: NewName
    token: Annotated[str | None, doc("From an earlier `welcome`. It resumes that person, under their name.")] = None
    carry: Annotated[str | None, doc("The code of a `carry_code`. The sender becomes that person.")] = None
    seat: Annotated[
        Annotated[str, Meta(pattern="^[A-Za-z0-9_-]{1,32}$")] | None,
        doc("Tells apart the connections of one token, such as a browser's tabs. Each has a place of its own."),
    ] = None


class Create(Command):
    """Opens a room with the sender as its host, and is answered by `room`."""

    game: Annotated[str, doc("The game to play.")]
    rules: _Rules = None
    watch: Annotated[bool, doc("The host watches, and takes no seat.")] = False
    start: _Start = None
    listed: Annotated[bool, doc("The room shows on the front page.")] = False
    keep: Annotated[bool, doc("The room keeps its code, rules and tally while it is empty.")] = False
    series: _Series = None
    class_name: Annotated[str | None, doc("Makes the room a class of this name, with the sender as teacher.")] = None


class Configure(LobbyCommand):
    """The host changes the room's options. What is left out stays as it is."""

    rules: _Rules = None
    start: _Start = None
    listed: Annotated[bool | None, doc("The room shows on the front page.")] = None
    locked: Annotated[bool | None, doc("Newcomers are kept out, and members may come back.")] = None
    keep: Annotated[bool | None, doc("The room keeps its code, rules and tally while it is empty.")] = None
    series: _Series = None
    game: Annotated[str | None, doc("Another game for the same room. The other options are then that game's.")] = None


class Join(Command):
    """Enters a room, and is answered by `room`."""

    code: Annotated[str, doc("The room's code. Case, spaces and dashes do not matter.")]
    watch: Annotated[bool, doc("The sender watches, and takes no seat.")] = False
    key: Annotated[str | None, doc("A kept room's `host_key`, which makes the sender one of its creators.")] = None
    as_teacher: Annotated[bool | None, doc("In a class. By default, whoever is signed in enters as teacher.")] = None
    begins_lesson: Annotated[bool, doc("If false, a teacher is refused with `not_now` outside a lesson.")] = True
    take_turns: Annotated[bool, doc("If no seat is free, the sender waits for one, and is not refused.")] = False


class Queue(Command):
    """Waits for a stranger to play with, and is answered by `queued`."""

    game: Annotated[str, doc("The game to play. A knockout has no queue.")]
    rules: _Rules = None


class Ready(LobbyCommand):
    """Says that the sender is ready for the next match."""

    ready: Annotated[bool, doc("False takes it back.")] = True


class Start(LobbyCommand):
    """The host starts a match with all who are seated and connected."""


class Stop(LobbyCommand):
    """The host ends the match, which is ranked as it stands."""


class Hold(Command):
    """The host keeps the next match from starting while a list is not ready, or lets it start."""

    reason: Annotated[Literal["reading", "refused"] | None, doc("Why the list is not ready. None lets go.")] = None


class OwnListRequest(Command, tag="own_list"):
    """The host asks for the room's own words or text, and is answered by `own_list`."""


class Rename(Command):
    """Changes the sender's name, and is answered by `renamed`."""

    name: NewName


class Remove(Command):
    """The host puts a player or spectator out of the room, and keeps them out."""

    player: PlayerId


class Leave(Command):
    """Leaves the room or the queue, and is answered by `left`."""


class Ping(Command):
    """Is answered by `pong`, also before `hello`."""


class Readmit(Command):
    """The host lets a removed player join again."""

    player: PlayerId


class HandOver(Command):
    """The host makes another member the host."""

    player: PlayerId


class React(Command):
    """Says a set phrase to the room, which gets `reacted`."""

    reaction: Annotated[
        Literal["good_game", "one_more", "well_played", "thanks", "keep_going", "wow"], doc("The phrase.")
    ]


ROOM_COMMANDS = (
    Hello, Create, Configure, Join, Queue, Ready, Start, Stop, Rename, Remove, Leave, Ping, Readmit, HandOver, React,
    Hold, OwnListRequest,
)  # fmt: skip

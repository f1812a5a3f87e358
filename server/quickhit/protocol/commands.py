"""The commands that all games share."""

from typing import Annotated, Literal

from quickhit.protocol.base import Command, LobbyCommand, Part, PlayerId, StartMode, doc

_Rules = Annotated[str | None, doc("The name of one of the game's rule sets, as `/api/rules` lists them.")]
_Start = Annotated[StartMode | None, doc("Whether a match starts when all are `ready`, or when the `host` says so.")]
_Series = Annotated[int | None, doc("How many races are scored together: 2 to 20, or 0 for no series.")]
_NewName = Annotated[str, doc("1 to 24 characters in any script.")]


class Hello(Command):
    """Says who the sender is. It comes first, and is answered by `welcome`."""

    name: _NewName
    token: Annotated[str | None, doc("From an earlier `welcome`. It resumes that player, under their name.")] = None
    carry: Annotated[str | None, doc("The code of a `carry_code`. The sender becomes that player.")] = None


class Create(Command):
    """Opens a room with the sender as its host, and is answered by `room`."""

    game: Annotated[str, doc("The game to play.")]
    rules: _Rules = None
    watch: Annotated[bool, doc("The host watches, and takes no seat.")] = False
    start: _Start = None
    listed: Annotated[bool, doc("The room shows on the front page.")] = False
    keep: Annotated[bool, doc("The room keeps its code, rules and tally while it is empty.")] = False
    series: _Series = None


class Configure(LobbyCommand):
    """The host changes the room's options. What is left out stays as it is."""

    rules: _Rules = None
    start: _Start = None
    listed: Annotated[bool | None, doc("The room shows on the front page.")] = None
    locked: Annotated[bool | None, doc("Newcomers are kept out, and members may come back.")] = None
    keep: Annotated[bool | None, doc("The room keeps its code, rules and tally while it is empty.")] = None
    series: _Series = None


class Join(Command):
    """Enters a room, and is answered by `room`."""

    code: Annotated[str, doc("The room's code. Case, spaces and dashes do not matter.")]
    watch: Annotated[bool, doc("The sender watches, and takes no seat.")] = False
    key: Annotated[str | None, doc("A kept room's `host_key`, which makes the sender one of its creators.")] = None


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


class Rename(Command):
    """Changes the sender's name, and is answered by `renamed`."""

    name: _NewName


class Remove(Command):
    """The host puts a player or spectator out of the room, and keeps them out."""

    player: PlayerId


class Export(Command):
    """The host asks for the room's results as a file, and is answered by `exported`."""

    language: Annotated[Literal["en", "zh-CN"] | None, doc("The language of the file's headings and values.")] = None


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

    reaction: Annotated[Literal["good_game", "one_more", "well_played", "thanks"], doc("The phrase.")]


class Carry(Command):
    """Asks for a code that takes this player to another device, and is answered by `carry_code`."""


class Forget(Command):
    """Deletes the player with every token and the history, and is answered by `forgotten`."""


class HistoryRequest(Command, tag="history"):
    """Asks for the sender's past matches, and is answered by `history`."""


class HostKeyRequest(Command, tag="host_key"):
    """A kept room's creator asks for its key, and is answered by `host_key`."""

    renew: Annotated[bool, doc("Makes a new key, and leaves the sender as the only creator.")] = False


class ClassHistoryRequest(Command, tag="class_history"):
    """A class's creator asks for its lessons, and is answered by `class_history`."""


class RosterEntry(Part, forbid_unknown_fields=True):
    """A pupil in a whole new roster."""

    name: _NewName
    id: Annotated[str | None, doc("The pupil to rename. By default, the pupil of that name or a new one.")] = None


class SetRoster(Command, tag="roster"):
    """A kept room's creator changes its list of pupils."""

    pupils: Annotated[list[RosterEntry] | None, doc("Replaces the whole roster.")] = None
    add_members: Annotated[bool, doc("Adds everyone who came and has no pupil, with their results so far.")] = False
    add: Annotated[list[str] | None, doc("Names to add. One that is on the roster already adds nobody.")] = None
    rename: Annotated[dict[str, str] | None, doc("New names, by the pupils' ids.")] = None
    remove: Annotated[list[str] | None, doc("The ids of pupils to take off the roster.")] = None


class Pick(Command):
    """Says which pupil of the class a member is."""

    pupil: Annotated[str | None, doc("The pupil's id. Without it, the member is no pupil.")] = None
    player: Annotated[str | None, doc("The member whose pick the creator corrects. By default, the sender.")] = None


COMMANDS = (
    Hello, Create, Configure, Join, Queue, Ready, Start, Stop, Rename, Remove, Export, Leave, Ping, Readmit, HandOver,
    React, Carry, Forget, HistoryRequest, HostKeyRequest, ClassHistoryRequest, SetRoster, Pick,
)  # fmt: skip

"""The values and keywords of the client's commands, written out for type checkers. A test holds them to the schema."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from quickhit.games.quickhit.messages import Mode, OnWrong, Order
from quickhit.games.rps.messages import Opponent
from quickhit.protocol import StartMode

GameName = Literal["quickhit", "race", "rps", "knockout", "tutor"]
Hand = Literal["rock", "scissors", "paper"]
Reaction = Literal["good_game", "one_more", "well_played", "thanks", "keep_going", "wow"]
Language = Literal["en", "zh-CN"]


class _RoomOptions(TypedDict, total=False):
    rules: str | None
    start: StartMode | None
    listed: bool | None
    keep: bool | None
    series: int | None


class _TypingOptions(TypedDict, total=False):
    lenient: bool | None
    rivals: Sequence[float] | None


class _QuickHitOptions(_TypingOptions, total=False):
    words: list[str] | None
    hints: list[str] | None
    list_name: str | None
    count: int | None
    order: Order | None
    mode: Mode | None
    on_wrong: OnWrong | None


class _RaceOptions(_TypingOptions, total=False):
    text: str | None
    seconds: int | None
    handicap: bool | None
    teams: int | None


class _GhostOptions(TypedDict, total=False):
    ghost: str | None
    ghost_player: str | None


class NewRoom(_RoomOptions, total=False):
    watch: bool | None
    class_name: str | None


class NewQuickHitRoom(NewRoom, _QuickHitOptions, _GhostOptions):
    pass


class NewRaceRoom(NewRoom, _RaceOptions, _GhostOptions):
    pass


class NewRpsRoom(NewRoom, total=False):
    opponent: Opponent | None


class _TutorOptions(TypedDict, total=False):
    step: int | None
    text: str | None
    words: list[str] | None
    hints: list[str] | None
    seconds: int | None


class NewTutorRoom(NewRoom, _TutorOptions):
    pass


class CreateOptions(NewQuickHitRoom, NewRaceRoom, NewRpsRoom, NewTutorRoom):
    """The options of `create` in any game."""


class ConfigureOptions(_RoomOptions, _QuickHitOptions, _RaceOptions, _TutorOptions, total=False):
    """The options of `configure` in any game."""

    game: GameName | None
    opponent: Opponent | None
    locked: bool | None
    revision: int | None

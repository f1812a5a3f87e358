"""What rock-paper-scissors adds to the protocol."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from quickhit.protocol import Create, MatchOver, Message, Move, Part

Opponent = Literal["human", "computer", "adaptive"]


class CreateDuel(Create, tag="create"):
    opponent: Opponent = "human"


class Throw(Move):
    round: int
    # Any value decodes, so that the game can answer `bad_hand` and not `bad_message`.
    hand: Annotated[Any, Meta(extra_json_schema={"enum": ["rock", "scissors", "paper", 0, 1, 2]})]


class Round(Message):
    match: str
    round: int
    ms_left: int
    wins: dict[str, int]
    thrown: list[str]
    commit: str | None = None
    hand: str | None = None
    paused: bool = False


class Thrown(Message):
    match: str
    player: str
    round: int


class RoundOver(Message):
    match: str
    round: int
    hands: dict[str, str | None]
    winner: str | None
    wins: dict[str, int]
    nonce: str | None = None


class Habit(Part):
    kind: str
    times: int
    out_of: int
    hand: str | None = None
    after: str | None = None
    too_few: bool = False


class DuelOver(MatchOver, tag="match_over"):
    habit: Habit | None = None
    quitters: list[str] | None = None


MESSAGES = (Round, Thrown, RoundOver, DuelOver)

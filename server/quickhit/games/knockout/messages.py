"""What the knockout adds to the protocol. A player's own duel is told in the messages of rock-paper-scissors."""

from typing import Any

from quickhit.games.rps.messages import Round, RoundOver, Thrown
from quickhit.protocol import MatchOver, Message, Part, Standing


class Pairing(Part):
    duel: int
    stage: int
    players: list[str | None]
    first_round: int | None = None
    ms_left: int | None = None
    wins: dict[str, int] | None = None
    outcome: str | None = None
    winner: str | None = None


class Bracket(Message):
    match: str
    labels: dict[str, str]
    duels: list[Pairing]
    quitters: list[str]


class DuelNews(Part):
    duel: int
    wins: dict[str, int]
    rounds: list[dict[str, Any]]
    open: Round | None = None


class Duels(Message):
    match: str
    duels: list[DuelNews]


class KnockoutStanding(Standing, kw_only=True):
    stage: str


class KnockoutOver(MatchOver, tag="match_over"):
    standings: list[KnockoutStanding]
    bracket: list[Pairing] | None = None
    quitters: list[str] | None = None


MESSAGES = (Round, Thrown, RoundOver, Bracket, Duels, KnockoutOver)

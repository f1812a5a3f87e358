"""What the knockout adds to the protocol. A player's own duel is told in the messages of rock-paper-scissors."""

from typing import Annotated, Any

from quickhit.games.rps.messages import Quitters, Round, RoundOver, Thrown, Wins
from quickhit.protocol import MatchId, MatchOver, Message, Part, Standing, doc

_DuelIndex = Annotated[int, doc("The duel's index in the bracket, from 0.")]


class Pairing(Part):
    """One duel of a bracket."""

    duel: _DuelIndex
    stage: Annotated[int, doc("The duel's stage, from 1.")]
    players: Annotated[list[str | None], doc("Two ids. Null is a bye, or a place that nobody has reached.")]
    first_round: Annotated[int | None, doc("The number of the duel's first round, once it has two players.")] = None
    ms_left: Annotated[int | None, doc("The milliseconds until its first round, if that has not opened.")] = None
    wins: Annotated[dict[str, int] | None, doc("The rounds won by player id, once it has two players.")] = None
    outcome: Annotated[str | None, doc("`finished`, `forfeit`, `bye`, `walkover`, `abandoned` or `empty`.")] = None
    winner: Annotated[str | None, doc("The id of the player who goes on.")] = None


class Bracket(Message):
    """A knockout's whole bracket. It comes at the draw, and when a duel is decided or someone leaves."""

    match: MatchId
    labels: Annotated[dict[str, str], doc("The players' names by id, made unique in the room.")]
    duels: Annotated[list[Pairing], doc("All duels, stage by stage, with the final last.")]
    quitters: Annotated[list[str], doc("The ids of those who left while they were still in.")]


class DuelNews(Part):
    """How a running duel stands."""

    duel: _DuelIndex
    wins: Wins
    rounds: Annotated[list[dict[str, Any]], doc("Finished rounds with `round`, `hands` and `winner`. Merge by number.")]
    open: Annotated[Round | None, doc("The open round, as a spectator gets it.")] = None


class Duels(Message):
    """News of a knockout's running duels, for those who are in none."""

    match: MatchId
    duels: Annotated[list[DuelNews], doc("The duel that changed, or all of them for someone who has just come.")]


class KnockoutStanding(Standing, kw_only=True):
    stage: Annotated[str, doc("In a knockout, how far the player came, such as `champion`, `final` or `last_16`.")]
    podium: Annotated[int | None, doc("The step of a knockout's podium, 1 to 3. It takes a duel won.")] = None


class KnockoutOver(MatchOver, tag="match_over"):
    standings: list[KnockoutStanding]
    bracket: Annotated[list[Pairing] | None, doc("A knockout's duels as they ended.")] = None
    quitters: Quitters = None


MESSAGES = (Round, Thrown, RoundOver, Bracket, Duels, KnockoutOver)

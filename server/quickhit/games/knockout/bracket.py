"""The draw, and the tree of ties. They are numbered stage by stage, so the final is the last."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from quickhit.games.rps.duel import Duel

_LAST_STAGES = {0: "final", 1: "semifinal", 2: "quarterfinal"}


class Tie(Struct, omit_defaults=True):
    """One place in the bracket. It holds a duel only if two players turn up for it."""

    stage: int
    players: list[str | None]
    duel: Duel | None = None
    starts_at: int = 0
    next_round: int = 1
    """Above every round number that was used here, or on the way here."""
    outcome: str | None = None
    winner: str | None = None

    @property
    def undecided_duel(self) -> Duel | None:
        return None if self.outcome else self.duel

    @property
    def live(self) -> bool:
        return bool((duel := self.undecided_duel) and (duel.round or duel.finished))


def draw(players: Sequence[str], random: Random) -> list[str | None]:
    """The places of the first stage, two for each tie. None is a bye; they are spread evenly, so no two meet."""
    shuffled = random.sample(players, len(players))
    ties = 1 << (len(players) - 1).bit_length() - 1
    byes = 2 * ties - len(players)
    places: list[str | None] = []
    for tie in range(ties):
        places += [shuffled.pop(), None if tie * byes % ties < byes else shuffled.pop()]
    return places


def lay_out(places: Sequence[str | None]) -> list[Tie]:
    ties = [Tie(1, list(places[first : first + 2])) for first in range(0, len(places), 2)]
    for feeder in range(0, len(places) - 2, 2):
        ties.append(Tie(ties[feeder].stage + 1, [None, None]))
    return ties


def onward(ties: Sequence[Tie], number: int) -> int:
    """The tie that the winner of this one goes to."""
    return (len(ties) + 1 + number) // 2


def stage_name(stage: int, stages: int) -> str:
    if stage > stages:
        return "champion"
    return _LAST_STAGES.get(stages - stage, f"last_{2 << stages - stage}")

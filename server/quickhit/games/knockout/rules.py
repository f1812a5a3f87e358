"""A knockout's rule set: those of its duels, and the pause before each."""

from typing import Annotated, Any, ClassVar

from msgspec import Meta

from quickhit.games.rps.duel import DuelRules

# A knockout has up to 63 duels, and its record must stay bounded even if they are all drawn for ever.
MAX_DUEL_ROUNDS = 200


class KnockoutRules(DuelRules, frozen=True):
    game: ClassVar[str] = "knockout"

    wins: Annotated[int, Meta(ge=1, le=25)] = 3
    pause: Annotated[float, Meta(ge=0, le=600)] = 5

    def public(self) -> dict[str, Any]:
        return super().public() | {"pause": self.pause}

    def of_a_duel(self) -> DuelRules:
        return DuelRules(self.name, self.wins, self.seconds)

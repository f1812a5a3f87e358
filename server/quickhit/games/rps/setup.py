"""What a rock-paper-scissors room plays, and against whom."""

from copy import deepcopy
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from quickhit.games.contract import Chance, Entrant, Finder, Setup
from quickhit.games.rps.duel import Duel, DuelRules
from quickhit.games.rps.habits import Habits
from quickhit.games.rps.messages import ConfigureDuel, Opponent

COMPUTER = "computer"


class DuelSetup(Struct, Setup, tag="rps", omit_defaults=True):
    rules: DuelRules
    opponent: Opponent = "human"
    habits: Habits | None = None

    def bots(self) -> list[Entrant]:
        return [] if self.opponent == "human" else [Entrant(COMPUTER, "Computer", "Computer", self.opponent)]

    def configured(self, command: ConfigureDuel, find: Finder) -> Self:
        rules = self.rules if command.rules is None else find("rps", command.rules)
        return replace(self, rules=rules, opponent=command.opponent or self.opponent)

    def deal(self, match: str, entrants: list[Entrant], chance: Chance) -> Duel:
        duel = Duel(match, self.rules, entrants, {entrant.id: 0 for entrant in entrants})
        if self.opponent != "human":
            duel.computer = COMPUTER
        if self.opponent == "adaptive":
            [player] = (entrant.id for entrant in entrants if not entrant.bot)
            known = self.habits and self.habits.player == player
            duel.habits = deepcopy(self.habits) if known else Habits(player)
        return duel

    def remember(self, play: Duel) -> None:
        self.habits = play.habits

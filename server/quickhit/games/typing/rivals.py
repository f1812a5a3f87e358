"""Computer typists, who vary and slip as people do and still keep to their speed."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from quickhit.games.contract import Entrant
from quickhit.games.typing.messages import Unit
from quickhit.games.typing.speed import typing_ms

SLIPS_A_CHARACTER = 0.025
# Seeing a slip, erasing it and typing on takes as long as this many characters.
SLIP_CHARACTERS = 4
# The share of a lead or a lag that is made up in the next word or prompt.
CATCHING_UP = 0.2


class Effort(NamedTuple):
    ms: int
    slips: int


def whole_speeds(speeds: Iterable[float]) -> tuple[int, ...]:
    """The `rivals` option as it is stored and shown."""
    return tuple(map(round, speeds))


def rival_speeds(speeds: Sequence[int]) -> dict[str, int]:
    """By player id. A rival keeps its id, and so its wins, when others come and go."""
    return {f"rival-{speed}-{speeds[:index].count(speed) + 1}": speed for index, speed in enumerate(speeds)}


def rival_entrants(speeds: Sequence[int]) -> list[Entrant]:
    return [Entrant(id, f"Rival {speed}", f"Rival {speed}", "rival") for id, speed in rival_speeds(speeds).items()]


def effort(speed: int, unit: Unit, characters: int, done: int, spent_ms: int, random: Random) -> Effort:
    """What the next `characters` cost a rival that has typed `done` of them in `spent_ms`."""
    slips = sum(random.random() < SLIPS_A_CHARACTER for _ in range(characters))
    # Between slips it types faster than its speed, which includes them.
    work = (characters + slips * SLIP_CHARACTERS) / (1 + SLIPS_A_CHARACTER * SLIP_CHARACTERS)
    ms = typing_ms(1, speed, unit) * work * random.uniform(0.75, 1.25)
    lag_ms = spent_ms - typing_ms(done, speed, unit)
    return Effort(max(1, round(max(ms / 2, ms - lag_ms * CATCHING_UP))), slips)

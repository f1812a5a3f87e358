"""A par is someone's usual speed in one unit, which a handicap is reckoned from. Stores hold these structs."""

from collections.abc import Iterable
from math import ceil
from statistics import median
from typing import Self

from msgspec import Struct

MEDIAN_OF = 5
# A par is at least this share of the latest speed.
SHARE_OF_LATEST = 0.9
# A run under this share of the one before may have been slow on purpose.
SUDDEN_DROP = 0.9


class Par(Struct, frozen=True, gc=False):
    speed: float = 0
    runs: tuple[tuple[int, float], ...] = ()
    """When each of the latest ended, and its speed. The oldest is first."""

    @classmethod
    def of(cls, runs: Iterable[tuple[int, float]], runs_kept: int = MEDIAN_OF) -> Self:
        par = cls()
        for ended, speed in runs:
            par = par.after(ended, speed, runs_kept)
        return par

    @property
    def last_ended(self) -> int:
        return self.runs[-1][0] if self.runs else -1

    def after(self, ended: int, speed: float, runs_kept: int = MEDIAN_OF) -> Self:
        runs = (*self.runs, (ended, speed))[-runs_kept:]
        usual = median(it for _, it in runs[-MEDIAN_OF:])
        before = self.runs[-1][1] if self.runs else speed
        # It takes two runs in a row to show that someone has slowed down, and then only to the better of them.
        floor = self.speed if speed < before * SUDDEN_DROP else min(self.speed, max(before, speed))
        return type(self)(max(round(usual, 1), floor, ceil(round(speed * SHARE_OF_LATEST * 10, 6)) / 10), runs)


Pars = dict[str, Par]
"""By unit."""


def latest(known: Pars, read: Pars) -> Pars:
    """In each unit, the one that has seen the later run."""
    return known | {unit: par for unit, par in read.items() if par.last_ended > known.get(unit, Par()).last_ended}

"""How a par follows someone's speeds."""

from random import Random

import pytest

from quickhit.games.pars import Par


def par_of(*speeds):
    return Par.of(enumerate(speeds)).speed


def histories():
    random = Random(1)
    for _ in range(2000):
        spread = random.choice([0.05, 0.12, 0.6])
        yield [round(60 * random.lognormvariate(0, spread), 1) for _ in range(random.randint(1, 12))]


@pytest.mark.parametrize(
    ("speeds", "par"),
    [
        ([50], 50),
        ([50, 58, 54, 52, 56], 54),
        ([50, 5], 50),
        ([40, 42, 50, 60, 62, 5], 55.8),
        ([40, 40, 40, 40, 80], 72),
        ([40, 40, 40, 40, 80, 5], 72),
        ([40, 40, 40, 40, 80, 5, 70], 70),
        ([40, 40, 40, 40, 80, 41, 40], 41),
        ([60, 60, 60, 60, 60, 30, 30], 60),
        ([60, 60, 60, 60, 60, 31, 30, 29], 31),
    ],
)
def test_examples(speeds, par):
    assert par_of(*speeds) == par


def test_one_slow_race_lowers_no_par():
    for speeds in histories():
        par = par_of(*speeds)
        for share in (0.1, 0.5, 0.89):
            assert par_of(*speeds, speeds[-1] * share) >= par, speeds
        if speeds[-1] >= par:
            assert par_of(*speeds, par * 0.95) >= par, speeds


def test_one_fast_race_raises_a_par_and_a_lasting_slowdown_lowers_it():
    for speeds in histories():
        assert par_of(*speeds, 299.9) >= 299.9 * 0.9, speeds
        slow = min(speeds) / 2
        assert slow * 0.96 <= par_of(*speeds, slow, slow * 0.98, slow * 0.96) <= slow + 0.05, speeds

"""Plays the adaptive computer against recorded people: python tests/rules/replay_throws.py FILE

Each line of FILE starts with one person's hands, as R, P and S.
"""

import random
import sys
from pathlib import Path

from quickhit.games.rps.habits import Habits
from quickhit.games.rps.hands import BEATS

NAMES = {"R": "rock", "P": "paper", "S": "scissors"}

if __name__ == "__main__":
    chance, rounds, won, lost = random.Random(1), 0, 0, 0
    for line in filter(str.strip, Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()):
        habits = Habits("person")
        for theirs in (NAMES[letter] for letter in line.split()[0]):
            ours = chance.choice(habits.best_hands())
            habits.learn(theirs, ours)
            rounds, won, lost = rounds + 1, won + (BEATS[ours] == theirs), lost + (BEATS[theirs] == ours)
    print(f"{rounds} rounds: won {won / rounds:.1%}, lost {lost / rounds:.1%}")

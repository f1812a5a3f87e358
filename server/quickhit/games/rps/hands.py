"""The three hands. Each beats the next, and the last beats the first."""

import hashlib

from quickhit.protocol import Refused

HANDS = ("rock", "scissors", "paper")
BEATS = {"rock": "scissors", "scissors": "paper", "paper": "rock"}
BEATEN_BY = {loser: winner for winner, loser in BEATS.items()}


def read_hand(value: object) -> str:
    if isinstance(value, str) and value in BEATS:
        return value
    if isinstance(value, (int, float)) and not isinstance(value, bool) and value in range(len(HANDS)):
        return HANDS[int(value)]
    raise Refused("bad_hand", 'A hand is "rock", "scissors" or "paper", or 0, 1 or 2 in that order.')


def commitment(hand: str, nonce: str) -> str:
    return hashlib.sha256(f"{hand}:{nonce}".encode()).hexdigest()

"""The server's messages, as a program that may play any game receives them."""

import operator
from functools import reduce

import msgspec

from quickhit import games, protocol
from quickhit.games.knockout.messages import Pairing
from quickhit.games.quickhit.messages import MissedWord
from quickhit.games.race.messages import TeamStanding
from quickhit.games.rps.messages import Habit


class Standing(protocol.Standing):
    hits: int | None = None
    ms: int | None = None
    level: int | None = None
    reason: str | None = None
    misses: int | None = None
    speed: float | None = None
    ping: int | None = None
    unranked: str | None = None
    untrusted: str | None = None
    accuracy: float | None = None
    missed_prompts: list[int] | None = None
    known: int | None = None
    asked: int | None = None
    stage: str | None = None
    par: float | None = None
    par_guessed: bool | None = None
    last: int | None = None
    distance: int | None = None
    team: int | None = None
    sets_par: bool | None = None
    podium: int | None = None
    stars: int | None = None
    step: int | None = None


class MatchOver(protocol.MatchOver):
    """With the fields of every game, written out for type checkers. A test holds them to the schema."""

    standings: list[Standing]
    unit: str | None = None
    habit: Habit | None = None
    quitters: list[str] | None = None
    bracket: list[Pairing] | None = None
    missed_words: list[MissedWord] | None = None
    teams: list[TeamStanding] | None = None


_OF_GAMES = (kind for game in games.NAMES for kind in games.part(game, "messages").MESSAGES)
_ALL: list[type[protocol.Message]] = [*protocol.MESSAGES, *_OF_GAMES, MatchOver]
MESSAGE_TYPES: dict[object, type[protocol.Message]] = {kind.__struct_config__.tag: kind for kind in _ALL}
_DECODER: msgspec.json.Decoder[protocol.Message] = msgspec.json.Decoder(reduce(operator.or_, MESSAGE_TYPES.values()))


def decode(text: str | bytes) -> protocol.Message | None:
    """Gives None for a type that only a newer server knows."""
    try:
        return _DECODER.decode(text)
    except msgspec.ValidationError:
        if msgspec.json.decode(text).get("type") in MESSAGE_TYPES:
            raise
        return None

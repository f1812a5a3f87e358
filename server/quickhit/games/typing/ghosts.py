"""Finding the recorded run that a ghost repeats."""

from typing import NamedTuple

import msgspec

from quickhit.games.contract import Entrant, Json, person_of
from quickhit.protocol import Refused


class RecordedRun(NamedTuple):
    ghost_id: str
    match: Json
    standing: Json


def recorded_run(game: str, record: bytes | None, player: str | None) -> RecordedRun:
    """That player's run, or the winner's."""
    match = msgspec.json.decode(record) if record else {}
    if match.get("game") != game:
        raise Refused("no_such_match", f"There is no finished {game} match with that id.")
    heirs = match.get("heirs", {})
    standing = next((it for it in match["standings"] if player in (None, it["player"], heirs.get(it["player"]))), None)
    if standing is None:
        raise Refused("no_such_match", "That player has no run in that match.")
    # It begins with the person's id, so that its name goes when they are forgotten.
    person = heirs.get(standing["player"]) or person_of(standing["player"])
    id = f"{person}+ghost{match['id'][-6:]}{standing['player'][-4:]}"
    return RecordedRun(id, match, standing)


def ghost_entrant(id: str, name: str) -> Entrant:
    return Entrant(id, name, name, "ghost")

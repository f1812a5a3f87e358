"""Taking the name of a forgotten person or a deleted pupil out of what a room has stored. Pure."""

from collections.abc import Container
from typing import Any

import msgspec

from quickhit.games.contract import MAX_GUESTS, guest_id, person_of
from quickhit.protocol import FORMER_PLAYER, encode
from quickhit.rooms.state import State, read_ending


def ids_of(state: State, person: str) -> list[str]:
    """Each id by which the room knows this person, as themselves, a guest or a ghost."""
    known = [member.who.id for member in state.everyone()]
    known += [row.who.id for row in state.series.rows.values()] if state.series else []
    known += [it.player for it in read_ending(state.last_match).standings] if state.last_match else []
    if state.play:  # Who has left a match is still in it.
        known += [id for number in range(1, MAX_GUESTS + 1) if (id := guest_id(person, number)) in state.play]
    return [id for id in dict.fromkeys(known) if person_of(id) == person]


def without_names(data: bytes | msgspec.Raw, players: Container[str]) -> bytes:
    """Takes a message or a record, or a list of them, as JSON."""
    value = msgspec.json.decode(data)
    _rename(value, players)
    return encode(value)


def _rename(value: Any, players: Container[str]) -> None:
    """A name stands beside its player's id, or in `labels`, which is by id."""
    if isinstance(value, dict):
        if value.get("player", value.get("id")) in players:
            value.update({key: FORMER_PLAYER for key in ("name", "label") if key in value})
        if isinstance(labels := value.get("labels"), dict):
            labels.update({id: FORMER_PLAYER for id in labels if id in players})
        value = list(value.values())
    for item in value:
        if isinstance(item, dict | list):
            _rename(item, players)

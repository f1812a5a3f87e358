"""Taking the name of a forgotten person or a deleted pupil out of what a room has stored. Pure."""

from collections.abc import Callable, Container, Iterable
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from quickhit.games.contract import MAX_GUESTS, guest_id, person_of
from quickhit.protocol import FORMER_PLAYER, encode
from quickhit.rooms.events import Erased
from quickhit.rooms.labels import pupils_labels
from quickhit.rooms.state import NO_MATCH, Member, SeriesRow, State, read_ending

T = TypeVar("T")
Goes = Callable[[str, str], bool]
"""Takes a player's id and the label that stands beside it, and gives whether that name is to go."""


def among(players: Container[str]) -> Goes:
    return lambda player, _: player in players


def erased_by(state: State, event: Erased) -> Goes:
    """A name on the roster is the class's. It outlasts the person who played under it, and goes with its pupil."""
    pupils = state.classroom.pupils if state.classroom else {}
    if not event.pupils:
        roster = pupils_labels(state)
        return lambda player, label: player in event.players and label not in roster
    deleted = {pupils[id].label for id in event.pupils}
    return lambda player, label: player in event.players or label in deleted


def ids_of(state: State, people: Container[str]) -> list[str]:
    """Each id by which the room knows these people, as themselves, a guest or a ghost."""
    known = [member.who.id for member in state.everyone()]
    known += [row.who.id for row in state.series.rows.values()] if state.series else []
    known += [it.player for it in read_ending(state.last_match).standings] if state.last_match else []
    return [id for id in dict.fromkeys(known) if person_of(id) in people]


def ids_in_play(state: State, people: Iterable[str]) -> list[str]:
    """Who has left a match is still in it."""
    ids = (guest_id(person, number) for person in people for number in range(1, MAX_GUESTS + 1))
    return [id for id in ids if id in state.play] if state.play else []


def erase(state: State, event: Erased) -> None:
    goes, rows = erased_by(state, event), state.series.rows if state.series else {}
    members: list[Member | SeriesRow] = [member for member in state.everyone() if not member.pupil]
    for named in (*members, *rows.values()):
        if goes(named.who.id, named.who.label):
            named.who = replace(named.who, name=FORMER_PLAYER, label=FORMER_PLAYER)
    for member in state.everyone():
        if member.who.id in event.players:
            member.pars = {}
    for pupil in event.pupils:
        rows.pop(pupil, None)
    if any(goes(bot.id, bot.label) for bot in state.setup.bots()):
        state.setup = _struct_without_names(state.setup, goes)
    if state.play and (event.players or event.pupils):
        state.erased += [id for id in event.players if id in state.play and state.pupil_of(id) in ("", *event.pupils)]
        state.play = _struct_without_names(state.play, goes)
    if state.classroom and (event.pupils or event.results):
        state.classroom.corrections += 1
    if event.pupils:
        state.last_match = NO_MATCH  # Nothing says any longer which of its standings were theirs.
    elif state.last_match:
        state.last_match = msgspec.Raw(without_names(state.last_match, goes))


def _struct_without_names(struct: T, goes: Goes) -> T:
    return msgspec.json.decode(without_names(encode(struct), goes), type=type(struct))


def without_names(data: bytes | msgspec.Raw, goes: Goes) -> bytes:
    """Takes a message, or a list of messages or standings, as JSON."""
    value = msgspec.json.decode(data)
    _rename(value, goes)
    return encode(value)


def messages_without_names(text: bytes, goes: Goes) -> bytes:
    """Takes a part of a replay: JSON objects with commas between them, and perhaps one after the last."""
    if b'"label' not in text:
        return text
    messages = text.removesuffix(b",")
    return without_names(b"[%b]" % messages, goes)[1:-1] + text[len(messages) :]


def _rename(value: Any, goes: Goes) -> None:
    """A name stands beside its player's id, or in `labels`, which is by id."""
    if isinstance(value, dict):
        player, label = value.get("player", value.get("id")), value.get("label", value.get("name"))
        if isinstance(player, str) and isinstance(label, str) and goes(player, label):
            value.update({key: FORMER_PLAYER for key in ("name", "label") if key in value})
        if isinstance(labels := value.get("labels"), dict):
            labels.update({id: FORMER_PLAYER for id, label in labels.items() if goes(id, label)})
        value = list(value.values())
    for item in value:
        if isinstance(item, dict | list):
            _rename(item, goes)

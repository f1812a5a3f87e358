"""Making names unique in a room. Pure."""

from quickhit.games.contract import Entrant
from quickhit.rooms.state import State


def named(state: State, player: str, name: str) -> Entrant:
    """Under a label that nobody has, or will come back to."""
    earlier = state.member_or_absent(player)
    if earlier and earlier.who.name == name and not state.classroom:
        return earlier.who
    if state.classroom:
        reserved = {pupil.name for pupil in state.classroom.pupils.values()}
    else:
        reserved = {it.who.label for id, it in state.kept.absent.items() if id != player} if state.kept else set()
    return labelled(Entrant(player, name, name), labels(state, but=player) | reserved)


def labels(state: State, but: str = "") -> set[str]:
    return {member.who.label for player, member in state.members.items() if player != but}


def labelled(who: Entrant, taken: set[str]) -> Entrant:
    return Entrant(who.id, who.name, numbered(who.name, taken), who.bot)


def numbered(name: str, taken: set[str]) -> str:
    label, number = name, 1
    while label in taken:
        number += 1
        label = f"{name} ({number})"
    return label

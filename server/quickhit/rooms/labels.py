"""Making names unique in a room. Pure."""

from collections.abc import Container
from itertools import count

from quickhit.games.contract import Entrant
from quickhit.rooms.state import State
from quickhit.text.names import label_of


def named(state: State, player: str, name: str) -> Entrant:
    """Under a label that nobody has, or will come back to."""
    earlier = state.member_or_absent(player)
    if earlier and earlier.who.name == name and not state.classroom:
        return earlier.who
    if state.classroom:
        reserved = pupils_labels(state)
    else:
        reserved = {it.who.label for id, it in state.kept.absent.items() if id != player} if state.kept else set()
    return labelled(Entrant(player, name, name), labels(state, but=player) | reserved)


def labels(state: State, but: str = "") -> set[str]:
    return {member.who.label for player, member in state.members.items() if player != but}


def pupils_labels(state: State) -> set[str]:
    return {pupil.label for pupil in state.classroom.pupils.values()} if state.classroom else set()


def labelled(who: Entrant, taken: set[str]) -> Entrant:
    return Entrant(who.id, who.name, label_of(who.name, free_number(who.name, taken)), who.bot)


def free_number(name: str, taken: Container[str]) -> int:
    return next(number for number in count(1) if label_of(name, number) not in taken)

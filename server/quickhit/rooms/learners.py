"""Whose records a player's runs go to. Pure."""

from quickhit import entries
from quickhit.games.contract import is_person
from quickhit.games.learning import Learner
from quickhit.rooms.state import State


def learner_of(room: str, state: State, player: str) -> Learner | None:
    """A guest may be anyone, and so may someone in a class who has picked no name. Set work goes by the class."""
    if player in state.erased or state.desk:
        return None
    if state.classroom:
        return entries.pupil_learner(room, pupil) if (pupil := state.pupil_of(player)) else None
    return state.setup.learner_of(player) or (entries.person_learner(player) if is_person(player) else None)

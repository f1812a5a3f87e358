"""What the server itself asks of a room: on behalf of the operator, or of a person who need not be in it. Pure."""

from quickhit.games.contract import Event, Turn
from quickhit.protocol import Command
from quickhit.rooms import former, teaching
from quickhit.rooms.commands import AdoptPlayer, Close, ErasePerson, ReplaceKeys
from quickhit.rooms.events import Adopted, Closed, Erased
from quickhit.rooms.members import depart
from quickhit.rooms.state import State


def decide(state: State, command: Command, turn: Turn) -> list[Event]:
    match command:
        case Close():
            people = [member.who.id for member in state.people()]
            return depart(state, people, "closed", turn) if people else [Closed(turn.now)]
        case ReplaceKeys():
            return teaching.replacing_keys(state, command.key_hash, turn)
        case ErasePerson():
            return _erase(state, command.person, turn)
        case AdoptPlayer() if state.kept:
            return [Adopted(turn.now, command.player, command.heir, command.device)]
    return []


def _erase(state: State, person: str, turn: Turn) -> list[Event]:
    """A pupil's name is the class's, and stays."""
    ids = former.ids_of(state, person)
    there = [member.who.id for member in state.people() if member.who.id in ids]
    pupils = {member.who.id for member in state.everyone() if member.pupil or state.pupil_of(member.who.id)}
    named = [id for id in ids if id not in pupils]
    erased = [Erased(turn.now, named)] if named else []
    return [*(depart(state, there, "forgotten", turn) if there else ()), *erased]

"""What the server itself asks of a room: on behalf of the operator, or of a person who need not be in it. Pure."""

from quickhit.games.contract import Event, Turn
from quickhit.protocol import Command
from quickhit.rooms import former, teaching, work
from quickhit.rooms.commands import (
    AdoptPlayer,
    ClaimDesk,
    Close,
    ErasePerson,
    HandIn,
    Relabel,
    ReplaceKeys,
    ResultsChanged,
)
from quickhit.rooms.events import Adopted, Closed, Erased
from quickhit.rooms.members import depart
from quickhit.rooms.state import Kept, State


def decide(state: State, command: Command, turn: Turn) -> list[Event]:
    match command:
        case Close():
            people = [member.who.id for member in state.people()]
            return depart(state, people, "closed", turn) if people else [Closed(turn.now)]
        case ReplaceKeys():
            return teaching.replacing_keys(state, command.key_hash, turn)
        case ClaimDesk():
            return work.claim(state, command, turn.now)
        case HandIn():
            return work.file(state, command.run, turn.now)
        case ErasePerson():
            return _erase(state, command.ids, turn)
        case Relabel() if command.corrections != state.corrections:
            raise ResultsChanged("unavailable", "The results changed while they were read.")
        case Relabel() if command.results:
            return [Erased(turn.now, [], results=command.results)]
        case AdoptPlayer() if state.kept and _has_anything_of(state.kept, command):
            return [Adopted(turn.now, command.player, command.heir, command.old_device, command.device)]
    return []


def _erase(state: State, people: list[str], turn: Turn) -> list[Event]:
    """Also where nobody in the room has the name any longer, since that event drops the log's earlier entries."""
    ids = list(dict.fromkeys([*former.ids_of(state, people), *former.ids_in_play(state, people)]))
    there = [member.who.id for member in state.people() if member.who.id in ids]
    return [Erased(turn.now, ids), *(depart(state, there, "forgotten", turn) if there else ())]


def _has_anything_of(kept: Kept, command: AdoptPlayer) -> bool:
    if kept.classroom and any(it.holder == command.old_device for it in kept.classroom.sign_ins):
        return True
    return command.player != command.heir and (command.player in kept.owners or command.player in kept.absent)

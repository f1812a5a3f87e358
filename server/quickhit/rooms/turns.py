"""Taking turns, where more people want to play than the game has seats. Pure."""

from quickhit.games.contract import Event, Setup
from quickhit.protocol import MatchOver
from quickhit.rooms.events import NextUpChanged
from quickhit.rooms.state import State

# Seated or waiting. It is what the largest game seats, so that a change of game can seat them all.
MAX_PLAYERS = 100


def present(state: State) -> list[str]:
    """Those who wait for a seat and could take it now, the next one first."""
    return [player for player in state.next_up if state.members[player].connection]


def free_seats(state: State) -> int:
    return state.setup.seats - len(state.seated())


def filling_seats(state: State, now: int) -> list[Event]:
    coming = present(state)[: free_seats(state)]
    return [NextUpChanged(now, [it for it in state.next_up if it not in coming])] if coming else []


def after_match(state: State, over: MatchOver) -> list[str] | None:
    """Who waits for the next match, or None if no seat changes hands. Half the players stay, so that rivals vary."""
    waiting, free = present(state), free_seats(state)
    if not waiting or over.reason == "cancelled":
        return None
    played = [it for it in over.standings if (member := state.members.get(it.player)) and member.seated and not it.bot]
    played.sort(key=lambda it: (-state.members[it.player].turns_in_a_row, -it.rank))
    going = [it.player for it in played[: max(0, min(len(waiting), state.setup.seats // 2) - free)]]
    coming = waiting[: free + len(going)]
    return [*(it for it in state.next_up if it not in coming), *going]


def in_new_game(state: State, setup: Setup) -> list[str]:
    """Who gets no seat in it."""
    players = [it for it in state.people() if it.seated] + [state.members[it] for it in state.next_up]
    players.sort(key=lambda it: (not it.connection, it.last_turn))
    return [it.who.id for it in players[setup.seats - len(setup.bots()) :]]

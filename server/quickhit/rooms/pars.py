"""Whose par a run moves, and which par someone takes into a match. Pure."""

from collections.abc import Sequence

from msgspec.structs import replace

from quickhit.entries import Result
from quickhit.games.contract import Entrant, Setup, person_of
from quickhit.games.pars import MEDIAN_OF, Par, Pars, latest
from quickhit.rooms.events import Correction, ParsRead
from quickhit.rooms.state import Ending, State

# A correction works a par out again from these. It is more races than a lesson has.
RUNS_KEPT_IN_A_CLASS = 20


def bringing(known: Pars, player: str, read: Pars, now: int) -> list[ParsRead]:
    """`read` are the pars of the person who enters. A guest may be anyone, and brings none."""
    if player != person_of(player) or (pars := latest(known, read)) == known:
        return []
    return [ParsRead(now, player, pars)]


def entrant(state: State, setup: Setup, who: Entrant, brought: Sequence[ParsRead] = ()) -> Entrant:
    """A class is shown its pars in any case, and other rooms only where the match depends on them."""
    member = state.member_or_absent(who.id)
    # Someone who comes back is their pupil again only if no other computer has taken that name.
    if state.classroom and member and member.pupil and state.holder(member.pupil) in (None, member):
        pars = state.classroom.pupils[member.pupil].pars
    else:
        pars = brought[0].pars if brought else member.pars if member else {}
    par = pars.get(setup.par_unit() or "")
    return replace(who, par=par.speed) if par and (state.classroom or setup.needs_pars()) else who


def of_runner(state: State, player: str) -> Pars:
    """The pars that this player's run in the match under way counts for."""
    if state.classroom and (pupil := state.pupil_of(player)):
        return state.classroom.pupils[pupil].pars
    member = state.member_or_absent(player)
    return latest(member.pars if member else {}, state.leavers_pars.get(player, {}))


def after_run(state: State, player: str, unit: str, ended: int, speed: float) -> Pars:
    pars = of_runner(state, player)
    return pars | {unit: pars.get(unit, Par()).after(ended, speed, _runs_kept(state))}


def add_match(state: State, ending: Ending, ended: int) -> None:
    for placing in ending.standings:
        player = placing.player
        if not (placing.sets_par and ending.counts) or player in state.erased:
            continue
        pars = after_run(state, player, ending.unit, ended, placing.speed)
        if state.classroom and (pupil := state.pupil_of(player)):
            state.classroom.pupils[pupil].pars = pars
        elif member := state.member_or_absent(player):
            member.pars = pars
    state.leavers_pars = {}


def correct(state: State, change: Correction) -> None:
    if not (change.result.sets_par and change.result.counts):
        return
    if not change.was_struck:
        _refile(state, change.result, change.was_pupil, is_theirs=False)
    if not change.result.struck:
        _refile(state, change.result, change.pupil, is_theirs=True)


def _refile(state: State, result: Result, pupil: str, is_theirs: bool) -> None:
    assert state.classroom and result.unit and result.speed
    member = state.member_or_absent(result.player)
    is_nameless = member and not member.pupil and result.ended >= member.picked_at
    holder = state.classroom.pupils[pupil] if pupil else member if is_nameless else None
    if holder is None:
        return
    known, run = holder.pars.get(result.unit, Par()).runs, (result.ended, result.speed)
    runs = sorted([*known, run] if is_theirs else known)[-RUNS_KEPT_IN_A_CLASS:]
    if not is_theirs and run in runs:
        runs.remove(run)
    if tuple(runs) != known:
        others = {unit: par for unit, par in holder.pars.items() if unit != result.unit}
        holder.pars = others | ({result.unit: Par.of(runs, RUNS_KEPT_IN_A_CLASS)} if runs else {})


def _runs_kept(state: State) -> int:
    return RUNS_KEPT_IN_A_CLASS if state.classroom else MEDIAN_OF

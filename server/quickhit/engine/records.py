"""What a room's events leave in the store beside its log: a match's record and scores, and entries."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from quickhit import entries
from quickhit.days import day_of
from quickhit.engine import results
from quickhit.entries import Desk, Entry, FinishedWork, MatchErasure, PupilErasure, RoomErasure
from quickhit.games.contract import Event, Game, Json, Leaderboard, is_person, person_of
from quickhit.protocol import FORMER_PLAYER, encode
from quickhit.rooms import lessons, pars
from quickhit.rooms.events import Closed, Corrected, Correction, Erased, LessonEnded, MatchEnded, WorkFiled
from quickhit.rooms.learners import learner_of
from quickhit.rooms.state import State, read_ending
from quickhit.store.base import Append, Record, Score

WRITING_ENTRIES = frozenset({Corrected, Erased, LessonEnded, Closed, WorkFiled})


def entries_of(room: str, state: State, event: Event) -> Iterator[Entry]:
    """For one of `WRITING_ENTRIES`, before it is applied."""
    match event:
        case Corrected():
            for correction in event.corrections:
                yield from _corrected(room, correction)
        case Erased():
            yield from (entries.erasure(PupilErasure(room, pupil)) for pupil in event.pupils)
            yield from (entries.room_result(room, pupil, result) for pupil, result in event.results)
        case WorkFiled():
            yield from _filed(room, event.run)
        case LessonEnded() if lesson := lessons.as_it_stands(state):
            yield entries.past_lesson(room, lesson)
        case Closed() if state.kept:
            yield entries.erasure(RoomErasure(room, state.classroom is not None))


def _filed(room: str, run: FinishedWork) -> Iterator[Entry]:
    result, pupil = run.result, run.desk.pupil
    if result.counts:
        yield entries.room_result(room, pupil, result)
    if run.gained:
        learner = entries.pupil_learner(room, pupil)
        yield entries.gained_entry(learner, result.match, result.player, result.ended, run.gained)


def _handed_in(room: str, state: State, desk: Desk, game: Game, summary: Json) -> Iterator[Entry]:
    assert state.play
    for standing in summary["standings"]:
        gains = state.play.gains(standing["player"])
        kept = {kind.name: gain for kind, gain in gains.items() if kind.follows_results}
        rest = {kind: gain for kind, gain in gains.items() if not kind.follows_results}
        result = replace(results.of_room(game, summary, standing), player=desk.player, number=0, won=False, gains=kept)
        gained = entries.encode_gains(result.ended, rest) if rest else b""
        yield entries.hand_in(FinishedWork(desk, room, summary["number"], result, gained))


def _corrected(room: str, correction: Correction) -> Iterator[Entry]:
    owner, was_pupil, id = entries.room_owner(room), correction.was_pupil, correction.result.id
    if was_pupil != correction.pupil:
        yield Entry(owner, entries.pupil_results(was_pupil) + id, None)
        if was_pupil:
            yield Entry(owner, entries.pupil_names(was_pupil) + id, b"")
    yield entries.room_result(room, correction.pupil, correction.result)


def add_ending_match(draft: Append, state: State, game: Game, event: MatchEnded) -> Record:
    """Called before the event is applied. The record's events are filled in once the last has been told."""
    summary = _summary(state, event) | ({"class": draft.room} if state.classroom else {})
    summary |= {"class": state.desk.classroom} if state.desk else {}
    summary |= game.view.disclosed(state.play)
    previous = read_ending(state.last_match).match if state.last_match else None
    record = Record(summary["id"], event.at, previous, encode(summary), b"")
    draft.records = [*draft.records, record]
    if state.desk:
        draft.entries = [*draft.entries, *_handed_in(draft.room, state, state.desk, game, summary)]
        return record
    # A class's results are its teacher's alone, and a room may be made a class only after its first races.
    if game.leaderboard and not state.is_supervised:
        draft.scores = [*draft.scores, *_scores(state, game.leaderboard, summary)]
    draft.entries = [*draft.entries, *_results(draft.room, state, game, summary), *_gains(draft.room, state, summary)]
    return record


def _gains(room: str, state: State, summary: Json) -> Iterator[Entry]:
    assert state.play
    for player in (it["player"] for it in summary["standings"]):
        if (learner := learner_of(room, state, player)) and (gains := state.play.gains(player)):
            yield entries.gained(learner, summary["id"], player, summary["ended"], gains)


def _results(room: str, state: State, game: Game, summary: Json) -> Iterator[Entry]:
    pupils_by_label = {it.label: id for id, it in state.classroom.pupils.items()} if state.classroom else {}
    for standing in summary["standings"]:
        player, person = standing["player"], person_of(standing["player"])
        is_erased = player in state.erased
        if is_person(person) and not (state.classroom or is_erased):
            yield entries.person_result(person, own := results.of_person(game, summary, standing))
            if own.sets_par and own.counts and player == person:
                yield entries.pars(person, pars.after_run(state, player, summary["unit"], own.ended, standing["speed"]))
        if state.kept and not (state.classroom and is_erased):
            pupil, result = state.pupil_of(player), results.of_room(game, summary, standing)
            yield entries.room_result(room, pupil, result)
            # A pick that was corrected during the match leaves the run under the name that it began with.
            if (named := pupils_by_label.get(result.label, pupil)) != pupil:
                yield Entry(entries.room_owner(room), entries.pupil_names(named) + result.id, b"")
    if any(standing["label"] == FORMER_PLAYER for standing in summary["standings"]):
        yield entries.erasure(MatchErasure(summary["id"]))


def _summary(state: State, event: MatchEnded) -> Json:
    rules, over = state.setup.rules, msgspec.json.decode(event.over)
    del over["type"]
    summary = {"id": over.pop("match"), "game": rules.game, "rules": rules.name, "settings": rules.public()}
    summary |= {"ended": event.at, "number": state.played + 1, **over}
    if state.series and event.series_points:
        summary["series_match"] = state.series.played + 1
        for standing in summary["standings"]:
            player = standing["player"]
            row = state.series.rows.get(state.pupil_of(player) or player)
            standing["series_points"] = event.series_points[player]
            standing["series_total"] = event.series_points[player] + (row.points if row else 0)
    return summary


def _scores(state: State, leaderboard: Leaderboard, summary: Json) -> list[Score]:
    """A guest may be anyone, and so is on no board."""
    board, ended = leaderboard.key(state.setup.rules), summary["ended"]
    return [
        Score(board, it["name"], entry.order, summary["id"], it["player"], ended, day_of(ended), entry.figures)
        for it in summary["standings"]
        if "bot" not in it and it["player"] == person_of(it["player"]) and (entry := leaderboard.entry(it, summary))
    ]

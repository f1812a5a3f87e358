"""Turns a kept room's timeline into results by pupil, and a class's days into lessons."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, time

from msgspec import Struct
from msgspec.json import decode

from quickhit.days import day_of
from quickhit.entries import (
    RESULTS,
    Entry,
    PastLesson,
    Result,
    past_lesson,
    pupil_in,
    pupil_names,
    room_owner,
    room_result,
)
from quickhit.games.pars import Par, Pars
from quickhit.store.format_4 import DAMAGED, Json, results, speeds
from quickhit.store.format_4.old_log import OldRoom

RUNS_IN_A_PAR = 20


class RoomResults(Struct):
    meeting_began: int
    """Of a room that is awake: when its lesson began, if it is a class."""
    series_began: int = 0
    entries: list[Entry] = []
    matches: list[str] = []

    def pars(self) -> dict[str, Pars]:
        """By pupil."""
        found: dict[str, Pars] = {}
        for entry in self.entries:
            if entry.key.startswith(RESULTS) and (pupil := pupil_in(entry.key)):
                run, pars = decode(entry.data or b"", type=Result), found.setdefault(pupil, {})
                if run.sets_par and run.counts and run.unit and run.speed:
                    pars[run.unit] = pars.get(run.unit, Par()).after(run.ended, run.speed, RUNS_IN_A_PAR)
        return found


def read_timeline(entries: Iterable[bytes]) -> list[Json]:
    """Oldest first. An entry is a match's summary without its lists, and says who had each standing."""
    matches = []
    for entry in entries:
        with suppress(*DAMAGED):
            matches.append(decode(entry))
    return sorted(matches, key=lambda it: it["ended"])


def chain_start(room: OldRoom, timeline: list[Json]) -> str | None:
    """What a room played before it was kept is only in the chain of records that leads back from this match."""
    return timeline[0]["id"] if timeline else (room.state.last_match or {}).get("match")


def convert(room: OldRoom, timeline: list[Json], chain: list[bytes]) -> RoomResults:
    """`chain` has the summaries from `chain_start` backwards."""
    converted, lessons = RoomResults(room.last_seen), _Lessons()
    for match in [*_before_it_was_kept(room, timeline, chain), *timeline]:
        with suppress(*DAMAGED):
            speeds.mark_untrusted(match)
            converted.entries += [entry for it in match["standings"] for entry in _entries(room, match, it)]
            converted.matches.append(match["id"])
            lessons.add(match, (_pupil_of(room, it) for it in match["standings"]))
            if match.get("series_match") == 1:
                converted.series_began = match["ended"] - 1
    if not room.is_asleep and (today := lessons.by_day.pop(day_of(room.last_seen), None)):
        converted.meeting_began = today.began
    if room.is_class:
        converted.entries += [past_lesson(room.id, lesson) for lesson in lessons.by_day.values()]
    return converted


def _before_it_was_kept(room: OldRoom, timeline: list[Json], chain: list[bytes]) -> list[Json]:
    """Format 1 did not number a room's matches."""
    matches = []
    for back, summary in enumerate(chain):
        with suppress(*DAMAGED):
            if back or not timeline:
                number = (timeline[0]["number"] if timeline else room.state.played) - back
                matches.append({"number": number} | decode(summary))
    return matches[::-1]


def _pupil_of(room: OldRoom, standing: Json) -> str:
    """The results of a pupil who was taken off the roster stay in the class's file, as nobody's."""
    roster = room.state.roster
    pupil = roster.mended.get(standing.get("sitting", ""), standing.get("pupil", ""))
    return pupil if pupil in roster.pupils else ""


def _entries(room: OldRoom, match: Json, standing: Json) -> Iterator[Entry]:
    result, pupil, pupils = results.of_room(match, standing), _pupil_of(room, standing), room.state.roster.pupils
    if pupil:
        result.label = pupils[pupil].name
    yield room_result(room.id, pupil, result)
    if (played_as := standing.get("pupil", "")) != pupil and played_as in pupils:
        yield Entry(room_owner(room.id), pupil_names(played_as) + result.id, b"")


class _Lessons:
    """One for each day. Ids were given out in order, so a day knew every pupil up to the highest seen by then."""

    def __init__(self) -> None:
        self.by_day: dict[str, PastLesson] = {}
        self._last_pupil = 0

    def add(self, match: Json, pupils: Iterable[str]) -> None:
        picked = (standing.get("pupil") for standing in match["standings"])
        self._last_pupil = max([self._last_pupil, *(int(it) for it in (*pupils, *picked) if it)])
        day = day_of(match["ended"])
        if day not in self.by_day:
            midnight = int(datetime.combine(date.fromisoformat(day), time()).timestamp()) * 1000
            started = match["ended"] - max((it.get("ms", 0) for it in match["standings"]), default=0)
            self.by_day[day] = PastLesson(min(max(midnight, started), match["ended"] - 1), 0)
        self.by_day[day].last_pupil = self._last_pupil

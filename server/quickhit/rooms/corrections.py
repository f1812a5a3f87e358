"""Changing whose a result is, or striking it out. Pure."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from quickhit.games.contract import Event
from quickhit.protocol import Correct, Refused
from quickhit.rooms.commands import Filed
from quickhit.rooms.events import Corrected, Correction
from quickhit.rooms.state import Classroom


def correct(classroom: Classroom, command: Correct, results: Sequence[Filed], now: int) -> list[Event]:
    if command.pupil is None and command.struck is None:
        raise Refused("bad_message", "Give `pupil`, `struck` or both.")
    if command.pupil and command.pupil not in classroom.pupils:
        raise Refused("no_such_pupil", "That name is not on the roster.")
    if {it.result.id for it in results if not it.result.bot} != set(command.results):
        raise Refused("no_such_result", "This class has no such result.")
    return corrected(results, now, command.pupil, command.struck)


def corrected(results: Iterable[Filed], now: int, pupil: str | None, struck: bool | None = None) -> list[Event]:
    """No event if the results are so already."""
    corrections = []
    for before in results:
        result = before.result if struck is None else replace(before.result, struck=struck)
        if (after := Filed(before.pupil if pupil is None else pupil, result)) != before:
            corrections.append(Correction(after.result, after.pupil, before.pupil, before.result.struck))
    return [Corrected(now, corrections)] if corrections else []

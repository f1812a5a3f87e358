"""The facts of a race, as they are stored."""

from msgspec import Struct

from quickhit.games.contract import Event
from quickhit.games.typing.runs import RacerAdmitted
from quickhit.games.typing.strokes import Strokes


class Terms(Struct, frozen=True, omit_defaults=True, gc=False):
    """What one racer races against, and for whom. A lane and a standing have the same fields."""

    par: float | None = None
    par_guessed: bool = False
    last: int | None = None
    distance: int | None = None
    team: int | None = None


class TermsChanged(Event):
    """Someone has sat down during the countdown."""

    terms: dict[str, Terms]


class ClockStarted(Event):
    player: str
    ms: int
    """Already charged, if it starts again after an outage."""
    allowance_ms: int
    ping_ms: int


class Typed(Event):
    """Where a run stands after an `enter`. There is one for each word, so it is kept small."""

    player: str
    ms: int
    n: int
    score: int
    misses: int = 0
    rest: int = 0
    keys: int = 0
    slips: int = 0
    wrong: tuple[int, ...] = ()
    """The wrong words that can still be replaced or, to the finish line, the skipped ones among as many."""
    slipped: tuple[int, ...] = ()
    """The words that were wrong or slipped in for the first time."""
    composing: bool = False
    strokes: Strokes = ()


class ClockNoted(Event):
    """The server was still up when this run's clock showed `ms`. An outage sets the clock back no further."""

    player: str
    ms: int
    cut_off: bool = False


class StepPlanned(Event):
    """What a rival or ghost will have done when its clock shows `step.ms`."""

    step: Typed
    ends: str | None = None


class RunEnded(Event):
    player: str
    reason: str
    ms: int
    cut_off: bool = False
    """The typist could not be heard, so words may have been on their way."""


EVENTS = (ClockStarted, Typed, ClockNoted, StepPlanned, RunEnded, RacerAdmitted, TermsChanged)

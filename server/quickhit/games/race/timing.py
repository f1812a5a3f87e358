"""A person's clock in a race: when their run ends, and what the server's outages and stalls do to it."""

from msgspec.structs import replace

from quickhit.games.contract import Delayed
from quickhit.games.race.run import Course, Run

IDLE_MS = 60_000
# The clock of someone who sends nothing is stored this often, so that an outage gives back under two seconds.
NOTE_EVERY_MS = 1800
# Each note of the clock also pings the typist. The last comes this long, plus a round trip, before a timed run ends.
PROBE_MS = 750
# After a stall, what waited in the sockets is read within this time. It is also enough to send a stored `go`.
CATCH_UP_MS = 250
# From a new connection to the arrival of the words that it resends.
RECONNECTING_MS = 1000


def idle_limit_ms(course: Course, run: Run) -> int:
    return max(run.ms, run.active_ms) + (course.idle_ms or IDLE_MS)


def last_ms(course: Course, run: Run) -> int:
    """The charged time at which this run ends, unless a key comes first."""
    return course.limit_ms if course.timed else min(course.limit_ms, idle_limit_ms(course, run))


def was_held_up(run: Run, ms: int) -> bool:
    """Whether an `enter` that is charged `ms` came so soon after a cut that it may have waited for the connection."""
    return run.cut_off_ms > 0 and ms - run.cut_off_ms <= NOTE_EVERY_MS + RECONNECTING_MS


def next_deadline_ms(course: Course, run: Run) -> int:
    """The charged time of the run's end, or of a note of its clock if that comes first."""
    assert run.clock
    heard_ms, probe_ms = max(run.stored_ms, run.active_ms), course.limit_ms - PROBE_MS - run.clock.allowance_ms
    ms = min(heard_ms + NOTE_EVERY_MS, last_ms(course, run))
    return probe_ms if course.timed and heard_ms < probe_ms < ms else ms


def when(run: Run, ms: int) -> int:
    """When a word that is charged `ms` arrives. A time that falls in a stall comes after it."""
    assert run.clock
    at = run.clock.at + run.clock.allowance_ms + ms - run.clock.ms
    return run.stall[1] if run.stall and run.stall[0] <= at < run.stall[1] else at


def charge(run: Run, arrived: int, score: int) -> int:
    """For the `enter` that brings the run to `score`.

    One that waited out a stall was sent at some time during it, and the best guess is the typist's pace so far.
    """
    ms = run.charged_at(arrived)
    if run.stall and arrived < run.stall[1]:
        at_own_pace = run.ms * score // run.score if run.score else 0
        return min(ms, max(at_own_pace, run.charged_at(run.stall[0])))
    return ms


def excuse(run: Run, delay: Delayed) -> None:
    """A typist who has their `go` types on through a stall, so only a clock whose `go` was held up is moved."""
    assert run.clock
    began = delay.at - delay.ms
    if delay.unsent_since or began < run.clock.at + CATCH_UP_MS:
        run.clock = replace(run.clock, at=run.clock.at + delay.ms)
    else:
        run.stall = (began, delay.at + CATCH_UP_MS)
    run.interrupted |= delay.unranks

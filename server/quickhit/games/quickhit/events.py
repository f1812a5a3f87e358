"""The facts in the log of a QuickHit match."""

from quickhit.games.contract import Event
from quickhit.games.typing.runs import RacerAdmitted


class PromptOpened(Event):
    player: str
    total_ms: int
    left_ms: int
    allowance_ms: int
    expires_at: int
    ping_ms: int
    rival_ms: int = 0
    """How long a rival will take over it."""
    rival_slips: int = 0


class PromptHit(Event):
    player: str
    charged_ms: int
    points: int
    accuracy: float | None = None


class PromptMissed(Event):
    leaves_turn_open = True

    player: str
    accuracy: float | None = None


class PromptSkipped(Event):
    player: str
    charged_ms: int
    accuracy: float | None = None
    timed_out: bool = False


class LevelPassed(Event):
    player: str
    bonus: int
    level_ms: int


class RunEnded(Event):
    player: str
    reason: str
    bonus: int = 0
    typed: str = ""
    accuracy: float | None = None


EVENTS = (PromptOpened, PromptHit, PromptMissed, PromptSkipped, LevelPassed, RunEnded, RacerAdmitted)

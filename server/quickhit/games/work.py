"""What a class and the game that it sets work in tell each other."""

from msgspec import Struct

from quickhit.protocol import OwnList

WORK_GAME = "tutor"


class Assignment(Struct, frozen=True, omit_defaults=True):
    """The first and last of some steps of the course, or a text or a list, or each pupil's missed words."""

    steps: tuple[int, int] | None = None
    own: OwnList | None = None
    review: bool = False


class Glance(Struct, gc=False):
    """What a teacher would see over a pupil's shoulder."""

    step: int | None = None
    part: tuple[int, int] | None = None
    is_done: bool = False
    accuracy: float | None = None
    """Of the run under way, once it has enough keys to tell."""
    active_at: int = 0
    """When the last key of the run under way came, or else when its text did."""
    stalled_ms: int = 0
    """For how long keys have come without a word being finished."""

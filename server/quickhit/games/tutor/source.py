"""Where the tutor's texts come from. Each of its rule sets is a `Source`."""

from random import Random
from typing import Any, ClassVar, NamedTuple

from msgspec import Struct

from quickhit.games.contract import Json
from quickhit.games.learning import Gains, Records
from quickhit.games.race.run import Run
from quickhit.games.tutor.messages import ConfigureTutor, CreateTutor
from quickhit.protocol import OwnList

Options = CreateTutor | ConfigureTutor


class TutorRules(Struct, frozen=True, omit_defaults=True):
    game: ClassVar[str] = "tutor"

    name: str
    step: int = 0
    """In the course: the step of the next run."""
    seconds: int = 0
    own: OwnList | None = None

    def public(self) -> Json:
        step = {"step": self.step} if self.step else {}
        return {"name": self.name, "game": self.game, "seconds": self.seconds, "lenient": False, **step}


class Exercise(Struct, frozen=True, omit_defaults=True):
    """What one run is about. All but `goal` and `notes` are sent in its `text`."""

    step: int | None = None
    hints: list[str] | None = None
    focus: list[str] | None = None
    part: tuple[int, int] | None = None
    goal: int = 0
    """The speed that the third star needs."""
    notes: Any = None
    """JSON values that the source wants back when the run ends."""


class Drawn(NamedTuple):
    words: list[str]
    """As `race.words.cut` gives them. In a timed run the last one ends with a space."""
    exercise: Exercise = Exercise()
    lenient: bool = False


class Source:
    options: ClassVar[tuple[str, ...]] = ()
    """Those of the tutor's options that it takes. Any other is refused."""

    def configured(self, rules: TutorRules, command: Options, records: Records) -> TutorRules:
        """`rules` are the room's if it had this source already, and otherwise blank. May raise `Refused`."""
        return rules

    def is_spent(self, records: Records) -> bool:
        """Whether it has nothing more for this learner. The room then goes on with the course."""
        return False

    def words_known(self, exercise: Exercise, run: Run) -> tuple[int | None, int | None]:
        """A standing's `known` and `asked`."""
        return None, None

    def draw(self, rules: TutorRules, records: Records, random: Random, now: int) -> Drawn:
        """It must give at least one word."""
        raise NotImplementedError

    def gains(self, exercise: Exercise, words: list[str], run: Run, stars: int) -> Gains:
        """What a run that has ended adds to the learner's records. With no stars, it was not finished."""
        return {}

    def after(self, rules: TutorRules, exercise: Exercise, stars: int) -> TutorRules:
        """The rules of the run after this one."""
        return rules

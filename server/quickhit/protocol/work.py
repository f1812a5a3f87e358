"""The commands and messages of set work, which each pupil of a class does at their own pace."""

from typing import Annotated

from quickhit.protocol.base import Command, GameName, Message, Part, doc
from quickhit.protocol.classes import TeacherCommand

_FirstStep = Annotated[int | None, doc("The first step of the course to work on.")]
_LastStep = Annotated[int | None, doc("The last step of the course to work on.")]
_Name = Annotated[str | None, doc("The name of the text or the list.")]


class SetWork(TeacherCommand):
    """A teacher sets steps of the course, a text, a word list or a review. With none of them, the work ends."""

    first_step: _FirstStep = None
    last_step: _LastStep = None
    text: Annotated[str | None, doc("A text to type.")] = None
    words: Annotated[list[str] | None, doc("Words to type.")] = None
    hints: Annotated[list[str] | None, doc("The meaning of each of `words`.")] = None
    name: _Name = None
    review: Annotated[bool, doc("Each pupil reviews their own missed words.")] = False


class WorkSummary(Part):
    """The work that is set in a lesson."""

    id: Annotated[int, doc("Changes when other work is set.")]
    game: GameName
    kind: Annotated[str, doc("`steps`, `text`, `words` or `review`.")]
    first_step: _FirstStep = None
    last_step: _LastStep = None
    name: _Name = None


class StartWork(Command):
    """Opens a pupil's own room for the set work, and is answered by `room`. Send it over a second connection."""

    code: Annotated[str, doc("The class's code.")]
    player: Annotated[str, doc("The sender's seat in the class, which has the same token and has picked a name.")]


class WorkProgressRequest(TeacherCommand, tag="work_progress"):
    """A teacher asks how the set work is going, and is answered by `work_progress`."""


class PupilAtWork(Part):
    """How one pupil is getting on with the set work."""

    pupil: Annotated[str, doc("The pupil's id.")]
    status: Annotated[str, doc("`absent`, `offline`, `idle`, `stuck`, `done` or `working`.")]
    runs: Annotated[int, doc("How many runs the pupil has finished since the work was set.")]
    stars: Annotated[int, doc("The stars of those runs. Of several runs of one step, the best counts.")]
    accuracy: Annotated[float | None, doc("In per cent: of the run under way, or early in it of the last.")] = None
    step: Annotated[int | None, doc("The step of the course that the pupil is on.")] = None
    part: Annotated[tuple[int, int] | None, doc("The part of the text or list, and of how many.")] = None
    idle_ms: Annotated[int | None, doc("Of an idle pupil: the time since their last key.")] = None


class WorkProgress(Message):
    """Answers `work_progress`."""

    pupils: Annotated[list[PupilAtWork], doc("In the order of the roster.")]


WORK_COMMANDS = (SetWork, StartWork, WorkProgressRequest)
WORK_MESSAGES = (WorkProgress,)

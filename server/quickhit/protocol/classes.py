"""The commands and messages that run a class: its teacher, its list of pupils and its lessons."""

from typing import Annotated

from msgspec import Meta

from quickhit.protocol.base import Command, GameName, Message, Part, RulesName, doc

MAX_CLASS_NAME = 60

_Code = Annotated[str, doc("The class's code.")]
_ClassName = Annotated[str, doc("The class's name. It is empty if it was given none.")]
_InLesson = Annotated[bool, doc("A lesson is under way.")]


class TeacherCommand(Command, kw_only=True):
    """A command that a class's teacher may also send from outside its room."""

    code: Annotated[str | None, doc("A class that the sender is signed in to. By default, the sender's room.")] = None


class SignIn(Command):
    """Makes the sender a teacher of a class, without entering its room."""

    code: _Code
    key: Annotated[str, doc("The class's key. Case, spaces and dashes do not matter.")]
    remember: Annotated[bool, doc("Signs this token in until it is signed out, and not one seat for 12 hours.")] = False


class SignOut(TeacherCommand):
    """Signs a teacher's computer out, and puts it out of the room."""

    computer: Annotated[str | None, doc("An `id` from `class_info`. By default, the sender.")] = None
    everywhere: Annotated[bool, doc("Signs out every computer, the sender too.")] = False


class HostKeyRequest(TeacherCommand, tag="host_key"):
    """A kept room's creator, or a class's teacher, asks for a key, and is answered by `host_key`."""

    renew: Annotated[bool, doc("Earlier keys stop working, and all but the sender lose their rights.")] = False


class HostKey(Message):
    """Answers `host_key`. The server keeps only a hash of the key, so each answer has a new one."""

    key: Annotated[str, doc("Whoever sends `join` or `sign_in` with this as `key` is a creator or a teacher.")]


class ClassesRequest(Command, tag="classes"):
    """Asks for the classes that the sender is signed in to, and is answered by `classes`."""

    any_device: Annotated[bool, doc("Also those that only another device of this person is signed in to.")] = False


class TaughtClass(Part):
    """A class that a teacher is signed in to."""

    code: _Code
    name: _ClassName
    game: GameName
    pupils: Annotated[int, doc("How many pupils it has.")]
    in_lesson: _InLesson


class Classes(Message):
    """Answers `classes`."""

    classes: Annotated[list[TaughtClass], doc("The last opened first.")]


class ClassInfoRequest(TeacherCommand, tag="class_info"):
    """A teacher asks how a class stands, and is answered by `class_info`."""


class RosterSeat(Part):
    """A pupil on a class's roster."""

    id: Annotated[str, doc("The pupil's id.")]
    name: Annotated[str, doc("The pupil's name, which another pupil may have too.")]
    label: Annotated[str, doc("The name, made unique in the class, such as `Ann (2)`. Only a new name changes it.")]
    player: Annotated[str | None, doc("The member who has picked this pupil.")] = None


class Computer(Part):
    """A computer, or one tab of it, that is signed in as a class's teacher."""

    id: Annotated[str, doc("What `sign_out` takes.")]
    since: Annotated[int, doc("When it was signed in, in Unix milliseconds.")]
    remembered: Annotated[bool, doc("It stays signed in until it is signed out.")]
    current: Annotated[bool, doc("It is the sender's.")]


class ClassInfo(Message):
    """Answers `class_info`."""

    code: _Code
    name: _ClassName
    game: GameName
    rules: RulesName
    pupils: Annotated[list[RosterSeat], doc("The roster.")]
    in_lesson: _InLesson
    has_key: Annotated[bool, doc("A key has been made.")]
    computers: Annotated[list[Computer], doc("Those that are signed in, oldest first.")]


class RosterEntry(Part, forbid_unknown_fields=True):
    """A pupil in a whole new roster."""

    name: Annotated[str, doc("1 to 60 characters in any script.")]
    id: Annotated[str | None, doc("The pupil to rename. By default, the pupil of that name or a new one.")] = None


class SetRoster(TeacherCommand, tag="roster"):
    """A teacher changes a class's list of pupils. From a kept room's creator, it makes that room a class."""

    pupils: Annotated[list[RosterEntry] | None, doc("Replaces the whole roster.")] = None
    add_members: Annotated[bool, doc("Gives a pupil to all who came to this lesson, with their results in it.")] = False
    add: Annotated[list[str] | None, doc("Names that the roster is to have, each as often as it stands here.")] = None
    rename: Annotated[dict[str, str] | None, doc("New names, by the pupils' ids.")] = None
    remove: Annotated[list[str] | None, doc("The ids of pupils to delete, with their results.")] = None
    class_name: Annotated[str | None, doc("A new name for the class, of 1 to 60 characters.")] = None


class Pick(Command):
    """Says which pupil of the class a member is, for this lesson."""

    pupil: Annotated[str | None, doc("The pupil's id. Without it, the member is no pupil.")] = None
    player: Annotated[str | None, doc("The member whose pick the teacher corrects. By default, the sender.")] = None
    with_results: Annotated[bool, doc("In a correction: what that member has done since their pick moves too.")] = True


class Correct(TeacherCommand):
    """A teacher changes whose some results are, or strikes them out."""

    results: Annotated[list[str], Meta(min_length=1, max_length=100), doc("Their ids, as `results` gives them.")]
    pupil: Annotated[str | None, doc("The id of the pupil who gets them, or empty for nobody.")] = None
    struck: Annotated[bool | None, doc("True strikes them out of all but attendance; false restores them.")] = None


class EndLesson(TeacherCommand):
    """A teacher ends the lesson. A match under way is stopped, and everyone gets `left`."""


class DeleteClass(TeacherCommand):
    """A teacher deletes a class with its pupils, results and replays."""


CLASS_COMMANDS = (
    SignIn, SignOut, HostKeyRequest, ClassesRequest, ClassInfoRequest, SetRoster, Pick, Correct, EndLesson, DeleteClass,
)  # fmt: skip
CLASS_MESSAGES = (HostKey, Classes, ClassInfo)

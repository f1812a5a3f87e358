"""One meeting of a class, and when it ends. Pure."""

from collections.abc import Sequence

from quickhit.entries import PastLesson
from quickhit.games.contract import Event, Turn
from quickhit.rooms.events import LessonEnded, LessonEnding, TeacherSeen
from quickhit.rooms.members import depart
from quickhit.rooms.state import TEACHER_AWAY_MS, OpenLesson, State

# A crash leaves no event, so the log notes this often that the teacher is still there.
TEACHER_NOTED_MS = 60_000


def next_deadline(state: State, lesson: OpenLesson) -> int:
    if lesson.is_ending:
        return 0
    return lesson.teacher_seen_at + (TEACHER_NOTED_MS if state.connected_teachers() else TEACHER_AWAY_MS)


def expire(state: State, lesson: OpenLesson, turn: Turn) -> Sequence[Event]:
    """A lesson ends in steps, each at once after the last, so that its last match is stored while it has its picks."""
    if not lesson.is_ending:
        is_over = turn.now >= lesson.teacher_seen_at + TEACHER_AWAY_MS
        return [LessonEnding(turn.now) if is_over else TeacherSeen(turn.now)]
    if state.play and "host" in state.setup.start_modes:
        return state.play.stop(turn)
    people = [member.who.id for member in state.people()]
    return depart(state, people, "lesson_over", turn) if people else [LessonEnded(turn.now)]


def as_it_stands(state: State) -> PastLesson | None:
    """The lesson under way, as it would be stored if it ended now."""
    if not (state.classroom and state.lesson):
        return None
    present = {member.pupil for member in state.everyone() if member.pupil and not member.has_results}
    return PastLesson(state.lesson.began, state.classroom.last_id, sorted(present, key=int))

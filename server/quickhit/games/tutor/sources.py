"""The tutor's sources of text, by the name of their rule set."""

from quickhit.games.tutor.course import CourseSource
from quickhit.games.tutor.custom import CustomSource
from quickhit.games.tutor.practice import PracticeSource
from quickhit.games.tutor.review import ReviewSource
from quickhit.games.tutor.source import Source

SOURCES: dict[str, Source] = {
    "course": CourseSource(),
    "custom": CustomSource(),
    "review": ReviewSource(),
    "practice": PracticeSource(),
}

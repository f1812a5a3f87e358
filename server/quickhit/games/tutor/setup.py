"""What a tutor's room types next, and a copy of its learner's records to choose it by."""

from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from quickhit.games.contract import Chance, Entrant, Finder, Setup
from quickhit.games.learning import Learner, Records
from quickhit.games.race.run import Course
from quickhit.games.tutor import work
from quickhit.games.tutor.course import Stars
from quickhit.games.tutor.custom import Places, list_key, parts_of
from quickhit.games.tutor.match import IDLE_MS, TutorRun
from quickhit.games.tutor.messages import ConfigureTutor
from quickhit.games.tutor.source import Options, TutorRules
from quickhit.games.tutor.sources import SOURCES
from quickhit.games.tutor.steps import STEPS
from quickhit.games.typing.missed_words import MissedWords
from quickhit.games.typing.speed import unit_of
from quickhit.games.work import Assignment, Glance
from quickhit.protocol import OwnList, Refused

# Far longer than anyone sits at one exercise.
LIMIT_MS = 12 * 3_600_000
_OPTIONS = {option: name for name, source in SOURCES.items() for option in source.options}


class TutorSetup(Struct, Setup, tag="tutor", omit_defaults=True):
    seats: ClassVar[int] = 1
    fewest_players: ClassVar[int] = 1
    can_be_stopped: ClassVar[bool] = True

    rules: TutorRules
    player: str = ""
    learner: Learner | None = None
    records: Records = Records()
    now: int = 0
    is_set_work: bool = False
    steps: tuple[int, int] | None = None
    """The first and the last, if the work is steps of the course."""
    parts: int = 0
    """How many the work has, if it is a text or a list."""

    def assigned(self, assignment: Assignment, find: Finder) -> Self:
        if assignment.review:
            setup = replace(self, rules=_unless_spent(TutorRules("review"), self.records))
        elif own := assignment.own:
            words, hints = (None if it is None else list(it) for it in (own.words, own.hints))
            setup = self.configured(ConfigureTutor(text=own.text, words=words, hints=hints), find)
            assert setup.rules.own
            setup.parts = len(parts_of(setup.rules.own))
        elif (steps := assignment.steps) and 1 <= steps[0] <= steps[1] <= len(STEPS):
            setup = self.configured(ConfigureTutor(step=work.next_step(steps, self.records.get(Stars))), find)
        else:
            raise Refused("bad_message", f"Steps are from 1 to {len(STEPS)}, and the last is not before the first.")
        return replace(setup, is_set_work=True, steps=assignment.steps)

    def _check_within_work(self, command: Options) -> None:
        first, last = self.steps or (1, 0)
        is_other = command.rules or any(getattr(command, it) is not None for it in _OPTIONS if it != "step")
        if is_other or not (command.step is None or first <= command.step <= last):
            raise Refused("not_now", "This room is for the work that the teacher has set.")

    def glance(self, play: TutorRun | None) -> Glance:
        glance = play.glance() if play else Glance(self.rules.step or None)
        glance.is_done = self.steps is not None and work.is_done(self.steps, self.records.get(Stars))
        if self.rules.own:
            finished = self.records.get(Places).finished.get(list_key(self.rules.own), 0)
            glance.part, glance.is_done = (finished % self.parts + 1, self.parts), finished >= self.parts
        elif self.is_set_work and not self.steps:
            glance.is_done = not self.records.get(MissedWords).due(self.now)
        return glance

    def for_learner(self, player: str, learner: Learner, records: Records, command: Options, find: Finder) -> Self:
        return replace(self, player=player, learner=learner, records=records).configured(command, find)

    def learner_of(self, player: str) -> Learner | None:
        return self.learner if player == self.player else None

    def configured(self, command: Options, find: Finder) -> Self:
        if self.is_set_work:
            self._check_within_work(command)
        if command.listed or command.keep or command.series:
            raise Refused(
                "bad_message", "The tutor's room is for one learner; leave out `listed`, `keep` and `series`."
            )
        given = [option for option in _OPTIONS if getattr(command, option) is not None]
        name = command.rules or self.rules.name
        if given and command.rules is None and given[0] not in SOURCES[name].options:
            name = _OPTIONS[given[0]]
        rules = self.rules if name == self.rules.name else TutorRules(name) if name == "custom" else find("tutor", name)
        if foreign := [option for option in given if option not in SOURCES[name].options]:
            raise Refused("bad_message", f"`{foreign[0]}` is no option of the tutor's rules `{name}`.")
        return replace(self, rules=SOURCES[name].configured(rules, command, self.records))

    def own_list(self) -> OwnList | None:
        return self.rules.own

    def dated(self, now: int) -> Self:
        return replace(self, now=now)

    def deal(self, match: str, entrants: list[Entrant], chance: Chance) -> TutorRun:
        [entrant] = entrants
        rules = _unless_spent(self.rules, self.records)
        words, exercise, lenient = SOURCES[rules.name].draw(rules, self.records, chance.for_a_text(), self.now)
        limit_ms = rules.seconds * 1000 or LIMIT_MS
        course = Course(words, unit_of("".join(words)), rules.seconds > 0, limit_ms, lenient, idle_ms=IDLE_MS)
        play = TutorRun(match, course, unranked="tutor", source=rules.name, exercise=exercise)
        play.seat(entrant)
        return play

    def remember(self, play: TutorRun) -> None:
        assert play.run.end
        self.now = play.run.end.at
        self.records = self.records.after(play.gains(self.player), play.run.end.at)
        self.rules = _unless_spent(SOURCES[play.source].after(self.rules, play.exercise, play.stars), self.records)
        if self.steps and play.stars:
            self.rules = replace(self.rules, step=work.next_step(self.steps, self.records.get(Stars)))


def _unless_spent(rules: TutorRules, records: Records) -> TutorRules:
    if SOURCES[rules.name].is_spent(records):
        return SOURCES["course"].configured(TutorRules("course"), ConfigureTutor(), records)
    return rules

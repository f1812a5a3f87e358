"""What a tutor's room types next, and a copy of its learner's records to choose it by."""

from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from quickhit.games.contract import Chance, Entrant, Finder, Setup
from quickhit.games.learning import Learner, Records
from quickhit.games.race.run import Course
from quickhit.games.tutor.match import IDLE_MS, TutorRun
from quickhit.games.tutor.messages import ConfigureTutor
from quickhit.games.tutor.source import Options, TutorRules
from quickhit.games.tutor.sources import SOURCES
from quickhit.games.typing.speed import unit_of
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

    def for_learner(self, player: str, learner: Learner, records: Records, command: Options, find: Finder) -> Self:
        return replace(self, player=player, learner=learner, records=records).configured(command, find)

    def learner_of(self, player: str) -> Learner | None:
        return self.learner if player == self.player else None

    def configured(self, command: Options, find: Finder) -> Self:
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
        self.records = self.records.after(play.gains(self.player), play.run.end.at)
        self.rules = _unless_spent(SOURCES[play.source].after(self.rules, play.exercise, play.stars), self.records)


def _unless_spent(rules: TutorRules, records: Records) -> TutorRules:
    if SOURCES[rules.name].is_spent(records):
        return SOURCES["course"].configured(TutorRules("course"), ConfigureTutor(), records)
    return rules

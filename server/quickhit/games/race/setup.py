"""What a room races: a rule set, the host's own text, or a ghost's text; and against which rivals."""

from random import Random
from typing import ClassVar, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from quickhit.games.contract import Chance, Entrant, Finder, Setup
from quickhit.games.race.computers import Ghost
from quickhit.games.race.match import Race
from quickhit.games.race.messages import MAX_TEAMS, MAX_TEXT_CHARACTERS, ConfigureRace, CreateRace, Story
from quickhit.games.race.rules import RaceRules, check_seconds, rules_of
from quickhit.games.race.run import Course
from quickhit.games.race.words import all_to_type
from quickhit.games.typing.ghosts import ghost_entrant, recorded_run
from quickhit.games.typing.rivals import rival_entrants, rival_speeds, whole_speeds
from quickhit.protocol import OwnList, Refused
from quickhit.text.characters import BadText
from quickhit.text.prose import compose, lay_out

MAX_PASSAGES_REMEMBERED = 2000


class RaceSetup(Struct, Setup, tag="race", omit_defaults=True):
    seats: ClassVar[int] = 100
    fewest_players: ClassVar[int] = 1
    counts_down: ClassVar[bool] = True
    start_modes: ClassVar[tuple[str, ...]] = ("ready", "host")

    rules: RaceRules
    unranked: str | None = None
    ghost: Ghost | None = None
    lenient: bool | None = None
    """The host's choice, which outlasts a change of rules."""
    used: list[int] = []

    def bots(self) -> list[Entrant]:
        ghosts = [ghost_entrant(self.ghost.id, self.ghost.name)] if self.ghost else []
        return [*ghosts, *rival_entrants(self.rules.rivals)]

    def configured(self, command: ConfigureRace | CreateRace, find: Finder) -> Self:
        rivals = self.rules.rivals if command.rivals is None else whole_speeds(command.rivals)
        handicap = self.rules.handicap if command.handicap is None else command.handicap
        teams = self.rules.teams if command.teams is None else command.teams
        if teams and not 2 <= teams <= MAX_TEAMS:
            raise Refused("bad_message", f"`teams` is 2 to {MAX_TEAMS}, or 0 for none.")
        setup = self._with_text(command, find) if _changes_text(command) else self
        return replace(setup, rules=replace(setup.rules, rivals=rivals, handicap=handicap, teams=teams))

    def _with_text(self, command: ConfigureRace | CreateRace, find: Finder) -> Self:
        now = self.rules
        name = now.name if command.rules is None else command.rules
        if command.text is not None:
            if command.rules not in (None, "custom"):
                find("race", command.rules)  # The text wins, but a mistake is still reported.
            base = own_text(command.text)
        elif name == now.name == "custom":
            base = now
        else:
            base = find("race", name)
        seconds = command.seconds
        if seconds is None:
            same_source = base.name == now.name and command.rules in (None, "custom")
            seconds = now.seconds if same_source else base.seconds
        try:
            check_seconds(seconds)
        except ValueError as error:
            raise Refused("bad_message", f"{error}.") from None
        choice = self.lenient if command.lenient is None else command.lenient
        rules = replace(base, seconds=seconds, lenient=base.lenient if choice is None else choice)
        unranked = "own_words" if base.name == "custom" else None if rules == base else "changed_rules"
        return type(self)(rules.abridged(), unranked, None, choice, self.used)

    def own_list(self) -> OwnList | None:
        return OwnList(text=self.rules.texts[0]) if self.rules.name == "custom" else None

    def stocked(self, find: Finder) -> Self:
        if self.ghost or self.rules.name == "custom":
            return self
        try:
            offered: RaceRules = find("race", self.rules.name)
        except Refused:
            return replace(self, unranked="changed_rules")
        if offered.edition == self.rules.edition:
            return replace(self, rules=replace(self.rules, texts=offered.texts))
        rules = replace(self.rules, texts=offered.texts, kind=offered.kind, unit=offered.unit)
        return replace(self, rules=rules, unranked="changed_rules")

    def par_unit(self) -> str:
        return self.rules.unit

    def needs_pars(self) -> bool:
        return self.rules.handicap or self.rules.teams > 0

    def deal(self, match: str, entrants: list[Entrant], chance: Chance) -> Race:
        rules = self.rules
        words, passages = rules.draw(self.used, chance.for_a_text())
        limit_ms = rules.limit_ms(sum(map(len, all_to_type(words))))
        course = Course(words, rules.unit, rules.seconds > 0, limit_ms, rules.lenient)
        unranked = "handicap" if rules.handicap else self.unranked
        race = Race(match, course, passages, unranked, rival_speeds(rules.rivals), self.ghost)
        race.handicap, race.teams = rules.handicap, rules.teams
        race.line_up(entrants, chance.random)
        return race

    def remember(self, play: Race) -> None:
        earlier = [mark for mark in self.used if mark not in play.passages]
        self.used = [*earlier, *play.passages][-MAX_PASSAGES_REMEMBERED:]


def _changes_text(command: ConfigureRace | CreateRace) -> bool:
    return (command.rules, command.text, command.seconds, command.lenient) != (None, None, None, None)


def own_text(text: str) -> RaceRules:
    try:
        passage = compose(lay_out(enumerate(text.splitlines(), 1)))
        if not passage:
            raise BadText("the text is empty")
        if len(passage) > MAX_TEXT_CHARACTERS:
            raise BadText(f"the text has {len(passage)} characters, and the limit is {MAX_TEXT_CHARACTERS}")
    except BadText as error:
        raise Refused("bad_words", f"This text cannot be used: {error}.") from None
    return rules_of("custom", "text", [passage])


def set_up(command: CreateRace, find: Finder, record: bytes | None) -> RaceSetup:
    if command.ghost is None:
        return RaceSetup(find("race", None).abridged()).configured(command, find)
    if _changes_text(command):
        raise Refused(
            "bad_message", "A ghost brings its own rules; leave out `rules`, `text`, `seconds` and `lenient`."
        )
    ghost_id, match, standing = recorded_run("race", record, command.ghost_player)
    story = msgspec.convert(match["runs"][standing["player"]], Story)
    ghost = Ghost(ghost_id, standing["name"], story.pace, standing["misses"], standing["reason"], story.wrong)
    words = match["words"][: standing.get("last")]
    settings = match["settings"] | {"kind": "text", "texts": ["".join(words).rstrip()]}
    rules = replace(msgspec.convert(settings, RaceRules), rivals=(), handicap=False, teams=0)
    ghost = ghost.moved(words, rules.draw([], Random())[0])
    return RaceSetup(rules, "ghost", ghost).configured(command, find)

"""What a QuickHit room plays: a rule set, the host's own words, or a race against a ghost."""

from itertools import pairwise
from typing import ClassVar, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from quickhit.games.contract import Chance, Entrant, Finder, Setup
from quickhit.games.quickhit.match import Ghost, QuickHitMatch, Run
from quickhit.games.quickhit.messages import ConfigureQuickHit, CreateQuickHit, OnWrong
from quickhit.games.quickhit.rules import QuickHitRules, own_words
from quickhit.protocol import Refused


class QuickHitSetup(Struct, Setup, tag="quickhit", omit_defaults=True):
    seats: ClassVar[int] = 100
    fewest_players: ClassVar[int] = 1
    counts_down: ClassVar[bool] = True
    start_modes: ClassVar[tuple[str, ...]] = ("ready", "host")

    rules: QuickHitRules
    unranked: str | None = None
    ghost: Ghost | None = None

    def bots(self) -> list[Entrant]:
        return [Entrant(self.ghost.id, self.ghost.name, self.ghost.name, "ghost")] if self.ghost else []

    def configured(self, command: ConfigureQuickHit | CreateQuickHit, find: Finder) -> Self:
        if command.words is not None:
            if command.rules not in (None, "custom"):
                find("quickhit", command.rules)  # The words win, but a mistake is still reported.
            # New words keep the host's earlier choice between retry and sudden death.
            on_wrong = command.on_wrong or (self.rules.on_wrong if self.unranked == "own_words" else None)
            return type(self)(_with(own_words(command.words), on_wrong), "own_words")
        if command.rules is None and command.on_wrong is None:
            return self
        name = self.rules.name if command.rules is None else command.rules
        if name == self.rules.name == "custom":
            if self.ghost:
                raise Refused("bad_message", "A ghost's words cannot be kept without it; give `rules` or `words`.")
            return type(self)(_with(self.rules, command.on_wrong), "own_words")
        offered = find("quickhit", name)
        rules = _with(offered, command.on_wrong)
        return type(self)(rules, None if rules is offered else "changed_rules")

    def deal(self, match: str, entrants: list[Entrant], chance: Chance) -> QuickHitMatch:
        prompts = self.ghost.prompts if self.ghost else self.rules.draw(chance.random)
        runs = {entrant.id: Run(entrant) for entrant in entrants}
        rules = replace(self.rules, words=()) if self.rules.words else self.rules
        return QuickHitMatch(match, rules, prompts, runs, self.unranked, self.ghost)


def _with(rules: QuickHitRules, on_wrong: OnWrong | None) -> QuickHitRules:
    return rules if on_wrong in (None, rules.on_wrong) else replace(rules, on_wrong=on_wrong)


def set_up(command: CreateQuickHit, find: Finder, record: bytes | None) -> QuickHitSetup:
    if command.ghost is not None:
        if (command.rules, command.words, command.on_wrong) != (None, None, None):
            raise Refused("bad_message", "A ghost brings its own rules; leave out `rules`, `words` and `on_wrong`.")
        return _against_ghost(record, command.ghost_player)
    return QuickHitSetup(find("quickhit", None)).configured(command, find)


def _against_ghost(record: bytes | None, player: str | None) -> QuickHitSetup:
    match = msgspec.json.decode(record) if record else {}
    if match.get("game") != "quickhit":
        raise Refused("no_such_match", "There is no finished quickhit match with that id.")
    run = next((run for run in match["standings"] if player in (None, run["player"])), None)
    if run is None:
        raise Refused("no_such_match", "That player has no run in that match.")
    events = [event for event in match["events"] if event.get("player") == run["player"]]
    totals_ms = [0, *(event["ms"] for event in events if event["type"] == "hit")]
    # The last two events are the prompt that the run ended on, and its end.
    last_ms = events[-1]["at"] - events[-2]["at"] if len(events) > 1 else 0
    times_ms = [after - before for before, after in pairwise(totals_ms)] + [last_ms]
    ghost_id = f"ghost-{match['id'][-6:]}-{run['player'][-6:]}"
    ghost = Ghost(ghost_id, run["name"], match["prompts"], times_ms, run["hits"], run["reason"])
    del match["settings"]["game"]
    return QuickHitSetup(msgspec.convert(match["settings"], QuickHitRules), "ghost", ghost)

"""A whole game that lives only in the tests, to show that shared code needs no edit for one: first to three taps."""

from functools import partial
from typing import ClassVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from quickhit.games.catalog import installed_games
from quickhit.games.contract import BoardEntry, Entrant, Event, Game, Play, Setup, View, ranked
from quickhit.protocol import Create, MatchOver, Message, Move, Refused, Standing
from quickhit.testing import start_server


class CreateTiny(Create, tag="create"):
    goal: int | None = None


class Tap(Move):
    n: int


class Tapped(Message):
    match: str
    player: str
    taps: int


class TapCounted(Event):
    player: str


class RunEnded(Event):
    """Another game has an event of this name, with other fields."""

    players: list[str]


class TinyRules(Struct):
    game: ClassVar[str] = "tiny"
    name: str
    goal: int

    def public(self):
        return {"name": self.name, "game": self.game, "goal": self.goal}


class TinyMatch(Struct, Play, tag="tiny"):
    id: str
    goal: int
    entrants: list[Entrant]
    taps: dict[str, int]
    quitters: list[str] = []

    def __contains__(self, player):
        return player in self.taps

    def move(self, player, move, turn):
        if move.n != self.taps[player] + 1:
            raise Refused("stale", f"Tap {move.n} is not open.")
        return [TapCounted(turn.now, player)]

    def depart(self, players, turn):
        quitters = [player for player in players if player in self]
        return [RunEnded(turn.now, quitters)] if quitters else []

    def evolve(self, event):
        if isinstance(event, TapCounted):
            self.taps[event.player] += 1
        else:
            self.quitters = event.players

    def result(self):
        if not self.quitters and self.goal not in self.taps.values():
            return None
        order = ranked(self.entrants, lambda who: (who.id in self.quitters, -self.taps[who.id]))
        standings = [Standing(who.id, who.name, who.label, rank, self.taps[who.id]) for rank, who in order]
        return MatchOver(self.id, standings[0].player, "forfeit" if self.quitters else "finished", standings)


class TinySetup(Struct, Setup, tag="tiny"):
    rules: TinyRules

    def configured(self, command, find):
        return self if command.rules is None else TinySetup(find("tiny", command.rules))

    def deal(self, match, entrants, chance):
        return TinyMatch(match, self.rules.goal, entrants, {who.id: 0 for who in entrants})


class TinyView(View):
    def tell(self, play, event, audience):
        if isinstance(event, TapCounted):
            audience.everyone(Tapped(play.id, event.player, play.taps[event.player]))

    def snapshot(self, play):
        return [{"player": player, "taps": taps} for player, taps in play.taps.items()]


class MostTaps:
    def key(self, rules):
        return f"{rules.name}@{rules.goal}"

    def entry(self, standing, summary):
        return BoardEntry((0, standing["score"], 0), {"taps": standing["score"]})


class Tiny(Game):
    name = default_rules = "tiny"
    create, moves, messages = CreateTiny, (Tap,), (Tapped,)
    setup, play, events = TinySetup, TinyMatch, (TapCounted, RunEnded)
    view, leaderboard = TinyView(), MostTaps()

    def read_rules(self, table, read_file):
        return msgspec.convert(table, TinyRules)

    def set_up(self, command, find, record):
        rules = find("tiny", command.rules)
        return TinySetup(replace(rules, goal=command.goal or rules.goal))


start_tiny = partial(start_server, _games=[*installed_games(), Tiny()])

"""What each viewer sees of a knockout. A duel's own messages go to its two players, and others follow in `duels`."""

from collections.abc import Container, Iterable

from quickhit.games.contract import Audience, Event, Json, View
from quickhit.games.knockout.match import InDuel, Knockout, KnockoutStopped
from quickhit.games.knockout.messages import Bracket, DuelNews, Duels
from quickhit.games.rps.duel import Duel, DuelEnded, HandThrown, RoundEnded
from quickhit.games.rps.view import DuelView, played_round
from quickhit.protocol import Message

_DUEL = DuelView()
_ONLOOKER = ""


class KnockoutView(View):
    def tell(self, play: Knockout, event: Event, audience: Audience) -> None:
        if type(event) is InDuel:
            _tell_of_duel(play, event, audience)
        elif type(event) is not KnockoutStopped and play.ties:
            audience.everyone(_bracket(play, event.at))

    def catch_up(self, play: Knockout, viewer: str, now: int) -> list[Message]:
        if not play.ties:
            return []
        own = play.duel_of(viewer)
        return [_bracket(play, now), _live_duels(play, now), *(_DUEL.catch_up(own, viewer, now) if own else ())]

    def disclosed(self, play: Knockout) -> Json:
        return {"duel_rounds": [tie.duel.rounds if tie.duel else 0 for tie in play.ties]}


def _tell_of_duel(play: Knockout, within: InDuel, audience: Audience) -> None:
    duel, event = play.ties[within.tie].duel, within.event
    assert duel
    _DUEL.tell(duel, event, _Duellists(duel, audience))
    # The end of a round is told with what always follows it: the next round, or the end of the duel.
    if type(event) is RoundEnded or (type(event) is HandThrown and not event.hand):
        return
    busy = {player for tie in play.ties if tie.live for player in tie.players if player}
    rounds = [] if type(event) is HandThrown else duel.finished[-1:]
    audience.everyone(Duels(play.id, [_news(within.tie, duel, rounds, event.at)]), but=busy)
    if type(event) is DuelEnded:
        audience.everyone(_bracket(play, event.at))
        if (missed := _live_duels(play, event.at)).duels:
            _Duellists(duel, audience).everyone(missed)


def _bracket(play: Knockout, now: int) -> Bracket:
    labels = {player: who.label for player, who in play.entrants.items()}
    return Bracket(play.id, labels, play.pairings(now), play.quitters)


def _live_duels(play: Knockout, now: int) -> Duels:
    live = ((number, tie.duel) for number, tie in enumerate(play.ties) if tie.duel and tie.live)
    return Duels(play.id, [_news(number, duel, duel.finished, now) for number, duel in live])


def _news(number: int, duel: Duel, rounds: Iterable[RoundEnded], now: int) -> DuelNews:
    opened = next(iter(_DUEL.catch_up(duel, _ONLOOKER, now)), None)
    return DuelNews(number, duel.wins, [played_round(ended) for ended in rounds], opened)


class _Duellists:
    """The audience of one duel. The replay has that duel in `duels`, so nothing told here is recorded."""

    def __init__(self, duel: Duel, room: Audience) -> None:
        self._players = duel.wins
        self.only, self.record = room.only, room.record
        self.probe, self.refresh_progress = room.probe, room.refresh_progress

    def everyone(self, message: Message, but: Container[str] = (), recorded: bool = True) -> None:
        for player in self._players:
            if player not in but:
                self.only(player, message)

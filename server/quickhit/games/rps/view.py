"""What each viewer sees of rock-paper-scissors. Until a round ends, a hand goes to its thrower alone."""

from typing import Any

from quickhit.games.contract import Audience, Event, View
from quickhit.games.rps.duel import Duel, HandThrown, RoundEnded, RoundOpened
from quickhit.games.rps.hands import commitment
from quickhit.games.rps.messages import Round, RoundOver, Thrown


class DuelView(View):
    def tell(self, play: Duel, event: Event, audience: Audience) -> None:
        if type(event) is HandThrown:
            if event.hand and play.round:
                audience.everyone(Thrown(play.id, event.player, play.round.round))
        elif type(event) is RoundEnded:
            audience.everyone(RoundOver(play.id, event.round, event.hands, event.winner, play.wins, event.nonce))
        elif type(event) is RoundOpened:
            message = _round(play, event, event.at)
            # After an outage a round opens again, and one player may have thrown in it.
            audience.everyone(message, but=message.thrown)
            for thrower in message.thrown:
                audience.only(thrower, self.catch_up(play, thrower, event.at)[0])

    def snapshot(self, play: Duel) -> list[dict[str, Any]]:
        rounds = []
        for ended in play.finished:
            shown = played_round(ended)
            if play.computer and ended.nonce:
                shown |= {
                    "commit": commitment(str(ended.hands[play.computer]), ended.nonce),
                    "nonce": ended.nonce,
                }
            rounds.append(shown)
        return rounds

    def catch_up(self, play: Duel, viewer: str, now: int) -> list[Round]:
        if play.round is None:
            return []
        message = _round(play, play.round, now)
        message.hand = play.hands.get(viewer)
        return [message]

    def disclosed(self, play: Duel) -> dict[str, Any]:
        return {"rounds": play.rounds}


def played_round(ended: RoundEnded) -> dict[str, Any]:
    return {"round": ended.round, "hands": ended.hands, "winner": ended.winner}


def _round(play: Duel, opened: RoundOpened, now: int) -> Round:
    ms_left = max(0, opened.ms - max(0, now - opened.at)) if play.clock_runs else opened.ms
    thrown = [player for player, hand in play.hands.items() if hand and player != play.computer]
    commit = commitment(opened.computer_hand, opened.nonce) if opened.computer_hand and opened.nonce else None
    return Round(play.id, opened.round, ms_left, play.wins, thrown, commit, paused=not play.clock_runs)

"""What is seen of a tutor's run: the race's messages, with a `go` that comes before the clock starts."""

from quickhit.games.contract import Audience, Event
from quickhit.games.race.match import Race
from quickhit.games.race.messages import Go
from quickhit.games.race.view import RaceView, stored_run
from quickhit.games.tutor.match import Offered, TutorRun
from quickhit.games.tutor.messages import Text
from quickhit.protocol import Message


class TutorView(RaceView):
    def text(self, play: Race) -> Text:
        assert isinstance(play, TutorRun)
        it = play.exercise
        return Text(play.id, play.course.words, it.step, it.hints, it.focus, it.part)

    def tell(self, play: Race, event: Event, audience: Audience) -> None:
        if type(event) is Offered:
            [run] = play.runs.values()
            audience.only(run.entrant.id, stored_run(Go, play, run, 0))
        else:
            super().tell(play, event, audience)

    def catch_up(self, play: Race, viewer: str, now: int) -> list[Message]:
        assert isinstance(play, TutorRun)
        if viewer in play and play.offered_at and not play.has_begun:
            return [self.text(play), stored_run(Go, play, play.run, 0)]
        return super().catch_up(play, viewer, now)

"""One typist's way through the prompts."""

from msgspec import Struct

from quickhit.games.contract import Entrant, Event
from quickhit.games.quickhit.events import LevelPassed, PromptHit, PromptMissed, PromptOpened, PromptSkipped, RunEnded


class Run(Struct, omit_defaults=True, gc=False):
    entrant: Entrant
    level: int = 1
    hits: int = 0
    shown: int = 0
    misses: int = 0
    score: int = 0
    level_score: int = 0
    ms: int = 0
    level_ms: int = 0
    ping_ms: int = 0
    prompt: PromptOpened | None = None
    paused: bool = False
    interrupted: bool = False
    untimed: list[int] = []
    """The positions of the prompts that were open during an outage. Nobody knows how long they took to type."""
    untimed_ms: int = 0
    end: RunEnded | None = None
    accuracy: float | None = None
    rival_slips: int = 0
    skipped: list[int] = []
    missed: list[int] = []
    """The numbers of the prompts that were skipped, answered wrongly or timed out."""
    times_ms: list[int] = []
    """Each prompt's charged time, and at the end how long the last one stood open."""

    @property
    def passed(self) -> int:
        """The prompts behind it, and so the position of the open one."""
        return self.hits + len(self.skipped)

    @property
    def known(self) -> set[int]:
        """The numbers of the prompts that were hit at the first try."""
        return set(range(1, self.passed + 1)).difference(self.missed)

    def characters(self, prompts: list[str]) -> int:
        """Of the prompts that were hit."""
        return sum(map(len, prompts[: self.passed])) - sum(len(prompts[n - 1]) for n in self.skipped)

    def timed_work(self, prompts: list[str]) -> tuple[int, int]:
        """The characters and the milliseconds that make its speed."""
        untimed = [position for position in self.untimed if position < self.passed]
        characters = sum(len(prompts[position]) for position in untimed if position + 1 not in self.skipped)
        return self.characters(prompts) - characters, self.ms - self.untimed_ms

    def interrupt(self) -> None:
        self.interrupted = True
        if self.passed not in self.untimed:
            self.untimed.append(self.passed)

    def evolve(self, event: Event) -> None:
        if type(event) is PromptOpened:
            self.prompt, self.ping_ms, self.shown = event, event.ping_ms, self.passed + 1
        elif type(event) is PromptHit:
            self._pass(event)
            self.hits += 1
            self.score += event.points
            self.level_score += event.points
        elif type(event) is LevelPassed:
            self.level += 1
            self.score += event.bonus
            self.level_score = self.level_ms = 0
        elif type(event) is PromptMissed:
            self.misses += 1
            self._miss()
            self._note(event.accuracy)
        elif type(event) is PromptSkipped:
            self._miss()
            self._pass(event)
            self.skipped.append(self.passed + 1)
        elif type(event) is RunEnded:
            if event.reason in ("wrong", "timeout"):
                self._miss()
            self._note(event.accuracy)
            self.times_ms.append(max(0, event.at - self.prompt.at) if self.prompt else 0)
            self.prompt, self.end = None, event
            self.score += event.bonus

    def _pass(self, event: PromptHit | PromptSkipped) -> None:
        self.rival_slips += self.prompt.rival_slips if self.prompt else 0
        self.prompt = None
        self.ms += event.charged_ms
        if self.passed in self.untimed:
            self.untimed_ms += event.charged_ms
        self.level_ms += event.charged_ms
        self.times_ms.append(event.charged_ms)
        self._note(event.accuracy)

    def _miss(self) -> None:
        if self.missed[-1:] != [self.passed + 1]:
            self.missed.append(self.passed + 1)

    def _note(self, accuracy: float | None) -> None:
        if accuracy is not None:
            self.accuracy = accuracy

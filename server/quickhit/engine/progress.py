"""How far each player is. For display only, so it is merged, bypasses the log and may be lost."""

from collections.abc import Iterable

from quickhit.engine.inputs import Viewer
from quickhit.engine.load import Load
from quickhit.games.contract import Play, View
from quickhit.protocol import Report, encode

# `now` is from before the batch was stored, so a message goes out somewhat after it.
MARGIN_MS = 25


class ProgressBoard:
    __slots__ = ("_overdue_at", "_reports", "_unshared", "due", "next_at")

    def __init__(self) -> None:
        self.due: int | None = None
        """When the room must wake to show its news, if it has any."""
        self.next_at = self._overdue_at = 0
        """From `next_at` on, a room that is awake anyway shows it."""
        self._reports: dict[str, Report] = {}
        self._unshared: dict[str, Report] = {}

    def refresh(self) -> None:
        self.due = self._overdue_at

    def report(self, player: str, report: Report, is_local: bool) -> None:
        self._reports[player] = report
        if is_local:
            self._unshared[player] = report
        self.refresh()

    def show(self, play: Play | None, view: View, viewers: Iterable[Viewer], now: int, load: Load) -> dict[str, Report]:
        """Returns the reports that other nodes have not had."""
        self.due, self.next_at = None, now + view.progress_ms + MARGIN_MS + load.extra_gap_ms
        self._overdue_at = self.next_at + load.linger_ms
        message = view.progress(play, self._reports) if play else None
        payload = encode(message) if message else None
        for viewer in viewers:
            if payload and not viewer.link.is_congested():
                viewer.send(payload)
            else:
                viewer.link.release()
        unshared, self._unshared = self._unshared, {}
        return unshared

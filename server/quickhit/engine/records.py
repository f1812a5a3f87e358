"""What is kept of a finished match: its record, and its scores for the leaderboards."""

import msgspec
from msgspec import Raw

from quickhit.games.contract import Game, Json
from quickhit.protocol import encode
from quickhit.rooms.state import MatchEnded, State, read_result
from quickhit.store.base import Record, Score, day_of


def of_ending_match(state: State, game: Game, event: MatchEnded) -> tuple[Record, list[Score]]:
    """Called before the event is applied. The record's events are filled in once the last has been told."""
    rules, over = state.setup.rules, msgspec.json.decode(event.over)
    del over["type"]
    match = over.pop("match")
    summary = {"id": match, "game": rules.game, "rules": rules.name, "settings": rules.public(), "ended": event.at}
    summary |= over | game.view.disclosed(state.play)
    previous = read_result(state.last_match).match if state.last_match else None
    return Record(match, event.at, previous, encode(summary), b""), _scores(state, game, summary)


def _scores(state: State, game: Game, summary: Json) -> list[Score]:
    if game.leaderboard is None:
        return []
    board, ended = game.leaderboard.key(state.setup.rules), summary["ended"]
    return [
        Score(
            board, standing["name"], entry.order, summary["id"], standing["player"], ended, day_of(ended), entry.figures
        )
        for standing in summary["standings"]
        if "bot" not in standing and (entry := game.leaderboard.entry(standing, summary))
    ]


def whole_record(record: Record) -> bytes:
    return encode(msgspec.json.decode(record.summary, type=dict[str, Raw]) | {"events": Raw(record.events)})

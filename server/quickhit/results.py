"""Standings as CSV that a spreadsheet opens as it is."""

import csv
import io
from collections.abc import Iterable
from datetime import datetime

import msgspec

from quickhit.games.contract import Game

# Without it Excel reads the file in the system's code page, and garbles Chinese names.
BYTE_ORDER_MARK = "\ufeff"
# Spreadsheets in East Asian locales also take the full-width forms for the start of a formula.
_FORMULA_STARTS = tuple("=+-@＝＋－＠\t\r")


class ResultsCsv:
    def __init__(self, games: Iterable[Game]) -> None:
        games = list(games)
        self._of_match = list(dict.fromkeys(name for game in games for name in game.match_columns))
        self._of_standing = [
            "rank",
            "name",
            "score",
            *dict.fromkeys(it for game in games for it in game.standing_columns),
        ]

    def head(self) -> str:
        header = ("ended", "game", "rules", "match", "outcome", *self._of_match, *self._of_standing)
        return BYTE_ORDER_MARK + _lines([header])

    def rows(self, summary: bytes) -> str:
        match = msgspec.json.decode(summary)
        ended = datetime.fromtimestamp(match["ended"] / 1000).strftime("%Y-%m-%d %H:%M:%S")
        shared = (ended, match["game"], match["rules"], match["id"], match["reason"], *map(match.get, self._of_match))
        standings = (standing | {"name": standing["label"]} for standing in match["standings"])
        return _lines((*shared, *map(standing.get, self._of_standing)) for standing in standings)


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    # Quoted, since Excel splits at semicolons in some locales, and `a;=1+1` must stay one cell.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def _as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value

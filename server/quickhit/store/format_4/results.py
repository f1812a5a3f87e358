"""Turns a standing of a stored match into a `Result`."""

from msgspec.structs import replace

from quickhit.entries import Opponent, Result
from quickhit.store.format_4 import Json

MAX_HEAD_TO_HEAD = 16
_VARIANT_SETTINGS = {"race": ("seconds", "lenient"), "quickhit": ("lenient", "mode")}
_RUN_COLUMNS = ("hits", "ms", "misses", "reason", "ping")
_COLUMNS = {"race": _RUN_COLUMNS, "quickhit": (*_RUN_COLUMNS, "level"), "knockout": ("stage",)}


def of_person(match: Json, standing: Json) -> Result:
    result, standings = _result(match, standing), match["standings"]
    if match["game"] == "knockout":
        result.opponents = _duels(match, result.player)
        result.counts = result.counts and bool(result.opponents)
    elif match["game"] == "rps" and not any(it["score"] for it in standings):
        result.counts = False
    elif sum("bot" not in it for it in standings) <= MAX_HEAD_TO_HEAD:
        result.opponents = [opponent(standing, other) for other in standings if other is not standing]
    return result


def opponent(own: Json, other: Json) -> Opponent:
    result = Opponent(other["player"], "drawn", own["score"], other["score"], other.get("bot"))
    if result.bot not in (None, "ghost"):
        result.name = other["name"]
    if own["rank"] != other["rank"]:
        result.outcome = "won" if own["rank"] < other["rank"] else "lost"
    return result


def _duels(match: Json, player: str) -> list[Opponent]:
    """Those that were decided, and in which somebody won a round. A bye and a walkover have no `wins`."""
    decided = (it for it in match.get("bracket", ()) if player in it.get("wins", ()) and it.get("winner"))
    return [
        Opponent(other, "won" if duel["winner"] == player else "lost", duel["wins"][player], score)
        for duel in decided
        if any(duel["wins"].values())
        for other, score in duel["wins"].items()
        if other != player
    ]


def of_room(match: Json, standing: Json) -> Result:
    cells = {"series_match": match.get("series_match")}
    cells |= {name: standing.get(name) for name in (*_COLUMNS.get(match["game"], ()), "series_total")}
    cells["list_name"] = match["settings"].get("list_name")
    return replace(
        _result(match, standing),
        label=standing["label"],
        bot=standing.get("bot"),
        number=match["number"],
        sets_par=match["game"] == "race" and _sets_par(standing),
        series_points=standing.get("series_points", 0),
        columns={name: it for name, it in cells.items() if it is not None},
    )


def _result(match: Json, standing: Json) -> Result:
    settings = match["settings"]
    return Result(
        match["id"], match["ended"], match["game"], match["rules"], match["reason"], standing["player"],
        standing["rank"], len(match["standings"]), standing["score"],
        counts=match["reason"] not in ("abandoned", "cancelled"), won=standing["player"] == match.get("winner"),
        variant={name: settings[name] for name in _VARIANT_SETTINGS.get(match["game"], ()) if settings.get(name)},
        unit=match.get("unit"), speed=standing.get("speed"), accuracy=standing.get("accuracy"),
        untrusted=standing.get("untrusted"), unranked=standing.get("unranked"),
    )  # fmt: skip


def _sets_par(standing: Json) -> bool:
    """Only a run that was typed to its end, since it was not recorded whether the typist of another was still there."""
    if "bot" in standing or standing.get("untrusted") or standing.get("unranked") in ("unfinished", "skipped"):
        return False
    is_whole = standing.get("reason") in ("cleared", "timeout") and standing["misses"] <= standing["hits"]
    return is_whole and standing["ms"] >= 3000 and standing["score"] >= 10 and bool(standing.get("speed"))

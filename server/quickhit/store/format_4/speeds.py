"""Which stored speeds cannot be trusted. Earlier formats left that to each reader."""

from quickhit.store.format_4 import Json

SHORTEST_RUN_MS = 3000


def mark_untrusted(match: Json) -> None:
    for standing in match["standings"]:
        reason = standing.get("unranked")
        if reason in ("outage", "too_fast"):
            standing.setdefault("untrusted", reason)
        elif reason and is_inhuman(standing["speed"], match):
            standing.setdefault("untrusted", "too_fast")
        elif standing.get("reason") in ("stopped", "left") and _was_short(standing, match):
            standing.setdefault("untrusted", "too_short")


def _was_short(standing: Json, match: Json) -> bool:
    """In QuickHit, `ms` leaves out the prompt that the run ended on. Without its pace, the run is taken as it is."""
    if match["game"] == "race":
        return bool(standing["ms"] < SHORTEST_RUN_MS)
    pace = match.get("paces", {}).get(standing["player"])
    return pace is not None and sum(pace["times_ms"]) < SHORTEST_RUN_MS


def is_inhuman(speed: float, match: Json) -> bool:
    if match["unit"] == "wpm":
        return speed > 300
    # QuickHit's limit is 300 words of five characters a minute, in whichever unit it shows the speed.
    return speed > (600 if match["game"] == "race" else 300 * 5)

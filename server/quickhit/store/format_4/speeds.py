"""Which stored speeds cannot be trusted. Earlier formats left that to each reader."""

from quickhit.store.format_4 import Json


def mark_untrusted(match: Json) -> None:
    for standing in match["standings"]:
        reason = standing.get("unranked")
        if reason in ("outage", "too_fast"):
            standing.setdefault("untrusted", reason)
        elif reason and is_inhuman(standing["speed"], match):
            standing.setdefault("untrusted", "too_fast")


def is_inhuman(speed: float, match: Json) -> bool:
    if match["unit"] == "wpm":
        return speed > 300
    # QuickHit's limit is 300 words of five characters a minute, in whichever unit it shows the speed.
    return speed > (600 if match["game"] == "race" else 300 * 5)

"""Upgrades the summaries of finished matches, and makes each person's history from them."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress

from msgspec.json import decode, encode

from quickhit.entries import Entry, Result, person_result
from quickhit.store.format_4 import DAMAGED, Json, results, speeds
from quickhit.store.format_4.people import People


def of_class(summary: bytes, room: str) -> bytes:
    try:
        return encode(decode(summary) | {"class": room})
    except DAMAGED:
        return summary


def read(summary: bytes) -> Json | None:
    """With its untrusted speeds marked. None if it is damaged."""
    try:
        match: Json = decode(summary)
        speeds.mark_untrusted(match)
    except DAMAGED:
        return None
    return match


def histories(match: Json, people: People, in_timelines: Container[str], is_everyones: bool) -> list[Entry]:
    """`in_timelines` has the players whose timeline has it. `is_everyones`: it has scores, or is from before timelines.

    Any other standing may be that of a pupil whose class is gone. So it is in no history, and only lets Forget find
    the replay.
    """
    entries = []
    with suppress(*DAMAGED):
        for standing in match["standings"]:
            is_own = standing["player"] in in_timelines
            for person in people.named_by(standing) if is_own or "class" not in match else ():
                result = results.of_person(match, standing)
                result.counts = result.counts and bool(is_own or is_everyones)
                entries.append(person_result(person, result))
    return entries


def read_played(player: str, entry: bytes) -> Json | None:
    """An entry of a player's timeline. None if it is damaged."""
    try:
        return {"player": player, **decode(entry)}
    except DAMAGED:
        return None


def histories_without_records(played: Iterable[Json], people: People) -> Iterator[Entry]:
    """From what `read_played` gave for matches whose record is gone."""
    by_match: defaultdict[str, dict[str, Json]] = defaultdict(dict)
    for it in played:
        by_match[it["match"]][it["player"]] = it
    for entries in by_match.values():
        for player in entries.keys() & people.by_id.keys():
            yield person_result(player, _result_without_record(entries[player], entries))


def _result_without_record(own: Json, entries: dict[str, Json]) -> Result:
    """An entry does not say how its match ended, or who met whom in a knockout. `entries` has each player's."""
    result = Result(
        own["match"], own["ended"], own["game"], own["rules"], "finished", own["player"], own["rank"], own["of"],
        own["score"], unit=own.get("unit"), speed=own.get("speed"), accuracy=own.get("accuracy"),
    )  # fmt: skip
    result.won = result.rank == 1 < result.of and result.score > 0 and all(it[2] > 1 for it in own["others"])
    if result.speed and speeds.is_inhuman(result.speed, own):
        result.untrusted = "too_fast"
    if not own["others"] and len(entries) > 1 and result.of <= results.MAX_HEAD_TO_HEAD:
        result.outcome, result.counts, result.won = "abandoned", False, False  # Only then were they left out.
    elif result.game == "knockout":
        result.counts = result.score > 0 or (result.rank > 1 and any(it["score"] for it in entries.values()))
    else:
        result.opponents = [results.opponent(own, entries[it]) for it, _, _ in own["others"] if it in entries]
    return result

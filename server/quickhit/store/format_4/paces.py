"""Gives QuickHit's matches of format 1 the times from which ghosts are made, which only their public events had."""

import zlib
from base64 import b64decode
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from itertools import pairwise

from msgspec.json import decode, encode

from quickhit.store.format_4 import DAMAGED, Json


def lacks_paces(match: Json) -> bool:
    return match.get("game") == "quickhit" and "paces" not in match


def add_paces(match: Json, events: bytes, pieces: Mapping[str, bytes]) -> None:
    """`events` is as its record holds them, and `pieces` has the stored pieces of a long replay by their keys."""
    with suppress(*DAMAGED):
        by_player = _by_player(_unpacked(events, pieces))
        match["paces"] = {it["player"]: _pace(by_player[it["player"]], has_ended=True) for it in match["standings"]}


def checkpoint_with_times(checkpoint: bytes) -> bytes:
    """A checkpoint from the middle of a match holds its runs, and its public events so far."""
    try:
        saved = decode(checkpoint)
        state = saved["state"]
        if state["setup"]["type"] != "quickhit" or not state.get("play") or "packed" in saved:
            return checkpoint
        by_player = _by_player(decode(b"[%b]" % b64decode(saved.get("recording", "")).removesuffix(b",")))
        for player, run in state["play"]["runs"].items():
            if "times_ms" not in run and (times_ms := _pace(by_player[player], "end" in run)["times_ms"]):
                run["times_ms"] = times_ms
    except DAMAGED:
        return checkpoint
    return checkpoint if saved == decode(checkpoint) else encode(saved)


def _unpacked(events: bytes, pieces: Mapping[str, bytes]) -> list[Json]:
    """A long replay is a deflate stream of `{"events":[` and the events, which was left open."""
    stored = decode(events)
    if isinstance(stored, list):
        return stored
    stream = [*(pieces[key] for key in stored.get("stored", ())), *map(b64decode, stored["pieces"])]
    text = zlib.decompressobj(wbits=-zlib.MAX_WBITS).decompress(b"".join(stream))
    return decode(text.removeprefix(b'{"events":') + b"]", type=list[Json])


def _by_player(events: list[Json]) -> defaultdict[str, list[Json]]:
    by_player = defaultdict(list)
    for event in events:
        if "player" in event:
            by_player[event["player"]].append(event)
    return by_player


def _pace(events: list[Json], has_ended: bool) -> Json:
    totals_ms = [0, *(event["ms"] for event in events if event["type"] in ("hit", "skipped"))]
    times_ms = [after - before for before, after in pairwise(totals_ms)]
    if has_ended:
        # The last two events are the prompt that the run ended on, and its end.
        times_ms.append(events[-1]["at"] - events[-2]["at"] if len(events) > 1 else 0)
    skipped = [event["n"] for event in events if event["type"] == "skipped"]
    return {"times_ms": times_ms} | ({"skipped": skipped} if skipped else {})

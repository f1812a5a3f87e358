"""Holds what a crowd was told against the server's records of its matches."""

from collections import Counter

import msgspec

from quickhit.client import Error, Hit, MatchOver, Prompt, Room, Round, RoundOver, RunOver, Thrown
from quickhit.games.race.messages import Entered, Go
from support.web import fetch

# A move or `ready` that is sent again may find that the first one counted.
HARMLESS_ERRORS = {"stale", "already_thrown", "not_now", "unavailable"}
# What QuickHit adds to a `run_over` for its own typist. The standings have the last two again.
TOLD_TO_ITS_TYPIST = ("expected", "typed", "speed", "accuracy")


async def audit(crowd, url):
    """Gives the records, once the crowd has finished, after checking that they hold no wrong."""
    records = {}
    for table in crowd.tables:
        theirs = await records_of(table, url)
        assert not (found := wrongs(table, theirs)), "\n".join(found[:20])
        records |= theirs
    assert len(records) >= len(crowd.tables) > 0
    return records


async def records_of(table, url):
    matches = {it.message.match for it in table.heard if getattr(it.message, "match", None)}
    replies = {match: await fetch(url, f"api/matches/{match}") for match in matches}
    return {match: reply.json() if reply.status == 200 else None for match, reply in replies.items()}


def wrongs(table, records):
    if missing := [match for match, record in records.items() if record is None]:
        return [f"never ended: {match}" for match in missing]
    found = [*_asked_again(table), *_told_otherwise(table, records), *_miscounted(table, records)]
    for record in records.values():
        found += _spoilt(record, table.hands)
    errors = (it.message for it in table.heard if isinstance(it.message, Error))
    return found + [f"refused: {error}" for error in errors if error.code not in HARMLESS_ERRORS]


def _acknowledged(message, listener):
    match message:
        case Entered():
            return [(message.match, message.n - 1, listener)]
        case Hit():
            return [(message.match, message.n, message.player)]
        case Thrown():
            return [(message.match, message.round, message.player)]
        case Round():
            return [(message.match, message.round, player) for player in message.thrown]
        case RoundOver():
            return [(message.match, message.round, player) for player in message.hands]
    return []


def _asked_again(table):
    """A player would quietly make a lost move again, so the records alone cannot show the loss.

    Another player's news counts only if it came before this socket opened, since nodes may lag each other.
    """
    first_heard, known = {}, set()
    for at, (listener, connected_at, message) in enumerate(table.heard):
        asked = None
        if isinstance(message, Prompt | Go):
            asked = (message.match, message.n, listener)
        elif isinstance(message, Round) and listener not in message.thrown:
            asked = (message.match, message.round, listener)
        elif isinstance(message, Round) and message.hand not in (
            None,
            table.hands[message.match, message.round, listener],
        ):
            yield f"hand changed: {message}"
        if asked and (asked in known or first_heard.get(asked, at) < connected_at):
            yield f"lost: {asked} was acknowledged, and then came {message}"
        for move in _acknowledged(message, listener):
            first_heard.setdefault(move, at)
            if move[2] == listener:
                known.add(move)


def _told_otherwise(table, records):
    def public(message):
        fields = {key: value for key, value in message.items() if key not in ("at", *TOLD_TO_ITS_TYPIST)}
        # Sorted, since a game's own class may have its fields in another order than the client's.
        return msgspec.json.encode(fields, order="sorted")

    recorded = {public(event) for record in records.values() for event in record["events"]}
    verdicts = (Hit, Thrown, RoundOver, RunOver, MatchOver)
    # Each once, since a hundred players may have heard it.
    told = {msgspec.json.encode(it.message): it.message for it in table.heard if isinstance(it.message, verdicts)}
    for message in told.values():
        if public(msgspec.to_builtins(message)) not in recorded:
            yield f"not recorded: {message}"


def _miscounted(table, records):
    """A match that ended twice would be in the room's tally twice."""
    room = next(it.message for it in reversed(table.heard) if isinstance(it.message, Room))
    points = Counter()
    for record in records.values():
        points.update({standing["player"]: standing["score"] for standing in record["standings"]})
    if room.played != len(records) or any(seat.points != points[seat.id] for seat in room.players):
        yield f"miscounted: {len(records)} matches gave {points}, but the tally is {room}"


def _spoilt(record, hands):
    def events(type):
        return [event for event in record["events"] if event["type"] == type]

    match = record["id"]
    if [event["reason"] for event in events("match_over")] != ["finished"]:
        yield f"did not finish once: {events('match_over')}"
    if record["game"] == "race":
        whole = ("cleared", len(record["words"]), len("".join(record["words"])))
        for run in record["standings"]:
            steps = [event["n"] for event in events("step") if event["player"] == run["player"]]
            if (run["reason"], run["hits"], run["score"]) != whole or steps != list(range(2, whole[1] + 2)):
                yield f"not each word once: {steps} in {match} for {run}"
        return
    if record["game"] == "quickhit":
        for run in record["standings"]:
            hits = [event["n"] for event in events("hit") if event["player"] == run["player"]]
            if hits != list(range(1, len(record["prompts"]) + 1)) or run["reason"] != "cleared":
                yield f"not each prompt once: {hits} in {match} for {run}"
        return
    rounds = [event["round"] for event in events("round_over")]
    thrown = [event["round"] for event in events("thrown")]
    if rounds != list(range(1, len(rounds) + 1)) or len(set(thrown)) != len(thrown):
        yield f"not each round once: {rounds} and {thrown} in {match}"
    for event in events("round_over"):
        for player, hand in event["hands"].items():
            if player != "computer" and hand != hands.get((match, event["round"], player), "unthrown"):
                yield f"hand changed: {event}"

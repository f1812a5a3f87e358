"""What the upgrade to format 4 makes of each person's matches, scores and rooms."""

import json

import pytest
from msgspec.structs import replace

from quickhit.engine import results
from quickhit.engine.people import devices_of
from quickhit.entries import RESULTS, VISITS, Result, person_owner, room_owner
from quickhit.games import part
from quickhit.store import open_store
from quickhit.store.format_4 import results as old_results
from store.samples import CLASSES, delete_records, id_of, read_entries, results_of, sample, serving_classes
from support.web import eventually

TOKENS = ["Ann", "Other Ann", "Bob", "Cai"]
NAMES = {id_of(token): token for token in TOKENS}


@pytest.fixture(params=["sqlite", "redis"])
async def stored(request, tmp_path):
    async with sample(request.param, CLASSES, tmp_path) as store:
        yield store


@pytest.fixture
async def store(stored):
    store = await open_store(stored, allow_volatile=True)
    yield store
    await store.close()


async def history(store, token):
    return [it for it in await results_of(store, token) if it.counts and it.player == id_of(token)]


def outline(history):
    return [
        (it.game, [(NAMES.get(other.player, other.bot), other.outcome) for other in it.opponents]) for it in history
    ]


async def test_a_history_has_only_the_matches_and_duels_that_were_played(store):
    assert outline(await history(store, "Ann")) == [
        ("race", [("Other Ann", "won")]),
        ("race", [("Other Ann", "lost")]),
        ("knockout", [("Bob", "won")]),
    ]
    assert outline(await history(store, "Bob")) == [
        ("race", [("ghost", "won")]),
        ("knockout", [("Cai", "won"), ("Ann", "lost")]),
    ]
    assert [(it.game, it.outcome, it.counts) for it in await results_of(store, "Cai")] == [
        ("knockout", "stopped", False),
        ("knockout", "finished", True),
        ("race", "abandoned", False),
        ("race", "finished", True),
    ]


@pytest.mark.parametrize(("score", "counts"), [(0, False), (1, True)])
def test_a_duel_that_was_forfeited_counts_only_if_somebody_had_won_a_round(score, counts):
    ann, bot = {"player": "ann", "rank": 1, "score": 0}, {"player": "c", "name": "Computer", "bot": "computer"}
    match = {"id": "m", "ended": 1, "rules": "r", "settings": {}, "reason": "forfeit", "winner": "ann"}
    match |= {"standings": [ann, bot | {"rank": 2, "score": score}]}
    match |= {"bracket": [{"winner": "ann", "wins": {"ann": 0, "c": score}}]}
    duel, knockout = (old_results.of_person(match | {"game": game}, ann) for game in ("rps", "knockout"))
    assert (duel.counts, knockout.counts, len(knockout.opponents)) == (counts, counts, counts)
    assert [it.name for it in duel.opponents] == ["Computer"] * counts


async def test_a_pupils_results_are_not_their_computers(store):
    assert [await results_of(store, f"PC{number}") for number in range(1, 5)] == [[]] * 4


async def test_forget_reaches_old_replays_and_old_ghosts(stored, monkeypatch):
    async with serving_classes(stored, monkeypatch, minutes_later=1) as server:
        store = server._inner.node.store

        async def still_called_ann():
            standings = [standing async for it in store.summaries() for standing in json.loads(it)["standings"]]
            return {NAMES.get(it["player"], it.get("bot")) for it in standings if it["name"] == "Ann"}

        assert await still_called_ann() == {"Ann", "Other Ann", "ghost"}
        await (await server.player(token="Ann")).forget()
        await eventually(still_called_ann, {"Other Ann"})


async def test_old_results_are_like_those_of_a_match_that_ends_today(store):
    room = await store.lookup("code:KKKKKK")
    of_people = [it for token in TOKENS for it in await history(store, token)]
    of_room = list((await read_entries(store, room_owner(room), RESULTS, Result)).values())
    assert (len(of_people), [it.number for it in of_room]) == (9, [1, 1, 2, 2])
    for made, found in ((results.of_person, of_people), (results.of_room, of_room)):
        for result in found:
            summary = json.loads((await store.record(result.match)).summary)
            summary["duel_rounds"] = [sum(it.get("wins", {}).values()) for it in summary.get("bracket", ())]
            [standing] = [it for it in summary["standings"] if it["player"] == result.player]
            standing["sets_par"] = made is results.of_room and result.game == "race"  # Only a class reads it.
            assert result == made(part(result.game, "game").GAME, summary, standing)


async def test_a_history_outlasts_its_records(stored, tmp_path):
    (tmp_path / "whole").mkdir()
    async with sample("sqlite", CLASSES, tmp_path / "whole") as whole:
        store = await open_store(whole)
        expected = await history(store, "Other Ann")
        await store.close()
    delete_records(stored)
    store = await open_store(stored, allow_volatile=True)
    found, knockouts = await history(store, "Other Ann"), (await history(store, "Ann"))[2:]
    await store.close()
    assert [replace(it, match="", ended=0) for it in found] == [replace(it, match="", ended=0) for it in expected]
    assert [(it.won, it.opponents) for it in knockouts] == [(True, [])]


async def test_namesakes_each_have_a_row_on_a_board(store):
    [board] = await store.boards()
    rows = [(NAMES[it.player], it.name, round(it.figures["speed"], -1)) for it in await store.leaders(board)]
    assert rows == [("Ann", "Ann", 60), ("Other Ann", "Ann", 50)]
    assert await store.remove_scores(None, "Ann") == 4


async def test_people_have_visits_to_their_rooms_and_seats_only_where_they_are(store):
    codes = {await store.lookup(f"code:{letter * 6}"): letter for letter in "ABKS"}
    expected = {"Ann": "K", "Other Ann": "K", "Bob": "", "Cai": "S", "Coach": "S", "Teacher": "A", "PC1": "A"}
    for token, letters in expected.items():
        assert [codes[it] for it in await read_entries(store, person_owner(id_of(token)), VISITS)] == list(letters)
    people = [id_of(token) for token in (*expected, "PC3", "PC5")]
    seats = await store.players([f"seat:{it}" for it in people])
    assert {it.same_as: codes[it.room] for it in seats} == {id_of("PC1"): "A", id_of("PC5"): "B"}
    assert [it.room for it in await store.players(people)] == [None] * len(people)


async def test_a_token_that_was_carried_counts_as_a_device(store):
    assert await devices_of(store, id_of("Teacher")) == [id_of("Teacher"), id_of("Phone")]
    assert await devices_of(store, id_of("Ann")) == [id_of("Ann")]

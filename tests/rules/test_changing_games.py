"""One room through several games: what stays, who has a seat, and the series."""

from itertools import combinations

import pytest

from quickhit.engine.log import RoomLog
from quickhit.games.race.messages import ConfigureRace
from quickhit.games.rps.messages import ConfigureDuel
from quickhit.protocol import Configure, Hold, Leave, Ready, Start, Stop
from quickhit.rooms.commands import Enter
from quickhit.store.base import UNREAD, Append
from support.games import GAMES
from support.racing import type_words
from support.table import FORMAT, Person, Table


def party(*guests, **create):
    table = Table("race", text="one two", **create)
    return table, {"ann": table.host} | {name: table.enter(name) for name in guests}


def room(table):
    table.wait(1000)
    return table.host.last("room")


def places(table):
    snapshot = room(table)
    return [it["id"] for it in snapshot["players"]], snapshot.get("next_up", [])


def series(table):
    return {it["player"]: it["points"] for it in room(table)["series"]["standings"]}


def race(people, *in_order):
    for person in people.values():
        person.do(Ready())
    for name in in_order:
        type_words(people[name])


def duel(table, people):
    """The first by name wins every round. Gives the two."""
    winner, loser = pair = sorted(places(table)[0])
    for name in pair:
        people[name].do(Ready())
    for _ in range(3):
        people[winner].throw("rock")
        people[loser].throw("scissors")
    return winner, loser


def knockout(table, people):
    """In each duel, the first by name wins."""
    table.host.do(Start())
    while play := table.state.play:
        table.wait(5000)
        for pair in [sorted(tie.duel.wins) for tie in play.ties if tie.live]:
            people[pair[0]].throw("rock")
            people[pair[1]].throw("scissors")
    return {it["player"]: it for it in table.host.last("match_over")["standings"]}


def test_the_code_the_people_and_the_tally_stay_and_nobody_is_ready():
    table, people = party("bob")
    race(people, "bob", "ann")
    people["bob"].do(Ready())
    table.host.do(Hold("reading"))
    before = room(table)
    table.host.do(Configure(game="rps"))
    after = room(table)
    assert (after["code"], after["host"], after["game"], after["rules"]) == ("CODE", "ann", "rps", "first-to-three")
    assert after["players"] == [it | {"ready": False} for it in before["players"]]
    assert (after["last_game"], "mixed" in after, "held" in after) == ("race", False, False)
    assert people["bob"].do(Ready(revision=before["revision"])) == ["stale"]
    duel(table, people)
    after = room(table)
    assert ([it["wins"] for it in after["players"]], "last_game" in after, after["mixed"]) == ([1, 1], False, True)


def test_a_game_comes_back_with_its_text_its_rivals_and_the_way_it_started():
    table, _ = party("bob", rivals=[40], start="host")
    before = room(table)
    for game, start in (("rps", "ready"), ("quickhit", "host"), ("knockout", "host"), ("rps", "ready")):
        table.host.do(Configure(game=game))
        assert (room(table)["start"], places(table)) == (start, (["ann", "bob"], []))
    table.crash(0)
    table.host = table.host.resume()
    table.host.do(Configure(game="race"))
    after = room(table)
    assert all(after[key] == before[key] for key in ("settings", "list_id", "start"))
    assert places(table) == (["ann", "bob", "rival-40-1"], [])


def test_a_knockouts_start_does_not_stick_and_a_duels_computer_does_not_come_back():
    table, _ = party()
    table.host.do(ConfigureDuel(game="rps", opponent="computer"))
    assert places(table) == (["ann", "computer"], [])
    for game in ("knockout", "race"):
        table.host.do(Configure(game=game))
    assert room(table)["start"] == "ready"
    table.host.do(Configure(game="rps"))
    assert places(table) == (["ann"], [])


def test_a_refused_change_changes_nothing(monkeypatch):
    table, people = party("bob")
    before = room(table)
    assert people["bob"].do(Configure(game="rps")) == ["not_host"]
    assert table.host.do(Configure(game="rps", rules="passage")) == ["no_such_rules"]
    assert table.host.do(Configure(game="rps", start="host")) == ["bad_message"]
    assert table.host.do(ConfigureRace(game="rps", seconds=30)) == ["bad_message"]
    for solo in ("quickhit", "race"):
        with monkeypatch.context() as patch:
            patch.setattr(type(GAMES[solo]), "needs_own_room", True)
            assert table.host.do(Configure(game="quickhit")) == ["not_now"]
    table.host.do(Configure(game="race"))
    assert room(table) == before
    race(people)
    assert table.host.do(Configure(game="rps", locked=True)) == ["not_now"]
    table.host.do(Configure(game="race", locked=True))
    assert room(table)["locked"]


def test_three_people_all_meet_in_three_duels_and_a_watcher_stays_one():
    table, people = party("bob", "cai")
    table.enter("dan", watch=True)
    table.host.do(Configure(game="rps"))
    assert places(table) == (["ann", "bob"], ["cai"])
    assert people["cai"].do(Ready()) == ["not_now"]
    assert {duel(table, people) for _ in range(3)} == set(combinations(people, 2))
    table.host.do(Configure(game="quickhit"))
    assert places(table) == (["ann", "bob", "cai"], [])


@pytest.mark.parametrize("size", [4, 7])
def test_everyone_gets_as_many_turns_however_strong_they_are(size):
    table, people = party(*(f"p{n}" for n in range(1, size)))
    table.host.do(Configure(game="rps"))
    turns = [name for _ in range(2 * size) for name in duel(table, people)]
    assert {name: turns.count(name) for name in people} == dict.fromkeys(people, 4)


def test_those_who_have_had_no_duel_are_first_when_the_room_comes_back_to_it():
    table, people = party("bob", "cai", "dan")
    table.host.do(Configure(game="rps"))
    duel(table, people)
    assert [it["id"] for it in table.host.last("room")["players"]] == ["ann", "cai"], "in the snapshot after the match"
    for game in ("race", "rps"):
        table.host.do(Configure(game=game))
    assert places(table) == (["cai", "dan"], ["ann", "bob"])


def test_a_seat_goes_to_the_first_in_line_who_is_there():
    table, people = party("bob", "cai", "dan", "eve")
    table.host.do(Configure(game="rps"))
    people["cai"].drop()
    race(people)
    people["eve"].do(Enter(watch=True))
    people["bob"].do(Leave())
    assert places(table) == (["ann", "dan"], ["cai"])
    assert Person(table, "fay").do(Enter()) == ["room_full"]
    for name in ("fay", "fay", "eve"):
        assert "room" in Person(table, name).do(Enter(take_turns=True))
    assert places(table) == (["ann", "dan"], ["cai", "fay", "eve"])


def test_a_hundred_can_wait_without_using_up_the_places_to_watch():
    table, _ = party(*(f"p{n}" for n in range(1, 100)))
    table.host.do(Configure(game="knockout"))
    assert list(map(len, places(table))) == [64, 36]
    assert Person(table, "late").do(Enter(take_turns=True)) == ["room_full"]
    assert "room" in Person(table, "late").do(Enter(watch=True))


def test_a_series_of_a_race_a_duel_and_a_knockout_has_one_podium():
    table, people = party("bob", "cai", "dan")
    table.host.do(Configure(series=3))
    race(people, "dan", "cai", "bob", "ann")
    assert series(table) == {"dan": 4, "cai": 3, "bob": 2, "ann": 1}
    table.host.do(Configure(game="rps"))
    assert duel(table, people) == ("ann", "bob")
    before = series(table)
    assert before == {"dan": 4 + 2, "cai": 3 + 2, "bob": 2 + 1, "ann": 1 + 4}
    table.host.do(Configure(game="knockout", rules="sudden-death"))
    standings = knockout(table, people)
    final = {it["player"]: it["points"] for it in people["dan"].last("series_over")["standings"]}
    assert final == {name: before[name] + {1: 4, 2: 3, 3: 1}[standings[name]["rank"]] for name in people}


def test_what_was_not_played_is_no_part_of_a_series():
    table, people = party("bob", "cai")
    table.host.do(Configure(game="knockout", series=2))
    table.host.do(Start())
    table.wait(5000)
    next(it for it in people.values() if it.all("round")).throw("rock")
    table.host.do(Stop())
    table.host.do(Configure(game="rps"))
    race(people)
    people["bob"].do(Leave())
    assert (room(table)["played"], room(table)["series"]["played"]) == (2, 0)


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6])
@pytest.mark.parametrize("seed", range(3))
def test_nobody_is_on_a_knockouts_podium_without_winning_a_duel(size, seed):
    table, people = party(*(f"p{n}" for n in range(1, size)), seed=seed)
    table.host.do(Configure(game="knockout", rules="sudden-death"))
    standings = knockout(table, people).values()
    winners = {it["winner"] for it in table.host.last("match_over")["bracket"] if it["outcome"] == "finished"}
    expected = {it["player"]: it["rank"] for it in standings if it["rank"] <= 3 and it["player"] in winners}
    assert {it["player"]: it["podium"] for it in standings if "podium" in it} == expected


def test_another_node_can_follow_one_append_that_holds_the_matches_of_two_games():
    table, people = party("bob")
    race(people)
    follower = RoomLog("room", UNREAD, FORMAT)
    [log] = table.store.append([Append("room", UNREAD)])
    follower.restart(log)
    list(follower.follow(log.entries))
    for command in (Stop(), Configure(game="rps"), Ready()):
        table.host.submit(command)
    people["bob"].submit(Ready())
    events = [event for _, event in follower.follow([table.room.prepare(table.now).entry])]
    assert type(events[0]) in GAMES["race"].events and type(events[-1]) in GAMES["rps"].events
    assert (follower.state, follower.game.name) == (table.state, "rps")


def test_a_change_that_could_not_be_stored_leaves_the_old_game():
    table, people = party("bob")
    race(people, "ann", "bob")
    table.host.submit(Configure(game="rps"))
    table.room.prepare(table.now)
    table.room.abort()
    race(people, "bob", "ann")
    assert table.host.last("match_over")["winner"] == "bob"

"""A race with a handicap, and a race of teams."""

import json
from random import Random
from statistics import fmean

import pytest

from quickhit.games.race import teams
from quickhit.games.race.messages import ConfigureRace
from quickhit.protocol import Leave, Start, Stop
from support.racing import enter, own_words, standings, type_together, with_par
from support.table import Table

TEXT = " ".join(["word"] * 40)


def room(pars, unit="wpm", text=TEXT, handicap=True, **options):
    table = Table("race", watch=True, start="host", text=text, handicap=handicap, **options)
    people = [with_par(table, f"p{index}", par, unit) for index, par in enumerate(pars)]
    table.host.do(Start())
    return table, *people


def lanes(table, field):
    return [lane.get(field) for lane in table.host.last("room")["state"]]


def teams_of(table):
    return table.host.last("match_over")["teams"]


def test_the_first_over_their_own_line_wins_and_speeds_stay_true():
    table, slow, fast = room([40, 80], series=2)
    assert (slow.last("go")["last"], fast.last("go")["last"]) == (20, 40)
    assert lanes(table, "distance") == [99, 199]
    type_together({slow: 44, fast: 80})
    first, second = standings(slow).values()
    assert (first["player"], first["par"], first["speed"], first["score"]) == ("p0", 40, 44, 99)
    assert (second["rank"], second["par"], second["speed"], second["score"]) == (2, 80, 80, 199)
    assert first["unranked"] == second["unranked"] == "handicap"
    assert [it["wins"] for it in slow.last("room")["players"]] == [1, 0]


def test_without_a_handicap_nobody_is_shown_a_par():
    table, slow, fast = room([40, 80], handicap=False)
    assert slow.last("go")["last"] == 40
    type_together({slow: 44, fast: 80})
    assert table.host.last("match_over")["winner"] == "p1"
    assert not any({"par", "last", "distance"} & it.keys() for it in standings(slow).values())


def test_words_beyond_the_line_earn_nothing_and_the_last_needs_no_space():
    table, one, other, _ = room([40, 40, 80])
    enter(one, 1, *["word "] * 40, after_ms=20_000)
    enter(other, 1, *["word "] * 19, rest="word")
    assert [(it["reason"], it["score"]) for it in table.host.all("run_over")] == [("cleared", 99)] * 2


def test_someone_without_a_par_gets_the_median_and_a_room_without_any_is_level():
    table, *_ = room([20, 40, 80, None])
    assert (lanes(table, "par"), lanes(table, "last")) == ([20, 40, 80, 40], [10, 20, 40, 20])
    assert lanes(table, "par_guessed") == [None, None, None, True]
    table, *_ = room([None, None])
    assert (lanes(table, "par"), lanes(table, "last")) == ([None, None], [40, 40])


def test_a_short_text_is_cut_where_the_lines_are_fairer():
    table, *_ = room([40, 80], text="quick brown foxes jumps under seven trees")
    assert lanes(table, "last") == [3, 6]
    table, *_ = room([5, 300], text="one")
    assert lanes(table, "last") == [1, 1]


def test_chinese_goes_by_the_par_in_characters():
    table, slow, fast = room([30, 90], unit="cpm", text="春眠不觉晓处处闻啼鸟" * 3)
    assert lanes(table, "last") == [10, 30]
    type_together({slow: 33, fast: 90})
    assert [(it["player"], it["speed"]) for it in standings(slow).values()] == [("p0", 33), ("p1", 90)]
    assert lanes(room([30, 90], text="春眠不觉晓处处闻啼鸟")[0], "par") == [None, None]


def test_a_latecomer_who_is_the_fastest_moves_every_line_also_across_a_restart():
    table, slow = room([40], countdown_ms=3000, teams=2)
    assert lanes(table, "last") == [40]
    with_par(table, "late", 80)
    table.wait(1000)
    assert (lanes(table, "last"), lanes(table, "team")) == ([20, 40], [1, 2])
    table.wait(2000)
    enter(slow, 1, *["word"] * 5, after_ms=5000)
    table.crash(2000)
    slow = slow.resume()
    table.wait(3000)
    assert slow.last("paused")["last"] == slow.last("go")["last"] == 20
    enter(slow, 6, *["word"] * 15, after_ms=5000)
    table.wait(60_000)
    own = standings(slow)["p0"]
    assert (own["reason"], own["untrusted"], own["team"], "sets_par" in own) == ("cleared", "outage", 1, False)


def test_a_stopped_race_ranks_by_share_and_a_skipped_word_below_a_whole_run():
    table, slow, fast, skipper = room([40, 80, 40])
    enter(skipper, 1, "", *["word"] * 19, skipped=(1,), after_ms=9000)
    enter(slow, 1, *["word"] * 20, after_ms=9000)
    enter(fast, 1, *["word"] * 30)
    table.host.do(Stop())
    found = [(it["player"], it.get("sets_par")) for it in standings(slow).values()]
    assert found == [("p0", True), ("p2", None), ("p1", True)]


def test_in_a_timed_race_the_best_score_against_par_wins():
    table, slow, fast = room([40, 80], seconds=15)
    assert (lanes(table, "distance"), "last" in slow.last("go")) == ([50, 100], False)
    enter(slow, 1, *["word"] * 11, after_ms=14_000)
    enter(fast, 1, *["word"] * 21)
    table.wait(1000)
    assert [(it["player"], it["speed"]) for it in standings(slow).values()] == [("p0", 44), ("p1", 84)]


@pytest.mark.parametrize(
    ("words", "after_ms", "then"),
    [(40, 2900, None), (40, 7000, None), (1, 5000, Stop), (20, 20_000, Leave), (20, 20_000, None)],
    ids=["under 3 s", "too fast", "too few", "left", "walked away"],
)
def test_runs_that_set_no_par(words, after_ms, then):
    text = " ".join(["a"] * 20) if after_ms < 3000 else TEXT
    table, typist, _ = room([None, None], text=text)
    enter(typist, 1, *own_words(typist)[:words], after_ms=after_ms)
    if then:
        (table.host if then is Stop else typist).do(then())
    table.wait(61_000)
    assert standings(table.host)["p0"]["score"] and "sets_par" not in standings(table.host)["p0"]
    assert not any(member.pars for member in table.state.members.values())


@pytest.mark.parametrize("human_ms", [1000, 50_000], ids=["in a hurry", "watched"])
def test_a_rivals_par_is_its_speed(human_ms):
    table, typist = room([80], rivals=[40])
    enter(typist, 1, *own_words(typist), after_ms=human_ms)
    rival = standings(table.host)["rival-40-1"]
    assert (rival["par"], rival["last"], rival["score"], rival["reason"]) == (40, 20, 99, "cleared")
    assert rival["speed"] == pytest.approx(40, rel=0.1)


def test_ghosts():
    table, slow, fast = room([40, 80], teams=2)
    type_together({slow: 40, fast: 80})
    record = table.record(slow.last("match_over")["match"])
    assert [it["last"] for it in json.loads(record)["standings"]] == [20, 40]

    plain = Table("race", record=record, ghost="id", ghost_player="p0")
    typist = plain.start()
    assert (len(own_words(typist)), typist.last("room")["settings"]["handicap"]) == (20, False)
    type_together({typist: 30})
    assert [(it["score"], it["speed"]) for it in standings(typist).values()] == [(99, 40), (99, 30)]

    even = Table("race", record=record, ghost="id", ghost_player="p1", watch=True, start="host")
    even.host.do(ConfigureRace(handicap=True))
    typist = with_par(even, "bob", 160)
    even.host.do(Start())
    type_together({typist: 150})
    ghost = next(iter(standings(typist).values()))
    assert (ghost["bot"], ghost["par"], ghost["last"], ghost["score"], ghost["reason"]) == (
        "ghost",
        80,
        20,
        99,
        "cleared",
    )
    assert ghost["speed"] == pytest.approx(80, rel=0.02)


def test_the_options_outlast_a_change_of_rules_and_are_checked():
    host = Table("race", handicap=True, teams=3).host
    host.do(ConfigureRace(rules="timed"))
    host.table.wait(1000)
    assert (host.last("room")["settings"]["handicap"], host.last("room")["settings"]["teams"]) == (True, 3)
    assert [host.do(ConfigureRace(teams=count)) for count in (1, 5, -2)] == [["bad_message"]] * 3
    host.do(ConfigureRace(handicap=False, teams=0))
    assert host.table.state.setup == Table("race", rules="timed").state.setup


@pytest.mark.parametrize(("size", "count"), [(4, 2), (9, 2), (30, 3), (45, 4), (100, 4)])
def test_teams_are_of_equal_size_and_strength(size, count):
    pars = {str(index): 8 + 67 * index / (size - 1) for index in range(size)}
    dealt = teams.dealt(pars, count, Random(size))
    members = [[par for it, par in pars.items() if dealt[it] == team] for team in range(1, count + 1)]
    assert max(map(len, members)) - min(map(len, members)) <= 1
    assert max(map(fmean, members)) - min(map(fmean, members)) < 1


def test_the_team_with_the_best_mean_wins_though_another_has_the_winner():
    table, *people = room([20, 40, 60, 80], handicap=False, teams=2)
    assert lanes(table, "team") == [1, 2, 2, 1]
    type_together(dict(zip(people, [20, 50, 60, 80], strict=True)))
    assert table.host.last("match_over")["winner"] == "p3"
    assert teams_of(table) == [
        {"team": 2, "rank": 1, "players": ["p1", "p2"], "speed": 55, "ms": 43_418},
        {"team": 1, "rank": 2, "players": ["p0", "p3"], "speed": 50, "ms": 47_760},
    ]


@pytest.mark.parametrize("seconds", [0, 30])
@pytest.mark.parametrize("absence", ["never typed", "idle", "left", "dropped"])
def test_an_absent_member_does_not_hold_a_team_back(absence, seconds):
    table, absent, *others = room([20, 40, 60, 80], teams=2, seconds=seconds, text=" ".join(["word"] * 48))
    if absence != "never typed":
        enter(absent, 1, "word")
    if absence == "left":
        absent.do(Leave())
    if absence == "dropped":
        absent.drop()
    type_together(dict(zip(others, [40, 60, 88], strict=True)), 1, for_ms=seconds * 1000 or None)
    table.wait(61_000)
    first, second = teams_of(table)
    assert (first["players"], first["absent"], "absent" in second) == (["p0", "p3"], ["p0"], False)
    assert (first["percent"], second["percent"]) == pytest.approx((110, 100), abs=5)


def test_with_fewer_racers_than_teams_there_are_fewer_and_a_cancelled_race_ties_them():
    table, *_ = room([None, None], teams=4)
    table.host.do(Stop())
    assert [(it["team"], it["rank"], it["speed"]) for it in teams_of(table)] == [(1, 1, 0), (2, 1, 0)]

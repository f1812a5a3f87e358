import hashlib
import random
from collections import Counter
from itertools import cycle, product

import pytest

from quickhit.games.rps.habits import Habits
from quickhit.games.rps.hands import BEATEN_BY, BEATS, HANDS
from quickhit.games.rps.messages import Habit, Throw
from quickhit.protocol import Leave, Ready
from support.table import GRACE_MS, Table

LONG = 'name = "test"\ngame = "rps"\nwins = 1000\n'


@pytest.mark.parametrize(("first", "second"), list(product(range(3), repeat=2)))
def test_each_hand_beats_the_next(first, second):
    ann, bob = Table("rps").start("bob")
    assert ann.throw(first) == ["thrown"]
    assert bob.throw(second) == ["round_over", "round"]
    over, names = ann.last("round_over"), ["rock", "scissors", "paper"]
    assert over["hands"] == {"ann": names[first], "bob": names[second]}
    assert over["winner"] == [None, "ann", "bob"][(second - first) % 3]


def test_the_first_to_three_wins_and_draws_score_nothing():
    ann, bob = Table("rps").start("bob")
    for theirs in ("scissors", "rock", "paper", "scissors", "paper", "rock"):
        ann.throw("rock"), bob.throw(theirs)
    assert ann.last("round")["wins"] == {"ann": 2, "bob": 2}
    ann.throw("rock")
    assert bob.throw("scissors") == ["round_over", "match_over", "room"]
    over = bob.last("match_over")
    assert (over["winner"], over["reason"], [it["score"] for it in over["standings"]]) == ("ann", "finished", [3, 2])


@pytest.mark.parametrize("hand", ["lizard", "Rock", "0", 3, -1, True, 1.5, None, [], {}])
def test_a_bad_hand_costs_nothing(hand):
    ann, _ = Table("rps").start("bob")
    assert ann.throw(hand) == ["bad_hand"]
    assert ann.throw("rock") == ["thrown"]
    assert ann.throw("paper") == ["already_thrown"]


def test_hands_that_arrive_together_both_count_once():
    table = Table("rps")
    ann, bob = table.start("bob")
    for person, hand in ((ann, 0), (bob, 1), (ann, 2), (bob, 2)):
        person.submit(Throw(1, hand))
    table.step()
    assert [it["winner"] for it in ann.all("round_over")] == ["ann"]
    assert ann.last("error")["code"] == bob.last("error")["code"] == "stale"


def test_who_has_not_thrown_in_time_loses_the_round():
    table = Table("rps")
    ann, _ = table.start("bob")
    ann.throw("rock")
    table.wait(29_999)
    assert not ann.all("round_over")
    table.wait(1)
    assert (ann.last("round_over")["winner"], ann.last("round_over")["hands"]["bob"]) == ("ann", None)


def test_only_two_silent_rounds_in_a_row_abandon_the_match():
    table = Table("rps")
    ann, bob = table.start("bob")
    table.wait(30_000)
    ann.throw("rock"), bob.throw("rock")
    table.wait(59_999)
    assert not ann.all("match_over")
    table.wait(1)
    assert (ann.last("match_over")["reason"], ann.last("match_over")["winner"]) == ("abandoned", None)


def test_leaving_forfeits_and_ranks_last_even_when_ahead():
    ann, bob = Table("rps").start("bob")
    ann.throw("rock"), bob.throw("scissors")
    assert ann.do(Leave()) == ["left"]
    over = bob.last("match_over")
    assert (over["reason"], over["winner"], over["standings"][1]["player"]) == ("forfeit", "bob", "ann")
    assert (over["quitters"], bob.last("room")["host"]) == (["ann"], "bob")


def test_the_computer_commits_to_its_hand_before_the_throw():
    ann = Table("rps", LONG, opponent="computer").start()
    for _ in range(300):
        assert ann.throw("rock") == ["round_over", "round"]
    for opened, over in zip(ann.all("round"), ann.all("round_over"), strict=False):
        assert opened["thrown"] == []
        assert opened["commit"] == hashlib.sha256(f"{over['hands']['computer']}:{over['nonce']}".encode()).hexdigest()
    assert len({it["nonce"] for it in ann.all("round_over") if len(it["nonce"]) >= 32}) == 300
    thrown = Counter(it["hands"]["computer"] for it in ann.all("round_over"))
    assert all(75 < thrown[hand] < 125 for hand in HANDS)


def test_after_an_outage_hidden_hands_are_kept_and_the_clock_waits_for_both():
    table = Table("rps")
    ann, bob = table.start("bob")
    ann.throw("paper")
    table.wait(29_000)
    table.crash(down_ms=600_000)
    ann = ann.resume()
    assert (ann.last("round")["hand"], ann.last("round")["paused"]) == ("paper", True)
    table.wait(GRACE_MS - 1)
    bob = bob.resume()
    [reopened] = bob.all("round")
    assert not {"hand", "paused"} & reopened.keys()
    assert ann.last("round")["hand"] == "paper" and "paused" not in ann.last("round")
    table.wait(29_999)
    bob.throw("rock")
    assert ann.last("round_over")["winner"] == "ann"


def test_of_two_players_who_never_return_neither_wins():
    table = Table("rps")
    watcher = table.enter("cai", watch=True)
    table.start("bob")
    table.crash(down_ms=1000)
    watcher = watcher.resume()
    table.wait(GRACE_MS)
    over = watcher.last("match_over")
    assert (over["reason"], over["winner"], over["quitters"]) == ("abandoned", None, ["ann", "bob"])


def test_the_adaptive_computer_keeps_its_learning_through_rematches_and_a_crash():
    table = Table("rps", opponent="adaptive")
    ann = table.host
    for _ in range(4):
        table.crash(down_ms=1000)
        ann = ann.resume()
        ann.do(Ready())
        while "match_over" not in ann.throw("rock"):
            pass
    assert [it["hands"]["computer"] for it in ann.all("round_over")] == ["paper"] * 3
    assert ann.last("match_over")["habit"].items() >= {"kind": "favourite", "hand": "rock"}.items()


def test_the_adaptive_computer_starts_afresh_on_another_player():
    table = Table("rps", opponent="adaptive", watch=True)
    for name in ("bob", "cai"):
        player = table.enter(name)
        player.do(Ready())
        while "match_over" not in player.throw("rock"):
            pass
        assert len(table.state.setup.habits.theirs) == len(player.all("round_over"))
        player.do(Leave())


def against(strategy, rounds):
    habits, chance, net = Habits("ann"), random.Random(1), 0
    last = ("rock", "rock")
    for _ in range(rounds):
        ours = chance.choice(habits.best_hands())
        theirs = strategy(*last)
        net += (BEATS[ours] == theirs) - (BEATS[theirs] == ours)
        habits.learn(*(last := (theirs, ours)))
    return net / rounds, habits.strongest()


@pytest.mark.parametrize(
    ("strategy", "kinds"),
    [
        (lambda own, _: BEATEN_BY[own], {"upgrades"}),
        (lambda own, _: BEATS[own], {"downgrades"}),
        (lambda _, other: other, {"copies", "upgrades"}),
        (lambda *_, hands=cycle(["rock", "paper"]): next(hands), {"follows"}),  # noqa: B008
    ],
)
def test_the_adaptive_computer_beats_a_habit_and_names_it(strategy, kinds):
    net, habit = against(strategy, 100)
    assert net > 0.7
    assert habit.kind in kinds


@pytest.mark.parametrize("rounds", range(1, 9))
def test_one_hand_throughout_is_named_with_its_true_count_or_is_too_few_rounds(rounds):
    named, too_few = Habit("favourite", rounds, rounds, "rock"), Habit("none", 0, rounds, too_few=True)
    assert against(lambda *_: "rock", rounds)[1] == (named if rounds >= 5 else too_few)


def test_a_whole_float_is_read_as_its_hand():
    ann, bob = Table("rps").start("bob")
    ann.throw(2.0), bob.throw(0)
    assert ann.last("round_over")["hands"]["ann"] == "paper"


def test_against_random_hands_it_breaks_even_and_finds_no_habit():
    chance = random.Random(2)
    net, habit = against(lambda *_: chance.choice(HANDS), 6000)
    assert abs(net) < 0.03
    assert habit == Habit("none", 0, 200)


def test_of_two_who_vanish_moments_apart_neither_wins():
    table = Table("rps")
    ann, bob = table.start("bob")
    cai = table.enter("cai", watch=True)
    ann.drop()
    table.wait(1500)
    bob.drop()
    table.wait(GRACE_MS)
    assert (cai.last("match_over")["winner"], cai.last("match_over")["reason"]) == (None, "abandoned")

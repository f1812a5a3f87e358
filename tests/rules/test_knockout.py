import csv
import json
from collections import Counter
from random import Random

import pytest

from quickhit.games.catalog import BadRules
from quickhit.games.contract import Delayed
from quickhit.games.knockout.bracket import draw
from quickhit.games.rps.hands import HANDS
from quickhit.games.rps.messages import Throw
from quickhit.gradebook.csv_file import ResultsCsv
from quickhit.protocol import Leave, Start, Stop
from quickhit.rooms.commands import Enter
from support.games import GAMES
from support.table import GRACE_MS, Person, Table, catalog_with

ONE_WIN = 'name = "test"\ngame = "knockout"\nwins = 1\n'
PAUSE_MS = 5000
LARGE = tuple(b'{"type":"%b"' % kind for kind in (b"bracket", b"duels", b"room", b"match_over"))


class Duellist(Person):
    """Skips the large messages, which would take most of a test's time to decode."""

    def send(self, *payloads):
        super().send(*(it for it in payloads if not it.startswith(LARGE)))

    hold = send


def begin(size, toml=ONE_WIN, seed=1, kind=Person):
    """The host watches."""
    table = Table("knockout", toml, seed=seed, watch=True)
    people = {f"p{number}": kind(table, f"p{number}") for number in range(size)}
    for person in people.values():
        person.submit(Enter())
    table.host.do(Start())
    return table, people


def pairs(table, people, stage=1):
    duels = table.host.last("bracket")["duels"]
    return [[people[player] for player in it["players"]] for it in duels if it["stage"] == stage and "wins" in it]


def win(winner, loser):
    winner.throw("rock"), loser.throw("scissors")


@pytest.mark.parametrize("size", range(2, 65))
def test_any_size_ends_once_with_everyone_ranked_by_stage(size):
    table, people = begin(size, seed=size, kind=Duellist)
    chance, leavers = Random(size), size % 3 == 0
    while play := table.state.play:
        table.wait(PAUSE_MS)
        for player, person in people.items():
            if (duel := play.duel_of(player)) and duel.round and chance.random() < 0.9:
                person.submit(Throw(duel.round.round, chance.choice(HANDS)))
            if leavers and player in table.state.members and chance.random() < 0.03:
                person.submit(Leave())
        table.step()

    [over] = table.host.all("match_over")
    ties, stages = over["bracket"], (size - 1).bit_length()
    first = [player for tie in ties if tie["stage"] == 1 for player in tie["players"]]
    assert sorted(filter(None, first)) == sorted(people)
    assert [tie["stage"] for tie in ties if tie["outcome"] == "bye"] == [1] * (2**stages - size)
    for stage in range(1, stages):
        winners = [tie.get("winner") for tie in ties if tie["stage"] == stage]
        assert winners == [player for tie in ties if tie["stage"] == stage + 1 for player in tie["players"]]
    reached = {player: tie["stage"] + (player == over["winner"]) for tie in ties for player in tie["players"] if player}
    ranks = {player: 1 + sum(other > stage for other in reached.values()) for player, stage in reached.items()}
    assert {it["player"]: it["rank"] for it in over["standings"]} == ranks
    if not leavers:
        assert over["winner"] and sum(it["score"] for it in over["standings"]) == size - 1
    for player, person in people.items():
        numbers = [it["round"] for it in person.all("round")]
        assert numbers == sorted(set(numbers))
        assert all(player in it["wins"] for it in person.all("round") + person.all("round_over"))
    assert {it["type"] for it in table.host.got} <= {"room", "bracket", "duels", "match_over"}


def test_everyone_is_as_likely_to_get_a_bye():
    chance = Random(1)
    byes = Counter(draw("abc", chance)[0] for _ in range(900))
    assert all(250 < byes[player] < 350 for player in "abc")


def test_a_duel_starts_a_pause_after_its_players_are_free_whatever_the_others_do():
    table, people = begin(8)
    table.wait(PAUSE_MS)
    (ann, bob), (cai, dee), *_ = pairs(table, people)
    win(ann, bob)
    table.wait(2000)
    win(cai, dee)
    table.wait(PAUSE_MS - 1)
    assert ann.do(Throw(2, "rock")) == ["stale"]
    table.wait(1)
    assert (ann.last("round")["round"], ann.last("round")["wins"]) == (2, {ann.id: 0, cai.id: 0})
    assert ann.do(Throw(1, "rock")) == bob.do(Throw(2, "rock")) == ["stale"]


def test_a_hand_is_told_to_nobody_else_until_its_round_ends():
    table, people = begin(5)
    table.wait(PAUSE_MS)
    (ann, _), *_ = pairs(table, people)
    ann.throw("paper")
    table.crash(down_ms=1000)
    back = {player: person.resume() for player, person in people.items()}
    everyone = [*people.values(), *back.values(), table.host, table.host.resume(), table.enter("late", watch=True)]
    assert {person.id for person in everyone if "paper" in json.dumps(person.got)} == {ann.id}
    assert [ann.id] in [news["open"]["thrown"] for news in everyone[-1].last("duels")["duels"]]


def test_a_throw_is_one_small_message_and_none_for_those_in_other_duels():
    table, people = begin(64)
    table.wait(PAUSE_MS)
    (ann, bob), *_ = pairs(table, people)
    for person in (everyone := [table.host, *people.values()]):
        person.got.clear()
    ann.do(Throw(1, "rock"))
    assert {it.id: len(it.got) for it in everyone if it.got} == {ann.id: 1, bob.id: 1, table.host.id: 1}
    assert len(table.host.last("duels")["duels"]) == 1
    bob.do(Throw(1, "paper"))
    assert len(ann.last("duels")["duels"]) == 31


def test_a_duel_that_both_abandon_sends_nobody_on():
    table, people = begin(4)
    table.wait(PAUSE_MS)
    (ann, bob), _ = pairs(table, people)
    win(ann, bob)
    table.wait(60_000)
    over = ann.last("match_over")
    assert [tie["outcome"] for tie in over["bracket"]] == ["finished", "abandoned", "walkover"]
    assert (over["winner"], [it["rank"] for it in over["standings"]]) == (ann.id, [1, 2, 2, 2])


def test_who_leaves_forfeits_in_a_duel_or_between_two_and_cannot_come_back():
    table, people = begin(4)
    (ann, bob), (cai, dee) = pairs(table, people)
    bob.do(Leave()), ann.do(Leave()), ann.do(Enter())
    table.wait(PAUSE_MS)
    win(cai, dee)
    over = cai.last("match_over")
    assert [tie["outcome"] for tie in over["bracket"]] == ["forfeit", "finished", "walkover"]
    assert (over["winner"], over["quitters"]) == (cai.id, [bob.id, ann.id])


@pytest.mark.parametrize("ending", ["silence", "outage", "draws"])
def test_it_ends_without_a_champion_if_nobody_can_win(ending):
    table, people = begin(4)
    table.wait(PAUSE_MS)
    host = table.host
    if ending == "outage":
        table.crash(down_ms=1)
        host = host.resume()
    for _ in range(200 if ending == "draws" else 0):
        for person in people.values():
            person.throw("rock")
    table.wait({"silence": 60_000, "outage": GRACE_MS, "draws": 0}[ending])
    assert (host.last("match_over")["reason"], host.last("match_over")["winner"]) == ("abandoned", None)


def test_an_outage_charges_nobody_even_if_their_duel_is_made_during_it():
    table, people = begin(3, ONE_WIN + "seconds = 2\n")
    table.wait(PAUSE_MS)
    [(ann, bob)] = pairs(table, people)
    [cai] = set(people.values()) - {ann, bob}
    ann.throw("rock")
    table.crash(down_ms=600_000)
    ann, bob = ann.resume(), bob.resume()
    bob.throw("scissors")
    table.wait(GRACE_MS - 1)
    assert ann.last("round")["paused"]
    cai = cai.resume()
    table.wait(1999)
    win(cai, ann)
    assert cai.last("match_over")["winner"] == cai.id


def test_a_delay_of_the_server_moves_the_clocks_of_the_duels_that_it_touched():
    table, people = begin(4)
    table.wait(PAUSE_MS)
    play, ((ann, _), _) = table.state.play, pairs(table, people)
    play.excuse(Delayed(table.now, 700, [ann.id]))
    assert list(play.clock_starts()) == [table.now + 700, table.now]


def test_a_stopped_knockout_ranks_by_the_stage_so_far_and_has_a_replay_and_rows():
    table, people = begin(4)
    table.wait(PAUSE_MS)
    win(*pairs(table, people)[0])
    table.host.do(Stop())
    over = table.host.last("match_over")
    assert (over["reason"], over["winner"]) == ("stopped", None)
    record = table.record(over["match"])
    replayed = [{key: it[key] for key in it if key != "at"} for it in json.loads(record)["events"]]
    assert replayed == [it for it in table.host.got if it["type"] != "room"]
    for language, heading, stages in ("en", "stage", ("final", "semifinal")), ("zh-CN", "晋级阶段", ("决赛", "半决赛")):
        file = ResultsCsv([GAMES["knockout"]], language)
        rows = csv.DictReader((file.head() + file.rows(record)).splitlines())
        assert [row[heading] for row in rows] == [stages[0], *[stages[1]] * 3]


def test_it_seats_64_and_needs_two():
    assert begin(1)[0].host.last("error")["code"] == "not_now"
    assert begin(65)[1]["p64"].last("error")["code"] == "room_full"


@pytest.mark.parametrize("line", ["wins = 26", "pause = -1", "seconds = 0", "rounds = 3"])
def test_a_bad_rule_file_names_its_key(line):
    with pytest.raises(BadRules, match=line.split()[0]):
        catalog_with(f'name = "test"\ngame = "knockout"\n{line}\n')

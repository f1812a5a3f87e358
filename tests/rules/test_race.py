"""The rules of a run, on a fake clock."""

import json

import pytest

from quickhit.games.race.messages import EnterWords
from quickhit.games.race.words import cut
from quickhit.protocol import Leave, Ready, Stop
from support.racing import enter, standings, type_words
from support.table import GRACE_MS, Table

TEXT = "one two three four"


def racing(*guests, **create):
    return Table("race", **({} if "rules" in create else {"text": TEXT}) | create).start(*guests)


def figures(message, *keys):
    return tuple(message.get(key) for key in keys)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It's a tea—or milk.", ["It's ", "a ", "tea—or ", "milk."]),
        ("他说：“好”，用Wi-Fi 吧。", ["他", "说", "：", "“", "好", "”", "，", "用", "Wi-Fi ", "吧", "。"]),
        ("コーヒーを飲む", list("コーヒーを飲む")),
        ("안녕 하세요", ["안녕 ", "하세요"]),
        ("مدرسة عام2024", ["مدرسة ", "عام2024"]),
        ("é" * 45, ["é" * 40, "é" * 5]),
        ("if a:\n  b\n\nc", ["if ", "a:\n", "  b\n\n", "c"]),
        ("a \u0301b", ["a ", "\u0301b"]),
    ],
)
def test_a_text_is_cut_into_words_that_join_up_again(text, words):
    assert cut(text) == words


def test_the_text_comes_with_the_countdown_and_everyone_starts_together_latecomers_too():
    table = Table("race", text=TEXT, countdown_ms=3000)
    ann = table.start()
    assert [it["type"] for it in ann.got[-2:]] == ["countdown", "text"]
    assert enter(ann, 1, "one", after_ms=1000) == ["not_now"]
    bob, cai = table.enter("bob"), table.enter("cai", watch=True)
    assert bob.last("text") == cai.last("text") == ann.last("text")

    table.wait(2000)

    assert ann.last("go") == bob.last("go")
    assert figures(ann.last("go"), "n", "ms_left", "idle_ms_left") == (1, len(TEXT) * 12_000 + 60_000, 60_000)
    assert not cai.all("go")
    assert [lane["player"] for lane in cai.last("room")["state"]] == ["ann", "bob"]


def test_a_wrong_word_must_be_corrected_and_the_last_character_ends_the_run():
    ann = racing()
    enter(ann, 1, "one", "tow", "three", after_ms=1000)
    assert figures(ann.last("entered"), "n", "score") == (2, 4)
    assert enter(ann, 3, "three") == ["stale"]

    enter(ann, 2, "two ", "three", rest="four", after_ms=2600, keys=21, slips=2)

    over = figures(ann.last("run_over"), "reason", "hits", "score", "ms", "speed", "accuracy")
    assert over == ("cleared", 4, 18, 3600, 60, 90.4)
    assert ann.last("match_over")["winner"] == "ann"


@pytest.mark.parametrize("seconds", [0, 15])
def test_resending_is_harmless(seconds):
    ann = racing(seconds=seconds)
    for _ in range(2):
        enter(ann, 1, "one", "two", after_ms=1000, keys=9, slips=1, slipped=(2,))
        enter(ann, 3, "three", rest="fo", keys=17, slips=1)
        assert figures(ann.last("entered"), "n", "score") == (4, 14)
    ann.do(Stop())

    assert figures(standings(ann)["ann"], "hits", "score", "accuracy") == (3, 16, 94.1)
    assert json.loads(ann.table.record(ann.last("go")["match"]))["runs"]["ann"]["slips"] == [1000]


def test_a_minute_without_a_key_ends_a_run_that_keeps_what_it_earned():
    ann = racing(text="word " * 40)
    enter(ann, 1, "word", after_ms=59_999)
    enter(ann, 2, rest="wo", keys=7, after_ms=59_999)
    enter(ann, 2, rest="wox", keys=8, after_ms=59_999)
    enter(ann, 2, rest="wox", keys=8, after_ms=40_000)
    ann = ann.resume()
    assert ann.last("go")["idle_ms_left"] == 20_000
    ann.table.wait(19_999)
    assert not ann.all("run_over")

    ann.table.wait(1)

    assert figures(ann.last("run_over"), "reason", "score", "ms") == ("timeout", 7, 239_997)
    assert ann.last("match_over")["winner"] is None


@pytest.mark.parametrize(
    ("rules", "ms_a_character", "speed"), [("passage", 1500, 8), ("passage", 4000, 3), ("passage-zh", 20_000, 3)]
)
def test_a_beginner_who_keeps_typing_finishes(rules, ms_a_character, speed):
    ann = racing(rules=rules)
    type_words(ann, ms_a_character=ms_a_character)
    assert figures(standings(ann)["ann"], "reason", "speed", "unranked") == ("cleared", speed, None)


def test_keys_that_lead_nowhere_do_not_keep_a_race_open_for_ever():
    ann = racing()
    limit_ms = ann.last("go")["ms_left"]
    for keys in range(1, limit_ms // 50_000 + 2):
        enter(ann, 1, rest="x", keys=keys, after_ms=50_000)
    assert figures(ann.last("run_over"), "reason", "ms") == ("timeout", limit_ms)


def test_others_see_which_words_were_left_wrong_live_in_the_replay_and_in_a_ghost():
    ann, bob = racing("bob", seconds=30)
    enter(ann, 1, "one", "tow", "", "four", after_ms=1000)
    enter(bob, 1, "one", after_ms=1000)
    ann.table.wait(1000)
    assert [it.get("wrong") for it in bob.all("lanes")][-2:] == [[[0, [2, 3]]], None]
    assert [it.get("wrong") for it in bob.resume().last("room")["state"]] == [[2, 3], None]
    enter(ann, 3, "three", "four", after_ms=1000)
    enter(ann, 5, *TEXT.split() * 15, after_ms=20_000)
    enter(ann, 65, "x", after_ms=100)
    ann.table.wait(30_000)

    record = ann.table.record(ann.last("go")["match"])
    steps = [it for it in json.loads(record)["events"] if it["type"] == "step" and it["player"] == "ann"]
    assert [figures(it, "n", "wrong") for it in steps] == [(5, [2, 3]), (5, [2]), (65, None), (66, [65])]
    assert json.loads(record)["runs"]["ann"]["wrong"] == [2, 65]
    cai = Table("race", record=record, ghost="any").start()
    cai.table.wait(6000)
    assert cai.last("lanes")["wrong"] == [[1, [2]]]


def test_timed_a_wrong_word_earns_nothing_until_it_is_replaced_and_the_text_starts_over():
    ann = racing(seconds=30)
    enter(ann, 1, "one", "tow", "three", "", "one", after_ms=1000)
    assert figures(ann.last("entered"), "n", "score") == (6, 14)
    assert ann.resume().last("go")["wrong"] == [2, 4]
    ann = ann.resume()
    enter(ann, 4, rest="f")
    assert figures(ann.last("entered"), "n", "score") == (4, 10)
    enter(ann, 4, "four", "one", rest="twx")

    ann.table.wait(29_000)

    assert figures(standings(ann)["ann"], "hits", "misses", "score", "ms", "speed") == (4, 1, 21, 30_000, 8.4)


def test_timed_only_fifty_words_can_be_replaced():
    ann = racing(text="a", seconds=60)
    enter(ann, 1, *["x"] * 60)
    assert enter(ann, 10) == ["stale"]
    enter(ann, 11, "a")
    assert figures(ann.last("entered"), "n", "score") == (12, 2)
    assert enter(ann, 10) == ["stale"]
    enter(ann, 12, *[""] * 10_000)
    assert enter(ann, 10_012, *[""] * 10_000) == ["bad_message"]


def test_a_word_after_the_deadline_is_refused_even_if_the_timer_is_late():
    ann, _ = racing("bob", seconds=5)
    ann.table.now += 5000
    assert ann.do(EnterWords(1, ["one"]))[-1] == "stale"
    assert standings(ann)["ann"]["score"] == 0


@pytest.mark.parametrize(("ping_ms", "speed"), [(0, 80), (400, 80), (900, 79.3)])
def test_the_round_trip_is_not_charged_up_to_a_cap(ping_ms, speed):
    table = Table("race", text="word " * 59 + "words")
    table.host.ping_ms = ping_ms
    ann = table.start()
    table.wait(ping_ms)
    type_words(ann, ms_a_character=150)
    assert standings(ann)["ann"]["speed"] == speed


def test_rank_is_by_score_then_time_and_who_leaves_keeps_their_score():
    ann, bob, cai, dan = racing("bob", "cai", "dan")
    enter(cai, 1, "one", "two", after_ms=1000)
    cai.do(Leave())
    enter(bob, 1, *TEXT.split(), after_ms=1000, keys=100, slips=80)
    enter(ann, 1, *TEXT.split(), after_ms=1, keys=18)
    dan.drop()
    ann.table.wait(GRACE_MS)

    told = [figures(it, "player", "rank", "score", "accuracy") for it in standings(ann).values()]
    assert told == [("bob", 1, 18, 20), ("ann", 2, 18, 100), ("cai", 3, 8, None), ("dan", 4, 0, None)]


@pytest.mark.parametrize("wait_ms", [1000, 3001])
def test_a_stop_before_anyone_scored_cancels_the_race(wait_ms):
    ann, _ = racing("bob", countdown_ms=3000, rivals=[60])
    ann.table.wait(wait_ms)
    ann.do(Stop())
    assert figures(ann.last("match_over"), "winner", "reason") == (None, "cancelled")


@pytest.mark.parametrize(("seconds", "otherwise"), [(60, None), (15, "changed_rules")])
@pytest.mark.parametrize(("right", "wrong", "unranked"), [(9, 1, None), (8, 1, "inaccurate"), (400, 0, "too_fast")])
def test_a_ranked_run_is_human_and_has_nine_words_in_ten_right(right, wrong, unranked, seconds, otherwise):
    ann = racing(rules="timed", seconds=seconds)
    type_words(ann, right, ms_a_character=1)
    enter(ann, right + 1, *["#"] * wrong)
    ann.table.wait(60_000)
    assert standings(ann)["ann"].get("unranked") == (unranked or otherwise)


def test_a_stopped_run_is_unranked():
    ann = racing(rules="timed")
    type_words(ann, 5)
    ann.do(Stop())
    assert figures(standings(ann)["ann"], "speed", "unranked") == (60, "unfinished")


@pytest.mark.parametrize(("lenient", "n"), [(False, 2), (True, 4)])
def test_look_alikes_always_count_and_case_and_accents_only_if_lenient(lenient, n):
    ann = racing(text="isn’t Chá sœur end", lenient=lenient)
    enter(ann, 1, "isn't", "cha", "soeur")
    assert ann.last("entered")["n"] == n


def test_the_record_tells_each_run():
    ann = racing(text="Go, slow! quick tail end", seconds=5)
    for n, (word, ms) in enumerate([("Go,", 900), ("slow!", 2000), ("quick", 300), ("tale", 300)], 1):
        enter(ann, n, word, after_ms=ms, slipped=(3,) * (n == 3))
    ann.table.wait(1500)

    record = json.loads(ann.table.record(ann.last("go")["match"]))
    pace = [[900, 2, 4], [2900, 3, 10], [3200, 4, 16], [3500, 5, 16], [5000, 5, 16]]
    story = {
        "pace": pace,
        "slips": [3200, 3500],
        "missed": ["quick", "tail"],
        "slowest": [["slow", 36], ["quick", 240]],
        "wrong": [4],
    }
    assert record["runs"] == {"ann": story}
    assert [[it["ms"], it["n"], it["score"]] for it in record["events"] if it["type"] == "step"] == pace


def test_neither_the_room_nor_the_record_grows_with_the_words_typed():
    ann = racing(text="字" * 3000)
    type_words(ann)
    record = json.loads(ann.table.record(ann.last("go")["match"]))
    assert len(record["runs"]["ann"]["pace"]) == 150
    assert len(record["events"]) < 160
    assert "go" in ann.do(Ready())

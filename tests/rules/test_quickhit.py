import json
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quickhit.games.quickhit.messages import Answer
from quickhit.games.quickhit.messages import ConfigureQuickHit as Configure
from quickhit.protocol import Leave, Ready, Stop
from support.rulesets import quickhit_rules
from support.table import Table


def clear(person, after_ms=0):
    while "run_over" not in person.type(after_ms=after_ms):
        pass
    return person.last("run_over")


def pick(message, *keys):
    return tuple(message[key] for key in keys)


@pytest.mark.parametrize("rules", ["symbols", "symbols-relaxed"])
def test_symbols_is_21_prompts_and_91_points_from_a_growing_alphabet(rules):
    ann = Table("quickhit", rules=rules).start()
    assert pick(clear(ann), "reason", "hits", "score", "level") == ("cleared", 21, 91, 6)
    prompts = ann.all("prompt")
    assert [it["level"] for it in prompts] == [level for level in range(1, 7) for _ in range(level)]
    assert [it["ms_left"] for it in prompts if it["index"] == 1] == [60_000, 50_000, 40_000, 30_000, 20_000, 10_000]
    for prompt in prompts:
        assert len(prompt["text"]) == prompt["level"] + 1
        assert set(prompt["text"]) <= set("<>?,*/+"[: prompt["level"] + 1])
    assert [it["level"] for it in ann.all("level_up")] == [2, 3, 4, 5, 6]


def test_letters_is_13_prompts_and_at_most_1174_points():
    ann = Table("quickhit", rules="letters").start()
    assert pick(clear(ann), "hits", "score", "bonus") == (13, 1174, 420)
    assert [len(it["text"]) for it in ann.all("prompt")] == [2, 3, 4, 4, 5, 5, 5, 5, 5, 5, 6, 6, 6]
    assert set("".join(it["text"] for it in ann.all("prompt"))) <= set(string.ascii_letters)


def test_words_is_five_prompts_of_eight_words_that_never_repeat():
    ann = Table("quickhit", rules="words").start()
    assert ann.type("wrong") == ["miss"]
    assert clear(ann, 1000)["score"] == 5
    assert {it["ms_left"] for it in ann.all("prompt")} == {40_000}
    assert len({word for it in ann.all("prompt") for word in it["text"].split()}) == 40


def test_a_bonus_counts_whole_seconds_and_goes_to_the_total_only():
    ann = Table("quickhit", rules="letters").start()
    assert ann.type(after_ms=2999) == ["hit", "level_up", "prompt"]
    assert pick(ann.last("hit"), "level_score", "score", "level_ms") == (1, 1, 2999)
    assert pick(ann.last("level_up"), "bonus", "score", "level_ms") == (18, 19, 2999)
    ann.type(after_ms=3000)
    assert pick(ann.last("hit"), "level_score", "score", "level_ms", "ms") == (2, 21, 3000, 5999)
    assert ann.last("level_up")["bonus"] == 54


@pytest.mark.parametrize(
    ("clock", "left"), [("prompt", [10, 10, 20, 20]), ("level", [10, 7, 20, 17]), ("run", [10, 7, 14, 11])]
)
def test_the_seconds_count_from_the_prompt_the_level_or_the_run(clock, left):
    ann = Table("quickhit", quickhit_rules((3, 2, 10, 1), (3, 2, 20, 1), clock=clock)).start()
    clear(ann, 3000)
    assert [it["ms_left"] / 1000 for it in ann.all("prompt")] == left


def test_a_wrong_answer_ends_the_run_and_only_its_typist_sees_the_texts():
    ann, bob = Table("quickhit").start("bob")
    assert ann.type("xx") == ["run_over"]
    assert pick(ann.last("run_over"), "reason", "expected", "typed") == ("wrong", ann.last("prompt")["text"], "xx")
    assert not {"expected", "typed"} & bob.last("run_over").keys()


def test_the_clock_ends_a_silent_run_at_the_deadline_itself():
    table = Table("quickhit")
    ann = table.start()
    table.wait(59_999)
    assert not ann.all("run_over")
    table.wait(1)
    assert ann.last("run_over")["reason"] == "timeout"
    assert pick(ann.last("match_over"), "winner", "reason") == (None, "finished")
    assert ann.last("match_over")["standings"][0]["speed"] == 0


@pytest.mark.parametrize(("arrives_ms", "first"), [(59_999, "hit"), (60_000, "run_over")])
def test_a_late_timer_changes_no_verdict(arrives_ms, first):
    table = Table("quickhit")
    ann = table.start()
    ann.got, prompt = [], ann.last("prompt")
    table.now += arrives_ms
    ann.submit(Answer(1, prompt["text"]))
    table.now += 5000
    table.step()
    assert ann.got[0]["type"] == first
    assert [it["ms"] for it in ann.all("hit")] == [arrives_ms] * (first == "hit")


@pytest.mark.parametrize(("text", "code"), [(" \t", "blank_answer"), ("你好", "input_method")])
def test_a_refused_answer_leaves_the_run_and_its_clock_going(text, code):
    ann = Table("quickhit").start()
    assert ann.type(text, after_ms=1000) == [code]
    ann.type(after_ms=1000)
    assert ann.last("hit")["ms"] == 2000


@given(st.integers(0, 500), st.lists(st.integers(0, 3000), min_size=3, max_size=3))
def test_the_same_typing_is_charged_the_same_at_any_ping(ping_ms, thinking):
    table = Table("quickhit", quickhit_rules((3, 3, 9.001, 1)))
    table.host.ping_ms = ping_ms
    ann = table.start()
    for ms in thinking:
        ann.type(after_ms=ms + ping_ms)
    assert pick(ann.last("run_over"), "reason", "ms") == ("cleared", sum(thinking))
    assert ann.all("prompt")[0]["ms_left"] == 9001


def test_the_allowance_is_capped_fixed_by_the_prompt_and_never_makes_time_negative():
    table = Table("quickhit", quickhit_rules((3, 3, 10, 1), clock="prompt"))
    table.host.ping_ms = 3000
    ann = table.start()
    ann.type(after_ms=100)
    ann.ping_ms = 0
    ann.type(after_ms=10_499)
    assert [it["ms"] for it in ann.all("hit")] == [0, 9999]
    table.wait(10_000)
    assert ann.last("run_over")["reason"] == "timeout"


def test_racers_get_the_same_prompts_and_rank_by_hits_then_time():
    table = Table("quickhit", quickhit_rules())
    ann, bob, cai, dee = table.start("bob", "cai", "dee")
    dee.type(after_ms=100)
    for _ in range(2):
        table.wait(1000)
        bob.type(), cai.type()
    ann.type(), ann.type(after_ms=1)
    dee.type("x")
    over = ann.last("match_over")
    assert [pick(it, "player", "rank") for it in over["standings"]] == [("bob", 1), ("cai", 1), ("ann", 3), ("dee", 4)]
    assert over["winner"] is None
    assert [it["text"] for it in ann.all("prompt")] == [it["text"] for it in dee.all("prompt")]


def test_a_higher_score_beats_a_lower_time():
    table = Table("quickhit", quickhit_rules((3, 1, 10, 1), (3, 1, 10, 10), time_bonus=True))
    ann, bob = table.start("bob")
    ann.type(), ann.type(after_ms=1000)
    bob.type(after_ms=1000), bob.type()
    assert [pick(it, "player", "score", "ms") for it in ann.last("match_over")["standings"]] == [
        ("bob", 119, 2000),
        ("ann", 111, 1000),
    ]


def test_stop_ranks_the_runs_as_they_stand():
    ann, bob = Table("quickhit").start("bob")
    bob.type(after_ms=500)
    ann.do(Stop())
    assert [pick(it, "player", "reason") for it in ann.last("match_over")["standings"]] == [
        ("bob", "stopped"),
        ("ann", "stopped"),
    ]


def test_stopping_in_the_countdown_gives_no_prompt_away():
    ann = Table("quickhit", countdown_ms=3000).start()
    ann.do(Stop())
    assert ann.last("run_over")["expected"] == ""


def test_a_match_that_everyone_left_is_abandoned():
    table = Table("quickhit")
    watcher = table.enter("cai", watch=True)
    table.start().do(Leave())
    assert pick(watcher.last("match_over"), "reason", "winner") == ("abandoned", None)


def test_own_words_are_shuffled_retried_and_timed_by_their_length():
    ann = Table("quickhit", words=[" cat ", "", "你好 ok"]).start()
    assert ann.type("no") == ["miss"]
    assert clear(ann, 1000)["unranked"] == "own_words"
    assert {it["text"]: it["ms_left"] for it in ann.all("prompt")} == {"cat": 8000, "你好 ok": 14_000}
    many = Table("quickhit", words=[f"w{number}" for number in range(30)]).start()
    assert clear(many)["hits"] == len({it["text"] for it in many.all("prompt")}) == 20


def test_new_words_keep_the_choice_of_sudden_death():
    table = Table("quickhit", words=["cat"], on_wrong="end")
    table.host.do(Configure(words=["dog"]))
    assert table.start().type("no")[0] == "run_over"


def test_chinese_is_measured_in_characters_a_minute_and_english_in_words():
    for words, unit, speed in ((["你好世界"], "cpm", 120), (["helloworld"], "wpm", 60)):
        ann = Table("quickhit", words=words).start()
        clear(ann, 2000)
        assert (ann.last("match_over")["unit"], ann.last("match_over")["standings"][0]["speed"]) == (unit, speed)


@pytest.mark.parametrize(("ms", "unranked"), [(200, None), (199, "too_fast")])
def test_a_run_above_300_wpm_is_unranked(ms, unranked):
    assert clear(Table("quickhit", quickhit_rules((5, 1, 10, 1))).start(), ms).get("unranked") == unranked


def test_changing_on_wrong_unranks_a_rule_set_until_it_is_changed_back():
    table = Table("quickhit", quickhit_rules(), on_wrong="retry")
    assert clear(table.start(), 1000)["unranked"] == "changed_rules"
    table.host.do(Configure(on_wrong="end"))
    assert "unranked" not in clear(table.start(), 1000)


def test_an_outage_gives_the_open_prompt_its_time_again_and_unranks_the_run():
    table = Table("quickhit", quickhit_rules())
    ann = table.start()
    ann.type(after_ms=1000)
    table.wait(8000)
    table.crash(down_ms=3_600_000)
    table.wait(29_999)
    back = ann.resume()
    assert pick(back.last("prompt"), "n", "text", "ms_left") == (2, ann.last("prompt")["text"], 9000)
    assert pick(clear(back, 500), "ms", "unranked") == (1500, "outage")


def test_an_ordinary_drop_stops_no_clock():
    table = Table("quickhit", quickhit_rules())
    ann = table.start()
    ann.drop()
    table.wait(4000)
    assert ann.resume().last("prompt")["ms_left"] == 6000


def recorded_run():
    table = Table("quickhit", rules="letters")
    ann = table.start()
    ann.type(after_ms=1500), ann.type(after_ms=2500), ann.type("1", after_ms=700)
    return ann, table.record(ann.last("match_over")["match"])


def test_a_ghost_repeats_its_run_on_the_same_prompts_at_the_same_pace():
    original, record = recorded_run()
    table = Table("quickhit", ghost="id", record=record, seed=2)
    ann = table.start()
    table.wait(1499)
    assert not ann.all("hit")
    table.wait(3200)
    assert [it["ms"] for it in ann.all("hit")] == [1500, 4000] and not ann.all("run_over")
    table.wait(1)
    assert pick(ann.last("run_over"), "reason", "score") == pick(original.last("run_over"), "reason", "score")
    assert clear(ann, 1000)["unranked"] == "ghost"
    assert [it["text"] for it in ann.all("prompt")] == json.loads(record)["prompts"]


def test_nobody_waits_for_a_ghost_and_new_rules_dismiss_it():
    table = Table("quickhit", ghost="id", record=recorded_run()[1])
    ann = table.start()
    ann.type("1")
    assert [pick(it, "label", "hits", "ms") for it in ann.last("match_over")["standings"]] == [
        ("ann (2)", 2, 4000),
        ("ann", 0, 0),
    ]
    ann.do(Configure(rules="words"))
    ann.do(Ready())
    assert [seat["id"] for seat in ann.last("room")["players"]] == ["ann"]


def test_a_ghost_comes_from_the_summary_alone():
    record = json.loads(recorded_run()[1])
    del record["events"]
    ghost = Table("quickhit", ghost="id", record=json.dumps(record).encode()).state.setup.ghost
    assert ghost.times_ms == [1500, 2500, 700]


@pytest.mark.parametrize("countdown_ms", [0, 3000])
def test_a_match_stopped_before_any_hit_is_cancelled(countdown_ms):
    ann, _ = Table("quickhit", countdown_ms=countdown_ms).start("bob")
    ann.do(Stop())
    assert pick(ann.last("match_over"), "reason", "winner") == ("cancelled", None)


def test_rivals_average_their_speed_slip_and_keep_a_run_ranked():
    speeds, accuracies = [], []
    for seed in range(5):
        table = Table("quickhit", rules="words", rivals=[60], seed=seed)
        ann = table.start()
        assert "unranked" not in clear(ann, 20_000)
        rival, _ = ann.last("match_over")["standings"]
        assert pick(rival, "bot", "reason") == ("rival", "cleared")
        assert sum(it["ms"] for it in ann.all("pacing")) == rival["ms"]
        speeds.append(rival["speed"]), accuracies.append(rival["accuracy"])
    assert sum(speeds) / 5 == pytest.approx(60, rel=0.05)
    assert len(set(speeds)) > 1 and 90 < min(accuracies) < 100


def test_a_rival_is_under_the_clock_too_and_nobody_waits_for_it():
    ann = Table("quickhit", rivals=[5, 200]).start()
    ann.type("xx")
    assert [pick(it, "label", "reason") for it in ann.last("match_over")["standings"]] == [
        ("Rival 200", "cleared"),
        ("Rival 5", "timeout"),
        ("ann", "wrong"),
    ]


def test_rivals_outlast_a_change_of_rules_and_leave_a_ghost_in_its_seat():
    table = Table("quickhit", ghost="id", record=recorded_run()[1], rivals=[40])
    for change, bots in [
        (Configure(rivals=[40, 50]), ["ghost", "rival", "rival"]),
        (Configure(words=["cat"]), ["rival", "rival"]),
        (Configure(rivals=[]), []),
    ]:
        table.host.do(change)
        assert [member.who.bot for member in table.state.seated()] == [None, *bots]

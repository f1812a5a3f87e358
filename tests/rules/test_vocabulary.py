"""QuickHit on a list with meanings: what is asked, what stays secret, skipping, and what was missed."""

import json
from random import Random

import pytest

from quickhit.games.catalog import BadRules, Catalog
from quickhit.games.quickhit.messages import Answer, Skip, Typing
from quickhit.games.quickhit.messages import ConfigureQuickHit as Configure
from quickhit.games.quickhit.vocabulary import warm_up_sample
from quickhit.protocol import Refused, Stop
from support.rulesets import quickhit_rules
from support.table import Table

WORDS, HINTS = ["river", "mountain", "forest"], ["河", "山", "森林"]


def vocabulary(**options):
    return Table("quickhit", **{"words": WORDS, "hints": HINTS, "order": "listed"} | options)


def skip(person, after_ms=0):
    person.table.wait(after_ms)
    return person.do(Skip(person.last("prompt")["n"]))


def settings(table):
    table.wait(1000)
    return table.host.last("room")["settings"]


def words_told(person):
    told = json.dumps(person.got)
    return [word for word in WORDS if word in told]


def test_each_prompt_carries_its_own_meaning_through_blank_lines_twins_and_shuffling():
    words, hints = ["bank", " ", "\u200b", "bank", "a\nb", "cat"], ["河岸", "x", "y", " 银行 ", "字母", ""]
    ann = Table("quickhit", words=words, hints=hints).start()
    while "run_over" not in ann.type():
        pass
    asked = {(it["text"], it.get("hint")) for it in ann.all("prompt")}
    assert asked == {("bank", "河岸"), ("bank", "银行"), ("a", "字母"), ("b", "字母"), ("cat", None)}


@pytest.mark.parametrize(("count", "asked"), [(None, 20), (0, 50), (7, 7), (80, 50)])
def test_the_host_chooses_how_many_entries_and_their_order(count, asked):
    words = [f"w{number}" for number in range(50)]
    table = Table("quickhit", words=words, count=count, order="listed")
    assert (settings(table)["entries"], settings(table)["levels"][0]["prompts"]) == (50, asked)
    ann = table.start()
    while "run_over" not in ann.type():
        pass
    assert [it["text"] for it in ann.all("prompt")] == words[:asked]


def test_a_word_to_recall_reaches_nobody_until_they_have_answered_or_skipped_it():
    table = vocabulary(mode="recall")
    cai = table.enter("cai", watch=True)
    ann, bob = table.start("bob")
    assert {key: ann.last("prompt")[key] for key in ("text", "hint", "length")} == {
        "text": "",
        "hint": "河",
        "length": 5,
    }
    assert [ann.type(text) for text in ("lake", " ", "河")] == [["miss"], ["blank_answer"], ["input_method"]]
    ann.drop()
    back = ann.resume()
    assert words_told(ann) == words_told(back) == []
    assert skip(back) == ["skipped", "prompt"]
    assert back.type("mountain") == ["hit", "prompt"]
    table.wait(20_000)
    assert bob.last("prompt")["n"] == 2
    assert (words_told(back), words_told(bob), words_told(cai)) == (["river"], ["river"], [])


def test_a_word_whose_time_runs_out_is_skipped_and_the_run_goes_on():
    table = vocabulary(mode="recall")
    ann = table.start()
    table.wait(20_000)
    assert [ann.last("skipped")[key] for key in ("n", "text", "timed_out", "ms")] == [1, "river", True, 20_000]
    assert ann.do(Answer(1, "river")) == ["stale"]
    ann.type("hill"), ann.type("mountain"), ann.type("forest")
    [own] = ann.last("match_over")["standings"]
    assert [own[key] for key in ("reason", "hits", "known", "asked")] == ["finished", 2, 1, 3]


@pytest.mark.parametrize(
    "options",
    [{"words": WORDS, "on_wrong": "end"}, {"rules": "symbols-relaxed"}, {"rules": "symbols", "on_wrong": "retry"}],
)
def test_the_clock_still_ends_sudden_death_and_a_level(options):
    table = Table("quickhit", **options)
    ann = table.start()
    table.wait(60_000)
    assert (ann.last("run_over")["reason"], ann.all("skipped")) == ("timeout", [])


def test_copying_a_word_does_not_show_that_it_is_known():
    ann = vocabulary().start()
    ann.type(), ann.type(), ann.type()
    assert {"known", "asked"}.isdisjoint(ann.last("match_over")["standings"][0])


def test_stopping_a_recall_gives_no_word_away():
    table = vocabulary(mode="recall")
    ann = table.start()
    ann.do(Stop())
    assert ann.all("match_over") and words_told(ann) == []


def test_recall_asks_only_for_entries_with_a_meaning_and_blanks_the_word_in_it():
    table = vocabulary(words=["taxi", "cat", "river"], hints=["Taxi", "", "Rivers run to the sea"], mode="recall")
    assert (settings(table)["entries"], settings(table)["meanings"]) == (3, 1)
    ann = table.start()
    assert ann.last("prompt")["hint"] == "___s run to the sea"
    assert "run_over" in ann.type("river")


@pytest.mark.parametrize(
    ("words", "secret", "sample"),
    [
        (["你好", "你们", "好人"], False, "好你"),
        (["河", "山"], False, "文字"),
        (["你好", "世界"], True, "文字"),
        (["été", "père"], False, "éètpr"),
        (["cat"], False, "tac"),
        (["cat"], True, "quick"),
        (["quick"], True, "zest"),
    ],
)
def test_the_warm_up_is_in_the_lists_own_characters_and_holds_no_entry(words, secret, sample):
    assert warm_up_sample(words, secret) == sample


def test_a_skip_moves_on_earns_nothing_and_is_safe_to_resend():
    table = vocabulary()
    ann = table.start()
    assert skip(ann, after_ms=2000) == ["skipped", "prompt"]
    assert ann.do(Skip(1)) == ["stale"]
    ann.type(after_ms=2000), ann.type(after_ms=2000)
    assert [(it["n"], it["score"]) for it in ann.all("hit")] == [(2, 1), (3, 2)]
    over = ann.last("match_over")
    [own] = over["standings"]
    # 14 characters in 6 s.
    assert (own["hits"], own["ms"], own["speed"], own["reason"], over["winner"]) == (2, 6000, 28, "finished", None)


def test_a_level_with_a_skip_passes_without_a_bonus():
    rules = quickhit_rules((3, 2, 10, 1), (3, 1, 10, 1), on_wrong="retry", time_bonus=True)
    ann = Table("quickhit", rules).start()
    skip(ann), ann.type(), ann.type()
    assert (ann.last("level_up")["bonus"], ann.last("run_over")["bonus"]) == (0, 10)


def test_sudden_death_has_no_skip():
    assert skip(Table("quickhit").start()) == ["not_now"]


def test_progress_follows_the_prompt_after_a_skip():
    table = vocabulary()
    skip(table.start())
    play, view = table.state.play, table.context.policy.catalog.games["quickhit"].view
    assert view.progress(play, {"ann": Typing(2, 4)}).done == {"ann": 0.5}
    assert view.progress_ms == 500


def test_the_results_list_each_players_missed_words_and_the_rooms_most_missed_first():
    table = vocabulary()
    ann, bob = table.start("bob")
    ann.type("x"), ann.type("y"), ann.type(), skip(ann), ann.type()
    bob.type()
    table.wait(60_000)
    over = ann.last("match_over")
    assert {it["player"]: it["missed_prompts"] for it in over["standings"]} == {"ann": [1, 2], "bob": [2, 3]}
    assert over["missed_words"] == [
        {"n": 2, "text": "mountain", "hint": "山", "players": 2},
        {"n": 1, "text": "river", "hint": "河", "players": 1},
        {"n": 3, "text": "forest", "hint": "森林", "players": 1},
    ]


def test_a_ghost_recalls_and_skips_as_its_run_did():
    table = vocabulary(mode="recall")
    ann = table.start()
    ann.type("river", after_ms=1000), skip(ann, after_ms=500), ann.type("forest", after_ms=700)
    again = Table("quickhit", ghost="id", record=table.record(ann.last("match_over")["match"]))
    bob = again.start()
    again.wait(2200)
    told = [(it["type"], it["ms"]) for it in bob.got if it["type"] in ("hit", "skipped", "run_over")]
    assert told == [("hit", 1000), ("skipped", 1500), ("hit", 2200), ("run_over", 2200)]
    assert bob.last("prompt")["hint"] == "河" and words_told(bob) == []


def test_only_a_lenient_room_ignores_case_and_accents():
    assert Table("quickhit", words=["Chá"]).start().type("cha") == ["miss"]
    assert "hit" in Table("quickhit", words=["Chá"], lenient=True).start().type("cha")


def test_lenience_unranks_a_rule_set_and_gives_a_rule_file_another_board():
    ann = Table("quickhit", quickhit_rules((3, 1, 10, 1)), lenient=True).start()
    ann.type(ann.last("prompt")["text"].upper(), after_ms=1000)
    assert (ann.last("run_over")["reason"], ann.last("run_over")["unranked"]) == ("cleared", "changed_rules")
    strict, lenient = (Table("quickhit", quickhit_rules(lenient=it)).state.setup for it in (False, True))
    assert strict.rules.board != lenient.rules.board and lenient.unranked is None


def test_the_hosts_choices_outlast_a_change_of_rules_or_list():
    table = Table("quickhit")
    table.host.do(Configure(on_wrong="end", lenient=True))
    for change in Configure(words=["cat"]), Configure(rules="words"), Configure(words=["dog"]):
        table.host.do(change)
        assert (settings(table)["on_wrong"], settings(table)["lenient"]) == ("end", True)


def test_a_new_list_is_asked_as_the_last_was_as_far_as_it_can_be():
    table = vocabulary(mode="recall", count=2, list_name=" Unit  3 ")
    assert settings(table)["list_name"] == "Unit 3"
    table.host.do(Configure(words=["a1", "b1", "c1"], hints=["x", "y", "z"]))
    now = settings(table)
    assert (now["mode"], now["order"], now["levels"][0]["prompts"], now.get("list_name")) == (
        "recall",
        "listed",
        2,
        None,
    )
    table.host.do(Configure(words=["cat"]))
    assert settings(table)["mode"] == "copy"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"words": WORDS, "hints": ["河"]}, "3 words and 1 hints"),
        ({"words": WORDS, "mode": "recall"}, "recall needs a list with meanings"),
        ({"words": WORDS, "list_name": "x" * 61}, "at most 60 characters"),
        ({"words": WORDS, "list_name": "a\u202eb"}, "U\\+202E"),
        ({"words": ["a"] * 300, "hints": ["河" * 60] * 300}, "48 KiB"),
        ({"order": "listed"}, "needs a list of words"),
        ({"count": 5}, "`count` is for a list of your own"),
    ],
)
def test_a_choice_that_cannot_be_had_is_refused_with_its_cause(options, cause):
    with pytest.raises(Refused, match=cause):
        Table("quickhit", **options)


def test_accuracy_is_the_clients_and_absent_if_it_says_nothing():
    ann, bob = Table("quickhit", words=["cat"]).start("bob")
    ann.table.wait(1000)
    ann.do(Answer(1, "cat", keys=4, slips=1))
    bob.type(after_ms=1)
    assert [(it["player"], it.get("accuracy")) for it in ann.last("match_over")["standings"]] == [
        ("ann", 75),
        ("bob", None),
    ]


def rule_file(folder, keys, list_text="word,meaning\nriver,河\nmountain,山\n"):
    (folder / "unit.csv").write_text(list_text, encoding="utf-8")
    path = folder / "unit.toml"
    levels = "levels = [{ prompts = 3, seconds = 9 }]"
    path.write_text(f'name = "unit"\ngame = "quickhit"\nwords = "unit.csv"\n{keys}\n{levels}', encoding="utf-8")
    return Catalog([path]).find("quickhit", "unit")


def test_a_rule_file_has_the_hosts_choices_and_its_own_board_for_them(tmp_path):
    rules = rule_file(tmp_path, 'mode = "recall"\norder = "listed"\nlist_name = "Unit 3"')
    assert rules.draw_with_hints(Random(1)) == (["river", "mountain", "river"], ["河", "山", "河"])
    assert rules.public()["list_name"] == "Unit 3"
    assert rules.board != rule_file(tmp_path, "").board
    with pytest.raises(BadRules, match="mode: recall needs a list with meanings"):
        rule_file(tmp_path, 'mode = "recall"', "river\nmountain\n")

"""What a room races, and against whom: texts, options, rule files, rivals and ghosts."""

import dataclasses
import json
from statistics import mean, pstdev

import pytest

from quickhit.games.catalog import BadRules, Catalog
from quickhit.games.race.messages import ConfigureRace
from quickhit.protocol import Leave, Ready, Refused, Stop, encode
from support.games import BUILTIN
from support.racing import enter, standings, type_words
from support.rulesets import quickhit_rules
from support.table import Table


def text_of_a_race(person):
    person.do(Ready())
    person.do(Stop())
    return "".join(person.last("text")["words"])


def settings_after(person, **options):
    person.do(ConfigureRace(**options))
    person.table.wait(1000)
    return person.last("room")["settings"]


def catalog(folder, keys='passages = "list.txt"', text="First, this one.\nThen, that one.\n"):
    (folder / "list.txt").write_text(text, encoding="utf-8")
    (folder / "mine.toml").write_text(f'name = "mine"\ngame = "race"\n{keys}\n', encoding="utf-8")
    return Catalog([folder / "mine.toml"])


def restart_with(table, catalog):
    table.context = dataclasses.replace(
        table.context, policy=dataclasses.replace(table.context.policy, catalog=catalog)
    )
    table.crash(0)
    return table.host.resume()


@pytest.mark.parametrize(
    ("name", "count", "shortest", "longest"),
    [("passage", 150, 150, 350), ("passage-zh", 100, 60, 140), ("timed", 1000, 1, 12), ("timed-zh", 500, 1, 4)],
)
def test_the_built_in_texts(name, count, shortest, longest):
    rules = BUILTIN.find("race", name)
    assert len(set(rules.texts)) == len(rules.texts) >= count
    assert all(shortest <= len(text) <= longest for text in rules.texts)
    assert rules.unit == ("wpm" if all(map(str.isascii, rules.texts)) else "cpm")


def test_a_room_repeats_no_passage_until_all_are_used_and_stays_small():
    table = Table("race", rules="passage-zh")
    passages = BUILTIN.find("race", "passage-zh").texts
    texts = [text_of_a_race(table.host) for _ in passages[:50]]
    ann = restart_with(table, BUILTIN)
    settings_after(ann, rules="passage-zh", rivals=[60])
    texts += [text_of_a_race(ann) for _ in passages[50:]]

    assert sorted(texts) == sorted(passages)
    assert text_of_a_race(ann) == texts[0]
    assert len(encode(table.state.setup)) < 2000


@pytest.mark.parametrize("rules", ["timed", "timed-zh", "passage", "passage-zh"])
def test_a_timed_race_draws_enough_for_a_fast_typist(rules):
    text = text_of_a_race(Table("race", rules=rules, seconds=120).host)
    assert len(text) >= (400 if "zh" in rules else 2000)
    assert (" " not in text and "，" in text) if "zh" in rules else text.endswith(" ")


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"text": " \n"}, "bad_words"),
        ({"text": "a" * 10_001}, "bad_words"),
        ({"text": "a\x00"}, "bad_words"),
        ({"seconds": 4}, "bad_message"),
        ({"seconds": 601}, "bad_message"),
        ({"seconds": -1}, "bad_message"),
        ({"rules": "symbols"}, "no_such_rules"),
        ({"rules": "custom"}, "no_such_rules"),
        ({"ghost": "gone"}, "no_such_match"),
        ({"ghost": "gone", "seconds": 15}, "bad_message"),
    ],
)
def test_bad_options_are_refused(options, code):
    with pytest.raises(Refused) as refusal:
        Table("race", **options)
    assert refusal.value.code == code


def test_a_rule_files_text_is_raced_with_its_lines(tmp_path):
    offered = catalog(tmp_path, 'text = "list.txt"\nlines = true', "if late:\n\trun()\n")
    ann = restart_with(Table("race"), offered)
    settings_after(ann, rules="mine")
    assert text_of_a_race(ann) == "if late:\n    run()"


def test_configure_keeps_what_it_leaves_out():
    table = Table("race", rivals=[60, 80.4], lenient=True)

    def after(**options):
        settings = settings_after(table.host, **options)
        return *(settings[key] for key in ("name", "seconds", "lenient", "rivals")), table.state.setup.unranked

    assert after(rules="timed") == ("timed", 60, True, [60, 80], "changed_rules")
    assert after(lenient=False, rivals=[80]) == ("timed", 60, False, [80], None)
    assert after(seconds=15) == ("timed", 15, False, [80], "changed_rules")
    assert after(text="mine") == ("custom", 0, False, [80], "own_words")
    assert after(seconds=30) == after(text="yours") == ("custom", 30, False, [80], "own_words")
    assert [(it["id"], it.get("bot")) for it in table.host.last("room")["players"]][1:] == [("rival-80-1", "rival")]


@pytest.mark.parametrize(
    ("keys", "texts"),
    [
        ('passages = "list.txt"', {"First, this one.", "Then, that one."}),
        ('text = "list.txt"\nlines = false', {"First, this one. Then, that one."}),
    ],
)
def test_a_rule_file_gives_passages_or_one_text(tmp_path, keys, texts):
    ann = restart_with(Table("race"), catalog(tmp_path, keys))
    settings_after(ann, rules="mine")
    assert {text_of_a_race(ann), text_of_a_race(ann)} == texts


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("", "give one of passages, words and text"),
        ('words = "list.txt"\ntext = "list.txt"', "give one of"),
        ('text = "gone.txt"', "text: 'gone.txt': cannot be read"),
        ('text = "list.txt"\nseconds = 2', "seconds: expected 5 to 600"),
        ('text = "list.txt"\nsecond = 20', "'second': unknown key"),
        ('text = "list.txt"\nlenient = "yes"', "lenient: Expected `bool`"),
    ],
)
def test_a_bad_rule_file_names_its_fault(tmp_path, keys, cause):
    with pytest.raises(BadRules, match=cause):
        catalog(tmp_path, keys)


def test_a_quickhit_file_may_have_the_name_of_a_race(tmp_path):
    (path := tmp_path / "passage.toml").write_text(quickhit_rules(name="passage"), encoding="utf-8")
    offered = Catalog([path])
    assert [offered.board(game, "passage")[0].game for game in (None, "race")] == ["quickhit", "race"]


@pytest.mark.parametrize(("new_text", "raced"), [("A new one.\n", "A new one."), (None, "First, this one.")])
def test_a_room_outlives_its_rule_file(tmp_path, new_text, raced):
    table = Table("race")
    settings_after(restart_with(table, catalog(tmp_path)), rules="mine")

    ann = restart_with(table, catalog(tmp_path, text=new_text) if new_text else BUILTIN)

    ann.do(Ready())
    table.wait(3000)
    type_words(ann)
    assert "".join(ann.last("text")["words"]) == raced
    assert standings(ann)["ann"]["unranked"] == "changed_rules"


@pytest.mark.parametrize(
    ("rules", "watched"),
    [("passage", True), ("passage", False), ("passage-zh", False), ("timed", True), ("timed-zh", True)],
)
def test_rivals_vary_and_slip_and_keep_to_their_speed(rules, watched):
    shares, accuracies = [], []
    for seed in range(4):
        table = Table("race", rules=rules, rivals=[30, 60, 90, 150], seed=seed)
        ann = table.start()
        if not watched:
            enter(ann, 1, *ann.last("text")["words"])
        table.wait(61_000)
        rivals = [it for it in standings(ann).values() if it.get("bot") == "rival"]
        shares += [it["speed"] / int(it["name"].split()[1]) for it in rivals]
        accuracies += [it["accuracy"] for it in rivals]

    assert len(shares) == 16
    assert mean(shares) == pytest.approx(1, abs=0.02)
    assert 0 < pstdev(shares) < 0.05
    assert 95 < mean(accuracies) < 99.5


def test_nobody_waits_for_a_rival_and_it_leaves_a_run_ranked():
    ann = Table("race", rivals=[20]).start()
    type_words(ann)

    person, rival = standings(ann).values()
    assert (person["speed"], person.get("unranked")) == (60, None)
    assert (rival["reason"], rival["score"]) == ("cleared", person["score"])
    assert rival["ms"] == pytest.approx(3 * person["ms"], rel=0.05)


def test_a_room_whose_people_left_in_the_countdown_closes():
    table = Table("race", rivals=[60], countdown_ms=3000)
    table.start().do(Leave())
    assert table.room.is_over()


@pytest.mark.parametrize(
    "create", [{"rules": "passage"}, {"rules": "timed-zh"}, {"text": "word " * 400}], ids=["passage", "timed", "long"]
)
def test_a_ghost_repeats_a_run_from_the_summary_alone(create):
    ann = Table("race", **create).start()
    words = ann.last("text")["words"]
    if "timed-zh" in create.values():
        enter(ann, 1, "错", after_ms=500)
        type_words(ann, 30)
        enter(ann, 32, rest=words[31])
        ann.table.wait(60_000)
    else:
        type_words(ann)
    record = json.loads(ann.table.record(ann.last("go")["match"]))
    del record["events"]

    table = Table("race", record=encode(record), ghost=record["id"], rivals=[60])
    bob = table.start()
    table.wait(4000)
    ghost = next(run for run in table.state.play.runs.values() if run.entrant.bot == "ghost")
    assert ghost.score == pytest.approx(15, abs=6)
    table.wait(60_000)

    assert bob.last("text")["words"] == words
    keys = ("name", "score", "hits", "misses", "ms", "speed", "reason")
    assert [standings(bob)[ghost.entrant.id][key] for key in keys] == [standings(ann)["ann"][key] for key in keys]
    assert standings(bob)["ann"]["unranked"] == "ghost"
    settings_after(bob, rivals=[])
    assert [it.get("bot") for it in bob.last("room")["players"]] == [None, "ghost"]
    settings_after(bob, seconds=15)
    assert len(bob.last("room")["players"]) == 1

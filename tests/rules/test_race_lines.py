"""Texts with lines, scripts without spaces, and skipping a word that cannot be typed."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quickhit.games.race.words import all_to_type, cut
from quickhit.text.prose import lay_out
from support.racing import enter, standings
from support.table import Table

PROGRAM = "if late:\n        run()\n\nrest()"
COLD = "It is 3°C out"


def racing(text, *guests, **create):
    return Table("race", text=text, **create).start(*guests)


def figures(message, *keys):
    return tuple(message.get(key) for key in keys)


def record_of(person):
    return person.table.record(person.last("go")["match"])


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("\ufeffTo be,\r\n  or\u00a0not. \n\n", "To be,\n  or not."),
        ("\n\n\tif a:\n\t\tb  =  1\n \n\n\n\tc\r", "if a:\n    b = 1\n\nc"),
        ("\u3000\u3000题\n正文\u2028完", "    题\n正文\n完"),
    ],
)
def test_own_text_is_tidied_and_keeps_its_lines(text, cleaned):
    assert "".join(racing(text).last("text")["words"]) == cleaned


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        (PROGRAM, "if |late: |run() |rest()"),
        ("  Title\nfirst", "Title |first"),
        ("江边\n  柳", "江|边|柳"),
        ("装 Linux 和 Git 2 吧", "装|Linux|和|Git |2|吧"),
        ("“走。”\n“好。” OK", "“|走|。|”|“|好|。|”|OK"),
        ("안녕\n하세요", "안녕 |하세요"),
        ("แมวกินน้ำ เขามา", "แม|ว|กิ|น|น้ำ |เขา|มา"),
        ("ໄປຕະຫຼາດ", "ໄປ|ຕະ|ຫຼາ|ດ"),
        ("ខ្មែរ", "ខ្មែ|រ"),
        ("မြန်မာ", "မြ|န်|မာ"),
        ("བོད་ཡིག", "བོ|ད་|ཡི|ག"),
    ],
)
def test_what_is_typed_for_each_word(text, typed):
    assert "|".join(all_to_type(cut(text))) == typed


@given(st.text("ab “。字เกี้า្°\u0301\u0d4e\n\t\u3000", max_size=30))
def test_any_text_is_cut_into_words_that_join_up_and_have_something_to_type(text):
    words = cut(text := lay_out([(1, text + "a")]))
    assert "".join(words) == text
    assert all(word.strip() and "\n" not in word for word in all_to_type(words))


@pytest.mark.parametrize("as_sent", [str, str.strip])
def test_a_line_end_scores_one_and_indentation_nothing(as_sent):
    ann = racing(PROGRAM)
    enter(ann, 1, *map(as_sent, ann.last("text")["words"]), after_ms=4200)
    assert figures(standings(ann)["ann"], "reason", "score", "speed") == ("cleared", 21, 60)


def test_a_chinese_poem_scores_its_characters_and_is_counted_in_them():
    ann = racing("山\n    水\n\n云")
    enter(ann, 1, "山", "水 ", "云", after_ms=3000)
    assert figures(standings(ann)["ann"], "score", "speed") == (3, 60)


def test_timed_a_text_with_lines_starts_over_on_a_new_line_and_a_rival_keeps_its_speed():
    ann = racing(PROGRAM, seconds=60, rivals=[60])
    assert ann.last("text")["words"][-1] == "rest()\n"
    ann.table.wait(60_000)
    *_, (_, n, score) = json.loads(record_of(ann))["runs"]["rival-60-1"]["pace"]
    assert 285 <= score <= 315
    assert (n - 1) // 4 == score // len("if late: run() rest() ")


def test_only_a_word_that_is_named_is_skipped_and_resending_is_harmless():
    ann, bob = racing(COLD, "bob")
    enter(ann, 1, "It", "is", "", "out")
    assert figures(ann.last("entered"), "n", "score") == (3, 6)
    for _ in range(2):
        enter(ann, 3, "", skipped=(1, 3, 4), after_ms=1000)
        assert figures(ann.last("entered"), "n", "score") == (4, 6)
    assert bob.last("lanes")["wrong"] == [[0, [3]]]
    ann = ann.resume()
    assert ann.last("go")["wrong"] == [3]

    enter(ann, 4, "out", after_ms=1000)
    enter(bob, 1, *COLD.split(), after_ms=30_000)

    told = [figures(it, "player", "reason", "score", "hits", "misses", "speed") for it in standings(ann).values()]
    assert told == [("bob", "cleared", 13, 4, 0, 4.7), ("ann", "cleared", 9, 3, 1, 36)]
    assert json.loads(record_of(ann))["runs"]["ann"]["wrong"] == [3]


def test_a_run_with_a_skipped_word_is_unranked_and_alone_wins_nothing():
    ann = Table("race", rules="passage").start()
    enter(ann, 1, *ann.last("text")["words"], skipped=(2,), after_ms=50_000)
    assert figures(standings(ann)["ann"], "reason", "unranked") == ("cleared", "skipped")
    assert ann.last("match_over")["winner"] is None


def test_staying_stuck_in_the_last_word_does_not_beat_skipping_it():
    ann, bob = racing("Only 3°", "bob")
    enter(bob, 1, "Only", rest="3", after_ms=1000)
    enter(ann, 1, "Only", "", skipped=(2,), after_ms=1000)
    ann.table.wait(60_000)
    assert [figures(it, "player", "rank", "score") for it in standings(ann).values()] == [("ann", 1, 5), ("bob", 2, 6)]


def ghost_of(record):
    cai = Table("race", record=record, ghost="any").start()
    enter(cai, 1, *cai.last("text")["words"], after_ms=20_000)
    cai.table.wait(1000)
    return cai, next(it for it in standings(cai).values() if it.get("bot"))


def test_a_ghost_keeps_the_lines_and_skips_what_was_skipped():
    ann = racing("  a°\nb\n\n  c")
    enter(ann, 1, "", "b", "c", skipped=(1,), after_ms=5000)
    cai, ghost = ghost_of(record_of(ann))
    assert cai.last("text")["words"] == ann.last("text")["words"]
    assert figures(ghost, "rank", "score", "misses", "ms") == (2, 3, 1, 5000)


@pytest.mark.parametrize(("words", "score", "hits"), [(["用 ", "Git ", "吧"], 5, 3), (["กินปลา ", "มา"], 9, 5)])
def test_the_ghost_of_an_earlier_release_is_scored_as_those_who_race_it(words, score, hits):
    ann = racing(text := "".join(words))
    enter(ann, 1, *cut(text), after_ms=30_000)
    record = json.loads(record_of(ann))
    record["words"] = words
    record["runs"]["ann"]["pace"] = [[9000, 2, len(words[0])], [30_000, len(words) + 1, len(text)]]
    _, ghost = ghost_of(json.dumps(record).encode())
    assert figures(ghost, "rank", "score", "hits") == (2, score, hits)

"""The texts of the tutor's course, and the parts of a teacher's text or list."""

from random import Random

import pytest
from pypinyin import lazy_pinyin

from quickhit.games.learning import Records
from quickhit.games.tutor import texts
from quickhit.games.tutor.course import CourseSource, Stars, course_map
from quickhit.games.tutor.custom import MAX_PLACES, Places, parts_of
from quickhit.games.tutor.messages import WordsToReview
from quickhit.games.tutor.source import TutorRules
from quickhit.games.typing.speed import typing_ms, unit_of
from quickhit.protocol import OwnList

STEPS = course_map(Records(), WordsToReview(0, 0, 0)).steps


def drawn(step):
    return [CourseSource().draw(TutorRules("course", step), Records(), Random(seed), 0) for seed in range(40)]


@pytest.mark.parametrize("step", STEPS, ids=lambda it: str(it.step))
def test_a_step_has_only_taught_keys_has_all_its_new_ones_and_takes_a_minute_or_two(step):
    taught = set("".join(it.keys for it in STEPS[: step.step]))
    for words, *_ in drawn(step.step):
        text = "".join(words)
        assert set(text) <= taught
        assert step.kind == "passage" or set(step.keys) <= set(text)
        assert 60_000 <= typing_ms(len(text), step.goal, unit_of(text)) <= 130_000
        assert "kkk" not in text


def test_the_course_begins_with_f_and_j_teaches_each_key_once_and_ends_with_quickhits_symbols():
    english = [it for it in STEPS if it.part != "chinese"]
    keys = "".join(it.keys for it in english)
    assert (len(english), english[0].keys) == (30, "fj ")
    assert len(keys) == len(set(keys)) and sum(map(str.isalnum, keys)) == 26 + 26 + 10
    assert all(set("<>?,*/+") <= set("".join(words)) for words, *_ in drawn(30))


@pytest.mark.parametrize("step", range(4, 20))
def test_from_the_first_vowel_on_most_of_a_text_is_real_words(step):
    known = {word.strip(".").lower() for it in texts.typable(30) for word in it.split()}
    for words, *_ in drawn(step):
        real = [word for word in words if word.strip(" ;.").lower() in known]
        assert len("".join(real)) > 0.75 * len("".join(words))


def test_no_word_or_phrase_is_out_of_reach():
    assert len(texts.typable(30)) == len(" ".join(texts._lines("words")).split()) + len(texts._lines("phrases"))


@pytest.mark.parametrize("step", [it.step for it in STEPS if it.kind in ("pinyin", "words")])
def test_the_pinyin_is_right(step):
    pairs = texts.chinese(step)
    assert len(dict(map(reversed, pairs))) >= 15
    assert [pinyin for _, pinyin in pairs] == ["".join(lazy_pinyin(text)) for text, _ in pairs]
    for words, exercise, *_ in drawn(step):
        assert [word.strip() for word in words] == ["".join(lazy_pinyin(hint)) for hint in exercise.hints]


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        ([], 1),
        ([(1, 1)], 2),
        ([(12, 1)], 13),
        ([(1, 1), (2, 1), (3, 1), (1, 3)], 4),
        ([(30, 3)], 1),
        ([(step, 2 if step == 9 else 3) for step in range(1, 31)], 9),
        ([(31, 1)], 32),
    ],
)
def test_the_next_step(runs, expected):
    stars = Stars()
    for run in runs:
        stars = stars.after(run, 0)
    assert stars.next == expected


def test_a_worse_run_takes_no_star_away():
    assert Stars().after((1, 3), 0).after((1, 1), 0).by_step == {1: 3}


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ('She said, "The cat sat on the mat." ' * 20 + "End.", '."'),
        ("他说：“今天天气很好。”" * 20, "。”"),
        ("one line of a poem\n" * 30 + "end", "poem"),
        ("word " * 300 + "end", "word"),
    ],
)
def test_a_text_is_cut_after_sentences_and_loses_nothing(text, ending):
    parts = ["".join(word for word, _ in part) for part in parts_of(OwnList(text=text))]
    assert "".join(parts) == text and len(parts) > 3
    assert all(it.rstrip().endswith(ending) and len(it) <= 205 for it in parts[:-1])


def test_the_places_of_the_latest_lists_are_kept():
    places = Places()
    for number in range(MAX_PLACES + 1):
        places = places.after((str(number), 1), 0).after(("0", 2), 0)
    assert len(places.finished) == MAX_PLACES and places.finished["0"] == 2 and "1" not in places.finished

"""Practice finds a typist's slow and wrong pairs, through a real room."""

from itertools import combinations, pairwise, product
from random import Random
from string import printable

import pytest

from quickhit.games.tutor.messages import ConfigureTutor
from quickhit.games.tutor.practice import common_words, focus_of, practice_words
from quickhit.games.typing.key_record import KeyGain, KeyRecord
from quickhit.games.typing.strokes import MAX_PAIRS, SLIP, add_strokes
from quickhit.protocol import encode
from support.racing import enter, strokes_of
from support.table import Table

SLOW_PAIRS = [("th", "er"), ("in", "ck"), ("ou", "br"), ("st", "ly")]


def share(pairs, words):
    found = [a + b for word in words for a, b in pairwise(word.strip())]
    return sum(it in pairs for it in found) / len(found)


class Typist:
    """Takes about 200 ms for a key, give or take a fifth, and 500 ms for a slow pair."""

    def __init__(self, seed=1):
        self.person = Table("tutor", seed=seed, rules="practice").host
        self.random = Random(seed)

    def run(self, slow=(), wrong=()):
        """Gives the run's `text`."""
        self.person.table.start()
        text = self.person.last("text")

        def time(pair):
            return round((500 if pair in slow else 200) * self.random.lognormvariate(0, 0.2))

        strokes = strokes_of("".join(text["words"]), time, lambda pair: pair in wrong and self.random.random() < 0.5)
        enter(self.person, 1, rest=text["words"][0][0], keys=1)
        for at in range(0, len(strokes), 200):
            enter(self.person, 1, keys=strokes[at : at + 200][-1][0], strokes=strokes[at : at + 200])
        enter(self.person, 1, *text["words"], after_ms=sum(it[2] for it in strokes))
        assert self.person.last("match_over")["match"] == text["match"]
        return text


@pytest.mark.parametrize(("seed", "slow"), list(enumerate(SLOW_PAIRS)))
def test_two_slow_pairs_come_three_times_as_often_within_five_runs_and_stop_once_quick(seed, slow):
    typist = Typist(seed)
    fifth = [typist.run(slow) for _ in range(5)][-1]
    assert set(slow) <= set(fifth["focus"])
    for pair in slow:
        assert share([pair], fifth["words"]) >= 3 * share([pair], common_words())
    assert {word.strip() for word in fifth["words"]} <= set(common_words())
    later = [typist.run() for _ in range(8)][4:]
    assert not {keys for text in later for keys in text["focus"]} & set(slow)
    assert share(slow, [word for text in later for word in text["words"]]) < 1.5 * share(slow, common_words())


def test_a_quick_pair_that_is_wrong_half_the_time_is_worked_on_within_eight_runs():
    typist = Typist()
    assert any("re" in typist.run(wrong=["re"])["focus"] for _ in range(8))


def test_what_only_looks_slow_by_chance_is_rare_and_dropped_after_one_run():
    typist = Typist()
    focus = [keys for _ in range(10) for keys in typist.run()["focus"]]
    assert len(focus) == len(set(focus)) <= 2


def test_a_pair_that_stays_slow_never_fills_a_run_and_rests_every_fifth():
    typist = Typist()
    texts = [typist.run(["er"]) for _ in range(12)]
    assert "-++++-++++-" in "".join("+" if "er" in text["focus"] else "-" for text in texts)
    assert all(sum("er" in word for word in text["words"]) <= len(text["words"]) / 2 for text in texts)


@pytest.mark.parametrize("seconds", [15, 30, 60])
def test_a_test_has_plain_words_and_its_clock_starts_with_the_first_key(seconds):
    typist = Typist()
    ann = typist.person
    typist.run(["er"])
    ann.do(ConfigureTutor(seconds=seconds))
    ann.table.start()
    text = ann.last("text")
    enter(ann, 1, rest=text["words"][0][0], keys=1, after_ms=100_000)
    enter(ann, 1, *text["words"][:9], after_ms=5000)
    ann.table.wait(seconds * 1000)
    [own] = ann.last("match_over")["standings"]
    assert ("focus" in text, own["ms"], own["hits"]) == (False, seconds * 1000, 9)
    ann.do(ConfigureTutor(rules="practice"))
    assert ann.last("room")["settings"]["seconds"] == 0


def record_after(*runs, record=None):
    record = record or KeyRecord()
    for strokes in runs:
        add_strokes(pairs := {}, strokes)
        record = record.after(KeyGain(pairs), 0)
    return record


def test_one_slip_or_one_hesitation_makes_nothing_weak():
    even = [(pair, 200) for pair in ("th", "he", "er", "in")] * 8
    assert focus_of(record_after([*even, ("th", SLIP), ("in", 1900)]), common_words()) == []


def test_any_key_that_a_browser_kept_slips_of_is_practised_until_it_has_been_typed_right():
    for key in printable[:94]:
        record = KeyRecord().after(KeyGain(carried={key: 3}), 0)
        words = practice_words(record, focus_of(record, common_words()), common_words(), Random(1))
        assert len(words) == 30 and 2 <= sum(key in word for word in words) <= 11, key
        assert all(one != other for one, other in pairwise(words))
        assert focus_of(record_after([("a" + key, 200)] * 25, record=record), common_words()) == []


def test_any_three_letters_leave_enough_words_for_the_rest_of_a_run():
    letters = [set(word) for word in common_words()]
    assert min(sum(map(set(three).isdisjoint, letters)) for three in combinations("eatoirnsl", 3)) > 30


def test_the_record_stays_bounded_and_keeps_the_latest_pairs():
    pairs = ["".join(it) for it in product(printable[:95], repeat=2)]
    record = record_after(*([(pair, 1999) for pair in pairs[at::25]] for at in range(25)))
    assert len(record.pairs) == MAX_PAIRS and pairs[24] in record.pairs
    assert len(encode(record)) < 45_000

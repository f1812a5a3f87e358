"""Steps of a race at a `Table`."""

from bisect import bisect_left
from itertools import accumulate

from quickhit.games.pars import Par
from quickhit.games.race.messages import EnterWords
from quickhit.games.race.words import all_to_type
from quickhit.games.typing.speed import typing_ms, unit_of
from quickhit.rooms.commands import Enter
from support.table import Person


def enter(person, n, *words, after_ms=0, **fields):
    person.table.wait(after_ms)
    return person.do(EnterWords(n, list(words), **fields))


def next_word(person, words=None):
    """Its number and its text, by what this person was last told."""
    n = next(it["n"] for it in reversed(person.got) if it["type"] in ("go", "entered"))
    words = words or person.last("text")["words"]
    return n, words[(n - 1) % len(words)]


def type_words(person, count=None, ms_a_character=200):
    """By default all of the text, at 60 WPM."""
    words = person.last("text")["words"]
    for _ in range(count or len(words)):
        n, word = next_word(person, words)
        enter(person, n, word, after_ms=len(word) * ms_a_character)


def standings(person):
    return {it["player"]: it for it in person.last("match_over")["standings"]}


def own_words(person):
    """Up to their own finish line, as they are typed."""
    words = all_to_type(person.last("text")["words"])[: person.last("go").get("last")]
    return [*words[:-1], words[-1].rstrip()]


def type_together(speeds, words_a_move=8, for_ms=None):
    """Each person keeps to their speed up to their own line, or for so long. Gives the time that passed."""
    moves = []
    for person, speed in speeds.items():
        words = own_words(person)
        unit, first = unit_of("".join(words)), 0
        times = [round(typing_ms(it, speed, unit)) for it in accumulate(map(len, words))]
        count = len(words) if for_ms is None else bisect_left(times, for_ms)
        for stop in (*range(words_a_move, count, words_a_move), count):
            moves.append((times[stop - 1], person, first + 1, words[first:stop]))
            first = stop
    now = 0
    for ms, person, n, words in sorted(moves, key=lambda move: move[0]):
        enter(person, n, *words, after_ms=ms - now)
        now = ms
    return now


def with_par(table, name, speed, unit="wpm"):
    """Someone enters who has raced at this speed elsewhere, or never."""
    person = Person(table, name)
    person.do(Enter(pars={unit: Par.of([(1, speed)])} if speed else {}))
    return person


def strokes_of(text, ms_of, slips_on=lambda pair: False):
    """As a page sends them for a text that is typed straight through."""
    pairs = [text[at : at + 2] for at in range(len(text) - 1)]
    return [(number, pair, ms_of(pair), slips_on(pair)) for number, pair in enumerate(pairs, 2)]

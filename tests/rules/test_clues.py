"""In Recall, a meaning gives away no form of its word, and loses nothing else."""

import pytest

from quickhit.games.quickhit.clues import clue


@pytest.mark.parametrize(
    ("word", "hint", "shown"),
    [
        ("cat", "plural: cats", "plural: ___s"),
        ("cat", "A CAT's paw", "A ___'s paw"),
        ("cats", "more than one cat", "more than one ___"),
        ("box", "two boxes", "two ___es"),
        ("city", "big cities", "big ___ies"),
        ("knife", "sharp knives", "sharp ___ves"),
        ("child", "pl. children", "pl. ___ren"),
        ("go", "he goes, is going", "he ___es, is ___ing"),
        ("make", "making things", "___ing things"),
        ("big", "bigger, biggest: large", "___ger, ___gest: large"),
        ("café", "a cafe", "a ___"),
        ("cafe", "two cafe\u0301s", "two ___s"),
        ("Straße", "die STRASSEN", "die ___N"),
        ("nǐ hǎo", "nihao: hello", "___: hello"),
        ("to swim", "swim: move in water", "___: move in water"),
        ("to swim", "to swim is to go swimming", "___ is to go ___ming"),
        ("(to) give up", "he gives up; give it", "he ___; give it"),
        ("an apple", "apples are red", "___s are red"),
        ("l'eau", "les eaux", "les ___x"),
        ("das Haus", "pl. Häuser", "pl. ___er"),
        ("hablar", "yo hablo", "yo ___o"),
        ("colour / color", "red is a color", "red is a ___"),
        ("ice cream", "cold ice-creams", "cold ___s"),
        ("Hello!", "say hello", "say ___"),
        ("a", "an article: a cat", "an article: ___ cat"),
        ("книга", "две книги", "две ___и"),
        ("كتاب", "هذا الكتاب", "هذا ___"),
        ("ספר", "הספרים שלי", "___ים שלי"),
        ("किताब", "दो किताबें", "दो ___ें"),
        ("河", "河流", "___流"),
        ("cat", "猫（cats）和cat", "猫（___s）和___"),
        ("T恤", "一件t恤衫", "一件___衫"),
        ("食べる", "パンを食べます", "パンを___ます"),
        ("학교", "학교에 가요", "___에 가요"),
        ("แมว", "ลูกแมวน้อย", "ลูก___น้อย"),
    ],
)
def test_every_form_of_the_word_is_blanked(word, hint, shown):
    assert clue(word, hint) == shown


@pytest.mark.parametrize(
    ("word", "hint"),
    [
        ("ring", "an offering"),
        ("ring", "bring a string to the rink"),
        ("cat", "catch cattle of a category"),
        ("car", "a card, a scar, a carpet"),
        ("pen", "an open pencil"),
        ("thing", "the object"),
        ("forest", "a place for trees"),
        ("to swim", "to move in water"),
        ("100", "a tenth of 1000"),
        ("рот", "крот"),
        ("कम", "कमरा"),
        ("河流", "河里的水流"),
        ("かき", "かぎ"),
        ("cat", "🐈"),
    ],
)
def test_other_words_are_untouched(word, hint):
    assert clue(word, hint) == hint


@pytest.mark.parametrize(("word", "hint"), [("c++", "C++"), ("cat", "Cats!"), ("café", "cafe"), ("cat", "")])
def test_a_meaning_that_is_only_the_word_is_no_clue(word, hint):
    assert clue(word, hint) == ""

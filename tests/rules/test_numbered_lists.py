"""Word lists that are numbered by hand and divided into units."""

import pytest

from support.lists import pairs, read, uses

SPELLING = "Spellings for Monday\n1. because\n2) friend\n3.people\nWeek 2\n4、their\n5. said\nextra"


def test_numbering_is_not_typed_and_the_title_is_left_out():
    found = read(SPELLING)
    assert found["words"] == ["because", "friend", "people", "their", "said", "extra"]
    assert (uses(found)[1], found["left_out"]) == ("note", {"note": 2})


def test_the_host_can_keep_the_lines_whole():
    assert read(SPELLING, separator="none")["words"] == SPELLING.split("\n")
    assert read("1. Mix.\n2. Bake.", kind="text")["text"] == "1. Mix.\n2. Bake."


@pytest.mark.parametrize("content", ["1.5\n2.5\n3.5", "1. Mai\n3. Oktober", "cat\ndog\n1. a\n2. b\npig"])
def test_other_numbers_stay(content):
    assert read(content)["words"] == content.split("\n")


def test_the_names_of_units_neither_hide_a_glossary_nor_become_words():
    content = "Unit 1 My school\n1. desk 书桌\n2. look after 照顾\nUnit 2\n1. unit 单元"
    assert pairs(content) == [("desk", "书桌"), ("look after", "照顾"), ("unit", "单元")]

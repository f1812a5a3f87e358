"""Texts for a race: their lines, and what is not part of them."""

import textwrap

import pytest

from quickhit.games.catalog import Catalog
from support.lists import asked, read, uses

PROGRAM = "def area(side):\n    if side < 0:\n        raise ValueError(side)\n\n    return side * side"


def text(content, **choices):
    return read(content, kind="text", **choices)


@pytest.mark.parametrize(
    "content",
    [
        "Snow on the gate,\nsnow on the wall.\n\nNobody came\nto the house at all.",
        "The kettle sings before the house has woken up\nAnd steam climbs slowly past the window frame\nI wait",
        "夜泊\n江风吹客船，灯火照无眠。\n远寺钟声起，孤云落水边。",
        "Ivy: Have you seen the key to the shed? I left it on the shelf by the door last night.\n"
        "Omar: It is in the pocket of your other coat, where it has been since the end of May.",
        PROGRAM,
    ],
)
def test_a_poem_a_dialogue_and_a_program_keep_their_lines(content):
    found = text(content.replace("\n", " \r\n"))
    assert (found["text"], found["lines"], found["questions"]) == (content, True, [])
    found = text(content, lines=False)
    assert (found["text"].count("\n"), found["lines"]) == (0, False)


def test_indentation_is_spaces_and_empty_lines_are_single():
    saved = "\n\n" + textwrap.indent(PROGRAM, "    ").replace("    ", "\t").replace("\n\n", "\n \n\n\n")
    assert text(saved)["text"] == PROGRAM


@pytest.mark.parametrize(("rules", "width"), [("passage", 45), ("passage", 72), ("passage-zh", 20)])
def test_wrapped_prose_is_joined_unless_the_host_keeps_its_lines(rules, width):
    passages = Catalog([]).find("race", rules).texts
    for start in range(0, 100, 4):
        whole = (" " if rules == "passage" else "").join(passages[start : start + 4])
        wrapped = textwrap.fill(whole, width, break_on_hyphens=False)
        assert text(wrapped, longest=10_000)["text"] == whole
        assert text(wrapped, longest=10_000, lines=True)["text"] == wrapped


def test_lines_that_may_be_either_are_asked_about():
    content = "the tide goes out across the level sand\nand leaves us\nwith nothing in our hands"
    assert "lines" in asked(text(content)) and not text(content, lines=True)["questions"]


def test_no_space_is_added_beside_chinese():
    assert text("我们用\nRust\n写完了……\n“好。”\nOK\nthen", lines=False)["text"] == "我们用Rust写完了……“好。”OK then"


def test_a_long_poem_is_cut_between_stanzas_and_the_table_follows():
    stanzas = [f"Verse {number} begins,\n  and then it ends." for number in range(10, 40)]
    found = text("\n\n".join(stanzas), longest=80, part=(12, 12))
    assert found["text"] == "\n\n".join(stanzas[22:24])
    assert [number for number, use in uses(found).items() if use == "entry"] == [67, 68, 70, 71]


@pytest.mark.parametrize(
    ("content", "notes"),
    [
        ("1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<b>Count to</b>\n3\n\n2\n00:00:03,000 --> 00:00:04,000\nand go.", 4),
        ("1\n00:00:01,000 --> 00:00:02,000\nCount to 3\n2\n00:00:03,000 --> 00:00:04,000\nand go.", 4),
        ("WEBVTT\n\nNOTE new\n\nfirst\n00:01.000 --> 00:02.000 line:0\n<v Ivy>Count to<00:01.500> 3&nbsp;and go.", 4),
        ("[ti:Counting]\n[ar:Nobody]\n[00:01.00]Count to 3\n[00:02.00]\n[00:03.00][00:09.00]and go.", 3),
        ("A Book\n*** START OF THIS PROJECT GUTENBERG EBOOK A\nBOOK ***\nCount to 3 and go.\n"
         "***END OF THE PROJECT GUTENBERG EBOOK A BOOK***\nTerms", 5),
    ],
)  # fmt: skip
def test_subtitles_and_books_give_only_their_words(content, notes):
    found = text(content)
    assert (found["text"], found["left_out"]) == ("Count to 3 and go.", {"note": notes})


def test_the_host_leaves_out_characters_and_rows():
    content = "Weather\nIt is 4°C,\n★\nand cafe\u0301s ★ are full."
    assert text(content)["hard"]["lenient"] == {3: "°", 4: "★", 7: "★"}
    found = text(content, without="°★é", skip="1", lines=False)
    assert (found["text"], found["left_out"]) == ("It is 4C, and cafs are full.", {"skipped": 1, "characters": 4})
    assert text(content, without="°★é", skip="1")["text"] == "It is 4C,\nand cafs are full."
    assert text("°", without="°")["code"] == "empty"

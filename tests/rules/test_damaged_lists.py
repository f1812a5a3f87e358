"""Fuzzing the reader: whatever it is given, it refuses by name or gives what a room takes."""

import json
from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from quickhit.text.lines import clean_lines
from quickhit.text.names import MAX_PUPIL_NAME, clean_name
from quickhit.text.reader.preview import Query, answer
from support.office import docx, members_of, ods, xlsx, zipped

SCRAPS = [
    *'\t,;|"\n\r[]{}:<>&\\ 1梨é、@*\u0301\u200c\ufeff\u3000\u3164\x85\x1c', "fig", "word,meaning\n", "#html:true\n",
    "#separator:", "#tags column:", "#columns:", "sep=", '{"words":', '"name":', "\\ud800", "<![x", "&#1;", "<b>",
    "---", "null", "Name", "姓名", "Total", "\n\n", "    ", " --> ", "[00:01]", "*** END OF THE PROJECT GUTENBERG ***",
]  # fmt: skip
SEEDS = [
    "1,fig,榕\n2,pear,梨\n",
    "#html:true\n<b>fig</b>\t榕\n",
    '[{"name": "fig", "trans": ["榕"]}]',
    "F\n1. fig n. 榕\npear 梨\n",
    "7B\nFirst name\tSurname\tID\nIvy\tChen\t1\nOmar\tRao\t2\nIvy\tChen\t\n",
    "1 高远 男\n2 宋晓雨 女\n",
    "Snow on the gate,\n  snow on the wall.\n\nNobody came.",
    "1\n00:00:01,000 --> 00:00:02,000\n<i>Go.</i>\n",
    "[00:01.00]Go.\n[00:02.00]Stop.\n",
    "A\n*** START OF THE PROJECT GUTENBERG EBOOK ***\nGo.\n",
    "",
]
XML_SCRAPS = [b"<", b">", b'"', b"9", b"-", b"&#1;", b"_xD800_", b"_x000D_", b"<w:p/>", b"<w:tc/>", b"<row/>", b"\xff"]


def rarely(*values):
    return st.sampled_from([None, None, None, *values])


QUERIES = st.builds(
    Query,
    kind=st.sampled_from(["words", "text", "roster"]),
    file=st.sampled_from(["", "", "a.csv", "a.json"]),
    separator=st.none() | rarely("tab", "comma", "none", "list", "space", "gap", '"', "\n", "ig"),
    heading=rarely(True, False),
    word_column=rarely(0, 2, "word"),
    name_columns=rarely("2,1", "1;2"),
    repeats=rarely(True, False),
    skip=st.sampled_from(["", "", "2", "1-3"]),
    keep=st.sampled_from(["", "", "1-9"]),
    lines=rarely(True, False),
    without=st.sampled_from(["", "", "梨G.", " \n"]),
    longest=st.sampled_from([20, 1000]),
)


def check(data, query):
    found = json.loads(answer(data, query))
    if "error" in found:
        assert found["code"] and "\n" not in found["error"]
        return
    assert any(row["use"] == "entry" for row in found["table"])
    for reason in {row["use"] for row in found["table"]} - {"entry", "other_part"}:
        assert found["left_out"][reason] >= sum(row["use"] == reason for row in found["table"])
    if query.kind == "words":
        assert clean_lines(found["words"]) == found["words"] and len(found["hints"]) in (0, len(found["words"]))
    elif query.kind == "roster":
        assert [clean_name(name, MAX_PUPIL_NAME) for name in found["names"]] == found["names"] != []
    else:
        text = found["text"]
        assert text.strip() and text == text.rstrip().lstrip("\n") and "\n\n\n" not in text
        for line in text.split("\n") if found["lines"] else [text]:
            assert (line.lstrip(" ") if found["lines"] else line) == " ".join(line.split())


@given(st.sampled_from(SEEDS), st.lists(st.tuples(st.integers(0, 60), st.sampled_from(SCRAPS))), QUERIES, st.data())
def test_a_damaged_text(text, insertions, query, data):
    for at, scrap in insertions:
        text = text[:at] + scrap + text[at:]
    saved = text.encode(data.draw(st.sampled_from(["utf-8", "utf-8", "utf-16", "gb18030"])))
    check(saved + data.draw(st.just(b"") | st.binary(max_size=3)), query)


@cache
def office_file(member):
    table = [("Name", "Meaning"), ("fig", "榕"), ("pear", 2)]
    data = docx("Fruit", table) if "word" in member else xlsx(One=table) if "xl" in member else ods(One=table)
    # Word's styles are most of its file, and take most of the time.
    return {name: b"<a/>" if name.startswith("word/styles") else it for name, it in members_of(data).items()}


@given(
    st.sampled_from(["xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "content.xml", "word/document.xml"]),
    # Two digits cannot make a sheet so large that it needs a process of its own.
    st.lists(st.tuples(st.floats(0, 1), st.sampled_from(XML_SCRAPS)), max_size=2),
    rarely(100, 1000),
    QUERIES,
)
def test_a_damaged_workbook_or_word_file(member, insertions, cut_at, query):
    members = office_file(member)
    xml = members[member]
    for share, scrap in insertions:
        at = int(share * len(xml))
        xml = xml[:at] + scrap + xml[at:]
    check(zipped(members | {member: xml})[:cut_at], query)

"""Workbooks and Word files, and the process that reads them."""

import datetime
import sys
import time
from functools import partial

import pytest

from quickhit.text.characters import BadText
from quickhit.text.reader import office, process
from quickhit.text.reader.preview import Query, preview
from quickhit.text.reader.rule_lists import ListFiles
from support.lists import asked, pairs, read, uses
from support.office import docx, members_of, ods, xls, xlsx, zipped

PAIRS = [("kettle", "水壶"), ("pillow", "枕头")]
TABLE = [("No.", "Word", "Meaning"), (1, *PAIRS[0]), (2, *PAIRS[1])]


@pytest.mark.parametrize("save", [xlsx, xls, ods])
def test_a_workbook_s_first_filled_sheet_is_read_and_another_can_be_chosen(save):
    data = save(Empty=[], Home=[("Week 2",), (), *TABLE], Spare=[])
    found = read(data, "misnamed.txt")
    assert (pairs(data), found["sheet"], found["questions"], found["separator"]) == (PAIRS, 2, [], None)
    assert uses(found) == {1: "title", 3: "heading", 4: "entry", 5: "entry"}
    data = save(Home=TABLE, Pupils=[("Name",), ("Chen, Ivy",), ("Omar",)])
    assert asked(read(data)) == {"sheet": {"name": "Home"}}
    for sheet in 2, "pupils":
        found = read(data, kind="roster", sheet=sheet)
        assert (found["names"], found["questions"]) == (["Chen, Ivy", "Omar"], [])
    assert read(save(Cover=[("Exported on Monday",)], Home=[*TABLE, (3, "tea", "茶")]))["sheet"] == 2
    assert "or 'Home' or 'Pupils'" in read(data, sheet=3)["error"]


def test_cells_read_as_the_spreadsheet_shows_them_and_hidden_sheets_are_not_offered():
    cells = [7, 0.1 + 0.2, True, datetime.date(2026, 3, 4), 20260101001, "two\nlines"]
    found = read(xlsx(Shown=[("word", "meaning"), *(("x", cell) for cell in cells)], hidden=TABLE))
    assert found["hints"] == ["7", "0.3", "TRUE", "2026-03-04", "20260101001", "two; lines"]
    assert (found["sheets"], found["questions"]) == ([{"name": "Shown", "kind": "sheet"}], [])


def test_a_list_in_one_column_or_one_row_is_read_as_if_it_were_pasted():
    assert pairs(xlsx(Home=[(" ".join(pair),) for pair in PAIRS])) == PAIRS
    assert pairs(xlsx(Home=[("//".join(pair),) for pair in PAIRS]), separator="//") == PAIRS
    assert read(xlsx(Home=[("Ivy", "Omar", "Uma")]), kind="roster")["names"] == ["Ivy", "Omar", "Uma"]


def test_a_word_file_s_tables_and_paragraphs_are_its_sheets():
    data = docx("Week 2", TABLE, "Learn them by Friday.")
    assert (pairs(data), read(data)["questions"]) == (PAIRS, [])
    assert read(data)["sheets"] == [{"name": "Table 1", "kind": "table"}, {"name": "Text", "kind": "text"}]
    found = read(data, kind="text")
    assert (found["text"], [*asked(found)]) == ("Week 2\nLearn them by Friday.", ["sheet"])
    assert pairs(docx(*(" - ".join(pair) for pair in PAIRS))) == PAIRS


def test_a_word_file_is_read_with_its_tracked_changes_accepted():
    runs = "<w:del><w:r><w:delText>cold</w:delText></w:r></w:del><w:ins><w:r><w:t>warm</w:t></w:r></w:ins>"
    field = "<w:sdt><w:sdtContent><w:r><w:tab/><w:t>tea</w:t><w:br/><w:t>please</w:t></w:r></w:sdtContent></w:sdt>"
    assert read(docx(runs + field), kind="text")["text"] == "warm tea\nplease"


def test_a_file_that_is_damaged_locked_or_past_a_limit_is_refused_by_name(monkeypatch):
    whole, old = xlsx(Home=TABLE), xls(Home=TABLE)
    locked = "<manifest:file-entry><manifest:encryption-data></manifest:encryption-data></manifest:file-entry>"
    for data, code in [
        (whole[: len(whole) // 2], "broken"),
        (docx("tea")[:9000], "broken"),
        (old[:700], "broken"),
        (old[:532] + b"\x2f\0" + old[534:], "password"),
        (ods(locked, Home=TABLE), "password"),
        (xlsx(Home={0: ["tea"], 99_999: [None] * 25 + ["stray"]}), "cells"),
        (xlsx(Home={0: ["tea"], 9999: [None] * 16_000 + ["stray"]}), "cells"),
        (xlsx(Home=[]), "empty"),
    ]:
        assert read(data)["code"] == code
    monkeypatch.setattr(office, "MAX_UNPACKED_BYTES", 1 << 20)
    assert read(zipped(members_of(whole) | {"xl/media/a.bin": bytes(1 << 20)}))["values"] == {"most": 1}


def test_a_sheet_that_would_fill_the_memory_ends_only_its_own_process(monkeypatch):
    monkeypatch.setattr(process, "MAX_MEMORY_BYTES", 100 << 20)
    data = xlsx(Home={0: ["tea"], 1_000_000: [None] * 20 + ["stray"]})
    with pytest.raises(BadText, match="more than 100 MiB of memory"):
        process.in_a_process(partial(preview, data, Query()))


def test_the_process_is_ended_when_its_time_is_up_and_a_fault_in_it_is_no_refusal(monkeypatch):
    with pytest.raises(RuntimeError, match="invalid literal"):
        process.in_a_process(partial(int, "x"))
    monkeypatch.setattr(process, "MAX_SECONDS", 0.05)
    with pytest.raises(BadText, match="took over"):
        process.in_a_process(partial(time.sleep, 600))


def test_a_rule_file_s_workbook_is_read_in_another_process_and_needs_its_sheet_named(tmp_path, monkeypatch):
    (tmp_path / "home.xlsx").write_bytes(xlsx(One=[("tea", "茶")], Two=TABLE))
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    files = ListFiles(tmp_path / "rules.toml", [])
    assert files.word_list({"words": "home.xlsx", "sheet": "Two", "skip": "3"}, "words") == (["kettle"], ["水壶"])
    with pytest.raises(ValueError, match="set sheet to the one to use: 'One', 'Two'"):
        files.word_list({"words": "home.xlsx"}, "words")

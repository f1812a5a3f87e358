"""A sheet as the names of a class."""

import re
from collections import Counter

from quickhit.text.characters import BadText, script_of
from quickhit.text.lines import clean_word, tidy
from quickhit.text.names import MAX_PUPIL_NAME, is_visible
from quickhit.text.reader.choices import index_of
from quickhit.text.reader.columns import IDENTIFIER, labelled_names, likely_names
from quickhit.text.reader.headings import Top, top_of_a_class
from quickhit.text.reader.labels import SECTION, label_of
from quickhit.text.reader.name_tables import PADDED
from quickhit.text.reader.reading import Reading
from quickhit.text.reader.sheet import Row

MAX_NAMES = 200

_NUMBERING = re.compile(r"^(?:[(（#]?\d+(?:[.．)）:：号、] ?| (?:[-–] )?|(?=[\u3400-\u9fff]))|[-*•·①-⑳] ?)(?=\D)")
# As in the recipients of an e-mail. The class must not see it on the screen where they pick their names.
_ADDRESS = re.compile(r",? [<(]?[^\s@]+@\S+$")
_GROUP = re.compile(rf"^(?:{SECTION.pattern}) ?[:：] ?(?=\S)")
# The rows that gradebooks and registers add to their pupils. A total says so in its first cell, in whatever column.
_TOTALS = {"total", "合计", "总计", "人数"}
_NO_PUPILS = _TOTALS | {
    "average", "classaverage", "mean", "median", "pointspossible", "teststudent", "studenttest", "平均", "平均分",
}  # fmt: skip
# These count only before a colon, since a class list may have a "Teacher" who races too.
_CAPTIONS = _NO_PUPILS | {"teacher", "tutor", "class", "room", "date", "班主任", "教师", "班级", "日期", "制表人"}


class Roster(Reading):
    def _find_top(self, rows: list[Row]) -> Top:
        return top_of_a_class(rows)

    def choose_columns(self, chosen: str | None) -> None:
        """Call this first. `chosen` is written as `3,2` or `2;4`."""
        if chosen:
            blocks = dict.fromkeys(tuple(map(int, block.split(","))) for block in chosen.split(";"))
            self.blocks = [[index_of("name_columns", column, self.names) for column in block] for block in blocks]
        elif labelled := labelled_names(self.names):
            self.blocks = labelled
        else:
            self.blocks = likely_names(self.sample, len(self.names), self.sheet.separator)
            if any(sum(script_of(cell) != "number" for cell in row.filled) > 1 for row in self.sample):
                self.ask("name_columns")

    def read_names(self, repeats: bool | None) -> list[str]:
        """`repeats` says whether a name that comes again is another pupil."""
        found = [(row.number, name) for block in self.blocks for row in self.rows if (name := self._name(row, block))]
        found = self._only("blank", found)
        # A class may go by its numbers alone. Among names, a number is a count or a seat that is empty.
        are_numbers = all(script_of(name) == "number" for _, name in found[:MAX_NAMES])
        totals = {row.number for row in self.rows if label_of("".join(row.filled[:1])) in _TOTALS}
        pupils = {it for it in found if it[0] not in totals and (are_numbers or _is_a_name(it[1]))}
        # It may also go by its groups alone.
        pupils = {it for it in pupils if not SECTION.fullmatch(it[1].rstrip(":："))} or pupils
        found = self._only("note", [it for it in found if it[0] in self.kept or it in pupils])
        found = self._settle_repeats(found, repeats)
        self.require_rows("the list has no names")
        if len(found) > MAX_NAMES:
            message = f"a class has at most {MAX_NAMES} names, and this list has {len(found):,}"
            raise BadText(message, "many_names", total=len(found), most=MAX_NAMES)
        self._ask_about_odd_rows()
        return [clean_word(name, number, self.sheet.unit, MAX_PUPIL_NAME) for number, name in found]

    def _only(self, reason: str, found: list[tuple[int, str]]) -> list[tuple[int, str]]:
        """Leaves out the rows that none of these names is from."""
        self.leave_out(reason, {row.number for row in self.rows} - {number for number, _ in found})
        return found

    def _settle_repeats(self, found: list[tuple[int, str]], repeats: bool | None) -> list[tuple[int, str]]:
        counts = Counter(name for _, name in found)
        if len(counts) == len(found):
            return found
        if repeats is None:
            # Two pupils share a name now and then. A register of attendance has a name many times, or all twice.
            name, most = counts.most_common(1)[0]
            repeats = most == 2 and len(found) - len(counts) <= max(1, len(counts) / 4)
            self.ask("repeats", name=name[:MAX_PUPIL_NAME], count=len(found) - len(counts), kept=int(repeats))
        if repeats:
            return found
        first = {name: index for index, (_, name) in reversed([*enumerate(found)])}
        return self._only("repeat", [it for at, it in enumerate(found) if first[it[1]] == at or it[0] in self.kept])

    def _ask_about_odd_rows(self) -> None:
        """Those without the number or address that tells the others apart, such as a teacher's or a footer."""
        odd: dict[int, Row] = {}
        for column in range(max(self.blocks[0][0], 2) + 1 if len(self.blocks) == 1 else 0):
            cells = [cell for row in self.rows if IDENTIFIER.search(cell := row.cell(column))]
            if column not in self.blocks[0] and len(set(cells)) == len(cells) > max(1, len(self.rows) / 2):
                odd |= {row.number: row for row in self.rows if not row.cell(column).strip()}
        if numbers := sorted(odd.keys() - self.kept):
            name = self._name(odd[numbers[0]], self.blocks[0])[:MAX_PUPIL_NAME]
            self.ask("odd_rows", name=name, count=len(numbers), rows=",".join(map(str, numbers)))

    def _name(self, row: Row, block: list[int]) -> str:
        parts = [part for column in block if (part := tidy(self.shown(row.cell(column))))]
        name = ("" if len(parts) > 1 and all(script_of(part) == "wide" for part in parts) else " ").join(parts)
        if len(name) > 4 * MAX_PUPIL_NAME:
            return name
        name = tidy(PADDED.sub(r"\1\2", _ADDRESS.sub("", _NUMBERING.sub("", _GROUP.sub("", name)))).strip('" '))
        return name if any(map(is_visible, name)) else ""


def _is_a_name(name: str) -> bool:
    caption, colon, _ = name.replace("：", ":").partition(":")
    return script_of(name) != "number" and label_of(caption) not in (_CAPTIONS if colon else _NO_PUPILS)

"""A sheet as the passages of a race."""

from bisect import bisect_right
from itertools import accumulate

from quickhit.text import prose
from quickhit.text.characters import BadText
from quickhit.text.reader.layout import is_laid_out
from quickhit.text.reader.sheet import Row
from quickhit.text.reader.words import Words

# Cells that are longer than this on average are texts of their own, and shorter ones are the words of one text.
_LONG_CELL = 40


class Passages(Words):
    keeps_lines = False
    removed_characters = 0

    def passages(self, longest: int, each_line: bool = False) -> list[str]:
        """Quotations stay apart, and with `each_line` lines do. All else is one text, cut only where it is too long."""
        shape, unit, chosen = self.sheet.shape, self.sheet.unit, self.choices.lines
        self._texts = texts = [self._text(row) for row in self.rows]
        is_running = shape in ("lines", "book")
        are_cells = not is_running and shape != "subtitles"
        self.keeps_lines = bool(chosen)
        if each_line or shape == "quotes" or (are_cells and sum(map(len, texts)) > _LONG_CELL * len(texts)):
            groups = [[(row.number, text)] for row, text in zip(self.rows, texts, strict=True)]
        else:
            groups = [self._lines(with_empty=is_running)]
            if is_running and chosen is None and self.sheet.unit == "line":
                found = is_laid_out([line for _, line in groups[0][:2000]])
                self.keeps_lines = bool(found)
                if found is None:
                    self.ask("lines")
        if self.keeps_lines:
            joined = [prose.lay_out(group, unit) for group in groups]
        elif are_cells:
            joined = [" ".join(filter(None, (prose.unwrap([line], unit) for line in group))) for group in groups]
        else:
            joined = [prose.unwrap(group, unit) for group in groups]
        if passages := [passage for text in joined for passage in prose.cut(text, longest)]:
            return passages
        raise BadText("the text is empty", "empty")

    def _text(self, row: Row) -> str:
        text = self.shown(row.cell(self.word))
        if self.choices.without:
            whole = prose.compose(text)
            text = whole.translate(dict.fromkeys(map(ord, self.choices.without)))
            self.removed_characters += len(whole) - len(text)
        return text

    def _lines(self, with_empty: bool) -> list[tuple[int, str]]:
        """With an empty one wherever the file has any. What is left out leaves none."""
        lines: list[tuple[int, str]] = []
        texts, expected = iter(self._texts), 0
        for row in self.sheet.rows:
            if with_empty and lines and row.number > expected:
                lines.append((expected, ""))
            if row.number not in self.reasons and (text := next(texts)).strip():
                lines.append((row.number, text))
            expected = row.number + 1
        return lines

    def rows_of(self, passages: list[str], at: int) -> list[Row]:
        """Those that a passage was made of. They are found by counting characters, since joining moves only spaces."""
        start = sum(map(prose.visible_length, passages[:at]))
        stop = start + prose.visible_length(passages[at])
        ends = []
        for end in accumulate(map(prose.visible_length, self._texts)):
            ends.append(end)
            if end >= stop:
                break
        return self.rows[bisect_right(ends, start) : len(ends)]

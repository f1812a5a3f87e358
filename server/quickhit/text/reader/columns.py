"""Where the entries of a table begin, and which columns hold the words and their meanings."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from quickhit.text.characters import BadText, script_of
from quickhit.text.reader.sheet import SAMPLE_ROWS, Row, Sheet, usual_script
from quickhit.text.reader.tables import MAX_TITLE_ROWS

MAX_COLUMNS = 50

# What people call their columns. Within a role, the likelier comes first.
_LABELS = {
    "word": "word headword term text name front vocabulary vocab phrase sentence expression simplified hanzi question "
    "单词 词语 生词 词汇 简体 汉字 短语 句子 單詞 單字 詞語 単語 단어 wort vokabel mot palabra слово",
    "meaning": "meaning trans translation definition back hint gloss answer 释义 中文释义 词义 意思 翻译 解释 含义 "
    "釋義 翻譯 意味 뜻 의미 bedeutung übersetzung sens traduction significado traducción перевод значение",
    "other": "no nr number id index unit lesson level page pos partofspeech tag example note pinyin traditional "
    "phonetic pronunciation ipa usphone ukphone source length date 序号 编号 单元 音标 词性 例句 拼音 繁体 备注",
    "language": "english french german spanish chinese japanese korean russian italian portuguese arabic deutsch "
    "polish dutch turkish greek hindi thai vietnamese ukrainian swedish hebrew persian indonesian latin "
    "englisch français anglais español inglés en zh fr de es 英文 英语 中文 汉语 日本語 英語 한국어 русский",
}
_ROLE_OF = {label: role for role, labels in _LABELS.items() for label in labels.split()}
_RANK_OF = {label: rank for rank, label in enumerate(_ROLE_OF)}


class Top(NamedTuple):
    """The rows above the entries."""

    titles: int
    """How many are certainly no entries."""
    heading: int
    """How many there are if the table has a heading, which is then the last of them."""
    has_heading: bool
    is_clear: bool


def _label(cell: str) -> str:
    label = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell[:40]).lower())
    return label if label in _ROLE_OF else label.removesuffix("s")


def _roles(row: Row) -> list[str]:
    return [_ROLE_OF.get(_label(cell), "") for cell in row.filled]


def find_top(sheet: Sheet) -> Top:
    rows = sheet.rows[:SAMPLE_ROWS]
    if sheet.shape not in ("table", "lines") or not rows:
        return Top(0, 0, has_heading=False, is_clear=True)
    if len(rows) == 1:
        is_heading = _is_surely_heading(rows[0], [])
        return Top(0, int(is_heading), is_heading, is_clear=True)
    if all(len(row.filled) < 2 for row in rows):
        is_label = sheet.shape == "table" and _roles(rows[0]) in (["word"], ["language"])
        return Top(0, 1, has_heading=is_label, is_clear=not is_label)
    for index, row in enumerate(rows[: min(MAX_TITLE_ROWS + 1, len(rows) - 1)]):
        if _is_surely_heading(row, rows[index + 1 :]) and _may_be_titles(rows[:index], row):
            return Top(index, index + 1, has_heading=True, is_clear=True)
    first = next(index for index, row in enumerate(rows) if len(row.filled) > 1)
    titles = first if first and rows[first].number > rows[first - 1].number + 1 else 0
    row, below = rows[first], rows[first + 1 :]
    scripts = [usual_script(below, column) for column in range(min(len(row.cells), MAX_COLUMNS))]
    if below and (all(_roles(row)) or _unlike(row, below)):
        return Top(titles, first + 1, has_heading=True, is_clear=False)
    if first > titles:
        # A title, or a word that lacks its meaning.
        return Top(0, first, has_heading=True, is_clear=False)
    # A number, or a translation into another script, is not how a heading reads.
    is_entry = not below or "number" in scripts or len(set(scripts) - {"", "mixed"}) > 1
    return Top(titles, first + 1, has_heading=False, is_clear=is_entry)


def _is_surely_heading(row: Row, below: list[Row]) -> bool:
    roles = set(_roles(row))
    if {"word", "meaning"} <= roles:
        return True
    if len(row.filled) < 2 or any(script_of(cell) == "number" for cell in row.filled):
        return False
    known, unlike = sum(map(bool, _roles(row))), _unlike(row, below)
    return bool("number" in unlike or (unlike and known > 1) or known > 2)


def _unlike(row: Row, below: list[Row]) -> set[str]:
    """The scripts of the columns in which this row stands out."""
    return {
        usual
        for column, cell in enumerate(row.cells[:MAX_COLUMNS])
        if cell.strip() and (usual := usual_script(below, column)) not in ("", "mixed", script_of(cell))
    }


def _may_be_titles(rows: list[Row], heading: Row) -> bool:
    """Narrower than the table, or set apart from it by an empty row."""
    is_apart = bool(rows) and heading.number > rows[-1].number + 1
    return is_apart or all(len(row.filled) < len(heading.filled) for row in rows)


def usual_width(rows: list[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows[:SAMPLE_ROWS] if len(row.cells) > 1)
    return min(widths, key=lambda width: (-widths[width], width), default=1)


def pick_columns(
    sheet: Sheet, rows: list[Row], names: list[str], word: int | str | None, meaning: int | str | None
) -> tuple[int, int | None]:
    """Indexes from 0. A choice is a name, a number from 1, 0 for no meanings, or None to have it found."""
    # A cell past the usual width is the overflow of the one before it.
    width = len(names) if any(names) or sheet.separator == "\t" else min(len(names), usual_width(rows))
    scripts = [usual_script(rows[:SAMPLE_ROWS], column) for column in range(width)]
    texts = [at for at, script in enumerate(scripts) if script not in ("", "number") and at not in sheet.bookkeeping]
    labels = [_label(name) for name in names]

    def labelled(role: str, among: list[int]) -> int | None:
        found = [at for at in among if _ROLE_OF.get(labels[at]) == role]
        return min(found, key=lambda at: _RANK_OF[labels[at]], default=None)

    def plain(among: list[int]) -> list[int]:
        return [at for at in among if _ROLE_OF.get(labels[at]) != "other"]

    meaning_at = _chosen("meaning_column", meaning, names) if meaning else None
    if word is not None:
        word_at = _chosen("word_column", word, names)
    else:
        free = [at for at in texts if at != meaning_at]
        if (found := labelled("word", [at for at in range(width) if at != meaning_at])) is None:
            unclaimed = [at for at in plain(free) if _ROLE_OF.get(labels[at]) != "meaning"]
            found = (unclaimed or free or [0])[0]
        word_at = found
    if meaning is None:
        others = [at for at in texts if at != word_at]
        if (meaning_at := labelled("meaning", others)) is None and sheet.shape != "quotes":
            translations = [at for at in plain(others) if scripts[at] != scripts[word_at]]
            # The readings of a Chinese or Japanese word come before its translation, and examples after any.
            meaning_at = next(iter(translations[:: -1 if scripts[word_at] == "wide" else 1] or plain(others)), None)
    return word_at, meaning_at


def names_the_words(name: str) -> bool:
    return _ROLE_OF.get(_label(name)) == "word"


def _chosen(key: str, choice: int | str, names: list[str]) -> int:
    folded = [name.casefold() for name in names]
    if isinstance(choice, str) and choice.strip() and choice.strip().casefold() in folded:
        return folded.index(choice.strip().casefold())
    if isinstance(choice, int) and 1 <= choice <= len(names):
        return choice - 1
    named = "".join(f" or {name!r}" for name in names if name)
    raise BadText(f"{key}: expected a number from 1 to {len(names)}{named}, got {choice!r}", "choice")

"""Which columns hold the words and their meanings, or the names of a class. All are indexes from 0."""

import re

from quickhit.text.reader.choices import Choices, index_of
from quickhit.text.reader.labels import OF_CLASSES, OF_WORDS, label_of
from quickhit.text.reader.sheet import Row, Sheet, usual_script, usual_width

_SEXES = {"m", "f", "w", "male", "female", "boy", "girl", "男", "女", "남", "여"}
IDENTIFIER = re.compile(r"[\d@]")


def word_columns(sheet: Sheet, rows: list[Row], names: list[str], choices: Choices) -> tuple[int, int | None]:
    # A cell past the usual width is the overflow of the one before it.
    width = len(names) if any(names) or sheet.separator in (None, "\t") else min(len(names), usual_width(rows))
    scripts = [usual_script(rows, column) for column in range(width)]
    filled = [at for at, script in enumerate(scripts) if script and at not in sheet.bookkeeping]
    texts = [at for at in filled if scripts[at] not in ("number", "pronunciation")]

    def plain(among: list[int], *roles: str) -> list[int]:
        return [at for at in among if OF_WORDS.role(names[at]) not in ("other", *roles)]

    meaning = index_of("meaning_column", choices.meaning_column, names) if choices.meaning_column else None
    if choices.word_column is not None:
        word = index_of("word_column", choices.word_column, names)
    else:
        likeliest = [*OF_WORDS.columns("word", names), *plain(texts, "meaning"), *texts]
        word = next((at for at in likeliest if at != meaning), 0)
    if choices.meaning_column is None:
        others = [at for at in plain(texts) if at != word]
        # The readings of a Chinese or Japanese word come before its translation, and examples after any.
        translations = [at for at in others if scripts[at] != scripts[word]][:: -1 if scripts[word] == "wide" else 1]
        # Of two columns, the second is the meaning whatever it holds.
        second = plain(filled[1:]) if len(filled) == 2 else []
        guessed = [] if sheet.shape == "quotes" else [*translations, *others, *second]
        likeliest = [*OF_WORDS.columns("meaning", names), *guessed]
        meaning = next((at for at in likeliest if at != word and at in filled), None)
    return word, meaning


def labelled_names(names: list[str]) -> list[list[int]]:
    """Blocks, each of the columns that make one name. None at all if no heading says which."""
    whole, given, family = (OF_CLASSES.columns(role, names) for role in ("name", "given", "family"))
    if len(given) == 1 and not family:
        # Beside "Vorname", "Name" is the surname, and beside "Surname" it is the first name.
        family = [at for at in whole if label_of(names[at]) == "name"]
    elif len(family) == 1 and not given:
        given = [at for at in whole if label_of(names[at]) in ("name", "名字")]
    if given and family and not set(whole) - {*given, *family}:
        pairs = zip(sorted(given), sorted(family), strict=False)
        return [[last, first] if label_of(names[last]) == "姓" else [first, last] for first, last in pairs]
    best = whole or given or family
    return [[at] for at in best if label_of(names[at]) == label_of(names[best[0]])]


def likely_names(rows: list[Row], width: int, separator: str | None) -> list[list[int]]:
    """Blocks, judged by what the columns hold."""
    columns = {at: cells for at in range(width) if (cells := [it for row in rows if (it := row.cell(at).strip())])}
    worded = [at for at in columns if usual_script(rows, at) != "number"]
    named = [at for at in worded if _are_names(columns[at])] or worded[:1] or [*columns][:1] or [0]
    first, *others = named
    if not others:
        return [[first]]
    if usual_script(rows, first) == "wide":
        # A Japanese name is written as two words.
        are_halves = separator == " " and others == [first + 1]
        are_whole = not are_halves and all(len(cell) > 1 for at in named[:2] for cell in columns[at])
    else:
        are_whole = 2 * sum(" " in cell for cell in columns[first]) > len(columns[first])
    if not are_whole:
        return [[first, first + 1]] if first + 1 in others else [[first]]
    # Blocks side by side repeat the same columns, so the names come at even steps through the whole width.
    step = others[0] - first
    return [[at] for at in named] if named == [*range(first, width, step)] and first < step else [[first]]


def _are_names(cells: list[str]) -> bool:
    are_groups = len(set(cells)) == 1 < len(cells) or 3 * len(set(cells)) <= len(cells)
    are_identifiers = 2 * sum(bool(IDENTIFIER.search(cell)) for cell in cells) > len(cells)
    return not (are_groups or are_identifiers or {cell.lower() for cell in cells} <= _SEXES)

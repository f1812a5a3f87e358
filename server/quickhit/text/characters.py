"""Which characters a text may hold, and its normal form."""

import re
import unicodedata

# The most code points that one composed character falls apart into.
MAX_DECOMPOSITION = 4

# Joiners shape Persian and Indic words and emoji; tag characters spell regional flags.
_NEEDED_INVISIBLES = re.compile("[\u200c\u200d\u180e\U000e0020-\U000e007f]")
_NUMBER = re.compile(r"[#(（]?\d[\d.,:/ -]{0,20}[)）、%]?")


class BadText(ValueError):
    """With `code` and `values`, a page can say the same in its reader's language."""

    def __init__(self, message: str, code: str = "", **values: str | int) -> None:
        super().__init__(message)
        self.code, self.values = code, values


def forbidden_character(text: str) -> str | None:
    """The first control or direction-override character, as `U+XXXX`."""
    if not text.isprintable():
        for char in _NEEDED_INVISIBLES.sub("", text):
            if unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp"):
                return f"U+{ord(char):04X}"
    return None


def composed(text: str, limit: int) -> str:
    """NFC, unless the text is too long in any form: normalising a pile of accents takes quadratic time."""
    return text if len(text) > MAX_DECOMPOSITION * limit else unicodedata.normalize("NFC", text)


def script_of(cell: str) -> str:
    """`number`, `wide` if any letter is Chinese, Japanese or Korean, else the first letter's alphabet, or nothing."""
    if _NUMBER.fullmatch(cell := cell.strip()[:100]):
        return "number"
    if cell.isascii():
        return "LATIN" if cell.lower() != cell.upper() else ""
    letters = [char for char in cell if char.isalpha()]
    if any(unicodedata.east_asian_width(char) == "W" for char in letters):
        return "wide"
    return unicodedata.name(letters[0], "").partition(" ")[0] if letters else ""

"""Turning a saved file into text."""

import codecs
import re

from quickhit.text.characters import BadText

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode_file(data: bytes) -> str:
    """The text of a file saved as UTF-8, UTF-16 or GBK, with `\\n` line ends."""
    try:
        text = _decode(data)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadText(f"line {line} is not UTF-8, UTF-16 or GBK text; save the file as UTF-8") from None
    # DOS editors end a file with Ctrl-Z.
    return re.sub("\r*\n|\r", "\n", text).lstrip("\ufeff").removesuffix("\x1a")


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    if b"\0" in data:
        return _decode_unmarked_utf16(data)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        text = data.decode("gb18030")
        if not _is_everyday_chinese(text):
            raise
        return text


def _decode_unmarked_utf16(data: bytes) -> str:
    readings = [data.decode(encoding, "replace") for encoding in ("utf-16-le", "utf-16-be")]
    likely = [text for text in readings if "\ufffd" not in text and (re.search("[\r\n]", text) or text.isascii())]
    if len(likely) != 1:
        raise BadText("the file holds NUL bytes and no byte-order mark; save it as UTF-8")
    return likely[0]


def _is_everyday_chinese(text: str) -> bool:
    """Latin-1, Big5 and Shift JIS often decode as GBK too, but into rare characters outside GB2312."""
    wide = "".join(char for char in text if not char.isascii())
    return len(wide.encode("gb2312", "ignore")) / 2 >= 0.8 * len(wide)

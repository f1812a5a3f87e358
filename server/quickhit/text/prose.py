"""Running text, as the passages of a race."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from quickhit.text.characters import BadText
from quickhit.text.lines import check_characters, tidy

# Thai, Lao, Khmer, Chinese and Japanese put no space between words, so a line may break anywhere.
_UNSPACED = "[\u0e00-\u0eff\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef\U00020000-\U000323af]"
_BREAK_WITHOUT_SPACE = re.compile(rf"(?<={_UNSPACED})\n(?=[“‘]?{_UNSPACED})|(?<={_UNSPACED}[”’])\n|(?<=\w[-—])\n")
# From the best place to end a passage to the worst.
_ENDS = [re.compile(r""".*(?:[.!?…؟।]["'”’»)]{0,2} |[。！？][”’」』）]{0,2})"""), re.compile(".*[ ，、；]")]
_LONGEST_RUN_OF_MARKS = 30


def unwrap(lines: Iterable[tuple[int, str]], unit: str = "line") -> str:
    """Numbered lines as one."""
    tidied = []
    for number, raw in lines:
        if line := tidy(raw):
            check_characters(line, number, unit)
            tidied.append(line)
    return _BREAK_WITHOUT_SPACE.sub("", "\n".join(tidied)).replace("\n", " ")


def cut(text: str, longest: int) -> Iterator[str]:
    """Passages of at most `longest` characters, which end with a sentence where one ends in their second half."""
    start = 0
    while len(text) - start > longest:
        found = (end.match(text, start + longest // 2, start + longest) for end in _ENDS)
        stop = next((match.end() for match in found if match), start + longest)
        yield text[start:stop].strip()
        start = stop
    if rest := text[start:].strip():
        yield rest


def compose(passage: str) -> str:
    """NFC. Normalising a pile of accents takes quadratic time, and no writing has one."""
    if not passage.isascii():
        combining = bytes(map(bool, map(unicodedata.combining, passage)))
        if b"\1" * (_LONGEST_RUN_OF_MARKS + 1) in combining:
            raise BadText(f"a letter of the text has more than {_LONGEST_RUN_OF_MARKS} accents", "accents")
    return unicodedata.normalize("NFC", passage)


def clean_prose(text: str, limit: int) -> str:
    """A text as one passage."""
    passage = compose(unwrap(enumerate(text.splitlines(), 1)))
    if not passage:
        raise BadText("the text is empty", "empty")
    if len(passage) > limit:
        raise BadText(f"the text has {len(passage)} characters, and the limit is {limit}")
    return passage

"""Whether an answer is the prompt, whatever keyboard or input method typed it."""

import unicodedata
from typing import Literal

from quickhit.text.characters import MAX_DECOMPOSITION

Verdict = Literal["right", "wrong", "blank", "input_method"]

# One key gives both characters. These go first, because NFKC would turn the ellipses into dots.
DOUBLED = {"……": "^", "——": "_"}

# What input methods and smart punctuation make of an ASCII key, and NFKC leaves alone.
KEY_OF = {
    "《": "<", "》": ">", "〈": "<", "〉": ">", "«": "<<", "»": ">>", "。": ".", "・": "/", "·": "`",
    "“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "‚": "'", "【": "[", "】": "]", "〔": "[", "〕": "]",
    "『": "{", "』": "}", "〜": "~", "ー": "-", "−": "-", "‐": "-", "–": "-", "—": "--", "×": "*", "÷": "/",
}  # fmt: skip

# Marks that different input methods put on different keys.
KEYS_OF = {"、": "/\\", "¥": "$\\", "「": "[{", "」": "]}"}

_TO_KEYS = str.maketrans(KEY_OF)


def fold(text: str) -> str:
    if not text.isascii():
        for pair, key in DOUBLED.items():
            text = text.replace(pair, key)
        text = unicodedata.normalize("NFKC", text).translate(_TO_KEYS)
    return text.strip()


def judge(prompt: str, answer: str) -> Verdict:
    if answer == prompt:
        return "right"
    wanted = fold(prompt)
    # A longer answer cannot be right, and normalising a pile of accents takes quadratic time.
    typed = fold(answer.strip()[: MAX_DECOMPOSITION * len(wanted) + 50])
    if wanted == typed or (len(wanted) == len(typed) and all(map(_same_key, wanted, typed))):
        return "right"
    if not typed:
        return "blank"
    if prompt.isascii() and not all(char.isascii() or char in KEYS_OF for char in typed):
        return "input_method"
    return "wrong"


def _same_key(one: str, other: str) -> bool:
    return one == other or one in KEYS_OF.get(other, "") or other in KEYS_OF.get(one, "")

"""The rule set `custom`: the host's own list."""

from msgspec.structs import replace

from quickhit.games.quickhit.rules import Level, QuickHitRules
from quickhit.protocol import Refused
from quickhit.text.characters import BadText
from quickhit.text.lines import clean_lines, clean_meaning, tidy

MAX_LINES = 500
MAX_BYTES = 48 * 1024
USUAL_COUNT = 20
SECONDS = {"copy": 5, "recall": 15}


def own_words(lines: list[str], hints: list[str] | None) -> QuickHitRules:
    """Without a level until `asking` gives it one."""
    if hints and len(hints) != len(lines):
        raise Refused("bad_words", f"There are {len(lines)} words and {len(hints)} hints; give one for each.")
    split = [pasted.splitlines() or [""] for pasted in lines]
    try:
        words = clean_lines(line for pasted in split for line in pasted)
        if len(words) > MAX_LINES:
            raise Refused("bad_words", f"The list has {len(words)} lines, and the limit is {MAX_LINES}.")
        pairs = zip(split, hints or (), strict=False)
        meanings = [clean_meaning(hint) for pasted, hint in pairs for line in pasted if tidy(line)]
    except BadText as error:
        raise Refused("bad_words", f"These words cannot be used: {error}.") from None
    if (size := len("".join(words + meanings).encode())) > MAX_BYTES:
        raise Refused("bad_words", f"The list has {size} bytes, and the limit is 48 KiB.")
    rules = QuickHitRules("custom", (), words=tuple(words), clock="prompt", length_time=True, on_wrong="retry")
    return replace(rules, hints=tuple(meanings) if any(meanings) else ())


def asking(rules: QuickHitRules, count: int | None) -> QuickHitRules:
    """The list with its one level, of `count` prompts. 0 asks for every entry."""
    entries = len(rules.pool)
    prompts = min(entries, USUAL_COUNT if count is None else count or entries)
    return replace(rules, levels=(Level(prompts=prompts, seconds=SECONDS[rules.mode]),))

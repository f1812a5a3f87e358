"""Choosing what to play alone, or what to host."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from quickhit.client import ClientError
from quickhit.terminal import lines
from quickhit.terminal.seat import terminal_of
from quickhit.text.console import is_chinese, say
from quickhit.text.judge import fold

if TYPE_CHECKING:  # Hosting on another server loads no rules.
    from quickhit.games.catalog import Catalog


async def choose(catalog: "Catalog", game: str | None, rules: str | None) -> tuple[str, str]:
    """Asks only when the command named neither."""
    titles = {
        name: say(*view.title) for name in catalog.games if (view := terminal_of(name)) and view.alone is not None
    }
    if game is not None and game not in titles:
        needs_others = f"{game} needs other people: give a room's link or a server's address"
        known = needs_others if terminal_of(game) else f"{game} is played in a browser"
        cause = known if game in catalog.games else f"There is no game {game}"
        raise ClientError(f"{cause}. To play alone: {', '.join(titles)}.")
    offered = [it for it in catalog if it.game in titles and game in (None, it.game)]
    if rules is not None:
        if found := next((it for it in offered if it.name == rules), None):
            return found.game, rules
        raise ClientError(f"There are no rules {rules}. On offer: {', '.join(it.name for it in offered)}.")
    chosen = game or await ask_game(titles)
    names = [it.name for it in offered if it.game == chosen]
    if is_chinese() and (translated := f"{names[0]}-zh") in names:
        names.sort(key=lambda it: it != translated)
    return chosen, names[0] if game or len(names) == 1 else await _ask(
        say("Which rules?", "用哪套规则？"), names, names
    )


async def ask_game(titles: Mapping[str, str]) -> str:
    return await _ask(say("Which game?", "玩哪个游戏？"), list(titles), list(titles.values()))


async def _ask(question: str, names: Sequence[str], titles: Sequence[str]) -> str:
    lines.write(question)
    for number, title in enumerate(titles, 1):
        lines.write(f"  {number}  {title}")
    answers = {"": names[0]} | {it.lower(): it for it in names} | {str(at): it for at, it in enumerate(names, 1)}
    while True:
        lines.write(say(f"Give 1 to {len(names)}, or Enter for 1.", f"请输入 1 到 {len(names)}，直接回车选 1。"))
        if (line := await lines.read()) is None:
            raise ClientError(say("Nothing was chosen; --game names a game.", "没有选择游戏；可以用 --game 指定。"))
        if choice := answers.get(fold(line).lower()):
            return choice

"""The rule sets on offer, read from TOML files."""

import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

import msgspec

from quickhit import games
from quickhit.games.contract import Game, Rules
from quickhit.protocol import Refused
from quickhit.text.reader.rule_lists import ListFiles


class BadRules(ValueError):
    """Names the file, the key and the cause."""


def installed_games() -> list[Game]:
    return [games.part(name, "game").GAME for name in games.NAMES]


class Catalog:
    """A file may have the name of another game's built-in set, so a new game takes no name from anyone."""

    def __init__(self, files: Iterable[Path] = (), games: Iterable[Game] | None = None) -> None:
        self.games = {game.name: game for game in games or installed_games()}
        self._by_game: dict[str, dict[str, Rules]] = {name: dict(_builtin(game)) for name, game in self.games.items()}
        self.notes: list[str] = []
        """What was guessed in reading the files, for whoever starts the server."""
        for path in files:
            rules = load_rules(path, self.games, self.notes)
            if rules.name in self._by_game[rules.game] or rules.name == "custom":
                raise BadRules(f"{path}: name: {rules.name!r} is taken; choose another")
            self._by_game[rules.game][rules.name] = rules

    def __iter__(self) -> Iterator[Rules]:
        """Game by game, each with its default first."""
        for game, offered in self._by_game.items():
            default = self.find(game, None)
            yield from (default, *(rules for rules in offered.values() if rules is not default))

    def find(self, game: str, name: str | None) -> Rules:
        name = self.games[game].default_rules if name is None else name
        if rules := self._by_game[game].get(name):
            return rules
        offered = ", ".join(rules.name for rules in self if rules.game == game)
        raise Refused("no_such_rules", f"There are no {game} rules {name[:40]!r}. On offer: {offered}.")

    def board(self, game: str | None, name: str | None) -> tuple[Rules, str]:
        """A rule set and the key of its leaderboard. Without a game, it is the first that has such a board."""
        for rules in self:
            leaderboard = self.games[rules.game].leaderboard
            if leaderboard and game in (None, rules.game) and name in (None, rules.name):
                return rules, leaderboard.key(rules)
        offered = ", ".join(rules.name for rules in self if self.games[rules.game].leaderboard)
        raise Refused(
            "no_such_rules", f"There is no leaderboard for {(name or game or '')[:40]!r}. On offer: {offered}."
        )


@cache
def _builtin(game: Game) -> dict[str, Rules]:
    """Once, however many servers a test run starts. Their encoding is known, and detecting one takes 30 MiB."""
    paths = sorted(game.folder.glob("builtin/*.toml"), key=lambda path: path.stem)
    return {rules.name: rules for rules in (load_rules(path, {game.name: game}, encoding="utf-8") for path in paths)}


def load_rules(
    path: Path, games: Mapping[str, Game], notes: list[str] | None = None, encoding: str | None = None
) -> Rules:
    files = ListFiles(path, [] if notes is None else notes, encoding)
    try:
        table = tomllib.loads(unicodedata.normalize("NFC", files.rules_text()))
        game, name = table.pop("game", None), table.get("name")
        if not isinstance(game, str) or game not in games:
            raise ValueError(f"game: expected {' or '.join(map(repr, games))}, got {game!r}")
        if not isinstance(name, str) or not _is_usable_name(name):
            raise ValueError(f"name: expected a letter or digit, then up to 39 of those or ' .+-_', got {name!r}")
        return games[game].read_rules(table, files)
    except msgspec.ValidationError as error:
        cause, _, key = str(error).partition(" - at `$.")
        raise BadRules(f"{path}: {key.rstrip('`') + ': ' if key else ''}{cause}") from None
    except tomllib.TOMLDecodeError as error:
        raise BadRules(f"{path}: not valid TOML: {error}") from None
    except RecursionError:
        raise BadRules(f"{path}: nested too deeply") from None
    except ValueError as error:
        raise BadRules(f"{path}: {error}") from None


def _is_usable_name(name: str) -> bool:
    plain = all(unicodedata.category(char)[0] in "LMN" or char in " .+-_" for char in name)
    return plain and name[:1].isalnum() and len(name) <= 40

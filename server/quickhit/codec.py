"""The protocol of a list of games: decoding its commands, and its JSON Schema."""

import operator
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any, Literal, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import fields

from quickhit.games.contract import Game
from quickhit.protocol import COMMANDS, MESSAGES, VERSION, Command, Create, Error, Queue

MAX_MESSAGE_BYTES = 64 * 1024
# Our own commands nest two deep. The rest is room for `ref` and for fields that we do not know.
MAX_DEPTH = 16

_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)


class _Referenced(Struct):
    ref: Any = None


class Codec:
    def __init__(self, games: Iterable[Game]) -> None:
        games = list(games)
        names: Any = Literal[tuple(game.name for game in games)]
        commands = [
            msgspec.defstruct(kind.__name__, [("game", names)], bases=(kind,)) if kind in (Create, Queue) else kind
            for kind in COMMANDS
        ]
        self.commands = _one_a_type(
            [*commands, *(kind for it in games for kind in (it.create, it.configure, *it.moves, *it.reports))]
        )
        self.messages = _one_a_type([*MESSAGES, *(kind for it in games for kind in it.messages)])
        self._decode = msgspec.json.Decoder(_union(self.commands)).decode

    def decode(self, data: bytes) -> Command | Error:
        """The command, or the `error` that answers it."""
        if data.count(b"[") + data.count(b"{") > MAX_DEPTH and _too_deep(data):
            return Error("bad_message", f"A message nests at most {MAX_DEPTH} levels deep.")
        try:
            command: Command = self._decode(data)
        except msgspec.ValidationError as error:
            return Error("bad_message", f"This is not a valid command: {str(error)[:200]}.", _ref(data))
        except (msgspec.DecodeError, UnicodeError) as error:
            return Error("bad_message", f"A message is one JSON object: {error}.")
        return command

    def schema(self) -> dict[str, Any]:
        (client, server), parts = msgspec.json.schema_components([_union(self.commands), _union(self.messages)])
        return {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": f"QuickHit protocol, version {VERSION}",
            "anyOf": [{"$ref": "#/$defs/ClientMessage"}, {"$ref": "#/$defs/ServerMessage"}],
            "$defs": {"ClientMessage": client, "ServerMessage": server, **parts},
        }


def _union(kinds: Iterable[type]) -> Any:
    return reduce(operator.or_, kinds)


def _one_a_type(kinds: Iterable[type[Struct]]) -> list[type[Struct]]:
    by_tag = defaultdict(list)
    for kind in dict.fromkeys(kinds):
        by_tag[kind.__struct_config__.tag].append(kind)
    return [_merged(variants) for variants in by_tag.values()]


def _merged(variants: Sequence[type[Struct]]) -> type[Struct]:
    """The first variant, with every field that the others add as an optional one."""
    base, *others = variants
    if not others:
        return base
    added: dict[str, tuple[Any, Any]] = {}
    for field in (field for other in others for field in fields(other) if field.name not in base.__struct_fields__):
        option = (field.type | None, None) if field.required else (field.type, field.default)
        if added.setdefault(field.name, option) != option:
            raise TypeError(f"Games disagree on the type or default of {base.__name__}.{field.name}.")
    extended: list[Any] = [(name, *option) for name, option in added.items()]
    for field in fields(base):
        if (item := _struct_in_list(field.type)) and field.required:
            items = (_struct_in_list(it.type) for other in others for it in fields(other) if it.name == field.name)
            merged = _merged(list(dict.fromkeys([item, *filter(None, items)])))
            extended.insert(0, (field.name, list[merged]))  # type: ignore[valid-type]
    return msgspec.defstruct(base.__name__, extended, bases=(base,))


def _struct_in_list(annotation: object) -> type[Struct] | None:
    return next((it for it in get_args(annotation) if isinstance(it, type) and issubclass(it, Struct)), None)


def _too_deep(data: bytes) -> bool:
    depth = 0
    for token in _STRING_OR_BRACKET.findall(data):
        depth += (token in (b"[", b"{")) - (token in (b"]", b"}"))
        if depth > MAX_DEPTH:
            return True
    return False


def _ref(data: bytes) -> Any:
    try:
        return msgspec.json.decode(data, type=_Referenced).ref
    except (msgspec.DecodeError, UnicodeError):
        return None

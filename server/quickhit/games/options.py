"""`create` and `configure` are decoded with every game's options; a game gets only its own."""

from functools import cache
from typing import TypeVar

from msgspec.structs import asdict, fields

from quickhit.protocol import Command, Refused

C = TypeVar("C", bound=Command)


def own_options(command: Command, kind: type[C], game: str) -> C:
    given = asdict(command)
    for name, default in _foreign_options(type(command), kind):
        if given.pop(name) != default:
            raise Refused("bad_message", f"`{name}` is an option of another game, not of {game}.")
    return kind(**given)


@cache
def _foreign_options(decoded: type[Command], own: type[Command]) -> list[tuple[str, object]]:
    return [(field.name, field.default) for field in fields(decoded) if field.name not in own.__struct_fields__]

"""Who learns, and what is kept of it from one room to the next. Stores hold these structs."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self, TypeVar

import msgspec
from msgspec import Struct


class Learner(Struct, frozen=True, gc=False):
    """A person, or a pupil of a class: the owner of their entries, and the prefix of those entries' keys."""

    owner: str
    prefix: str


class Learned(Struct, omit_defaults=True):
    """One record of a learner. It is bounded, and every field has a default, which is what a newcomer has."""

    name: ClassVar[str]
    """Its key among the learner's entries."""
    gain: ClassVar[Any]
    """The type of what one run adds to it."""
    follows_results: ClassVar[bool] = False
    """A pupil's is computed from their results, so that it moves when a teacher corrects them. Its gains are small."""

    def after(self, gain: Any, at: int) -> Self:
        """A copy with what a run that ended `at` has added."""
        raise NotImplementedError

    def merged(self, other: Self) -> Self:
        """One record for two players who turn out to be one person."""
        raise NotImplementedError


L = TypeVar("L", bound=Learned)
Gains = Mapping[type[Learned], Any]
"""What one run adds, by the kind of record."""


class Records(Struct, frozen=True, omit_defaults=True):
    """All the records of one learner."""

    by_name: dict[str, Any] = {}
    """As JSON values, so that shared code need not know their types."""

    def get(self, kind: type[L]) -> L:
        return msgspec.convert(self.by_name[kind.name], kind, str_keys=True) if kind.name in self.by_name else kind()

    def having(self, record: Learned) -> "Records":
        return Records(self.by_name | {record.name: msgspec.json.decode(msgspec.json.encode(record))})

    def after(self, gains: Gains, at: int) -> "Records":
        records = self
        for kind, gain in gains.items():
            records = records.having(records.get(kind).after(gain, at))
        return records

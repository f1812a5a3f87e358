"""Entries in SQLite."""

import json
from collections.abc import Sequence
from itertools import accumulate, pairwise

from quickhit.entries import ERASURES, Entry, PersonErasure, erasure, person_owner
from quickhit.store.sqlite.database import AMONG, Database, blob

ENTRIES_A_DELETE = 500
OWNERS_A_READ = 200

_OWNERS_AND_WHETHER_THEY_EXIST = f"""
    WITH RECURSIVE owners (owner) AS (
        SELECT min(owner) FROM entries WHERE owner > ?1
        UNION ALL SELECT (SELECT min(owner) FROM entries WHERE owner > owners.owner) FROM owners
        WHERE owner IS NOT NULL LIMIT {OWNERS_A_READ}
    )
    SELECT json_group_object(owner, EXISTS (SELECT 1 FROM players WHERE id = substr(owner, length(?2) + 1)))
    FROM owners WHERE owner GLOB ?2 || '*'"""


class Entries:
    def __init__(self, db: Database) -> None:
        self._db = db

    def put(self, entries: Sequence[Entry]) -> None:
        """Within the caller's transaction."""
        latest = {(it.owner, it.key): it.data for it in entries}
        if deleted := [place for place, data in latest.items() if data is None]:
            places = "SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?)"
            self._db.rows(f"DELETE FROM entries WHERE (owner, key) IN ({places})", json.dumps(deleted))
        rows = [(*place, blob(data)) for place, data in latest.items() if data is not None]
        self._db.insert("entries", rows, on_conflict="REPLACE")

    def between(self, owner: str, start: str, end: str, limit: int, descending: bool) -> list[Entry]:
        order = "DESC" if descending else "ASC"
        return self._read(owner, f"key >= ? AND key < ? ORDER BY key {order} LIMIT ?", start, end, limit)

    def at(self, owner: str, keys: Sequence[str]) -> list[Entry]:
        found = {it.key: it for it in self._read(owner, f"key IN {AMONG}", json.dumps(keys))}
        return [found[key] for key in keys if key in found]

    def _read(self, owner: str, condition: str, *values: object) -> list[Entry]:
        """Joined into one row, since each row may wait 5 ms for the GIL beside a busy event loop."""
        sql = f"""SELECT json_group_array(key), json_group_array(length(data)),
            CAST(coalesce(group_concat(data, ''), '') AS BLOB)
            FROM (SELECT key, data FROM entries WHERE owner = ? AND {condition})"""
        [(keys, sizes, data)] = self._db.rows(sql, owner, *values)
        spans = pairwise(accumulate(json.loads(sizes), initial=0))
        return [Entry(owner, key, data[start:end]) for key, (start, end) in zip(json.loads(keys), spans, strict=True)]

    def delete_some(self, owner: str) -> bool:
        """Gives whether any are left."""
        some = f"SELECT key FROM entries WHERE owner = ?1 LIMIT {ENTRIES_A_DELETE}"
        with self._db.writing(is_one_statement=True):
            self._db.rows(f"DELETE FROM entries WHERE owner = ?1 AND key IN ({some})", owner)
        return bool(self._db.rows("SELECT 1 FROM entries WHERE owner = ? LIMIT 1", owner))

    def people_after(self, person: str) -> dict[str, bool]:
        """Some of those who have entries, in order, each with whether they have lapsed."""
        prefix = person_owner("")
        [(found,)] = self._db.rows(_OWNERS_AND_WHETHER_THEY_EXIST, person_owner(person), prefix)
        people = {owner.removeprefix(prefix): exists for owner, exists in sorted(json.loads(found).items())}
        return {it: not exists and not self._is_being_erased(it) for it, exists in people.items()}

    def _is_being_erased(self, person: str) -> bool:
        return bool(self.at(ERASURES, [erasure(PersonErasure(person)).key]))

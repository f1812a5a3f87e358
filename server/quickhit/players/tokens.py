"""A person is their token. Other rows of the same table lead to a person or a room, and lapse by themselves.

| a row's id | stands for | its `same_as` |
|---|---|---|
| a token's id | a person, their token on another device, or a player whom they have adopted | that person |
| `carry:HASH` | a code for another device | the person |
| `export:HASH` | the address of the results of a class, which is its `room` | |
| `seat:KEY` | the `room` that a seat last entered, as a hint: the room's log decides who is in it | its id there |
"""

import hashlib
import hmac
import secrets

from msgspec.structs import replace

from quickhit import entries
from quickhit.engine import people
from quickhit.players import codes
from quickhit.store.base import DAY_MS, Player, Store

TOKEN_LIFE_MS = 365 * DAY_MS
CARRY_LIFE_MS = 600_000
CARRY_LENGTH = 8
EXPORT_LIFE_MS = 600_000


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def seat_key(token: str, label: str | None) -> str:
    device = _id_of(_hash(token))
    return f"{device}:{label}" if label else device


def seat_row(seat: str, room: str, player: str, now: int) -> Player:
    return Player(f"seat:{seat}", "", "", now + TOKEN_LIFE_MS, room, player)


async def last_place(store: Store, seat: str) -> Player | None:
    return await store.player(f"seat:{seat}")


def _id_of(token_hash: str) -> str:
    return token_hash[:16]


async def new_player(store: Store, name: str, now: int, same_as: str | None = None) -> tuple[Player, str]:
    token = secrets.token_urlsafe(24)
    player = Player(_id_of(_hash(token)), _hash(token), name, now + TOKEN_LIFE_MS, same_as=same_as)
    await store.put_player(player)
    return player, token


async def known_player(store: Store, token: str, now: int) -> Player | None:
    player = await store.player(_id_of(_hash(token)))
    if player is None or not hmac.compare_digest(player.token_hash, _hash(token)):
        return None
    for _ in range(people.MAX_ROWS_IN_A_CHAIN):
        player = await _in_use(store, player, now)
        if player is None or player.same_as is None:
            return player
        player = await store.player(player.same_as)
    return None


async def _in_use(store: Store, player: Player | None, now: int) -> Player | None:
    if player is None or player.expires <= now:
        return None
    if player.expires < now + TOKEN_LIFE_MS - DAY_MS:
        player = renewed(player, now)
        await store.put_player(player)
    return player


async def carry_code(store: Store, player: str, now: int) -> str:
    code = codes.new_code(CARRY_LENGTH)
    await store.put_player(Player(_carry_id(code), "", "", now + CARRY_LIFE_MS, same_as=player))
    return code


async def token_for_carry_code(store: Store, code: str, now: int) -> str | None:
    """Uses the code up, and gives its player a token for this device."""
    id = _carry_id(codes.read_code(code))
    # Looked up first, so that a wrong guess writes nothing.
    ticket = await store.take_player(id) if await store.player(id) else None
    if not (ticket and ticket.same_as and ticket.expires > now):
        return None
    if not await store.player(ticket.same_as):
        return None
    row, token = await new_player(store, "", now, ticket.same_as)
    await store.put_entries([entries.device(ticket.same_as, row.id)])
    return token


def _carry_id(code: str) -> str:
    return f"carry:{_hash(code)}"


async def export_ticket(store: Store, room: str, now: int) -> str:
    ticket = secrets.token_urlsafe(24)
    await store.put_player(Player(f"export:{_hash(ticket)}", "", "", now + EXPORT_LIFE_MS, room))
    return ticket


async def exported_room(store: Store, ticket: str, now: int) -> str | None:
    row = await store.player(f"export:{_hash(ticket)}")
    return row.room if row and row.expires > now else None


def renewed(player: Player, now: int, **changes: str) -> Player:
    return replace(player, expires=now + TOKEN_LIFE_MS, **changes)

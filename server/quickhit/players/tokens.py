"""A player is their token."""

import hashlib
import hmac
import secrets

from msgspec.structs import replace

from quickhit.store.base import DAY_MS, Player, Store

TOKEN_LIFE_MS = 30 * DAY_MS


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _id_of(token_hash: str) -> str:
    return token_hash[:16]


async def new_player(store: Store, name: str, now: int) -> tuple[Player, str]:
    token = secrets.token_urlsafe(24)
    player = Player(_id_of(_hash(token)), _hash(token), name, now + TOKEN_LIFE_MS)
    await store.put_player(player)
    return player, token


async def known_player(store: Store, token: str, now: int) -> Player | None:
    player = await store.player(_id_of(_hash(token)))
    if player is None or player.expires <= now or not hmac.compare_digest(player.token_hash, _hash(token)):
        return None
    if player.expires < now + TOKEN_LIFE_MS - DAY_MS:
        player = renewed(player, now)
        await store.put_player(player)
    return player


def renewed(player: Player, now: int, **changes: str) -> Player:
    return replace(player, expires=now + TOKEN_LIFE_MS, **changes)

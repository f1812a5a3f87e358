"""Opening a room on a server, and the link that invites others to it."""

import asyncio
import json
from contextlib import suppress
from http.client import HTTPException
from typing import cast
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

from quickhit.client import Client, ClientError, GameName, Rejected, Room
from quickhit.client.links import socket_url
from quickhit.hosts import is_loopback
from quickhit.terminal.menu import ask_game
from quickhit.terminal.seat import titles

ASK_SECONDS = 3


def is_server_address(link: str) -> bool:
    """A link with a query is meant as an invite, and a bare word is more likely a room's code than a host's name."""
    return "?" not in link and (link == "localhost" or any(mark in link for mark in ".:"))


async def games_meant(game: str | None, rules: str | None) -> list[str]:
    """Rules that are named without a game may be any game's."""
    known = titles()
    if rules and rules.lower().endswith(".toml"):
        raise ClientError("A rule file can only be played alone. To host with it, give it to the server's --rules.")
    if game is not None and game not in known:
        raise ClientError(f"There is no game {game}. To host: {', '.join(known)}.")
    return list(known) if rules and not game else [game or await ask_game(known)]


async def open_room(client: Client, games: list[str], rules: str | None) -> Room:
    """For the first of the games that has these rules."""
    for game in games:
        try:
            return await client.create(cast(GameName, game), rules=rules)
        except Rejected as refusal:
            if refusal.code != "no_such_rules" or len(games) == 1:
                raise
    raise ClientError(f"That server has no rules {rules}. With --game, it says which it has.")


async def invite(address: str, code: str) -> str:
    """An address of this computer is of no use to a friend, so the server is asked for one that is."""
    front_page = "http" + socket_url(address).removeprefix("ws").removesuffix("ws")
    if is_loopback(urlsplit(front_page).hostname or ""):
        with suppress(OSError, HTTPException, ValueError, LookupError):
            front_page = await asyncio.to_thread(_public_address, front_page)
    return f"{front_page}?room={code}"


def _public_address(front_page: str) -> str:
    with build_opener(ProxyHandler({})).open(f"{front_page}api/server", timeout=ASK_SECONDS) as response:
        return str(json.load(response)["urls"][0]).rstrip("/") + "/"

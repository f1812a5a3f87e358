"""From the command's arguments to a seat, and out of it again."""

import asyncio
import os
import sys
import unicodedata
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, cast

from quickhit.client import Client, ClientError, GameName, Rejected, Room, room_code
from quickhit.terminal import hosting, lines
from quickhit.terminal.names import suggest_name
from quickhit.terminal.pipe import Pipe
from quickhit.terminal.results import report
from quickhit.terminal.screen import Screen
from quickhit.terminal.seat import Seat, terminal_of
from quickhit.text.console import inert
from quickhit.text.names import MAX_NAME

LEAVE_SECONDS = 1


async def play(link: str | None, game: str | None, rules: str | None, name: str | None) -> None:
    if name is None:
        name = suggest_name()
    name = unicodedata.normalize("NFC", name.strip())
    has_screen = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)) and os.getenv("TERM") != "dumb"
    hosts = link is not None and hosting.is_server_address(link)
    if link is None:
        entering = _alone(game, rules, name, has_screen)
    else:
        entering = _as_host(link, game, rules, name) if hosts else _invited(link, game, rules, name, has_screen)
    try:
        async with entering as (client, room):
            seat = Seat(client, room, name)
            if link is not None:
                seat.invite = await hosting.invite(link, room.code) if hosts else link
            if has_screen:
                if link is None:
                    seat.get_ready()
                await _until_one_ends(Screen(seat).run(), seat.keep())
            else:
                pipe = Pipe(seat, hosts)
                await _until_one_ends(pipe.run(), pipe.make_moves(), seat.keep())
            # On a screen too, which has just been wiped.
            for line in report(seat, seat.over) if seat.over else ():
                lines.write(line)
    except ClientError as error:
        raise ClientError(inert(str(error))) from None


@asynccontextmanager
async def _invited(
    link: str, game: str | None, rules: str | None, name: str, may_watch: bool
) -> AsyncIterator[tuple[Client, Room]]:
    code = room_code(link)
    # Only a pupil can have a longer name, and gets it by picking it from the roster.
    is_long = len(name) > MAX_NAME
    async with _connected(link, suggest_name() if is_long else name) as client:
        try:
            room = await client.join(code, take_turns=True)
        except Rejected as refusal:
            if refusal.code != "room_full" or not may_watch:
                raise
            room = await client.join(code, watch=True)
        if is_long and room.class_name is None:
            raise ClientError(f"A name has at most {MAX_NAME} characters, and this one has {len(name)}.")
        if game not in (None, room.game) or rules not in (None, room.rules):
            raise ClientError(
                f"That room plays {room.game} with the rules {room.rules}; only its host can change that."
            )
        yield client, room


@asynccontextmanager
async def _as_host(address: str, game: str | None, rules: str | None, name: str) -> AsyncIterator[tuple[Client, Room]]:
    candidates = await hosting.games_meant(game, rules)
    async with _connected(address, name) as client:
        yield client, await hosting.open_room(client, candidates, rules)


@asynccontextmanager
async def _alone(
    game: str | None, rules: str | None, name: str, counts_down: bool
) -> AsyncIterator[tuple[Client, Room]]:
    # Imported here, so that joining a room loads no server.
    from quickhit.app import running
    from quickhit.games.catalog import load_rules
    from quickhit.options import Options
    from quickhit.terminal.menu import choose

    files = [Path(rules)] if rules and rules.lower().endswith(".toml") else []
    countdown = Options.countdown if counts_down else 0
    async with running(Options(port=0, store=":memory:", rules=files, countdown=countdown, message_rate=0)) as server:
        catalog = server.node.catalog
        for note in catalog.notes:
            lines.write(note)
        for file in files:
            own = load_rules(file, catalog.games)
            game, rules = game or own.game, own.name
        game, rules = await choose(catalog, game, rules)
        view = terminal_of(game)
        assert view and view.alone is not None
        async with _connected(server.url, name) as client:
            yield client, await client.create(cast(GameName, game), rules=rules, **view.alone)


@asynccontextmanager
async def _connected(url: str, name: str) -> AsyncIterator[Client]:
    """However it ends, the seat is given up, and a dead connection does not hold up the exit."""
    client = Client(url, name)
    await client.connect()
    try:
        yield client
    finally:
        with suppress(ClientError, TimeoutError):
            async with asyncio.timeout(LEAVE_SECONDS):
                await client.leave()
                await client.close()


async def _until_one_ends(*work: Coroutine[Any, Any, None]) -> None:
    tasks = list(map(asyncio.create_task, work))
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    next(task for task in tasks if task in done).result()

"""The `quickhit` command. Each command imports what it needs, so that none pays for another's start."""

import io
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Sequence
from dataclasses import fields
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quickhit.options import CannotStart, Options, flag

if TYPE_CHECKING:
    from quickhit.store.base import Archive

Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def _option(name: str) -> Decorator:
    [option] = (option for option in fields(Options) if option.name == name)
    default = option.default
    if isinstance(default, bool):
        kind: dict[str, Any] = {"is_flag": True}
    elif isinstance(default, tuple):
        # Several files in one variable are split like PATH, and other lists at spaces.
        kind = {"multiple": True, "type": click.Path() if name == "rules" else str}
    else:
        kind = {"type": type(default), "default": default, "show_default": bool(default)}
    return click.option(
        flag(name), envvar=f"QUICKHIT_{name.upper()}", help=option.metadata["help"],
        metavar=option.metadata["metavar"] or None, **kind,
    )  # fmt: skip


def _all_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(fields(Options)):
        command = _option(option.name)(command)
    return command


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "-h", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        # A GBK console cannot show every name; it gets an escape, and not an exception.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except CannotStart as error:
            raise click.ClickException(str(error)) from None


@click.group("quickhit", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="quickhit")
def main() -> None:
    """Typing races and rock-paper-scissors. Without a command, runs `serve`."""


@main.command()
@_all_options
@click.option(
    "--log-level", type=click.Choice(["debug", "info", "warning", "error"]), default="info",
    envvar="QUICKHIT_LOG_LEVEL", help="debug adds a line for every finished match.", show_default=True,
)  # fmt: skip
def serve(log_level: str, **options: Any) -> None:
    """Run the server. Every flag is also a variable: --public-url is QUICKHIT_PUBLIC_URL."""
    from quickhit import process

    process.serve_until_stopped(Options(**options), log_level)


def _run_client(work: Coroutine[Any, Any, None]) -> None:
    import asyncio

    from quickhit.client import ClientError

    try:
        asyncio.run(work)
    except ClientError as error:
        raise click.ClickException(str(error)) from None


@main.command()
@click.argument("link")
@click.option("--wpm", type=click.FloatRange(1, 100_000), default=60, show_default=True, help="Typing speed.")
@click.option("--name", default="Bot", show_default=True)
@click.option("--matches", type=click.IntRange(1), help="Leave after so many matches.")
def bot(link: str, wpm: float, name: str, matches: int | None) -> None:
    """Join the room of an invite LINK, and play its game."""
    from quickhit.bot import play

    _run_client(play(link, wpm, name, matches))


@main.command()
@click.argument("link", required=False)
@click.option("--game", metavar="GAME", help="The game to host or to play alone, in place of the menu.")
@click.option("--rules", metavar="RULES", help="The name of a rule set, or a .toml rule file.")
@click.option("--name", metavar="NAME", help="What others see.  [default: a made-up name]")
def play(link: str | None, game: str | None, rules: str | None, name: str | None) -> None:
    """Play in this terminal: in the room of an invite LINK, or else alone.

    If LINK is a server's address, host a new room there and show its invite. From a pipe, a move is a line.
    """
    from quickhit.terminal import command

    _run_client(command.play(link, game, rules, name))


@main.command()
def schema() -> None:
    """Print the JSON Schema of the protocol."""
    import json

    from quickhit.codec import Codec
    from quickhit.games.catalog import installed_games

    click.echo(json.dumps(Codec(installed_games()).schema(), indent=2))


def _print_lines(store: str, lines: Callable[["Archive"], AsyncIterator[str]]) -> None:
    async def show(archive: "Archive") -> None:
        async for line in lines(archive):
            click.echo(line)

    _with_archive(store, show)


def _with_archive(store: str, use: Callable[["Archive"], Awaitable[None]]) -> None:
    import asyncio

    from quickhit.store import open_archive
    from quickhit.store.base import StoreDown

    async def run() -> None:
        archive = await open_archive(store)
        try:
            await use(archive)
        finally:
            await archive.close()

    try:
        asyncio.run(run())
    except StoreDown as error:
        raise click.ClickException(f"Cannot use the store: {error}") from None


@main.group()
def rooms() -> None:
    """List and close the rooms of a running server."""


@rooms.command("list")
@click.option("--all", "with_sleeping", is_flag=True, help="Also the kept rooms that are asleep.")
@_option("store")
def list_rooms(with_sleeping: bool, store: str) -> None:
    """Print each room's code, phase, seated players, game, rules and host."""
    from quickhit import room_commands

    _print_lines(store, lambda archive: room_commands.list_rooms(archive, with_sleeping))


@rooms.command("close")
@click.argument("code")
@_option("store")
def close_room(code: str, store: str) -> None:
    """Put everyone out of the room CODE and delete it. Its replays stay, unless it is a class."""
    from quickhit import room_commands

    async def close(archive: "Archive") -> None:
        click.echo(await room_commands.close_room(archive, code))

    _with_archive(store, close)


@main.group()
def classes() -> None:
    """List classes, replace a lost key, and delete a class."""


@classes.command("list")
@_option("store")
def list_classes(store: str) -> None:
    """Print each class's code, its numbers of pupils and matches, the day it was last used, and its name."""
    from quickhit import room_commands

    _print_lines(store, lambda archive: room_commands.list_classes(archive))


@classes.command("key")
@click.argument("code")
@_option("store")
def replace_key(code: str, store: str) -> None:
    """Print a new key for the class CODE. Its earlier keys stop working, and its computers are signed out."""
    from quickhit import room_commands

    _print_lines(store, lambda archive: room_commands.replace_key(archive, code))


@classes.command("delete")
@click.argument("code")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@_option("store")
def delete_class(code: str, yes: bool, store: str) -> None:
    """Delete the class CODE, with its pupils, results and replays."""
    from quickhit import room_commands

    async def delete(archive: "Archive") -> None:
        found = await room_commands.find_class(archive, code)
        if not yes:
            click.confirm(f"Delete {found.description} with all its results? This cannot be undone.", abort=True)
        click.echo(await room_commands.delete_class(archive, found))

    _with_archive(store, delete)


@main.group()
def scores() -> None:
    """List and remove leaderboard scores."""


@scores.command("list")
@_option("store")
@click.option("--rules", "name", metavar="NAME", help="Only this rule set's boards.")
@click.option("--limit", type=click.IntRange(1, 10**9), help="Rows a board.  [default: as on the page]")
def list_scores(store: str, name: str | None, limit: int | None) -> None:
    """Print each all-time leaderboard. An edited rule file has one for each edition."""
    from quickhit.store.base import BOARD_SIZE

    async def show(archive: "Archive") -> None:
        boards = [board for board in await archive.boards() if name in (None, board.rpartition("@")[0])]
        for board in boards:
            leaders = await archive.leaders(board, limit=limit or BOARD_SIZE)
            figures = list(leaders[0].figures) if leaders else []
            click.echo(f"{board}\n{_score_row('match', 'day', figures, 'name')}")
            for run in leaders:
                click.echo(_score_row(run.match, run.day, [run.figures.get(it, "") for it in figures], run.name))
        if not boards:
            click.echo("There are no scores.")

    _with_archive(store, show)


def _score_row(match: str, day: str, figures: Sequence[object], name: str) -> str:
    return f"  {match:23}  {day:10}  {''.join(f'{it:>7}  ' for it in figures)}{name}"


@scores.command("remove")
@click.argument("match", required=False)
@click.option("--name", help="Only this name's score; without MATCH, all of its scores.")
@_option("store")
def remove_scores(match: str | None, name: str | None, store: str) -> None:
    """Take the scores of MATCH off the leaderboards. Its replay stays."""
    if match is None and name is None:
        raise click.UsageError("Give a MATCH, a --name, or both.")

    async def remove(archive: "Archive") -> None:
        removed = await archive.remove_scores(match, name)
        if not removed:
            raise click.ClickException("No score fits; `quickhit scores list` shows the matches and names.")
        click.echo(f"Removed {removed} score{'s' * (removed > 1)}.")

    _with_archive(store, remove)


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True), default="-")
@click.option("--since", type=click.DateTime(["%Y-%m-%d"]), help="Only matches from this day on.")
@_option("store")
def export(file: str, since: datetime | None, store: str) -> None:
    """Write the standings of every stored match as CSV, to a new FILE or to standard output."""
    from quickhit.games.catalog import installed_games
    from quickhit.gradebook.csv_file import ResultsCsv

    async def write(archive: "Archive") -> None:
        try:
            output = click.open_file(file, "wb" if file == "-" else "xb")
        except OSError as error:
            raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None
        csv = ResultsCsv(installed_games())
        with output:
            output.write(csv.head().encode())
            async for summary in archive.summaries(int(since.timestamp() * 1000) if since else 0):
                output.write(csv.rows(summary).encode())

    _with_archive(store, write)


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@_option("store")
def backup(file: Path, store: str) -> None:
    """Copy a SQLite store of any format to a new FILE, which --store opens as it is."""
    from quickhit.store import file_of, is_redis
    from quickhit.store.sqlite.file import back_up

    if is_redis(store):
        raise click.ClickException("Redis backs itself up: use BGSAVE, or `redis-cli --rdb FILE`.")
    back_up(file_of(store), file)
    click.echo(f"Backed up to {file}.")

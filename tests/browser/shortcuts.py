"""Straight into a room by a link, for tests that are not about the way there. `options` are those of `open`."""

import json


def stored(**values):
    """A `script` that gives a profile these values in its local storage, before its first page and never again."""
    items = json.dumps({f"quickhit.{key}": json.dumps(value) for key, value in values.items()} | {"seeded": "yes"})
    return f"if (location.host && !localStorage.seeded) Object.assign(localStorage, {items})"


async def reopened(visitors, player, url):
    """A new tab of the same browser."""
    return await visitors.open(url, device=player.page.context)


async def duplicated(player):
    """A tab that the page opens gets a copy of its session storage, as a duplicated one does."""
    async with player.page.context.expect_page() as opened:
        await player.page.evaluate("void open(location.href)")
    return type(player)(await opened.value)


async def figures_of(server, player):
    """What the server has of this browser's bests and recent speeds."""
    person = await server.player(token=await player.stored("token"))
    await person.send("bests")
    return await person.expect("bests")


async def playing(visitors, server, rules="short", name="", **options):
    """A page alone in a match of QuickHit, at its first prompt."""
    player = await visitors.open(f"{server.url}?play={rules}&game=quickhit", name, **options)
    await player.prompt(1)
    return player


async def playing_words(visitors, server, words, **options):
    """The same on own words, in the room of a host who only watches."""
    host = await server.player("Host")
    room = await host.create("quickhit", watch=True, words=words)
    player = await visitors.open(f"{server.url}?room={room.code}", **options)
    await player.lobby.wait_for()
    await host.send("start")
    await player.prompt(1)
    return player


async def hosting(visitors, server, rules="", name="Ann", *, game="", watch=False, **options):
    """The page of a host who comes back to the lobby of their kept room, and the link to it."""
    host = await server.player(name)
    room = await host.create(game or visitors.kind.game, keep=True, watch=watch, **({"rules": rules} if rules else {}))
    await host.close()
    link = f"{server.url}?room={room.code}"
    script = stored(token=host.token, name=name)
    player = await visitors.open(link + ("&watch" if watch else ""), script=script, **options)
    # The host's choices come late, and move the rest.
    await player.page.locator(".lobby:has(#invite):has(.host > *)").wait_for()
    return player, link

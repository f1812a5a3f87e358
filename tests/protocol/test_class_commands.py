"""`quickhit classes`, beside a running server and without one."""

import re

import pytest

from quickhit import room_commands
from quickhit.days import day_of
from quickhit.store import open_archive
from quickhit.testing import start_server
from support.command import quickhit
from support.lessons import Class
from support.play import refused
from support.web import eventually


@pytest.fixture
def command(store_url):
    return lambda *arguments, **options: quickhit(*arguments, "--store", store_url, **options)


def key_in(text):
    [key] = re.findall(r"\w{4}(?:-\w{4}){4}", text)
    return key


async def test_the_lists_show_classes_and_no_pupil(server, command):
    live, asleep = await Class.of(server, "Ann", "Bob"), await Class.of(server, "Cai")
    await live.race({await live.seat("2"): 60})
    await live.teacher.pick("1")
    await asleep.teacher.end_lesson()
    await (await server.player()).create("rps", keep=True)

    _, *rows = (await command("classes", "list", check=True)).stdout.splitlines()
    rooms = (await command("rooms", "list", "--all", check=True)).stdout

    today = day_of(server._clock.now())
    wanted = [[live.code, "2", "1", today, "7B"], [asleep.code, "1", "0", today, "7B"]]
    assert sorted(map(str.split, rows)) == sorted(wanted)
    assert live.code in rooms and not re.search("Ann|Bob|Cai", rooms)


async def test_a_new_key_replaces_the_old_and_signs_every_computer_out(server, command):
    class_ = await Class.of(server, "Ann")
    old = (await class_.teacher.host_key()).key

    printed = (await command("classes", "key", class_.code.lower(), check=True)).stdout

    assert "no longer work" in printed
    await class_.teacher.expect("left", reason="signed_out")
    await refused(class_.teacher, "not_host", "class_info", code=class_.code)
    await refused(class_.teacher, "bad_key", "sign_in", code=class_.code, key=old)
    await class_.teacher.sign_in(class_.code, key_in(printed))
    assert (await class_.teacher.class_info(code=class_.code)).name == "7B"


async def test_deleting_asks_first_and_takes_only_a_class(server, command):
    class_, host = await Class.of(server, "Ann"), await server.player()
    room = await host.create("rps", keep=True)
    for verb in (["key"], ["delete", "--yes"]):
        done = await command("classes", *verb, room.code)
        assert done.returncode == 1 and f"There is no class {room.code}" in done.stderr

    declined = await command("classes", "delete", class_.code, input="n\n")
    assert declined.returncode == 1 and f"Delete class {class_.code} (7B, 1 pupil)" in declined.stdout
    assert await class_.teacher.class_info()

    assert "Deleted" in (await command("classes", "delete", class_.code, input="y\n", check=True)).stdout
    await class_.teacher.expect("left", reason="closed")
    await refused(class_.teacher, "no_such_room", "join", code=class_.code)


async def test_without_a_server_the_next_one_carries_the_requests_out(store_url, monkeypatch):
    monkeypatch.setattr(room_commands, "PATIENCE_SECONDS", 0)
    async with start_server(store=store_url) as server:
        kept, deleted = await Class.of(server, "Ann"), await Class.of(server, "Bob")
        for class_ in (kept, deleted):
            await class_.teacher.end_lesson()
    archive = await open_archive(store_url)
    try:
        first = "\n".join([line async for line in room_commands.replace_key(archive, kept.code)])
        last = "\n".join([line async for line in room_commands.replace_key(archive, kept.code)])
        deleting = await room_commands.delete_class(archive, await room_commands.find_class(archive, deleted.code))
    finally:
        await archive.close()
    assert "No server has answered" in last and "No server has answered" in deleting

    async with start_server(store=store_url) as server:
        store, teacher = server._inner.node.store, await server.player()
        await eventually(lambda: store.entries("new_keys", "", "~", 1), [])
        await eventually(lambda: store.lookup(f"code:{deleted.code}"), None)
        await refused(teacher, "bad_key", "sign_in", code=kept.code, key=key_in(first))
        await teacher.sign_in(kept.code, key_in(last))

"""A room's CSV: its columns, its languages, and where its rows come from."""

import pytest

from quickhit.entries import Result, room_result
from quickhit.gradebook.csv_file import ResultsCsv
from support.lessons import Class, csv_rows
from support.web import fetch

FIRST_COLUMNS = "ended,game,rules,match,outcome,unit,rank,name,score,hits,ms,speed,level,misses,reason,ping,unranked"


async def exported(server, host, **fields):
    return await csv_rows(server, (await host.export(**fields)).path)


async def open_room(server, **options):
    teacher, ann = await server.player("Teacher"), await server.player("=Ann")
    await ann.join((await teacher.create("quickhit", watch=True, **options)).code)
    return teacher, ann


async def race(server, teacher, pupil):
    await teacher.send("start")
    prompt = await pupil.expect("prompt", n=1)
    await server.advance(1)
    await pupil.answer(1, prompt.text)
    await pupil.expect("hit")
    await server.advance(4)  # Or it would be a false start.
    await teacher.send("stop")
    await teacher.expect("match_over")


async def test_new_columns_follow_the_old_and_a_chinese_file_translates_all_but_what_people_wrote(server):
    teacher, ann = await open_room(server, words=["fig", "plum"], list_name="=finished", series=2)
    for _ in range(2):
        await race(server, teacher, ann)
    first, second = await exported(server, teacher)
    assert ",".join(first).startswith(FIRST_COLUMNS + ",accuracy,stage,")
    added = ("number", "list_name", "series_match", "series_points", "series_total")
    assert [second[column] for column in added] == ["2", "'=finished", "2", "1", "2"]

    chinese, _ = await exported(server, teacher, language="zh-CN")
    assert [heading for heading in chinese if heading.isascii()] == []
    assert len(chinese) == len(first)
    changed = {key: value for (key, was), value in zip(first.items(), chinese.values(), strict=True) if value != was}
    assert changed == {
        "game": "QuickHit 快打",
        "rules": "自定义",
        "outcome": "正常结束",
        "unit": "词/分钟",
        "reason": "中止",
        "unranked": "自定义内容",
    }
    assert (await fetch(server.url, "api/results/x.csv?language=fr")).status == 400


async def test_a_speed_that_is_not_trusted_is_left_out_with_the_reason(server):
    teacher, ann = await open_room(server, words=["fig", "pea"])
    await race(server, teacher, ann)
    await teacher.send("start")
    await ann.expect("prompt", n=1)
    await server.restart()
    for player in teacher, ann:
        await player.connect()
    await ann.answer(1, (await ann.expect("prompt", n=1)).text)
    await ann.expect("hit")
    await teacher.send("stop")

    sound, interrupted = await exported(server, teacher)
    assert (float(sound["speed"]), sound["untrusted"]) == (pytest.approx(36_000 / int(sound["ms"]), abs=0.1), "")
    assert [interrupted[column] for column in ("speed", "unranked", "untrusted")] == ["", "own_words", "outage"]
    assert (await exported(server, teacher, language="zh-CN"))[1]["速度不计原因"] == "服务器中断"


async def test_a_kept_room_has_the_rows_of_a_plain_one_and_they_outlive_its_replays(server):
    teacher, ann = await open_room(server, words=["fig", "plum"], list_name="Fruit", series=3, keep=True)
    await (await server.player("Bob")).join(teacher.room.code)
    for _ in range(2):
        await race(server, teacher, ann)
    node = server._inner.node
    file = ResultsCsv(node.catalog.games.values())
    from_replays = file.head() + "".join([file.rows(summary) async for summary in node.store.summaries()])

    assert await node.store.prune(node.clock.now() + 1, node.clock.now()) == 2

    assert from_replays.count("\n") == 5
    assert (await fetch(server.url, (await teacher.export()).path)).body.decode() == from_replays


async def test_a_class_has_its_earlier_matches_and_follows_corrections_renames_and_deletions(server):
    teacher, ann = await open_room(server, rules="short")
    await race(server, teacher, ann)
    await teacher.configure(keep=True)
    await teacher.roster(add=["Ada", "小明"])
    await ann.pick("1")
    for _ in range(3):
        await race(server, teacher, ann)

    async def rows():
        return [(row["number"], row["name"], row["pupil"]) for row in await exported(server, teacher)]

    before = ("1", "'=Ann", "")
    assert await rows() == [before, ("2", "Ada", "1"), ("3", "Ada", "1"), ("4", "Ada", "1")]
    second, third, _ = (await teacher.results()).results
    await teacher.correct([second.id], struck=True)
    await teacher.correct([third.id], pupil="2")
    await teacher.roster(rename={"1": "Ava"})
    assert await rows() == [before, ("3", "小明", "2"), ("4", "Ava", "1")]
    await teacher.roster(remove=["1"])
    assert await rows() == [before, ("3", "小明", "2")]


async def test_a_class_exports_more_than_a_thousand_matches_in_order(server):
    class_ = await Class.of(server, "Ann", "Bob")
    node, [room] = server._inner.node, server._inner.node.scheduler.rooms
    ended = node.clock.now()
    results = [Result(f"m{n}", ended + n, "race", "timed", "finished", "p", 1, 1, 5, number=n) for n in range(1, 2102)]
    await node.store.put_entries([room_result(room, "12"[it.number % 2], it) for it in results])
    (await node.peek(room)).played = len(results)

    assert [int(row["number"]) for row in await class_.csv()] == list(range(1, 2102))


async def test_a_classs_address_works_for_ten_minutes_and_its_rooms_id_opens_nothing(server):
    teacher, _ = await open_room(server, keep=True)
    of_the_room = (await teacher.export()).path
    assert (await fetch(server.url, of_the_room)).status == 200
    assert (await fetch(server.url, of_the_room.replace(".csv", ".xlsx"))).status == 404
    await teacher.roster(add=["Ann"])
    paths = [of_the_room, (await teacher.export()).path, (await teacher.export(format="xlsx")).path]

    async def statuses():
        return [(await fetch(server.url, path)).status for path in paths]

    await server.advance(590)
    assert await statuses() == [404, 200, 200]
    await server.advance(10)
    assert await statuses() == [404, 404, 404]

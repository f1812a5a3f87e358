"""A room that is created with `keep` sleeps when empty, and remembers its people."""

import pytest

from support.command import quickhit
from support.play import kinds, refused, until_now, win_three_rounds
from support.web import eventually, metrics

DAY = 86_400


async def rooms_held(server):
    return (await metrics(server.url))["quickhit_rooms"]


async def played_and_left(server):
    ann, bob = await server.match("rps", keep=True)
    await win_three_rounds(bob, ann)
    code = ann.room.code
    await ann.leave()
    await bob.leave()
    return ann, bob, code


async def test_it_sleeps_through_a_restart_and_wakes_with_its_tally_and_its_host(start, store_url):
    server = await start()
    ann, bob, code = await played_and_left(server)
    await eventually(lambda: rooms_held(server), 0)
    await server.restart()
    assert await rooms_held(server) == 0
    await bob.connect()
    room = await bob.join(code)
    assert (room.keep, room.host, room.played, room.players[0].wins) == (True, bob.id, 1, 1)
    assert [seat.id for seat in room.absent] == [ann.id]
    await ann.connect()
    assert (await ann.join(code)).host == ann.id
    await ann.ready()
    await bob.ready()
    await ann.expect("round")
    await server.restart()
    assert (await ann.connect()).room == code


async def test_it_keeps_its_text_and_a_namesake_keeps_their_label(server):
    first, second = await server.player("Li"), await server.player("Li")
    code = (await first.create("quickhit", words=["你好"], keep=True)).code
    await second.join(code)
    for player in (first, second):
        await player.close()
    await server.advance(33)
    for player, label in ((second, "Li (2)"), (await server.player("Li"), "Li (3)"), (first, "Li")):
        assert (await player.connect()).room is None
        assert (await player.join(code)).players[-1].label == label
    await first.send("start")
    await first.expect("prompt", text="你好")


@pytest.mark.parametrize(("has_played", "days"), [(True, 90), (False, 7)])
async def test_it_goes_after_its_days_of_sleep(server, has_played, days):
    if has_played:
        ann, _, code = await played_and_left(server)
    else:
        code = (await (ann := await server.player()).create("rps", keep=True)).code
    for _ in range(2):
        await ann.leave()
        await server.advance(days * DAY - 60)
        await ann.join(code)
    await ann.leave()
    await server.advance(days * DAY + 1)
    await refused(ann, "no_such_room", "join", code=code)
    await eventually(server._inner.node.store.count_sleeping, 0)


async def test_a_sleeper_that_nobody_asks_for_goes_too(server):
    await played_and_left(server)
    assert await server._inner.node.store.count_sleeping() == 1
    await server.advance(91 * DAY)
    await eventually(server._inner.node.store.count_sleeping, 0)


async def test_beyond_the_limit_a_room_opens_but_is_not_kept(start):
    ann = await (await start(max_kept_rooms=1)).player()
    assert (await ann.create("rps", keep=True)).keep
    await ann.leave()
    assert not (await ann.create("rps", keep=True)).keep


async def test_a_room_can_be_kept_later_also_during_a_match(server):
    ann, bob = await server.match("rps")
    await ann.send("configure", keep=True)
    await until_now(ann)
    await ann.leave()
    code = (await bob.expect("room", keep=True, phase="lobby")).code
    await bob.leave()
    assert (await bob.join(code)).players[0].wins == 1


async def test_no_new_room_gets_a_sleepers_code(server, monkeypatch):
    ann, _, code = await played_and_left(server)
    codes = iter([code, "AAAAAA"])
    monkeypatch.setattr("quickhit.players.codes.new_code", lambda: next(codes))
    assert (await ann.create("rps")).code == "AAAAAA"


async def test_a_hosted_room_stays_its_creators_until_handed_over(server):
    teacher, pupil = await server.player(), await server.player()
    code = (await teacher.create("quickhit", watch=True, keep=True)).code
    await pupil.join(code)
    await teacher.leave()
    await refused(pupil, "not_host", "start")
    await teacher.join(code, watch=True)
    await teacher.send("hand_over", player=pupil.id)
    await pupil.expect("room", host=pupil.id)
    await refused(teacher, "not_host", "start")


async def test_a_stand_in_host_cannot_take_the_room(server):
    ann, bob = await server.player(), await server.player()
    code = (await ann.create("quickhit", keep=True)).code
    await bob.join(code)
    await ann.leave()
    await bob.expect("room", host=bob.id)
    for command, fields in (("configure", {"start": "host"}), ("host_key", {}), ("roster", {"add_members": True})):
        await refused(bob, "not_host", command, **fields)


async def test_a_locked_room_lets_members_back_and_a_removal_can_be_undone(server):
    ann, bob = await server.match("quickhit", keep=True)
    code, cai = ann.room.code, await server.player()
    await ann.send("configure", locked=True)
    await ann.expect("room", locked=True, phase="playing")
    await refused(cai, "locked", "join", code=code, watch=True)
    await ann.send("remove", player=bob.id)
    await bob.expect("left", reason="removed")
    await refused(bob, "removed", "join", code=code)
    await ann.send("readmit", player=bob.id)
    await until_now(ann)
    await bob.join(code)


async def test_strangers_have_no_hosts_powers(server):
    ann, bob = await server.player(), await server.player()
    await ann.queue("quickhit")
    await bob.queue("quickhit")
    await ann.expect("room", strangers=True, host=ann.id)
    for command, fields in (("stop", {}), ("remove", {"player": bob.id}), ("configure", {"listed": True})):
        await refused(ann, "not_host", command, **fields)


async def test_a_friend_who_is_away_or_has_left_starts_no_race_for_one(server):
    ann, bob = await server.player(), await server.player()
    await bob.join((await ann.create("quickhit")).code)
    await ann.ready()
    await bob.close()
    await server.advance(29)
    assert "countdown" not in kinds(await until_now(ann))
    await server.advance(2)
    assert "countdown" not in kinds(await until_now(ann))
    assert [seat.ready for seat in ann.room.players] == [False]
    await ann.ready()
    await ann.expect("prompt")


async def test_reactions_are_fixed_limited_and_in_no_replay(server):
    ann, bob = await server.match("rps")
    await refused(ann, "bad_message", "react", reaction="you stink")
    for _ in range(3):
        await ann.send("react", reaction="good_game")
        await bob.expect("reacted", player=ann.id, reaction="good_game")
    await refused(ann, "too_many", "react", reaction="one_more")
    await bob.leave()
    over = await ann.expect("match_over")
    assert b"reacted" not in (await server._inner.node.store.record(over.match)).events


async def test_the_operator_lists_and_closes_rooms_of_a_running_server(server, store_url):
    _, _, asleep = await played_and_left(server)
    cai, _ = await server.match("rps", keep=True)
    live = (await cai.expect("room", phase="playing")).code
    rows = (await quickhit("rooms", "list", "--all", "--store", store_url, check=True)).stdout.splitlines()
    assert {tuple(row.split()[:3]) for row in rows[1:]} == {(asleep, "asleep", "0"), (live, "playing", "2")}
    assert "Closed" in (await quickhit("rooms", "close", live.lower(), "--store", store_url, check=True)).stdout
    await cai.expect("left", reason="closed")
    await refused(cai, "no_such_room", "join", code=live)

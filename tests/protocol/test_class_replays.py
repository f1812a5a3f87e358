"""A class's replays are for the members of the lesson under way, and for its teachers."""

from support.lessons import Class
from support.play import refused
from support.web import fetch


async def status(server, match, player, seat=None):
    headers = {"Authorization": f"Bearer {player.token}"} | ({"QuickHit_Seat": seat} if seat else {})
    return (await fetch(server.url, f"api/matches/{match}", **headers)).status


async def test_a_replay_is_served_to_the_lessons_members_and_to_teachers(server):
    class_ = await Class.of(server, "Ann")
    teacher, ann, stranger = class_.teacher, await class_.seat("1", seat="tab"), await server.player()
    match = await class_.race({ann: 60})

    served = await fetch(server.url, f"api/matches/{match}", Authorization=f"Bearer {teacher.token}")
    assert (served.json()["standings"][0]["name"], served.headers["Cache-Control"]) == ("Ann", "no-store")
    assert [await status(server, match, ann, seat) for seat in ("tab", "other", None)] == [200, 404, 404]
    assert await status(server, match, stranger) == 404
    unknown = await fetch(server.url, "api/matches/nope")
    for headers in ({}, {"Authorization": "Bearer"}, {"Authorization": f"Bearer {teacher.id}"}):
        reply = await fetch(server.url, f"api/matches/{match}", **headers)
        assert (reply.status, reply.body) == (404, unknown.body)
    assert (await fetch(server.url, f"api/results/{served.json()['class']}.csv")).status == 404

    key = (await teacher.host_key()).key
    await teacher.end_lesson()
    assert (await ann.join(class_.code)).awaits_lesson
    await class_.seat(token=teacher.token, seat="pupil")
    assert [await status(server, match, ann, "tab"), await status(server, match, teacher, "pupil")] == [404, 404]
    assert await status(server, match, teacher) == 200

    await stranger.sign_in(class_.code, key)
    assert await status(server, match, stranger) == 200
    await teacher.sign_out(code=class_.code, everywhere=True)
    assert [await status(server, match, it) for it in (teacher, stranger)] == [404, 404]


async def test_nobody_makes_a_ghost_of_a_classs_run(server):
    class_ = await Class.of(server, "Ann", rules="passage")
    ann = await class_.seat("1")
    match = await class_.race({ann: 60})
    for player in (ann, class_.teacher, await server.player()):
        await refused(player, "no_such_match", "create", game="race", ghost=match)

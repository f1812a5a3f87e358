"""A change of game over real sockets: restarts, kept rooms, classes and files."""

import csv

from support.classroom import new_class, race, sit
from support.play import refused, win_three_rounds
from support.web import fetch

TEXT = "one two three"


async def test_a_listed_room_sleeps_and_wakes_with_its_new_game_and_its_old_text(server):
    ann, bob, cai = [await server.player() for _ in range(3)]
    code = (await ann.create("race", text=TEXT, keep=True, listed=True)).code
    for guest in (bob, cai):
        await guest.join(code)
    await ann.configure(game="rps")
    [listing] = (await fetch(server.url, "api/rooms")).json()["rooms"]
    assert (listing["game"], listing["players"]) == ("rps", 3)
    for player in (cai, bob, ann):
        await player.leave()
    await server.restart()
    for player in (ann, bob, cai):
        await player.connect()
    [visited] = (await cai.rooms()).rooms
    assert (visited.game, visited.watch) == ("rps", False)
    rooms = [await player.join(code, take_turns=True) for player in (bob, cai, ann)]
    assert (rooms[-1].game, rooms[-1].host, rooms[-1].next_up) == ("rps", ann.id, [ann.id])
    await ann.configure(game="race")
    assert ((await ann.own_list()).text, len(ann.room.players)) == (TEXT, 3)


async def test_who_comes_back_after_a_change_gets_the_last_results_and_their_game(server):
    ann, bob = await server.match("rps")
    over = await win_three_rounds(ann, bob)
    await bob.drop()
    await ann.configure(game="quickhit", words=["cat"])
    await bob.connect()
    await bob.expect("room", game="quickhit", rules="custom", last_game="rps")
    assert await bob.expect("match_over") == over


async def test_a_class_keeps_its_pupils_results_and_series_through_a_duel(server):
    teacher, ids = await new_class(server, "Ann", "Bob", "Cai", series=3)
    code = teacher.room.code
    ann, bob, cai = [await sit(server, code, pupil) for pupil in ids.values()]
    await race(server, teacher, {ann: 30, bob: 40, cai: 50})
    await teacher.configure(game="rps")
    late = await server.player("PC")
    assert len((await late.join(code, take_turns=True)).roster) == 3
    for pupil in (ann, bob):
        await pupil.ready()
    await win_three_rounds(ann, bob)
    await teacher.configure(game="race")
    room = teacher.room
    assert (room.start, room.teachers, [it.id for it in room.watchers]) == ("host", [teacher.id], [teacher.id])
    assert [(it.pupil, it.wins) for it in room.players] == [*zip(ids.values(), (1, 0, 1), strict=True), (None, 0)]
    assert {it.name: it.points for it in room.series.standings} == {"Ann": 1 + 3, "Bob": 2 + 1, "Cai": 3 + 2}
    text = (await fetch(server.url, (await teacher.export()).path)).body.decode("utf-8-sig")
    rows = [(it["game"], it["name"], it["series_total"]) for it in csv.DictReader(text.splitlines())]
    assert rows == [
        ("race", "Cai", "3"),
        ("race", "Bob", "2"),
        ("race", "Ann", "1"),
        ("rps", "Ann", "4"),
        ("rps", "Bob", "3"),
    ]
    assert {it.game for it in (await teacher.class_history()).lessons} == {"race", "rps"}


async def test_an_unknown_game_and_a_knockout_of_one_are_refused_with_the_cause(server):
    ann = await server.player()
    await ann.create("race")
    assert "chess" in await refused(ann, "bad_message", "configure", game="chess")
    await ann.configure(game="knockout")
    await ann.send("start")
    await ann.expect("error", code="not_now", players_needed=2)

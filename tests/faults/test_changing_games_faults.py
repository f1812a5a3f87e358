"""A room that has changed its game, through a killed server and on a cluster."""

from faults.rig import resume
from support.play import win_three_rounds


async def into_a_duel(rig, nodes):
    """A race, and then a duel for which the third player waits."""
    ann, bob, cai = players = await rig.match(nodes, "race", text="go", series=3)
    for player in players:
        await player.expect("go")
        await player.enter(1, "go", wait=True)
    for player in players:
        await player.expect("match_over")
    await ann.configure(game="rps")
    await cai.expect("room", game="rps", next_up=[cai.id])
    for player in (ann, bob):
        await player.ready()
    await cai.expect("round", round=1)
    return players


async def plays_on(ann, bob, cai):
    await win_three_rounds(ann, bob)
    room = await cai.expect("room", phase="lobby", played=2)
    assert (room.next_up, room.mixed, room.series.played) == ([bob.id], True, 2)
    await ann.configure(game="race")
    assert (await ann.own_list()).text == "go"
    await cai.expect("room", game="race")
    for player in (ann, bob, cai):
        await player.ready()
    for player in (ann, bob, cai):
        await player.expect("go")
        await player.enter(1, "go")
    assert len((await bob.expect("series_over")).standings) == 3


async def test_the_new_game_its_turns_and_its_series_survive_a_kill(rig, tmp_path):
    server = await rig.server(tmp_path / "store.db")
    players = await into_a_duel(rig, [server] * 3)
    await server.kill()
    await server.start()
    for player in players:
        await resume(player, server)
    await plays_on(*players)


async def test_every_node_follows_a_change_of_game_and_outlives_the_one_that_made_it(rig, redis_url):
    doomed, survivor = await rig.nodes(2, redis_url)
    ann, bob, cai = await into_a_duel(rig, [doomed, survivor, survivor])
    await doomed.kill()
    await resume(ann, survivor)
    await plays_on(ann, bob, cai)

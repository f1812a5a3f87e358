"""A player is their token, on any device, with a history of their own."""

from support.play import refused, solo_run, win_three_rounds
from support.web import ask, raw_socket

DAY = 86_400


async def history(player):
    await player.send("history")
    return await player.expect("history")


async def test_a_token_lasts_a_year_from_its_last_use(server):
    ann = await server.player()
    first = ann.id
    for days, is_same in ((364, True), (364, True), (366, False)):
        await server.advance(days * DAY)
        assert ((await ann.connect()).player == first) is is_same


async def test_a_history_has_ones_own_matches_newest_first_and_the_record_against_each_opponent(server):
    ann, bob = await server.match("rps")
    matches = []
    for winner, loser in ((ann, bob), (ann, bob), (bob, ann)):
        matches.insert(0, (await win_three_rounds(winner, loser)).match)
        await server.advance(1)
        await ann.ready()
        await bob.ready()
    own = await history(ann)
    assert [(it.match, it.game, it.rules, it.rank, it.speed) for it in own.matches] == [
        (match, "rps", "first-to-three", rank, None) for match, rank in zip(matches, (2, 1, 1), strict=True)
    ]
    assert [(it.player, it.name, it.wins, it.losses) for it in own.opponents] == [(bob.id, "Bob", 2, 1)]
    assert (await history(await server.player())).matches == []


async def test_a_history_has_speeds_and_bests_and_can_be_forgotten(server):
    over = await solo_run(server, "Ann", seconds=1)
    [ann] = server._players
    own, first = await history(ann), ann.id
    assert [(it.speed, it.unit) for it in own.matches + own.bests] == [(over.standings[0].speed, "wpm")] * 2
    await ann.send("forget")
    await ann.expect("forgotten")
    await refused(ann, "hello_first", "history")
    assert (await ann.connect()).player != first
    assert (await ann.history()).matches == []


async def arrive(server, **hello):
    async with raw_socket(server.url) as socket:
        return await ask(socket, {"type": "hello", "name": "Other", **hello})


async def test_a_code_carries_a_player_to_another_device_once_and_for_ten_minutes(server):
    ann = await server.player()
    codes = []
    for _ in range(2):
        await ann.send("carry")
        codes.append((await ann.expect("carry_code", ms_left=600_000)).code)
    there = await arrive(server, carry=f"{codes[0][:4]}-{codes[0][4:]}".lower())
    assert (there["player"], there["name"]) == (ann.id, "Ann") and there["token"] != ann.token
    assert (await arrive(server, carry=codes[0]))["code"] == "no_such_code"
    await server.advance(600)
    assert (await arrive(server, carry=codes[1]))["code"] == "no_such_code"
    for token in (there["token"], ann.token):
        assert (await arrive(server, token=token))["player"] == ann.id


async def test_a_run_across_an_outage_or_at_an_inhuman_speed_is_no_best(server):
    [ann] = await server.match("race", 1)
    words = (await ann.expect("text")).words
    await ann.expect("go")
    await server.restart()
    await ann.connect()
    await ann.expect("go")
    await server.advance(30)
    await ann.send("enter", n=1, words=words)
    await ann.expect("run_over", unranked="outage")
    await ann.expect("match_over")
    await ann.ready()
    await server.type_at({ann: 400})
    await ann.send("history")
    history = await ann.expect("history")
    assert ([it.speed for it in history.matches], history.bests) == ([None, None], [])

import pytest

from quickhit.client import Closed
from support.play import kinds, until_now


async def test_an_unknown_token_makes_a_new_player(server):
    ann = await server.player("Ann", token="made-up")
    assert ann.token != "made-up" and ann.name == "Ann"


async def test_a_returning_racer_gets_the_room_and_the_open_prompt_with_the_time_left(server):
    ann, bob = await server.match("quickhit")
    prompt = await ann.expect("prompt")
    await ann.close()
    await bob.expect("room", phase="playing")
    await server.advance(20)
    assert (await ann.connect()).room == bob.room.code
    room, again = await until_now(ann)
    assert (room.phase, again.n, again.text) == ("playing", 1, prompt.text)
    assert 30_000 < again.ms_left <= 40_000


async def test_a_returning_player_gets_their_latest_news(start):
    server = await start(countdown=3)
    ann, bob = await server.match("quickhit")
    await ann.expect("countdown")

    async def news():
        await ann.connect()
        return (await until_now(ann))[1]

    assert kinds([await news()]) == ["countdown"]
    await server.advance(3)
    await ann.answer(1, "no")
    await ann.expect("run_over")
    assert (await news()).typed == "no"
    await bob.leave()
    assert len((await news()).standings) == 2
    cai = await server.player()
    await cai.join(ann.room.code)
    assert await until_now(cai) == []


async def test_a_returning_thrower_gets_their_own_hand_back(server):
    ann, _ = await server.match("rps")
    await ann.expect("round")
    await ann.throw(1, "paper")
    await ann.expect("thrown")
    await ann.connect()
    await ann.expect("round", hand="paper", thrown=[ann.id])


async def test_a_second_socket_takes_over_and_the_firsts_close_changes_nothing(server):
    ann, bob = await server.match("rps")
    await ann.expect("round")
    twin = await server.player(token=ann.token)
    with pytest.raises(Closed) as closed:
        await until_now(ann)
    assert closed.value.code == 4001
    await twin.throw(1, "rock")
    await server.advance(31)
    await bob.expect("round_over", winner=ann.id)
    assert all(seat.connected for seat in bob.room.players)


async def test_a_second_socket_takes_over_outside_a_room_too(server):
    ann = await server.player()
    await server.player(token=ann.token)
    with pytest.raises(Closed, match="4001"):
        await ann.receive()


async def test_the_seat_is_lost_when_the_grace_period_ends(start):
    server = await start(grace=5)
    ann, bob = await server.match("rps")
    await bob.expect("round")
    await ann.close()
    await bob.expect("room")
    await server.advance(5)
    await bob.expect("match_over", reason="forfeit", winner=bob.id)
    assert (await ann.connect()).room is None


async def test_a_deadline_fires_with_no_socket_open(server):
    [ann] = await server.match("quickhit", players=1, rules="short")
    await ann.expect("prompt")
    await ann.close()
    await server.advance(11)
    await ann.connect()
    assert (await ann.expect("match_over")).standings[0].reason == "timeout"

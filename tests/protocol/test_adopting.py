"""A browser that kept a player for each tab makes one person of them."""

import asyncio

import pytest

from quickhit.client import Best, RecentSpeeds, Rejected
from quickhit.store.base import StoreDown
from support.play import carried, refused, run_alone, win_three_rounds
from support.rulesets import quickhit_rules
from support.stored import assert_gone
from support.web import eventually, fetch


async def play(winner, loser):
    await loser.join((await winner.create("rps", keep=True)).code)
    await winner.ready()
    await loser.ready()
    return (await win_three_rounds(winner, loser)).match


async def old_browser(server):
    """The second tab has beaten the first and a friend, has the best run, and has made a class."""
    ann, tab, bob = await server.player("Ann"), await server.player("Old tab"), await server.player("Bob")
    await run_alone(server, ann, 2)
    await run_alone(server, tab, 1)
    for pair in ((tab, ann), (ann, bob), (tab, bob)):
        await play(*pair)
    await tab.create("race", watch=True, class_name="5B")
    await tab.leave()
    return ann, tab, bob


async def assert_merged(server, ann, tab, bob):
    history = await ann.history()
    assert sorted((it.game, it.won) for it in history.matches) == [
        *[("quickhit", True)] * 2, ("rps", False), *[("rps", True)] * 2,
    ]  # fmt: skip
    assert [(it.name, it.wins, it.losses) for it in history.opponents] == [("Bob", 2, 0)]
    assert [(it.player, it.name, it.losses) for it in (await bob.history()).opponents] == [(ann.id, "Ann", 2)]
    [row] = (await fetch(server.url, "api/leaderboard?rules=short")).json()["entries"]
    assert (row["player"], row["speed"]) == (ann.id, history.bests[0].speed)
    assert len((await ann.rooms()).rooms) == 3
    assert [it.name for it in (await ann.classes()).classes] == ["5B"]
    assert (await server.player(token=tab.token, seat="later")).id == ann.id


async def test_results_scores_rooms_and_classes_become_the_senders_however_often_it_is_sent(server):
    ann, tab, bob = await old_browser(server)
    for _ in range(2):
        await ann.adopt(tokens=["unknown", ann.token, tab.token])
        await assert_merged(server, ann, tab, bob)
    room = await ann.join(bob.room.code)
    assert (room.host, [it.wins for it in room.players if it.id == ann.id]) == (ann.id, [1])
    [row] = (await fetch(server.url, "api/leaderboard?rules=short")).json()["entries"]
    await bob.create("quickhit", ghost=row["match"], ghost_player=row["player"])


@pytest.mark.parametrize(("step", "calls"), [("put_entries", 2), ("move_scores", 0), ("put_player", 0)])
async def test_sending_it_again_finishes_what_an_outage_interrupted(server, monkeypatch, step, calls):
    ann, tab, bob = await old_browser(server)
    node = server._inner.node
    working, left = getattr(node.store, step), iter(range(calls))

    async def failing(*arguments):
        if next(left, None) is None:
            raise StoreDown("cut short")
        return await working(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr("quickhit.players.adoption.ENTRIES_A_WRITE", 1)
        patch.setattr(node.store, step, failing)
        await refused(ann, "unavailable", "adopt", tokens=[tab.token])
    await eventually(lambda: asyncio.sleep(0, node.is_available), True)
    await ann.adopt(tokens=[tab.token])
    await assert_merged(server, ann, tab, bob)


async def test_two_tabs_that_adopt_each_other_end_as_one_person(server):
    ann, tab, _ = await old_browser(server)
    await asyncio.gather(ann.adopt(tokens=[tab.token]), tab.adopt(tokens=[ann.token]))
    again = [await server.player(token=it.token, seat="later") for it in (ann, tab)]
    assert again[0].id == again[1].id and len((await again[0].history()).matches) == 5


async def test_a_person_who_has_adopted_can_be_adopted_and_forget_reaches_them_all(server):
    ann, tab, _ = await old_browser(server)
    heir = await server.player("Last heir")
    await ann.adopt(tokens=[tab.token])
    await heir.adopt(tokens=[ann.token])
    phone = await carried(server, tab)
    assert phone.id == heir.id and len((await heir.history()).matches) == 5
    await phone.forget()
    await tab.expect("forgotten")
    for name in ("Old tab", '"Ann"', "Last heir"):
        await assert_gone(server, name)


async def test_a_carried_token_does_not_bring_the_sign_in_of_the_device_that_it_came_from(server):
    teacher, other = await server.player(), await server.player()
    await teacher.create("race", watch=True, class_name="5B")
    await other.adopt(tokens=[(await carried(server, teacher)).token])
    assert [len((await it.classes()).classes) for it in (teacher, other)] == [1, 0]


async def test_someone_with_another_device_is_not_merged_and_only_this_browsers_sign_in_moves(server):
    ann, tab, _ = await old_browser(server)
    phone = await carried(server, tab)
    assert [len((await phone.classes(any_device=it)).classes) for it in (False, True)] == [0, 1]
    before = await phone.history()
    await ann.adopt(tokens=[tab.token])
    assert await phone.history() == before and before.devices == 2
    assert [it.name for it in (await ann.classes()).classes] == ["5B"]
    await phone.forget()
    assert len((await ann.history()).matches) == 3


async def test_a_browsers_bests_and_speeds_are_merged_with_the_servers(start):
    server = await start(rules=[quickhit_rules(name="short"), quickhit_rules(name="easy", lenient=True)])
    ann = await server.player()
    [own] = (await run_alone(server, ann, 1)).standings
    race = Best("race", "timed", 300, 60, {"seconds": 30, "lenient": False})
    kept = [Best("quickhit", "short", 1, 99), Best("quickhit", "easy", 5, 40), race]
    for _ in range(2):
        await ann.adopt(bests=kept, speeds=[RecentSpeeds("quickhit", "wpm", [1, 2, 3, 4, 5])])
    figures = await ann.bests()
    assert figures.bests == [
        Best("quickhit", "short", own.score, 99),
        Best("quickhit", "easy", 5, 40, {"lenient": True}),
        Best("race", "timed", 300, 60, {"seconds": 30}),
    ]
    assert figures.speeds == [RecentSpeeds("quickhit", "wpm", [2, 3, 4, 5, own.speed])]


async def test_what_no_browser_kept_is_refused_with_its_cause(server, monkeypatch):
    monkeypatch.setattr("quickhit.players.bests.MAX_IMPORTED_BESTS", 1)
    monkeypatch.setattr("quickhit.players.adoption.MAX_ADOPTED", 0)
    ann, bob = await server.player(), await server.player()
    for fields, cause in (
        ({"bests": [Best("chess", "blitz", 1, 1)]}, "chess"),
        ({"bests": [Best("race", "x" * 500, 1, 1)]}, "500 bytes"),
        ({"bests": [Best("race", "timed", 1, 1, {"seconds": [1]})]}, "variant"),
        ({"bests": [Best("race", rules, 1, 1) for rules in "ab"]}, "at most 1 bests"),
        ({"speeds": [RecentSpeeds("race", "mph", [1])]}, "unit"),
        ({"tokens": [bob.token]}, "at most 0 players"),
    ):
        with pytest.raises(Rejected, match=cause):
            await ann.adopt(**fields)
    assert (await ann.bests()).bests == []

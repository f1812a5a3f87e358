"""What the server keeps of a person's keys."""

import pytest

from quickhit.client import Rejected
from support.play import carried
from support.racing import strokes_of

TEXT = "the other three"
STROKES = strokes_of(TEXT, lambda pair: 800 if pair == "th" else 200)


async def figures(player):
    return {it.key: it for it in (await player.key_figures()).keys}


async def race(player, strokes=STROKES):
    await player.create("race", text=TEXT)
    await player.ready()
    await player.expect("go")
    await player.enter(1, ["the ", "other ", "three"], keys=len(TEXT), strokes=strokes)
    await player.expect("match_over")


async def test_a_races_keys_outlast_a_restart_and_lead_practice_on_another_device(server):
    ann = await server.player()
    await race(ann)
    await ann.leave()
    await server.restart()
    await ann.connect()
    phone = await carried(server, ann)
    weakest, *others = (await phone.key_figures()).keys
    assert (weakest.key, weakest.ms, weakest.accuracy, weakest.trend, weakest.heat) == ("h", 800, 100, [(800, 100)], 3)
    assert {(it.ms, it.heat) for it in others} == {(200, 0)}
    await phone.create("tutor", rules="practice")
    await phone.ready()
    assert (await phone.expect("text")).focus == ["th"]


async def test_a_stroke_that_is_sent_again_counts_once_and_a_pause_has_no_time(server):
    ann = await server.player()
    await ann.create("race", text="aaa bbb")
    await ann.ready()
    await ann.expect("go")
    slip, hit, pause = (2, "aa", 0, True), (3, "aa", 100, False), (7, "bb", 2001, False)
    for _ in range(2):
        await ann.enter(1, [], keys=2, strokes=[slip, slip, hit], wait=True)
    await ann.enter(1, ["aaa ", "bbb"], keys=7, strokes=[slip, hit, pause])
    await ann.expect("match_over")
    assert {key: (it.ms, it.accuracy) for key, it in (await figures(ann)).items()} == {"a": (100, 50), "b": (None, 100)}


async def test_slips_that_a_browser_kept_are_practised_and_enter_no_figure(server):
    ann = await server.player()
    for _ in range(2):
        await ann.adopt(slips={"?": 1.5})
        assert [(it.key, it.heat, it.accuracy) for it in (await ann.key_figures()).keys] == [("?", 2, None)]
    await ann.create("tutor", rules="practice")
    await ann.ready()
    text = await ann.expect("text")
    assert (text.focus, "".join(text.words).count("?")) == (["?"], 11)


async def test_keys_go_with_an_adopted_player(server):
    ann, old = await server.player(), await server.player()
    await race(old)
    await old.leave()
    await ann.adopt(tokens=[old.token])
    assert (await figures(ann))["h"].ms == 800


async def test_bad_strokes_slips_and_seconds_are_refused_by_name(server):
    ann = await server.player()
    with pytest.raises(Rejected, match="15, 30 or 60"):
        await ann.create("tutor", seconds=20)
    with pytest.raises(Rejected, match="slips"):
        await ann.adopt(slips={"ab": 1})
    for strokes in [(2, "a", 1, False)], [(2, "a春", 1, False)], [(2, "ab", -1, False)], STROKES * 20:
        with pytest.raises(Rejected, match="strokes"):
            await ann.enter(1, [], keys=2, strokes=strokes, wait=True)

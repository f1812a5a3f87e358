"""What a release stored opens in every later one."""

import pytest

from quickhit.testing import start_server
from store.samples import sample
from support.web import fetch


@pytest.fixture(params=["sqlite", "redis"])
async def stored(request, tmp_path, format):
    async with sample(request.param, format, tmp_path) as store:
        yield store


@pytest.mark.parametrize("format", [1])
async def test_a_store_of_format_1_opens_whole(stored):
    """It has a finished match of each game, and three live ones. A token is its player's name."""
    async with start_server(store=stored, keep_days=0, allow_volatile_store=True) as server:
        [best] = (await fetch(server.url, "api/leaderboard?rules=symbols")).json()["entries"]
        assert (best["name"], best["hits"], best["score"]) == ("小明", 21, 91)
        assert len((await fetch(server.url, f"api/matches/{best['match']}")).json()["prompts"]) == 21

        ann, bob = [await server.player(token=name) for name in ("Ann", "Bob")]
        await ann.expect("round", round=1, hand="paper")
        assert [seat.wins for seat in ann.room.players] == [1, 0]
        await bob.expect("round")
        await bob.throw(1, "rock")
        await ann.expect("round_over", winner=ann.id)

        await ann.send("history")
        history = await ann.expect("history")
        assert [(it.game, it.rank) for it in history.matches] == [("rps", 1)]
        assert [(it.name, it.wins) for it in history.opponents] == [("Bob", 1)]
        await (await server.player("Fay")).create("quickhit", ghost=best["match"])

        cai = await server.player(token="Cai")
        prompt = await cai.expect("prompt", n=3, level=2)
        assert [seat.bot for seat in cai.room.players] == [None, "ghost"]
        await cai.answer(3, prompt.text)
        await cai.expect("hit", player=cai.id, score=5)

        dee = await server.player(token="Dee")
        await dee.expect("round", round=2)
        await dee.throw(2, "rock")
        await dee.expect("round_over", hands={dee.id: "rock", "computer": "paper"})

        eve = await server.player(token="Eve")
        await eve.expect("room", rules="custom", listed=True)
        await eve.ready()
        await eve.expect("prompt", text="你好")


@pytest.mark.parametrize("format", [3])
async def test_a_store_of_format_3_opens_whole(stored):
    """It has a sleeping class, a finished race whose replay is compressed, and three live matches."""
    async with start_server(store=stored, keep_days=0, allow_volatile_store=True) as server:
        [best] = (await fetch(server.url, "api/leaderboard?rules=passage")).json()["entries"]
        assert (best["name"], round(best["speed"], -1)) == ("Ann", 60)
        assert (await fetch(server.url, f"api/matches/{best['match']}")).json()["events"][-1]["type"] == "match_over"

        teacher = await server.player("At home")
        await teacher.send("join", code="AAAAAA", watch=True, key="key")
        room = await teacher.expect("room", host=teacher.id)
        assert [pupil.name for pupil in room.roster] == ["小明", "Bob"]
        assert room.series is None  # It ended with its lesson.
        await teacher.send("class_history")
        assert list((await teacher.expect("class_history")).lessons[0].pupils) == ["1"]

        ann = await server.player(token="Ann")
        await ann.expect("go", n=13)
        await ann.send("enter", n=13, words=list("mnop"))
        over = await ann.expect("match_over", winner=ann.id)
        events = (await fetch(server.url, f"api/matches/{over.match}")).json()["events"]
        assert [it["n"] for it in events if it["type"] == "step" and it["player"] == ann.id] == [*range(2, 14), 17]
        await ann.send("history")
        assert [it.match for it in (await ann.expect("history")).matches].count(best["match"]) == 1

        cai = await server.player(token="Cai")
        await cai.expect("prompt", n=2, hint="山", text="")
        await cai.answer(2, "hill")
        assert [it.text for it in (await cai.expect("match_over")).missed_words] == ["river"]

        dee, eve = [await server.player(token=name) for name in ("Dee", "Eve")]
        await dee.expect("round", hand="paper")
        await eve.expect("round")
        await eve.throw(1, "rock")
        await dee.expect("match_over", winner=dee.id)

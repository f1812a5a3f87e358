"""A run that is stopped or left within its first three seconds shows no speed."""

import pytest

from quickhit.games.quickhit.messages import ConfigureQuickHit
from quickhit.games.race.messages import ConfigureRace
from quickhit.protocol import Leave, Start, Stop
from support.racing import enter, standings
from support.table import Table


def under_way(game):
    """In a series. Ann has typed one word, after a second."""
    table = Table(game, **({"text": "cat dog hen"} if game == "race" else {"words": ["cat", "dog", "hen"]}))
    ann, bob = table.host, table.enter("bob")
    ann.do((ConfigureRace if game == "race" else ConfigureQuickHit)(series=2))
    ann.do(Start())
    if game == "race":
        enter(ann, 1, "cat ", after_ms=1000)
    else:
        ann.type(after_ms=1000)
    return table, ann, bob


@pytest.mark.parametrize(("ms", "untrusted"), [(2999, "too_short"), (3000, None)])
@pytest.mark.parametrize("game", ["race", "quickhit"])
def test_a_match_that_is_stopped_at_once_is_no_part_of_a_series(game, ms, untrusted):
    table, ann, _ = under_way(game)
    table.wait(ms - 1000)
    ann.do(Stop())
    own = standings(ann)["ann"]
    assert (own["hits"], own.get("untrusted"), own["unranked"]) == (1, untrusted, "own_words")
    assert ann.last("room")["series"]["played"] == (untrusted is None)


@pytest.mark.parametrize("game", ["race", "quickhit"])
def test_one_who_leaves_at_once_spoils_only_their_own_run(game):
    table, ann, bob = under_way(game)
    bob.do(Leave())
    table.wait(2500)
    ann.do(Stop())
    assert {id: it.get("untrusted") for id, it in standings(ann).items()} == {"ann": None, "bob": "too_short"}
    assert ann.last("room")["series"]["played"] == 1

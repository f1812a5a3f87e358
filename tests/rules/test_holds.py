"""A host holds the start while their list is being read, or was refused."""

import pytest

from quickhit.protocol import HandOver, Hold, Leave, Ready, Start
from support.table import Table


@pytest.fixture
def held():
    """A host who only watches has a refused list, and the one player is ready."""
    table = Table("race", start="ready", watch=True)
    bob = table.enter("bob")
    table.host.do(Hold("refused"))
    bob.do(Ready())
    assert table.state.play is None
    return table, bob


def test_the_start_waits_and_everyone_is_told_why_until_the_host_lets_go(held):
    table, bob = held
    assert "not_now" in table.host.do(Start())
    assert "not_host" in bob.do(Hold())
    table.wait(1000)
    assert bob.last("room")["held"] == {"player": table.state.host, "reason": "refused"}
    table.host.do(Hold())
    assert table.state.play
    assert "held" not in bob.last("room")


def test_a_hold_outlasts_a_dropped_socket_and_a_restart(held):
    table, bob = held
    table.host.drop()
    table.wait(1000)
    table.host.resume()
    table.crash(100)
    for person in table.host, bob:
        person.resume()
    assert (table.state.play, table.state.hold.reason) == (None, "refused")


@pytest.mark.parametrize("way", ["leaves", "stays away", "hands over"])
def test_a_hold_ends_when_its_host_goes(held, way):
    table, bob = held
    if way == "stays away":
        table.host.drop()
        table.wait(table.context.policy.grace_ms + 1)
    else:
        table.host.do(Leave() if way == "leaves" else HandOver(bob.caller.player))
    assert table.state.hold is None
    assert table.state.play


def test_a_hold_that_comes_after_the_start_holds_nothing(held):
    table, _ = held
    table.host.do(Hold())
    table.host.do(Hold("reading"))
    assert table.state.hold is None

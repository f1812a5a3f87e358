import json

import msgspec

from quickhit.engine.log import SLACK_BYTES
from quickhit.games.quickhit.messages import ConfigureQuickHit as Configure
from quickhit.games.rps.messages import Throw
from quickhit.rooms.commands import Resume
from quickhit.store.base import UNREAD, Append
from support.table import FORMAT, GRACE_MS, Person, Table

WORDS = [f"{number}{'x' * 90}" for number in range(500)]


def entry_bytes(table):
    [log] = table.store.append([Append("room", UNREAD)])
    return sum(map(len, log.entries))


def test_configuring_something_else_does_not_store_the_words_again():
    table = Table("quickhit", words=WORDS)
    before = entry_bytes(table)
    table.host.do(Configure(listed=True))
    assert 0 < entry_bytes(table) - before < 100


def test_a_lobby_that_never_plays_keeps_a_short_log():
    table = Table("quickhit", words=WORDS)
    for on_wrong in ["end", "retry"] * 10:
        table.host.do(Configure(on_wrong=on_wrong))
        assert entry_bytes(table) < 3 * SLACK_BYTES


def test_a_long_match_keeps_a_short_log_and_its_whole_record():
    table = Table("quickhit", words=["cat", "dog"])
    ann = table.start()
    ann.type()
    for _ in range(2000):
        ann.type("no")
    assert entry_bytes(table) < 2 * SLACK_BYTES
    table.crash(down_ms=1000)
    ann = ann.resume()
    ann.type()
    record = json.loads(table.record(ann.last("match_over")["match"]))
    assert record["standings"][0]["misses"] == 2000
    assert [it["n"] for it in record["events"] if it["type"] == "hit"] == [1, 2]


def test_a_move_in_a_room_that_is_gone_is_refused():
    table = Table("rps")
    table.host.drop()
    table.wait(GRACE_MS)
    assert table.host.do(Throw(1, "rock")) == ["no_such_room"]
    table.crash(down_ms=0)
    assert table.host.do(Throw(1, "rock")) == ["no_such_room"]


def test_a_rule_key_from_a_newer_node_is_ignored():
    for game in ("quickhit", "rps"):
        state = Table(game).state
        stored = json.loads(msgspec.json.encode(state))
        for keys in (stored["setup"]["rules"], *stored["setup"]["rules"].get("levels", ())):
            keys["newer"] = True
        assert FORMAT.checkpoint(json.dumps({"state": stored})).state == state


def test_a_resume_that_was_held_up_cannot_take_the_seat_from_a_newer_one():
    table = Table("rps")
    table.wait(10)
    newer, older = table.host.resume(), Person(table, "ann")
    older.submit(Resume())
    table.room.inbox[0].arrived -= 1
    table.step()
    assert older.last("error") and not newer.all("replaced")

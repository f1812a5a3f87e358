"""A command with a `ref` is answered once, and resending it is harmless."""

import json
from contextlib import AsyncExitStack
from itertools import count

import pytest

from support.games import CODEC
from support.web import raw_socket


class Caller:
    """A raw socket that sends one command at a time."""

    def __init__(self, socket):
        self.socket, self.refs = socket, count(1)
        self.id = self.token = self.room = None
        self.before = []
        """The types of the messages that came before the last answer."""
        self.last = {}
        """The last message of each type."""

    async def call(self, type, ref=None, **fields):
        """Gives "ok", or the error's code."""
        ref = next(self.refs) if ref is None else ref
        await self.socket.send(json.dumps({"type": type, "ref": ref, **fields}))
        self.before = []
        while (message := json.loads(await self.socket.recv()))["type"] not in ("ok", "error"):
            self.before.append(message["type"])
            self.last[message["type"]] = message
            if message["type"] == "welcome":
                self.id, self.token = message["player"], message["token"]
            elif message["type"] == "room":
                self.room = message
        assert message["ref"] == ref
        self.reason = message.get("message")
        return message.get("code", "ok")

    async def look(self):
        """The room as it is now."""
        assert await self.call("join", code=self.room["code"], watch=self.is_watching()) == "ok"
        return self.room

    def is_watching(self):
        return any(it["id"] == self.id for it in self.room["watchers"])


@pytest.fixture
async def caller(server):
    async with AsyncExitStack() as stack:

        async def connect(name="Ann", **hello):
            it = Caller(await stack.enter_async_context(raw_socket(server.url)))
            assert await it.call("hello", name=name, **hello) == "ok"
            return it

        yield connect


@pytest.fixture
async def lobby(caller):
    ann, bob = await caller("Ann"), await caller("Bob")
    await ann.call("create", game="race")
    await bob.call("join", code=ann.room["code"])
    return ann, bob


def ready(room):
    return [seat["name"] for seat in room["players"] if seat["ready"]]


def pupils(room):
    return {pupil["id"]: pupil["label"] for pupil in room["roster"]}


async def test_every_command_is_ok_after_the_message_that_shows_it(caller):
    ann, bob = await caller("Ann"), await caller("Bob")
    assert ann.before == ["welcome"]
    used = {"hello"}

    async def shown_by(shown, command, who=ann, **fields):
        assert await who.call(command, **fields) == "ok", (command, who.reason)
        assert shown is None or shown in who.before, (command, who.before)
        used.add(command)

    await shown_by("pong", "ping")
    await shown_by(None, "typing", n=1, chars=1)
    await shown_by("queued", "queue", game="rps")
    await shown_by("left", "leave")
    await shown_by("room", "create", game="rps", opponent="computer")
    await shown_by("round", "ready")
    await shown_by("round_over", "throw", round=1, hand="rock")
    await shown_by("room", "create", game="race", text="one two")
    await shown_by("go", "start")
    await shown_by("entered", "enter", n=1, words=["one"])
    await shown_by("match_over", "stop")
    await shown_by("room", "create", game="quickhit", words=["a", "b", "c"], rules="words", keep=True)
    await shown_by("room", "configure", order="listed")
    await shown_by("own_list", "own_list")
    await shown_by("room", "hold", reason="reading")
    await shown_by("room", "hold")
    await shown_by("prompt", "start")
    await shown_by(None, "typing", n=1, chars=1)
    await shown_by("hit", "answer", n=1, text="a")
    await shown_by("skipped", "skip", n=2)
    await shown_by("match_over", "stop")
    await shown_by("renamed", "rename", name="Anna")
    await shown_by("reacted", "react", reaction="thanks")
    await shown_by("exported", "export")
    await shown_by("host_key", "host_key")
    await shown_by("room", "roster", add=["Cai"])
    await shown_by("class_history", "class_history")
    await shown_by("room", "join", bob, code=ann.room["code"])
    await shown_by("room", "pick", bob, pupil="1")
    await shown_by("prompt", "start")
    await shown_by("hit", "answer", bob, n=1, text="a")
    await shown_by("match_over", "stop")
    await shown_by("pupil_history", "pupil_history", bob)
    await shown_by("results", "results")
    await shown_by(None, "correct", results=[ann.last["results"]["results"][0]["id"]], struck=True)
    await shown_by("room", "set_work", first_step=1, last_step=2)
    await shown_by("work_progress", "work_progress")
    used.add("start_work")  # It takes a second connection: see test_set_work.py.
    await shown_by("class_info", "class_info")
    await shown_by("classes", "classes")
    await shown_by("room", "remove", player=bob.id)
    await shown_by(None, "readmit", player=bob.id)
    await shown_by("room", "join", bob, code=ann.room["code"])
    code, key = ann.room["code"], ann.last["host_key"]["key"]
    await shown_by(None, "sign_in", bob, code=code, key=key)
    await shown_by(None, "sign_out", bob, code=code)
    await shown_by("left", "end_lesson")
    await shown_by(None, "delete_class", code=code)
    await shown_by("room", "create", game="rps")
    await shown_by("room", "join", bob, code=ann.room["code"])
    await shown_by("room", "hand_over", player=bob.id)
    await shown_by("bests", "bests")
    await shown_by("course", "course")
    await shown_by("key_figures", "key_figures")
    await shown_by("rooms", "rooms")
    await shown_by(None, "adopt")
    await shown_by("history", "history")
    await shown_by("carry_code", "carry")
    await shown_by("forgotten", "forget")
    assert used == {kind.__struct_config__.tag for kind in CODEC.commands}


async def test_pipelined_commands_get_one_answer_each_in_order_and_none_without_a_ref(server):
    commands = [
        ({"type": "hello", "name": "Ann"}, "ok"),
        ({"type": "create", "game": "rps", "opponent": "computer"}, "ok"),
        ({"type": "ready"}, "ok"),
        ({"type": "typing", "n": 1, "chars": 1}, "ok"),
        ({"type": "throw", "round": 1, "hand": 0}, "ok"),
        ({"type": "throw", "round": 1, "hand": 0}, "error"),
        ({"type": "dance"}, "error"),
        ({"type": "configure", "locked": True}, "ok"),
        ({"type": "leave", "deep": json.loads("[" * 20 + "]" * 20)}, "error"),
        ({"type": "leave"}, "ok"),
        ({"type": "leave"}, "ok"),
    ]
    refs = [0, False, "", [], {}, 1.5, "六", 7, 8, 9, 10]

    async def answers(refs):
        async with raw_socket(server.url) as socket:
            for (command, _), ref in zip(commands, refs, strict=True):
                await socket.send(json.dumps(command | {"ref": ref}))
            await socket.send('{"type": "history", "ref": "end"}')
            found = []
            while (message := json.loads(await socket.recv())).get("ref") != "end":
                if message["type"] in ("ok", "error"):
                    found.append((message["type"], message.get("ref")))
            return found

    assert await answers(refs) == [(answer, ref) for (_, answer), ref in zip(commands, refs, strict=True)]
    assert await answers([None] * len(refs)) == [("error", None)] * 3


async def test_the_sender_has_the_snapshot_before_ok_though_snapshots_are_merged(lobby):
    ann, bob = lobby
    for wanted in (True, False, True, False):
        assert await ann.call("configure", locked=wanted) == "ok"
        assert ann.room.get("locked", False) == wanted
        assert await bob.call("ready", ready=wanted) == "ok"
        assert ready(bob.room) == ["Bob"] * wanted


async def test_what_was_ok_survives_a_crash(server, caller, lobby):
    ann, _ = lobby
    await ann.call("configure", seconds=15)
    await server.restart()
    assert (await caller(token=ann.token)).room["settings"]["seconds"] == 15


async def test_an_unknown_field_is_named_and_changes_nothing(lobby):
    ann, _ = lobby
    before = await ann.look()
    for command, fields, named in [
        ("create", {"game": "race", "secnods": 15}, "secnods"),
        ("configure", {"lock": True}, "lock"),
        ("typing", {"n": 1, "chars": 1, "char": 1}, "char"),
        ("roster", {"pupils": [{"name": "Cai", "ib": "1"}]}, "ib"),
    ]:
        assert await ann.call(command, **fields) == "bad_message"
        assert f"`{named}`" in ann.reason
    assert await ann.look() | {"ref": None} == before | {"ref": None}


async def test_ready_for_earlier_rules_is_stale_but_others_coming_and_going_is_not(caller, lobby):
    ann, bob = lobby
    seen = bob.room["revision"]
    await (await caller("Cai")).call("join", code=ann.room["code"])
    await ann.call("configure", locked=True)
    await ann.call("ready")
    assert await bob.call("ready", revision=seen) == "ok"
    await ann.call("configure", seconds=15)
    assert await bob.call("ready", revision=seen) == "stale"
    assert ready(await bob.look()) == []
    assert await bob.call("ready", revision=bob.room["revision"] + 1) == "stale"
    assert await bob.call("ready", revision=bob.room["revision"]) == "ok"


async def test_a_host_may_pipeline_changes_but_not_reach_into_the_next_match(lobby):
    ann, _ = lobby
    first = ann.room["revision"]
    for command, fields in [("configure", {"seconds": 15}), ("configure", {"lenient": True}), ("start", {})]:
        assert await ann.call(command, revision=first, **fields) == "ok"
    racing = ann.room["revision"]
    assert await ann.call("start", revision=first) == "stale"
    assert await ann.call("stop", revision=first) == "stale"
    assert await ann.call("configure", locked=True, revision=first) == "ok"
    assert await ann.call("stop", revision=racing) == "ok"
    for command, fields in [("start", {}), ("ready", {}), ("configure", {"seconds": 30})]:
        assert await ann.call(command, revision=first, **fields) == "stale"
    await ann.call("start")
    assert await ann.call("stop", revision=racing) == "stale"
    assert (await ann.look())["phase"] == "playing"


async def test_a_new_host_has_not_seen_the_changes_of_the_last(lobby):
    ann, bob = lobby
    seen = bob.room["revision"]
    await ann.call("configure", seconds=15)
    await ann.call("hand_over", player=bob.id)
    assert await bob.call("ready", revision=seen) == "stale"


@pytest.mark.parametrize(
    "options",
    [
        {"seconds": 15},
        {"text": "one two"},
        {"rivals": [40, 60]},
        {"series": 3},
        {"listed": True},
        {"rules": "passage-zh"},
        {"start": "host", "keep": True},
    ],
    ids=str,
)
async def test_a_resent_configure_leaves_everyone_ready(lobby, options):
    ann, bob = lobby
    seen = ann.room["revision"]
    await ann.call("configure", ref="once", revision=seen, **options)
    await bob.call("ready")
    before = await bob.look()
    assert await ann.call("configure", ref="once", revision=seen, **options) == "ok"
    assert await bob.look() | {"ref": None} == before | {"ref": None}
    assert "Bob" in ready(bob.room)


@pytest.mark.parametrize(
    "pair",
    [
        lambda bob: [("ready", {}), ("ready", {"ready": False})],
        lambda bob: [("ready", {}), ("configure", {"seconds": 15})],
        lambda bob: [("configure", {"seconds": 15}), ("configure", {"seconds": 30})],
        lambda bob: [("remove", {"player": bob}), ("readmit", {"player": bob})],
        lambda bob: [("roster", {"add": ["Cai"]}), ("roster", {"rename": {"1": "Cy"}})],
    ],
)
async def test_an_earlier_command_is_not_applied_over_a_later_one_when_both_are_resent(caller, pair):
    ann, bob = await caller("Ann"), await caller("Bob")
    await ann.call("create", game="race", keep=True)
    await bob.call("join", code=ann.room["code"])

    async def send_both(host):
        for number, (kind, fields) in enumerate(pair(bob.id)):
            assert await host.call(kind, ref=f"lost-{number}", **fields) == "ok"

    await send_both(ann)
    await bob.call("join", code=ann.room["code"])
    await bob.call("ready")
    before = await bob.look()
    await send_both(await caller(token=ann.token))
    assert await bob.look() | {"ref": None} == before | {"ref": None}


async def test_a_program_may_use_one_ref_for_all_its_commands(lobby):
    ann, _ = lobby
    for is_ready in (True, False, True):
        await ann.call("ready", ref="same", ready=is_ready)
        assert ("Ann" in ready(await ann.look())) is is_ready


async def test_a_resent_wrong_answer_is_one_miss(caller):
    ann = await caller()
    await ann.call("create", game="quickhit", words=["apple"], on_wrong="retry")
    await ann.call("ready")
    for ref, is_miss in (("first", True), ("first", False), ("second", True)):
        ann = await caller(token=ann.token)
        assert await ann.call("answer", ref=ref, n=1, text="appel") == "ok"
        assert ("miss" in ann.before) is is_miss


async def test_a_resent_create_gives_the_same_room_and_a_new_one_another(caller):
    ann = await caller()
    await ann.call("create", ref="once", game="race")
    code = ann.room["code"]
    await (await caller("Bob")).call("join", code=code)
    ann = await caller(token=ann.token)
    assert await ann.call("create", ref="once", game="race") == "ok"
    assert (ann.room["code"], ann.room["ref"], ann.room["host"], len(ann.room["players"])) == (code, "once", ann.id, 2)
    await ann.call("create", ref="twice", game="race")
    assert ann.room["code"] != code
    await ann.call("create", ref="twice", game="rps")
    assert ann.room["game"] == "rps"


async def test_a_resent_queue_does_not_forfeit_the_match_that_it_found(caller):
    players = [await caller("Ann"), await caller("Bob")]
    for player in players:
        await player.call("queue", ref="once", game="rps")
    for player in players:
        back = await caller(token=player.token)
        assert await back.call("queue", ref="once", game="rps") == "ok" and "queued" in back.before
        assert await back.call("throw", round=1, hand="rock") == "ok"
    assert "round_over" in back.before


async def test_the_other_commands_are_ok_the_second_time(caller, lobby):
    ann, bob = lobby
    cai = await caller("Cai")
    await cai.call("join", code=ann.room["code"])
    await ann.call("rename", name="Anna")
    await ann.call("start")
    assert await ann.call("rename", name="Anna") == "ok"
    for command, player in [("remove", cai), ("readmit", cai), ("hand_over", bob)]:
        assert [await ann.call(command, player=player.id) for _ in range(2)] == ["ok", "ok"]
    assert (ann.room["host"], len(ann.room["players"])) == (bob.id, 2)


async def test_roster_edits_do_not_undo_each_other_and_may_be_resent(caller):
    teacher = await caller()
    await teacher.call("create", game="race", keep=True, watch=True)
    for edit, names in [
        ({"add": ["Ann", "Bob", "Ann"]}, {"1": "Ann", "2": "Bob", "3": "Ann (2)"}),
        ({"rename": {"1": "Anna"}}, {"1": "Anna", "2": "Bob", "3": "Ann (2)"}),
        ({"rename": {"3": " Bob "}}, {"1": "Anna", "2": "Bob", "3": "Bob (2)"}),
        ({"remove": ["3"]}, {"1": "Anna", "2": "Bob"}),
        ({"add": ["Bob", "Cai"]}, {"1": "Anna", "2": "Bob", "4": "Cai"}),
        ({"rename": {"1": "Bob", "2": "Anna"}}, {"1": "Bob", "2": "Anna", "4": "Cai"}),
    ]:
        for _ in range(2):
            assert await teacher.call("roster", **edit) == "ok"
            assert pupils(teacher.room) == names
    for edit, code in [
        ({"rename": {"3": "Dee"}}, "no_such_pupil"),
        ({"rename": {"1": ""}}, "bad_name"),
        ({"add": ["Dee", ""]}, "bad_name"),
        ({"add": [str(number) for number in range(198)]}, "bad_message"),
        ({"add": ["Dee"], "pupils": []}, "bad_message"),
    ]:
        assert await teacher.call("roster", **edit) == code
    assert pupils(await teacher.look()) == names

"""The tutor's course and a teacher's text, over real sockets."""

from unittest.mock import AsyncMock

import pytest

from quickhit import entries
from quickhit.games.tutor.course import Stars
from quickhit.games.tutor.match import IDLE_MS
from quickhit.store.base import StoreDown
from support.lessons import Class
from support.play import carried, refused
from support.stored import assert_gone, places_of
from support.web import fetch


async def begin(player):
    await player.ready()
    text = await player.expect("text")
    await player.expect("go")
    return text


async def run(server, player, speed=40):
    text = await begin(player)
    await server.type_at({player: speed})
    [standing] = (await player.expect("match_over")).standings
    return text, standing


async def stars_of(player):
    course = await player.course()
    return {it.step: it.stars for it in course.steps if it.stars}, course.next


async def stored_keys(server, person):
    await server.settle()
    found = await server._inner.node.store.entries(entries.person_owner(person), "learn:", "learn;", 100)
    return [it.key for it in found]


async def test_a_step_earns_stars_and_leads_to_the_next_and_anyone_may_jump(server):
    ann = await server.player()
    assert (await ann.create("tutor")).settings["step"] == 1
    text, standing = await run(server, ann)
    assert (text.step, text.focus, standing.step, standing.stars) == (1, ["f", "j"], 1, 3)
    assert standing.speed == pytest.approx(40, abs=0.2)
    assert (await run(server, ann, speed=4))[1].stars == 2
    await ann.configure(step=36)
    assert (await run(server, ann))[1].stars == 3
    assert await stars_of(ann) == ({1: 3, 2: 2, 36: 3}, 3)


@pytest.mark.parametrize(
    ("slips", "skipped", "stars"), [(4, 0, 3), (5, 0, 2), (10, 0, 2), (11, 0, 1), (0, 3, 1), (0, 12, 0)]
)
async def test_accuracy_counts_before_speed(server, slips, skipped, stars):
    ann = await server.player()
    await ann.create("tutor")
    words = (await begin(ann)).words
    await ann.send("enter", n=1, words=[], rest="f")
    await server.advance(10)
    await ann.send("enter", n=1, words=words, keys=100, slips=slips, skipped=list(range(1, skipped + 1)))
    assert (await ann.expect("match_over")).standings[0].stars == stars


async def test_the_clock_starts_with_the_first_key_and_long_pauses_end_nothing(server):
    ann = await server.player()
    await ann.create("tutor")
    words = (await begin(ann)).words
    await server.advance(600)
    await ann.drop()
    await ann.connect()
    assert (await ann.expect("go")).ms == 0
    await ann.send("enter", n=1, words=[], rest="f")
    await server.advance(100)
    await ann.send("enter", n=1, words=words)
    [standing] = (await ann.expect("match_over")).standings
    assert (standing.reason, standing.stars) == ("cleared", 2)
    assert standing.ms == pytest.approx(100_000, abs=1000)


async def test_a_first_word_that_comes_whole_adds_nothing_to_the_speed(server):
    ann = await server.player()
    await ann.create("tutor", text="abcdefghi jklmn")
    await begin(ann)
    await ann.send("enter", n=1, words=["abcdefghi"])
    await server.advance(60)
    await ann.send("enter", n=2, words=["jklmn"])
    assert (await ann.expect("match_over")).standings[0].speed == 1


async def test_a_run_that_is_stopped_or_never_begun_counts_for_nothing_and_the_step_stays(server):
    ann = await server.player()
    await ann.create("tutor", step=5)
    await ann.send("enter", n=1, words=(await begin(ann)).words[:3])
    await ann.stop()
    await ann.expect("match_over", reason="cancelled")
    assert (await begin(ann)).step == 5
    await server.advance(IDLE_MS / 1000 + 1)
    await ann.expect("match_over", reason="cancelled")
    assert (await stars_of(ann), (await ann.history()).matches) == (({}, 1), [])


async def test_progress_survives_a_restart_and_a_change_of_device(server):
    ann = await server.player()
    await ann.create("tutor")
    await run(server, ann)
    words = (await begin(ann)).words
    await server.restart()
    await ann.connect()
    assert (await ann.expect("text")).words == words
    await ann.send("enter", n=1, words=words[:2])
    await ann.expect("entered")
    await server.restart()
    await ann.connect()
    assert (await ann.expect("go")).n == 3
    await server.type_at({ann: 40})
    phone = await carried(server, ann)
    assert await stars_of(phone) == ({1: 3, 2: 3}, 3)
    assert (await phone.create("tutor")).settings["step"] == 3


async def test_two_rooms_of_one_person_lose_none_of_each_others_stars(server):
    ann = await server.player()
    phone = await carried(server, ann)
    await ann.create("tutor", step=1)
    await phone.create("tutor", step=7)
    await run(server, ann)
    await run(server, phone)
    assert (await stars_of(ann))[0] == {1: 3, 7: 3}


async def test_gains_count_while_they_wait_to_be_folded_and_then_leave_one_entry(server, monkeypatch):
    ann, node = await server.player(), server._inner.node
    await ann.create("tutor")
    with monkeypatch.context() as patch:
        patch.setattr(node.store, "put_entries", AsyncMock(side_effect=StoreDown))
        await run(server, ann)
        assert await stars_of(ann) == ({1: 3}, 2)
    assert [it[:10] for it in await stored_keys(server, ann.id)] == ["learn:new:"]
    await node.learning.fold([entries.person_learner(ann.id)])
    assert (await stored_keys(server, ann.id), await stars_of(ann)) == (["learn:course"], ({1: 3}, 2))


async def test_type_at_keeps_its_speed_at_a_distance(server):
    ann = await server.player(latency=0.3)
    await ann.create("tutor")
    assert (await run(server, ann, speed=100))[1].speed == pytest.approx(100, abs=0.2)


async def test_adopting_keeps_the_most_stars_of_each_step(server):
    ann, old = await server.player(), await server.player()
    for player, speeds in ((ann, [40, 4]), (old, [4, 40, 4])):
        await player.create("tutor")
        for speed in speeds:
            await run(server, player, speed)
        await player.leave()
    await ann.adopt(tokens=[old.token])
    assert await stars_of(ann) == ({1: 3, 2: 3, 3: 2}, 4)
    assert await stored_keys(server, old.id) == []


async def test_forget_deletes_the_stars(server):
    ann = await server.player()
    await ann.create("tutor")
    await run(server, ann)
    person = ann.id
    assert await stored_keys(server, person)
    await ann.forget()
    assert await stored_keys(server, person) == []


async def test_a_run_reaches_no_leaderboard_best_or_par(server):
    ann = await server.player()
    await ann.create("tutor", step=20)
    _, standing = await run(server, ann)
    assert (standing.unranked, standing.sets_par or False) == ("tutor", False)
    bests = await ann.bests()
    assert (bests.bests, [it.game for it in bests.speeds]) == ([], ["tutor"])
    assert (await fetch(server.url, "api/leaderboard?game=tutor")).status == 404
    await ann.create("race", handicap=True)
    await ann.ready()
    assert "par" not in (await ann.expect("room", phase="playing")).state[0]


async def test_a_text_goes_on_from_where_the_learner_left_off(server):
    sentences = [f"Sentence {number} tells of a {'very ' * 16}long day." for number in "abc"]
    ann = await server.player()
    await ann.create("tutor", text=" ".join(sentences))
    first, _ = await run(server, ann)
    phone = await carried(server, ann)
    await phone.create("tutor", text=" ".join(sentences))
    texts = [first, *[(await run(server, phone))[0] for _ in range(3)]]
    assert [(it.part, "".join(it.words)) for it in texts] == [((at % 3 + 1, 3), sentences[at % 3]) for at in range(4)]
    assert await stars_of(ann) == ({}, 1)


async def test_a_list_comes_with_its_meanings(server):
    ann = await server.player()
    await ann.create("tutor")
    await ann.configure(words=["cat", "ice cream", "熊猫", "dog"], hints=["猫", "冰淇淋", "panda", ""])
    text, standing = await run(server, ann)
    assert text.words == ["cat ", "ice ", "cream ", "熊", "猫 ", "dog"]
    assert (text.hints, standing.stars) == (["猫", "冰淇淋", "", "panda", "", ""], 3)
    await ann.configure(step=2)
    assert (await begin(ann)).step == 2


async def test_what_makes_no_sense_is_refused(server):
    ann, bob = await server.player(), await server.player()
    for options in (
        {"step": 0}, {"step": 37}, {"rules": "custom"}, {"step": 1, "text": "a"}, {"text": "a", "words": ["a"]},
        {"hints": ["a"]}, {"listed": True}, {"keep": True}, {"watch": True}, {"class_name": "3B"}, {"rivals": [30]},
    ):  # fmt: skip
        await refused(ann, "bad_message", "create", game="tutor", **options)
    await refused(ann, "bad_words", "create", game="tutor", text=" ")
    await refused(ann, "bad_words", "create", game="tutor", words=[""])
    await refused(ann, "no_such_rules", "create", game="tutor", rules="timed")
    await refused(ann, "bad_message", "queue", game="tutor")
    room = await ann.create("tutor")
    await refused(ann, "bad_message", "configure", keep=True)
    await refused(ann, "bad_message", "configure", locked=False)
    await refused(ann, "not_now", "configure", game="race")
    await refused(bob, "locked", "join", code=room.code, watch=True)


async def test_a_pupil_is_told_the_pupils_stars_and_they_go_with_that_pupil_alone(server):
    lesson, store = await Class.of(server, "Zoe", "Ben"), server._inner.node.store
    zoe = await lesson.seat("1")
    room = await store.lookup(f"code:{zoe.room.code}")
    learners = [entries.pupil_learner(room, pupil) for pupil in "12"]
    await store.put_entries([entries.gained(it, "match", "player", 0, {Stars: (4, 2)}) for it in learners])
    await lesson.teacher.set_work(first_step=1, last_step=5)
    desk = await server.player(token=zoe.token, seat="work")
    await desk.start_work(lesson.code, zoe.id)
    assert await stars_of(desk) == ({4: 2}, 5)
    await lesson.teacher.roster(remove=["1"])
    await assert_gone(server, "learn:1:")
    assert await places_of(server, "learn:2:")


async def test_practice_and_each_length_of_test_have_a_best_of_their_own(server):
    ann = await server.player()
    await ann.create("tutor", rules="practice")
    for seconds, speed in (0, 40), (15, 70), (30, 60), (15, 50):
        await ann.configure(seconds=seconds)
        await run(server, ann, speed)
    history = await ann.history()
    assert [it.seconds for it in history.matches] == [15, 30, 15, None]
    assert {it.seconds: round(it.speed, -1) for it in history.bests} == {None: 40, 15: 70, 30: 60}

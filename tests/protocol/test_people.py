"""All tabs and devices of a person share one history, and a second tab in one room is a guest."""

import pytest

from quickhit.client import Best, RecentSpeeds
from quickhit.protocol import FORMER_PLAYER
from support.play import carried, refused, run_alone, tab_of, type_prompts, win_three_rounds
from support.web import fetch


async def duel(winner, loser, **options):
    await loser.join((await winner.create("rps", **options)).code)
    await winner.ready()
    await loser.ready()
    return await win_three_rounds(winner, loser)


async def race_alone(server, player, speed, **options):
    await player.create("race", **options)
    await player.ready()
    [over] = await server.type_at({player: speed})
    await player.expect("match_over")
    return over


def records(history):
    return [(it.name, it.wins, it.losses) for it in history.opponents]


async def test_a_match_in_a_second_tab_is_on_ones_page_and_both_tabs_keep_their_rooms(server):
    ann = await server.player()
    code = (await ann.create("rps")).code
    over = await run_alone(server, await tab_of(server, ann), 1)
    assert [it.match for it in (await ann.history()).matches] == [over.match]
    await ann.drop()
    assert (await ann.connect()).room == code


async def test_a_second_tab_in_the_same_room_is_a_guest_whose_results_are_nobodys(server):
    ann = await server.player()
    guest, room = await tab_of(server, ann), await ann.create("quickhit", rules="short")
    room = await guest.join(room.code)
    assert [(it.id, it.guest) for it in room.players] == [(ann.id, False), (room.you, True)]
    await ann.ready()
    await guest.ready()
    await server.type_at({ann: 20, guest: 80})
    own = next(it for it in (await ann.expect("match_over", winner=room.you)).standings if it.player == ann.id)

    history = await guest.history()
    [match] = history.matches
    assert (match.speed, match.won, history.opponents) == (own.speed, False, [])
    assert [(it.name, it.guest, it.outcome) for it in match.opponents] == [("Ann", True, "lost")]
    assert [it.speed for it in (await ann.bests()).bests] == [own.speed]
    board = (await fetch(server.url, "api/leaderboard?rules=short")).json()["entries"]
    assert [(it["player"], it["speed"]) for it in board] == [(ann.id, own.speed)]


async def test_reading_ones_page_on_another_device_leaves_the_seat_alone(server):
    ann, bob = await server.match("rps", keep=True)
    laptop = await carried(server, ann)
    for read in (laptop.history, laptop.bests, laptop.rooms, laptop.classes):
        await read()
    await win_three_rounds(ann, bob)
    assert laptop.room is None and all(it.connected for it in bob.room.players)


async def test_a_carried_person_has_their_bests_speeds_and_rooms(server):
    ann, bob = await server.player(), await server.player()
    fast = await race_alone(server, ann, 122)
    await duel(ann, bob, keep=True)
    phone = await carried(server, ann)
    slow = await race_alone(server, phone, 61)
    figures = await phone.bests()
    assert [(it.game, it.rules, it.speed) for it in figures.bests] == [("race", "passage", fast.speed)]
    assert figures.speeds == [RecentSpeeds("race", "wpm", [fast.speed, slow.speed])]
    assert [(it.code, it.names, it.others) for it in (await phone.rooms()).rooms] == [(ann.room.code, ["Bob"], 1)]


async def test_each_variant_has_its_own_best_and_an_unranked_run_gives_only_a_recent_speed(server):
    ann = await server.player()
    runs = [
        await race_alone(server, ann, 50, rules="timed", seconds=15),
        await race_alone(server, ann, 60, rules="timed", seconds=15, lenient=True),
        await race_alone(server, ann, 70, text="one two three four five six"),
    ]
    await race_alone(server, ann, 2000, text="one two three four five six")
    await ann.create("quickhit", rules="short", on_wrong="retry")
    await ann.ready()
    await type_prompts(server, ann, 2)
    await ann.expect("run_over", unranked="changed_rules")
    figures = await ann.bests()
    assert figures.bests == [
        Best("race", "timed", runs[0].score, runs[0].speed, {"seconds": 15}),
        Best("race", "timed", runs[1].score, runs[1].speed, {"seconds": 15, "lenient": True}),
    ]
    assert [(it.game, len(it.speeds)) for it in figures.speeds] == [("race", 3), ("quickhit", 1)]


async def test_a_recent_match_has_its_opponent_under_todays_name_with_the_score_and_the_outcome(server):
    ann, bob = await server.player(), await server.player()
    await duel(ann, bob)
    await bob.rename("Robert")
    [match] = (await ann.history()).matches
    [opponent] = match.opponents
    assert (match.won, match.outcome) == (True, "finished")
    assert (opponent.name, opponent.outcome, opponent.own_score, opponent.score) == ("Robert", "won", 3, 0)
    await bob.forget()
    history = await ann.history()
    assert (history.matches[0].opponents[0].name, records(history)) == (FORMER_PLAYER, [(FORMER_PLAYER, 1, 0)])


async def test_rivals_and_ghosts_are_named_in_a_match_and_have_no_record_or_history(server):
    ann, bob = await server.player(), await server.player()
    original = await run_alone(server, ann, 2)
    await bob.create("quickhit", ghost=original.match, rivals=[5], keep=True)
    await bob.ready()
    await type_prompts(server, bob, 2)
    await bob.expect("match_over")
    history = await bob.history()
    assert [(it.name, it.bot) for it in history.matches[0].opponents] == [("Ann", "ghost"), ("Rival 5", "rival")]
    assert history.opponents == []
    assert [it.match for it in (await ann.history()).matches] == [original.match]
    assert (await ann.rooms()).rooms == []


@pytest.mark.parametrize("rounds", [0, 1])
async def test_a_forfeit_counts_only_if_a_round_was_played(server, rounds):
    ann, bob = await server.match("rps")
    for player in (ann, bob) * rounds:
        await player.throw(1, "rock", wait=True)
    await bob.leave()
    await ann.expect("match_over", reason="forfeit")
    for player, record in ((ann, ("Bob", 1, 0)), (bob, ("Ann", 0, 1))):
        history = await player.history()
        assert (len(history.matches), records(history)) == (rounds, [record] * rounds)


async def knockout_of_three(server):
    """Gives the two who meet first, and the one with a bye."""
    players = await server.match("knockout", 3, rules="sudden-death")
    [first] = [it.players for it in (await players[0].expect("bracket")).duels if it.wins]
    await server.advance(5)
    return sorted(players, key=lambda it: it.id not in first)


async def win_a_round(winner, loser):
    for player, hand in ((winner, "rock"), (loser, "scissors")):
        await player.throw((await player.expect("round")).round, hand, wait=True)


async def test_a_knockout_counts_only_the_duels_that_were_played(server):
    finalist, out, champion = await knockout_of_three(server)
    await win_a_round(finalist, out)
    await server.advance(5)
    await win_a_round(champion, finalist)
    assert records(await out.history()) == [(finalist.name, 0, 1)]
    assert records(await champion.history()) == [(finalist.name, 1, 0)]
    [match] = (await finalist.history()).matches
    assert [(it.name, it.outcome) for it in match.opponents] == [(out.name, "won"), (champion.name, "lost")]


@pytest.mark.parametrize("is_played", [False, True])
async def test_a_bye_in_a_stopped_knockout_is_no_result(server, is_played):
    players = await knockout_of_three(server)
    if is_played:
        await win_a_round(*players[:2])
    host = server._players[0]
    await host.stop()
    await host.expect("match_over", reason="stopped" if is_played else "cancelled")
    assert [len((await it.history()).matches) for it in players] == [is_played, is_played, 0]


async def test_a_knockout_won_by_walkovers_is_no_result(server):
    *leavers, champion = await knockout_of_three(server)
    for player in leavers:
        await player.leave()
    await champion.expect("match_over", winner=champion.id)
    assert [(await it.history()).matches for it in (*leavers, champion)] == [[], [], []]


@pytest.mark.parametrize("watch", [False, True])
async def test_another_can_start_a_kept_knockout_whose_host_has_left(server, watch):
    ann, bob, cai = [await server.player() for _ in range(3)]
    code = (await ann.create("knockout", keep=True, watch=watch)).code
    await bob.join(code)
    await cai.join(code)
    await ann.leave()
    await bob.start()
    await cai.expect("bracket")


async def test_who_once_watched_takes_a_seat_by_the_next_invite(server):
    ann, bob = await server.player(), await server.player()
    code = (await ann.create("knockout", keep=True, watch=True)).code
    await bob.join(code, watch=True)
    await bob.leave()
    assert [it.watch for player in (ann, bob) for it in (await player.rooms()).rooms] == [True, False]
    assert [it.id for it in (await bob.join(code)).players] == [bob.id]


async def test_a_name_typed_in_one_tab_is_the_one_that_another_is_ranked_under(server):
    ann = await server.player("Random Otter")
    other = await tab_of(server, ann)
    await ann.rename("Ann")
    await run_alone(server, other, 1)
    assert [it["name"] for it in (await fetch(server.url, "api/leaderboard?rules=short")).json()["entries"]] == ["Ann"]


async def test_rooms_are_the_kept_ones_last_visited_first_without_those_one_was_removed_from(server, monkeypatch):
    monkeypatch.setattr("quickhit.players.visits.MAX_ROOMS", 3)
    monkeypatch.setattr("quickhit.players.visits.ROOMS_AT_ONCE", 2)
    ann, bob = await server.player(), await server.player()
    codes = []
    for keep in (True, True, True, False, False, True):
        codes.append((await ann.create("rps", keep=keep)).code)
        await server.advance(1)
    await ann.join(codes[0])
    await server.advance(1)
    await ann.join((await bob.create("rps", keep=True)).code)
    await bob.remove(ann.id)
    assert [it.code for it in (await ann.rooms()).rooms] == [codes[0], codes[5], codes[2]]
    visits = await server._inner.node.store.entries(f"person:{ann.id}", "visit:", "visit;", 10)
    assert len(visits) == 5


async def test_classes_are_those_that_this_seat_is_signed_in_to_and_a_pupil_sees_no_name(server):
    teacher, pupil = await server.player(), await server.player()
    codes = []
    for name in ("5A", "5B"):
        codes.append((await teacher.create("race", watch=True, class_name=name)).code)
        await server.advance(1)
    await teacher.roster(add=["Cai", "Dee"])
    await teacher.end_lesson(code=codes[0])
    await pupil.join(codes[1])
    taught = [(it.code, it.name, it.pupils, it.in_lesson) for it in (await teacher.classes()).classes]
    assert taught == [(codes[1], "5B", 2, True), (codes[0], "5A", 0, False)]
    assert (await teacher.rooms()).rooms == (await pupil.classes()).classes == []
    assert [(it.code, it.is_class, it.names) for it in (await pupil.rooms()).rooms] == [(codes[1], True, [])]

    phone = await carried(server, teacher)
    assert (await phone.classes()).classes == []
    await phone.sign_in(codes[1], (await teacher.host_key()).key)
    assert [it.name for it in (await phone.classes()).classes] == ["5B"]


@pytest.mark.parametrize("command", ["history", "bests", "rooms", "classes", "adopt"])
async def test_reading_is_charged_to_the_address(start, command):
    ann = await (await start(message_rate=30, max_per_address=2)).player()
    for _ in range(5):
        await ann.call(command)
    await refused(ann, "too_many", command)

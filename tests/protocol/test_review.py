"""Missed words come back in the tutor until they have been right on two different days."""

from quickhit.games.typing.missed_words import MAX_CHARACTERS, MAX_WORDS, Answers, MissedWords, Word
from support.lessons import DAY, Class
from support.play import refused

MEANINGS = {"river": "Rivers run to the sea", "ice cream": "冰淇淋", "山": "mountain", "bare": ""}


async def play(player, meanings=MEANINGS, right=(), **options):
    """Skips all but the `right` words."""
    await player.create("quickhit", words=list(meanings), hints=list(meanings.values()), order="listed", **options)
    await player.ready()
    for n, word in enumerate(meanings, 1):
        if meanings[word] or options.get("mode") != "recall":
            await player.expect("prompt", n=n)
            await (player.answer(n, word) if word in right else player.send("skip", n=n))
    await player.expect("match_over")
    await player.leave()


async def review(player, wrong=(), spell=str):
    """Gives the hint of each word that was asked, and the standing."""
    await player.create("tutor", rules="review")
    await player.ready()
    text = await player.expect("text")
    await player.expect("go")
    for n, word in enumerate(text.words, 1):
        for answer in ["x"] * (word.strip() in wrong) + [spell(word)]:
            await player.send("enter", n=n, words=[answer])
    [standing] = (await player.expect("match_over")).standings
    await player.leave()
    return dict(zip(map(str.strip, text.words), text.hints, strict=True)), standing


async def counts(player):
    words = (await player.course()).words
    return words.kept, words.due, words.learned


async def test_a_missed_word_comes_back_until_it_has_been_right_on_two_days(server):
    ann = await server.player("Ann")
    await refused(ann, "not_now", "create", game="tutor", rules="review")
    await play(ann)

    asked, standing = await review(ann, wrong=["山"])
    assert asked == {"river": "___s run to the sea", "ice cream": "冰淇淋", "山": "mountain"}
    assert (standing.known, standing.asked, await counts(ann)) == (2, 3, (3, 1, 0))
    assert list((await review(ann))[0]) == ["山"]
    assert len((await review(ann))[0]) == 3
    assert await counts(ann) == (3, 0, 0)

    await server.advance(DAY)
    await review(ann, wrong=["river"])
    assert await counts(ann) == (1, 1, 2)
    await review(ann)
    assert await counts(ann) == (1, 0, 2)


async def test_recalling_a_word_in_quickhit_counts_and_copying_it_does_not(server):
    ann = await server.player("Ann")
    await play(ann, right=["river"], mode="recall")
    await play(ann, right=MEANINGS)
    assert await counts(ann) == (2, 2, 0)
    await play(ann, right=MEANINGS, mode="recall")
    assert await counts(ann) == (2, 0, 0)


async def test_a_lenient_lists_word_stays_so_and_after_the_last_word_comes_the_course(server):
    ann = await server.player("Ann")
    await play(ann, {"Chá": "tea"}, lenient=True)
    assert (await review(ann, spell=lambda _: "cha"))[1].known == 1
    await server.advance(DAY)
    await ann.create("tutor", rules="review")
    await ann.ready()
    await ann.expect("go")
    await ann.send("enter", n=1, words=["cha"])
    await ann.expect("match_over")
    await ann.ready()
    await ann.expect("text", step=1)
    assert await counts(ann) == (0, 0, 1)


async def test_in_a_class_the_words_go_with_the_pupil_and_not_the_computer(server):
    class_ = await Class.of(server, "Ann", "Bob", game="quickhit", words=["fig"], hints=["无花果"], mode="recall")
    first = await class_.seat("1")
    await class_.teacher.start()
    await first.expect("prompt")
    await server.advance(30)
    await first.expect("match_over")
    await first.leave()
    await class_.teacher.set_work(review=True)
    askers = [first]
    for pupil in "12":
        computer = await class_.seat(pupil)
        askers.append(desk := await server.player(token=computer.token, seat="work"))
        await desk.start_work(class_.code, computer.id)
    assert [(await counts(it))[0] for it in askers] == [0, 1, 0]


def test_the_oldest_words_make_room_and_a_merge_keeps_each_once():
    many = [Word(f"w{number}", "meaning") for number in range(MAX_WORDS + 5)]
    record = MissedWords().after(Answers(many), 1000)
    assert [it.text for it in record.words] == [it.text for it in many[5:]]
    long = record.after(Answers([Word(it.text, "m" * 200) for it in many]), 2000)
    assert MAX_CHARACTERS - 204 < sum(len(it.text + it.meaning) for it in long.words) <= MAX_CHARACTERS
    later = MissedWords().after(Answers([many[5]]), 3000)
    assert later.merged(record).words == [*record.words[1:], *later.words]


async def test_a_teacher_sets_each_pupil_their_own_missed_words(server):
    class_ = await Class.of(server, "Ann", "Bob", game="quickhit", words=["fig"], hints=["无花果"], mode="recall")
    ann, bob = await class_.seat("1"), await class_.seat("2")
    await class_.teacher.start()
    await bob.answer((await bob.expect("prompt")).n, "fig")
    await server.advance(30)
    await class_.teacher.expect("match_over")
    await class_.teacher.set_work(review=True)
    desks = [await server.player(token=it.token, seat="work") for it in (ann, bob)]
    rooms = [await desk.start_work(class_.code, it.id) for desk, it in zip(desks, (ann, bob), strict=True)]
    assert [it.rules for it in rooms] == ["review", "course"]
    assert [it.status for it in (await class_.teacher.work_progress()).pupils] == ["working", "done"]

    await desks[0].ready()
    await desks[0].expect("go")
    await desks[0].send("enter", n=1, words=["fig"])
    await desks[0].expect("match_over")
    assert await counts(desks[0]) == (1, 0, 0)
    assert (await class_.teacher.work_progress()).pupils[0].status == "done"
    reviewed = (await class_.lessons())[-1]
    assert (reviewed.rules, reviewed.pupils["1"].known, reviewed.pupils["1"].asked) == ("review", 1, 1)

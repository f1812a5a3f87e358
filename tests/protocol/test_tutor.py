"""The tutor's course, over real sockets."""


async def test_a_step_earns_stars_and_leads_to_the_next(server):
    ann = await server.player("Ann")
    assert (await ann.create("tutor")).settings["step"] == 1
    await ann.ready()
    text = await ann.expect("text")
    await ann.expect("go")
    await ann.send("enter", n=1, words=text.words)
    assert (await ann.expect("match_over")).standings[0].stars == 2
    course = await ann.course()
    assert (course.steps[0].stars, course.next) == (2, 2)
    await ann.ready()
    assert (await ann.expect("text")).step == 2

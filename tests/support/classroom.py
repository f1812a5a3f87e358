"""A class as its teacher and pupils use it, by protocol."""

from quickhit.client import Left

HOUR, DAY = 3600, 86_400
TEXT = "one two three four five six seven eight nine ten"


async def new_class(server, *names, **options):
    """Gives the teacher, in the first lesson, and the pupils' ids by name."""
    teacher = await server.player("Teacher")
    await teacher.create("race", text=TEXT, watch=True, class_name="5B", **options)
    await teacher.roster(add=list(names))
    return teacher, {it.name: it.id for it in teacher.room.roster}


async def sit(server, code, pupil=None, name="PC", **tab):
    """A computer that follows the ordinary link."""
    player = await server.player(name, **tab)
    await player.join(code, as_teacher=False)
    if pupil:
        await player.pick(pupil)
    return player


async def race(server, teacher, speeds):
    """Those who are seated and have no speed type nothing. Gives the standings by player."""
    with server._clock.held():
        await teacher.start()
        match = teacher.room.match
        await server.type_at(speeds)
    await server.settle()
    if teacher.room.match:
        await teacher.stop()
    return {it.player: it for it in (await teacher.expect("match_over", match=match)).standings}


async def crash_for(server, seconds):
    """The server dies with everyone in the room, and is started again that much later."""
    start = server._start

    async def start_later(options):
        server._clock.skip(seconds * 1000)
        await start(options)

    server._start = start_later
    await server.restart()
    del server._start


async def end_lesson(teacher):
    await teacher.end_lesson()
    await teacher.expect(Left, reason="lesson_over")


async def speeds_by_lesson(teacher, code):
    """Each lesson's mean speeds, by pupil."""
    lessons = (await teacher.class_history(code=code)).lessons
    return [{pupil: figures.speed for pupil, figures in lesson.pupils.items()} for lesson in lessons]

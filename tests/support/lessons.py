"""A class that a test takes through its lessons."""

import csv
import io

from support.web import fetch

TEXT = "one two three four five six"
DAY = 86_400


class Class:
    """Its pupils' ids are "1", "2" and so on, in the order of their names."""

    def __init__(self, server, teacher):
        self.server, self.teacher, self.code = server, teacher, teacher.room.code

    @classmethod
    async def of(cls, server, *names, game="race", **options):
        teacher = await server.player("Teacher")
        await teacher.create(game, watch=True, class_name="7B", **options or {"text": TEXT})
        await teacher.roster(add=list(names))
        return cls(server, teacher)

    async def seat(self, pupil=None, **player):
        """A new computer, which picks that pupil."""
        computer = await self.server.player("PC", **player)
        await computer.join(self.code, as_teacher=False)
        if pupil:
            await computer.pick(pupil)
        return computer

    async def race(self, speeds):
        """Gives the match's id."""
        with self.server._clock.held():
            await self.teacher.start()
            await self.server.type_at(speeds)
        return (await self.teacher.expect("match_over")).match

    async def next_lesson(self):
        await self.teacher.end_lesson()
        await self.teacher.expect("left")
        await self.server.advance(7 * DAY)
        await self.teacher.join(self.code, watch=True)

    async def lessons(self):
        return (await self.teacher.class_history(code=self.code)).lessons

    async def results(self, **fields):
        return (await self.teacher.results(code=self.code, **fields)).results

    async def csv(self):
        return await csv_rows(self.server, (await self.teacher.export(code=self.code)).path)


async def csv_rows(server, path):
    reply = await fetch(server.url, path)
    assert reply.status == 200, reply.body
    return list(csv.DictReader(io.StringIO(reply.body.decode("utf-8-sig"))))

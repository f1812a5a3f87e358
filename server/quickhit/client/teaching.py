"""One typed method for each command of a class. With a `code`, a teacher can send most from outside its room."""

from typing import Literal

from quickhit.client.connection import Connection
from quickhit.client.options import Language
from quickhit.protocol import (
    Classes,
    ClassHistory,
    ClassInfo,
    Exported,
    HostKey,
    PupilHistory,
    Results,
    Room,
    RosterEntry,
    WorkProgress,
)


class TeacherCommands(Connection):
    async def sign_in(self, code: str, key: str, *, remember: bool = False) -> None:
        """Makes this client a teacher of the class, for 12 hours or with `remember` until it is signed out."""
        await self.call("sign_in", code=code, key=key, remember=remember)

    async def sign_out(self, *, code: str | None = None, computer: str | None = None, everywhere: bool = False) -> None:
        """Signs out this client, another `computer` of `class_info`, or all."""
        await self.call("sign_out", code=code, computer=computer, everywhere=everywhere)

    async def host_key(self, *, renew: bool = False, code: str | None = None) -> HostKey:
        """Gives a new key of a kept room or a class. With `renew`, earlier keys stop working."""
        return await self._ask(HostKey, "host_key", renew=renew, code=code)

    async def classes(self, *, any_device: bool = False) -> Classes:
        """Gives the classes that this client, or any device of its person, is signed in to."""
        return await self._ask(Classes, "classes", any_device=any_device)

    async def class_info(self, *, code: str | None = None) -> ClassInfo:
        """Gives a class's name, pupils and signed-in computers."""
        return await self._ask(ClassInfo, "class_info", code=code)

    async def roster(
        self,
        *,
        add: list[str] | None = None,
        rename: dict[str, str] | None = None,
        remove: list[str] | None = None,
        pupils: list[RosterEntry] | None = None,
        add_members: bool = False,
        class_name: str | None = None,
        code: str | None = None,
    ) -> None:
        """Edits a class's roster. `add` takes names, `rename` and `remove` take ids, and `pupils` replaces it."""
        edits = {"add": add, "rename": rename, "remove": remove, "pupils": pupils, "add_members": add_members}
        await self.call("roster", **edits, class_name=class_name, code=code)

    async def pick(self, pupil: str | None = None, *, player: str | None = None, with_results: bool = True) -> None:
        """Says which pupil of the roster this player is. The teacher may say it of another `player`."""
        await self.call("pick", pupil=pupil, player=player, with_results=with_results)

    async def correct(
        self, results: list[str], *, pupil: str | None = None, struck: bool | None = None, code: str | None = None
    ) -> None:
        """Gives the results with these ids to another pupil, or strikes them out."""
        await self.call("correct", results=results, pupil=pupil, struck=struck, code=code)

    async def set_work(
        self,
        *,
        first_step: int | None = None,
        last_step: int | None = None,
        text: str | None = None,
        words: list[str] | None = None,
        hints: list[str] | None = None,
        name: str | None = None,
        review: bool = False,
        code: str | None = None,
    ) -> None:
        """Sets steps of the course, a `text`, `words` or a `review` as the work. With none, it ends."""
        own = {"text": text, "words": words, "hints": hints, "name": name}
        await self.call("set_work", first_step=first_step, last_step=last_step, **own, review=review, code=code)

    async def start_work(self, code: str, player: str) -> Room:
        """Opens a room for the set work of the pupil whom `player`, another seat of this token, has picked."""
        return await self._ask(Room, "start_work", code=code, player=player)

    async def work_progress(self, *, code: str | None = None) -> WorkProgress:
        """Gives how each pupil is getting on with the set work."""
        return await self._ask(WorkProgress, "work_progress", code=code)

    async def end_lesson(self, *, code: str | None = None) -> None:
        """Ends the lesson, and puts everyone out of the room."""
        await self.call("end_lesson", code=code)

    async def delete_class(self, *, code: str | None = None) -> None:
        """Deletes a class with its pupils, results and replays."""
        await self.call("delete_class", code=code)

    async def class_history(self, *, before: int | None = None, code: str | None = None) -> ClassHistory:
        """Gives a class's newest lessons, or those `before` the `earlier` of the last answer."""
        return await self._ask(ClassHistory, "class_history", before=before, code=code)

    async def pupil_history(self, *, before: int | None = None) -> PupilHistory:
        """Gives the lessons of the pupil whom this player has played as in this lesson."""
        return await self._ask(PupilHistory, "pupil_history", before=before)

    async def results(
        self,
        *,
        lesson: int | None = None,
        pupil: str | None = None,
        player: str | None = None,
        after: str | None = None,
        code: str | None = None,
    ) -> Results:
        """Gives the single results of a lesson, by default the latest."""
        return await self._ask(Results, "results", lesson=lesson, pupil=pupil, player=player, after=after, code=code)

    async def export(
        self, language: Language | None = None, *, format: Literal["csv", "xlsx"] = "csv", code: str | None = None
    ) -> Exported:
        """Gives the path of the room's results as a CSV file, or of a class's as a workbook."""
        return await self._ask(Exported, "export", language=language, format=format, code=code)

"""One typed method for each command that concerns a person, whichever room they are in."""

from quickhit.client.connection import Connection
from quickhit.games.tutor.messages import CourseMap, KeyFigures
from quickhit.protocol import Best, Bests, CarryCode, Forgotten, History, RecentSpeeds, Rooms


class PersonCommands(Connection):
    async def history(self) -> History:
        """Gives this person's past matches."""
        return await self._ask(History, "history")

    async def course(self) -> CourseMap:
        """Gives the steps of the typing course, with this person's stars."""
        return await self._ask(CourseMap, "course")

    async def key_figures(self) -> KeyFigures:
        """Gives how this person types each key, the weakest first."""
        return await self._ask(KeyFigures, "key_figures")

    async def bests(self) -> Bests:
        """Gives this person's bests and recent speeds."""
        return await self._ask(Bests, "bests")

    async def rooms(self) -> Rooms:
        """Gives the kept rooms that this person has been in."""
        return await self._ask(Rooms, "rooms")

    async def carry(self) -> CarryCode:
        """Gives a code with which another client can `connect` as this person."""
        return await self._ask(CarryCode, "carry")

    async def adopt(
        self,
        *,
        tokens: list[str] | None = None,
        bests: list[Best] | None = None,
        speeds: list[RecentSpeeds] | None = None,
        slips: dict[str, float] | None = None,
    ) -> None:
        """Makes the results and rooms of the players with these tokens this person's."""
        await self.call("adopt", tokens=tokens, bests=bests, speeds=speeds, slips=slips)

    async def forget(self) -> Forgotten:
        """Deletes this person. `connect` then makes a new one."""
        return await self._ask(Forgotten, "forget")

"""One typed method for each command of a room or a game. A test holds them to the schema."""

from collections.abc import Sequence
from typing import Any, Literal, Unpack, overload

from quickhit.client.options import (
    ConfigureOptions,
    GameName,
    Hand,
    NewQuickHitRoom,
    NewRaceRoom,
    NewRoom,
    NewRpsRoom,
    NewTutorRoom,
    Reaction,
)
from quickhit.client.person import PersonCommands
from quickhit.client.teaching import TeacherCommands
from quickhit.protocol import Left, OwnList, Pong, Queued, Renamed, Room


class Client(PersonCommands, TeacherCommands):
    """One player. Use it as `async with Client(url, "Ann") as ann`, and iterate over it for messages.

    A command waits for its answer, and raises `Rejected` if it is refused. `ready` and the moves only send, unless they
    are given `wait=True`.
    """

    @overload
    async def create(self, game: Literal["quickhit"], **options: Unpack[NewQuickHitRoom]) -> Room: ...
    @overload
    async def create(self, game: Literal["race"], **options: Unpack[NewRaceRoom]) -> Room: ...
    @overload
    async def create(self, game: Literal["rps"], **options: Unpack[NewRpsRoom]) -> Room: ...
    @overload
    async def create(self, game: Literal["knockout"], **options: Unpack[NewRoom]) -> Room: ...
    @overload
    async def create(self, game: Literal["tutor"], **options: Unpack[NewTutorRoom]) -> Room: ...
    async def create(self, game: str, **options: Any) -> Room:
        """Opens a room, with this player as its host."""
        return await self._ask(Room, "create", game=game, **options)

    async def join(
        self,
        code: str,
        watch: bool = False,
        *,
        take_turns: bool = False,
        key: str | None = None,
        as_teacher: bool | None = None,
        begins_lesson: bool = True,
    ) -> Room:
        """Takes a seat or watches. With `take_turns`, it waits for a seat if none is free.

        A `key` makes this player a kept room's creator, or a class's teacher.
        """
        role = {"watch": watch, "take_turns": take_turns, "as_teacher": as_teacher, "begins_lesson": begins_lesson}
        return await self._ask(Room, "join", code=code, key=key, **role)

    async def queue(self, game: GameName, rules: str | None = None) -> Queued:
        """Enters the queue. A `Room` follows when a second player does."""
        return await self._ask(Queued, "queue", game=game, rules=rules)

    async def leave(self) -> Left:
        """Leaves the room or the queue."""
        return await self._ask(Left, "leave")

    async def ready(self, ready: bool = True, *, revision: int | None = None, wait: bool = False) -> None:
        """With the `revision` of a snapshot, it is refused as `stale` if the rules or the match have changed since."""
        await (self.call if wait else self.send)("ready", ready=ready, revision=revision)

    async def react(self, reaction: Reaction) -> None:
        """Shows a reaction to the room."""
        await self.call("react", reaction=reaction)

    async def configure(self, **options: Unpack[ConfigureOptions]) -> None:
        """Changes the room's options, or its `game`. What is left out stays."""
        await self.call("configure", **options)

    async def start(self, *, revision: int | None = None) -> None:
        """Starts a match with all who are seated and connected."""
        await self.call("start", revision=revision)

    async def stop(self, *, revision: int | None = None) -> None:
        """Ends the match, and ranks it as it stands."""
        await self.call("stop", revision=revision)

    async def hold(self, reason: Literal["reading", "refused"] | None = None) -> None:
        """Keeps the next match from starting. Without a reason, lets it start."""
        await self.call("hold", reason=reason)

    async def own_list(self) -> OwnList:
        """Gives the words or text that the room has been given."""
        return await self._ask(OwnList, "own_list")

    async def remove(self, player: str) -> None:
        """Puts the member with this id out of the room."""
        await self.call("remove", player=player)

    async def readmit(self, player: str) -> None:
        """Lets a removed player join again."""
        await self.call("readmit", player=player)

    async def hand_over(self, player: str) -> None:
        """Makes that member the host."""
        await self.call("hand_over", player=player)

    async def rename(self, name: str) -> Renamed:
        """Changes this player's name."""
        renamed = await self._ask(Renamed, "rename", name=name)
        self.name = renamed.name
        return renamed

    async def ping(self) -> Pong:
        """Returns after one round trip. It may overtake earlier commands."""
        return await self._ask(Pong, "ping")

    async def answer(
        self,
        n: int,
        text: str,
        *,
        keys: int | None = None,
        slips: int | None = None,
        match: str | None = None,
        wait: bool = False,
    ) -> None:
        """Answers prompt `n` in QuickHit."""
        await self._move("answer", match, wait, n=n, text=text, keys=keys, slips=slips)

    async def skip(
        self, n: int, *, keys: int | None = None, slips: int | None = None, match: str | None = None, wait: bool = False
    ) -> None:
        """Skips prompt `n` in QuickHit."""
        await self._move("skip", match, wait, n=n, keys=keys, slips=slips)

    async def typing(self, n: int, chars: int) -> None:
        """Shows the others how many characters of prompt `n` are typed."""
        await self.call("typing", n=n, chars=chars)

    async def enter(
        self,
        n: int,
        words: str | Sequence[str],
        rest: str | None = None,
        *,
        keys: int | None = None,
        slips: int | None = None,
        slipped: Sequence[int] | None = None,
        composing: bool | None = None,
        skipped: Sequence[int] | None = None,
        strokes: Sequence[tuple[int, str, int, bool]] | None = None,
        match: str | None = None,
        wait: bool = False,
    ) -> None:
        """Sends what was typed in a race for word `n` and those after it."""
        words = [words] if isinstance(words, str) else [*words]
        details = {"keys": keys, "slips": slips, "slipped": slipped, "composing": composing, "skipped": skipped}
        await self._move("enter", match, wait, n=n, words=words, rest=rest, strokes=strokes, **details)

    async def throw(self, round: int, hand: Hand | int, *, match: str | None = None, wait: bool = False) -> None:
        """Throws a hand, given by its name or as 0, 1 or 2."""
        await self._move("throw", match, wait, round=round, hand=hand)

    async def _move(self, command: str, match: str | None, wait: bool, **fields: object) -> None:
        _, inbox = self._connected()
        await (self.call if wait else self.send)(command, **fields, match=match or inbox.match)

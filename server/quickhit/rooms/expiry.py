"""When a sleeping room is deleted. It is worked out when needed, so a new `--keep-days` holds for every room. Pure."""

from quickhit.rooms.state import NEVER, State

# How long a kept room sleeps if it has had no match and is no class.
UNUSED_ROOM_MS = 7 * 86_400_000


def expires_at(state: State, keep_ms: int) -> int:
    since = ages_from(state)
    return min(at_the_latest(state), since + keep_ms if since and keep_ms else NEVER)


def at_the_latest(state: State) -> int:
    """Whatever `--keep-days` is."""
    return NEVER if state.played or state.classroom else state.active_at + UNUSED_ROOM_MS


def ages_from(state: State) -> int | None:
    """The time from which `--keep-days` counts, which is when the room fell asleep. A class does not age."""
    return None if state.classroom else state.active_at

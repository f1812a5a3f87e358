"""Who holds the key to a kept room, and who is signed in as a class's teacher. Pure."""

import hmac

from quickhit.games.contract import Event
from quickhit.protocol import Refused
from quickhit.rooms.commands import Caller, device_of
from quickhit.rooms.events import KeysChanged, SignInsChanged
from quickhit.rooms.state import Classroom, Kept, SignedIn, State

TAB_SIGN_IN_MS = 12 * 3_600_000
MAX_SIGN_INS = 20
MAX_KEYS = 10


def need_key(kept: Kept | None, key_hash: str) -> None:
    if not (kept and any(hmac.compare_digest(key_hash, known) for known in kept.keys)):
        raise Refused("bad_key", "That is not this room's key; a new one may have been made.")


def adding_key(kept: Kept, key_hash: str, renews: bool, now: int) -> KeysChanged:
    """The first key outlasts the limit, since it is the one that was printed."""
    keys = [] if renews else kept.keys
    return KeysChanged(now, [*keys[:1], *keys[1:][2 - MAX_KEYS :], key_hash])


def current_sign_ins(classroom: Classroom, now: int) -> list[SignedIn]:
    return [it for it in classroom.sign_ins if it.until is None or now < it.until]


def covers(sign_in: SignedIn, seat: str) -> bool:
    return sign_in.holder in (seat, device_of(seat))


def is_signed_in(classroom: Classroom, seat: str, now: int) -> bool:
    return any(covers(it, seat) for it in current_sign_ins(classroom, now))


def is_teacher(state: State, caller: Caller, now: int) -> bool:
    """In the room, it counts how one entered: a pupil may be using a computer that is signed in."""
    member = state.members.get(caller.player)
    if member and member.connection == caller.connection:
        return member.teacher
    return state.classroom is not None and is_signed_in(state.classroom, caller.seat, now)


def signing_in(classroom: Classroom, seat: str, remember: bool, now: int) -> list[Event]:
    """Beyond the limit the oldest goes, a tab before a remembered computer."""
    sign_ins = current_sign_ins(classroom, now)
    if any(covers(it, seat) and it.until is None for it in sign_ins):
        return []
    sign_ins = [it for it in sign_ins if not covers(it, seat)]
    if len(sign_ins) >= MAX_SIGN_INS:
        sign_ins.remove(min(sign_ins, key=lambda it: it.until is None))
    added = SignedIn(device_of(seat), now) if remember else SignedIn(seat, now, now + TAB_SIGN_IN_MS)
    return [SignInsChanged(now, [*sign_ins, added])]

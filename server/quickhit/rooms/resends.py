"""Knowing a command that is sent again because its answer was lost. Pure.

Most commands change nothing the second time. But a client resends all that is unanswered, and an earlier command must
not be applied over a later one: `ready` again after it was withdrawn could start the match.
"""

from hashlib import blake2s

from quickhit.protocol import Command, Move, encode
from quickhit.rooms.state import Member

MAX_REMEMBERED = 64


def digest(command: Command) -> str:
    """Empty without a `ref`, since the same command twice is then meant twice."""
    return "" if command.ref is None else blake2s(encode(command), digest_size=6).hexdigest()


def was_applied(member: Member, command: Command) -> bool:
    """A lobby command is a resend only just after a reconnection, so a program may use one `ref` over and over."""
    is_known = bool(member.applied) and digest(command) in member.applied
    return is_known and (member.may_resend or isinstance(command, Move))


def remember(member: Member, applied: str) -> None:
    """Resends come first on a new connection, so a new command means that they are over."""
    member.applied, member.may_resend = [*member.applied, applied][-MAX_REMEMBERED:], False

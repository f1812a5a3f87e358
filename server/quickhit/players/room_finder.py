"""Finding a room by its code, within the limits on guessing."""

from quickhit.engine.node import Node
from quickhit.players import codes
from quickhit.players.limits import AddressLimits, Bucket
from quickhit.players.visitor import Visitor
from quickhit.protocol import Refused

# So that one prankster in a classroom does not use up the wrong codes of the whole address.
GUESSES_A_CONNECTION = 60
GUESSES_A_SECOND = 0.2


async def find_room(node: Node, limits: AddressLimits, visitor: Visitor, code: str) -> str:
    """Gives the room's id."""
    # Paid before the look-up and refunded after it, so that a guesser who has run out learns nothing.
    guesses = visitor.guesses or Bucket(GUESSES_A_CONNECTION, GUESSES_A_SECOND)
    if limits.enabled and not guesses.take():
        raise Refused("too_many", "Too many wrong room codes; wait a little and try again.")
    limits.spend(visitor.link.address, "wrong room codes")
    is_wrong = False
    try:
        room = await node.store.lookup(f"code:{codes.read_code(code)}")
        if room is None:
            visitor.guesses, is_wrong = guesses, True
            raise Refused("no_such_room", "There is no room with that code.")
        return room
    finally:
        if not is_wrong:
            guesses.give_back()
            limits.refund(visitor.link.address, "wrong room codes")

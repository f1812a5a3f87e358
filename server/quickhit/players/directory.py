"""The players who are online on this node. A player has one connection, over all nodes."""

import msgspec

from quickhit.engine.node import Node
from quickhit.players.visitor import Visitor
from quickhit.protocol import Status, encode


class Directory:
    def __init__(self, node: Node) -> None:
        self.online: dict[str, Visitor] = {}
        self._node = node
        node.on_availability, node.on_broadcast = self._tell_status, self._hear_of_newer_connection
        node.stats.gauge("players", "Connections that have said hello.", lambda: len(self.online))

    def add(self, visitor: Visitor, may_be_elsewhere: bool) -> None:
        player = visitor.caller.player
        older, self.online[player] = self.online.get(player), visitor
        if older:
            older.replaced()
        if may_be_elsewhere:
            self._node.store.gossip(None, encode((player, visitor.greeted_at)))

    def remove(self, visitor: Visitor) -> None:
        if self.online.get(visitor.caller.player) is visitor:
            del self.online[visitor.caller.player]

    def _hear_of_newer_connection(self, data: bytes) -> None:
        player, greeted_at = msgspec.json.decode(data, type=tuple[str, int])
        if (visitor := self.online.get(player)) and visitor.greeted_at < greeted_at:
            visitor.replaced()

    def _tell_status(self, available: bool) -> None:
        status = encode(Status(available))
        for visitor in self.online.values():
            visitor.send(status)

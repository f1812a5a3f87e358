"""The connections on this node that have said hello. A seat has one connection, over all nodes."""

import msgspec
from msgspec import Struct

from quickhit.engine.node import Node
from quickhit.players.visitor import Visitor
from quickhit.protocol import CLOSE_REPLACED, Forgotten, Status, encode


class _Greeted(Struct, tag="greeted"):
    seat: str
    at: int


class _Forgot(Struct, tag="forgot"):
    person: str


class Directory:
    def __init__(self, node: Node) -> None:
        self.online: dict[str, Visitor] = {}
        """By seat."""
        self._node = node
        node.on_availability, node.on_broadcast = self._tell_status, self._hear_from_other_node
        node.erasures.on_forgotten = self.forget
        node.stats.gauge("players", "Connections that have said hello.", lambda: len(self.online))

    def add(self, visitor: Visitor, may_be_elsewhere: bool) -> None:
        older, self.online[visitor.seat_key] = self.online.get(visitor.seat_key), visitor
        if older:
            _replace(older)
        if may_be_elsewhere:
            self._node.store.gossip(None, encode(_Greeted(visitor.seat_key, visitor.greeted_at)))

    def remove(self, visitor: Visitor) -> None:
        if self.online.get(visitor.seat_key) is visitor:
            del self.online[visitor.seat_key]

    def forget(self, person: str) -> None:
        """Each of that person's connections is then as it was before `hello`. They must have left their rooms."""
        self._forget_here(person)
        self._node.store.gossip(None, encode(_Forgot(person)))

    def _forget_here(self, person: str) -> None:
        for visitor in [it for it in self.online.values() if it.player and it.player.id == person]:
            self.remove(visitor)
            visitor.player = None
            visitor.send(encode(Forgotten()))

    def _hear_from_other_node(self, data: bytes) -> None:
        news = msgspec.json.decode(data, type=_Greeted | _Forgot)
        if isinstance(news, _Forgot):
            self._forget_here(news.person)
        elif (visitor := self.online.get(news.seat)) and visitor.greeted_at < news.at:
            _replace(visitor)

    def _tell_status(self, available: bool) -> None:
        status = encode(Status(available))
        for visitor in self.online.values():
            visitor.send(status)


def _replace(visitor: Visitor) -> None:
    visitor.link.close(CLOSE_REPLACED, "replaced by another socket")

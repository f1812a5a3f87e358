"""The public messages of the live match, which become its replay."""


class Recording:
    __slots__ = ("_kept", "at", "data")

    def __init__(self, data: bytes = b"") -> None:
        self.data = bytearray(data)
        """JSON objects, each followed by a comma. Checkpoints hold it in this form."""
        self.at = 0
        """Of the event being told, in milliseconds from the start of the match."""
        self._kept = (self.data, len(data))

    def begin(self) -> None:
        self.data, self.at = bytearray(), 0

    def add(self, payload: bytes) -> None:
        # Spliced into the bytes that were sent: encoding each message again with its time costs 1.6 µs, not 0.3.
        self.data += b'{"at":%d,%b,' % (self.at, payload[1:])

    def finish(self) -> bytes:
        data, self.data = self.data, bytearray()
        return b"[" + data[:-1] + b"]"

    def keep(self) -> None:
        self._kept = (self.data, len(self.data))

    def undo(self) -> None:
        self.data, length = self._kept
        del self.data[length:]
        self.at = 0

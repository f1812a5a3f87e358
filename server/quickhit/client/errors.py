"""What the client raises."""

from websockets.exceptions import ConnectionClosed

from quickhit.protocol import Error


class ClientError(Exception):
    """The server cannot be reached; also the base of the other two."""


class Closed(ClientError):
    def __init__(self, code: int) -> None:
        super().__init__(f"The connection closed with code {code}.")
        self.code = code


class Rejected(ClientError):
    """The server answered with `error`."""

    def __init__(self, error: Error) -> None:
        super().__init__(f"{error.message} ({error.code})")
        self.code = error.code
        self.players_needed = error.players_needed


def close_code(closed: ConnectionClosed) -> int:
    return closed.rcvd.code if closed.rcvd else 1006

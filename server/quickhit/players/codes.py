"""Room codes, keys and ids."""

import hashlib
import re
import secrets
import unicodedata

# None of 0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V, which are taken for each other.
CODE_ALPHABET = "ACDEFHJKMNPRTWXY3479"
CODE_LENGTH = 6
# Five groups of four are 86 bits, and can be typed from a sheet of paper.
KEY_GROUPS = 5


def new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(length))


def new_key() -> str:
    return "-".join(new_code(4) for _ in range(KEY_GROUPS))


def key_hash(typed: str) -> str:
    return hashlib.sha256(read_code(typed).encode()).hexdigest()


def new_room_id() -> str:
    """Never reused, and unguessable: it is also the key to the results of a room that is no class."""
    return secrets.token_urlsafe(12)


def is_room_id(text: str) -> bool:
    return re.fullmatch("[A-Za-z0-9_-]{16}", text) is not None


def read_code(typed: str) -> str:
    plain = unicodedata.normalize("NFKC", typed[:100]).upper()
    # A Japanese input method turns the dash into a letter.
    return "".join(char for char in plain if char.isalnum() and char != "ー")

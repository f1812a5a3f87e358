"""What format 4 changes inside stored JSON, for both kinds of store.

The rules and limits here are those of formats 3 and 4 for good, so nothing here imports a game or a room. One damaged
record must not keep the rest of a store from opening, so it is left as it is.
"""

import zlib
from typing import Any

Json = dict[str, Any]

DAMAGED = (ValueError, LookupError, TypeError, zlib.error)
"""What reading damaged data raises."""

"""`quickhit` with wrong clocks or other constants: python altered.py SKEW_SECONDS CONSTANTS ARGUMENTS...

CONSTANTS is a JSON object, such as {"package.module.Class.lease_ms": 1500}.
"""

import json
import sys
import time
from pkgutil import resolve_name


def shift(name, seconds):
    clock, clock_ns = getattr(time, name), getattr(time, f"{name}_ns")
    setattr(time, name, lambda: clock() + seconds)
    setattr(time, f"{name}_ns", lambda: clock_ns() + seconds * 10**9)


def skew(seconds):
    shift("time", seconds)
    # No two machines booted at the same moment.
    for name in ("monotonic", "perf_counter"):
        shift(name, 10**6 + 1000 * seconds)


def set_constant(path, value):
    owner, _, name = path.rpartition(".")
    assert hasattr(resolve_name(owner), name), f"there is no {path}"
    setattr(resolve_name(owner), name, value)


if __name__ == "__main__":
    if seconds := int(sys.argv.pop(1)):
        skew(seconds)
    for path, value in json.loads(sys.argv.pop(1)).items():
        set_constant(path, value)

    from quickhit.cli import main

    main()

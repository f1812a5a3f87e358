"""`quickhit` on a machine whose clocks are wrong: python skewed.py SECONDS ARGUMENTS..."""

import sys
import time


def shift(name, seconds):
    clock, clock_ns = getattr(time, name), getattr(time, f"{name}_ns")
    setattr(time, name, lambda: clock() + seconds)
    setattr(time, f"{name}_ns", lambda: clock_ns() + seconds * 10**9)


if __name__ == "__main__":
    seconds = int(sys.argv.pop(1))
    shift("time", seconds)
    # No two machines booted at the same moment.
    for name in ("monotonic", "perf_counter"):
        shift(name, 10**6 + 1000 * seconds)

    from quickhit.cli import main

    main()

"""Which day a time falls on, for leaderboards, lessons and missed words. It reads no clock."""

from datetime import datetime


def day_of(stamp: int) -> str:
    """Local, so that "today" turns at the players' midnight and not in the middle of a lesson."""
    return datetime.fromtimestamp(stamp / 1000).date().isoformat()

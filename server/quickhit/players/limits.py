"""Rates, as token buckets."""

import time

from quickhit.options import Options
from quickhit.protocol import Refused


class Bucket:
    __slots__ = ("_filled_at", "_per_second", "_size", "_tokens")

    def __init__(self, size: float, per_second: float) -> None:
        self._size = self._tokens = size
        self._per_second = per_second
        self._filled_at = time.monotonic()

    def take(self, cost: int = 1) -> bool:
        self._fill()
        if self._tokens < cost:
            return False
        self._tokens -= cost
        return True

    def give_back(self, tokens: int = 1) -> None:
        self._tokens += tokens

    def is_full(self) -> bool:
        self._fill()
        return self._tokens >= self._size

    def _fill(self) -> None:
        now = time.monotonic()
        self._tokens = min(self._size, self._tokens + (now - self._filled_at) * self._per_second)
        self._filled_at = now


# A burst and a refill a second, as shares of --max-per-address. At its default of 4,000, a school of 500
# behind one address can arrive at once, each loading the page, mistyping the code twice and opening two rooms.
SHARES = {
    "wrong room codes": (0.4, 0.0005),
    "new rooms": (0.25, 0.0025),
    "new players": (0.5, 0.0025),
    "API requests": (2.5, 0.025),
    "lists": (0.1, 0.0025),
    "large lists": (0.01, 0.0001),
}


BYTES_A_REQUEST = 16 << 10
FORGET_EVERY_SECONDS = 60


class AddressLimits:
    def __init__(self, options: Options) -> None:
        self.enabled = options.message_rate > 0
        self._scale = options.max_per_address
        self._buckets: dict[tuple[str, str], Bucket] = {}
        self._forget_at = 0.0

    def spend(self, address: str, what: str) -> None:
        if not self.enabled:
            return
        bucket = self._buckets.get((address, what))
        if bucket is None:
            self._forget_idle()
            burst, refill = SHARES[what]
            bucket = self._buckets[address, what] = Bucket(max(1, burst * self._scale), refill * self._scale)
        if not bucket.take():
            raise Refused("too_many", f"Too many {what} from your address; wait a little and try again.")

    def refund(self, address: str, what: str) -> None:
        if bucket := self._buckets.get((address, what)):
            bucket.give_back()

    def charge_for_size(self, address: str, size: int) -> None:
        """Known only once the work is done, so it is a debt that holds back the address's next requests."""
        if bucket := self._buckets.get((address, "API requests")):
            bucket.give_back(-(size // BYTES_A_REQUEST))

    def _forget_idle(self) -> None:
        if (now := time.monotonic()) < self._forget_at:
            return
        self._forget_at = now + FORGET_EVERY_SECONDS
        self._buckets = {key: bucket for key, bucket in self._buckets.items() if not bucket.is_full()}

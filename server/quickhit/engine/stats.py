"""What /metrics reports."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator

from prometheus_client import CollectorRegistry, Histogram, Metric, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

_SECONDS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2.5)


class Stats(Collector):
    """Counts are plain integers, since a Prometheus counter takes a lock on every move."""

    def __init__(self) -> None:
        self.moves = 0
        self.matches = 0
        self.appends = 0
        self.conflicts = 0
        self.errors: Counter[str] = Counter()
        self.refusals: Counter[str] = Counter()
        self._stalls: Counter[str] = Counter()
        self._stalled_ms: Counter[str] = Counter()
        self._gauges: dict[str, tuple[str, Callable[[], float]]] = {}
        self._registry = registry = CollectorRegistry()
        self.store_seconds = Histogram(
            "quickhit_store_latency_seconds", "Time to store one batch.", buckets=_SECONDS, registry=registry
        )
        self.lateness_seconds = Histogram(
            "quickhit_deadline_lateness_seconds",
            "From a deadline to its firing.",
            buckets=_SECONDS,
            registry=registry,
        )
        self.gauge("tasks", "Asyncio tasks.", lambda: len(asyncio.all_tasks()))
        ProcessCollector(registry=registry)
        registry.register(self)

    def gauge(self, name: str, help: str, read: Callable[[], float]) -> None:
        self._gauges[name] = (help, read)

    def note_stall(self, kind: str, ms: int) -> None:
        self._stalls[kind] += 1
        self._stalled_ms[kind] += ms

    def collect(self) -> Iterator[Metric]:
        for name, (help, read) in self._gauges.items():
            yield GaugeMetricFamily(f"quickhit_{name}", help, read())
        yield CounterMetricFamily("quickhit_moves", "Moves stored.", self.moves)
        yield CounterMetricFamily("quickhit_matches", "Matches finished.", self.matches)
        yield CounterMetricFamily("quickhit_appends", "Log entries stored.", self.appends)
        yield CounterMetricFamily("quickhit_conflicts", "Appends that lost to another node's.", self.conflicts)
        yield _by_label("errors", "Errors sent to clients.", "code", self.errors)
        yield _by_label("stalls", "Delays of the server's own that were charged to nobody.", "kind", self._stalls)
        yield _by_label("stalled_milliseconds", "Their length.", "kind", self._stalled_ms)
        yield _by_label("refusals", "Connections refused or cut off.", "reason", self.refusals)

    def text(self) -> bytes:
        return generate_latest(self._registry)


def _by_label(name: str, help: str, label: str, counts: Counter[str]) -> Metric:
    family = CounterMetricFamily(f"quickhit_{name}", help, labels=[label])
    for value, count in sorted(counts.items()):
        family.add_metric([value], count)
    return family

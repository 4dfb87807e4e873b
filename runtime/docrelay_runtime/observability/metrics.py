"""The metrics that the three processes export, when OpenTelemetry is set up."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from docrelay_runtime.observability import telemetry

COUNTERS = {
    "docrelay.calls": "Calls that ended, by method",
    "docrelay.errors": "Calls that failed, by method and error code",
    "docrelay.cache.lookups": "Cache look-ups, by result: hit or miss",
}
LEVELS = {"docrelay.queue.depth": "Jobs that wait for a worker"}
DURATION = "docrelay.call.duration"
DURATION_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


@cache
def _instrument(name: str) -> Any:
    meter = telemetry.meter()
    assert meter
    if name == DURATION:
        return meter.create_histogram(
            name, "s", "How long calls took", explicit_bucket_boundaries_advisory=DURATION_BUCKETS
        )
    if name in LEVELS:
        return meter.create_up_down_counter(name, description=LEVELS[name])
    return meter.create_counter(name, description=COUNTERS[name])


def add(name: str, amount: int, attributes: Mapping[str, str] | None = None) -> None:
    if telemetry.meter():
        _instrument(name).add(amount, attributes)


def record_call(method: str, seconds: float, error_code: str | None) -> None:
    if telemetry.meter():
        add("docrelay.calls", 1, {"method": method})
        _instrument(DURATION).record(seconds, {"method": method})
        if error_code:
            add("docrelay.errors", 1, {"method": method, "error.type": error_code})

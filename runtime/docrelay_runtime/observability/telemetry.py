"""OpenTelemetry, loaded only when the standard OTEL_* variables ask for it."""

import asyncio
import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from docrelay import __version__
from docrelay.errors import DocrelayError

if TYPE_CHECKING:
    from opentelemetry.metrics import Meter
    from opentelemetry.trace import Tracer

# Exporters retry for many seconds when no collector listens; nobody should wait for that to exit.
FLUSH_SECONDS = 1.5

_tracer: "Tracer | None" = None
_meter: "Meter | None" = None
_shutdowns: list[Callable[[], Any]] = []


def _wanted(signal: str) -> bool:
    if os.environ.get("OTEL_SDK_DISABLED", "").lower() == "true":
        return False
    if exporters := os.environ.get(f"OTEL_{signal}_EXPORTER"):
        return "otlp" in exporters.split(",")
    return bool(_otlp_setting(signal, "ENDPOINT"))


def _otlp_setting(signal: str, name: str) -> str:
    return os.environ.get(f"OTEL_EXPORTER_OTLP_{signal}_{name}") or os.environ.get(f"OTEL_EXPORTER_OTLP_{name}", "")


def _exporter(signal: str, module: str, name: str) -> Any:
    from importlib import import_module

    protocol = "http" if _otlp_setting(signal, "PROTOCOL").startswith("http") else "grpc"
    return getattr(import_module(f"opentelemetry.exporter.otlp.proto.{protocol}.{module}"), name)()


def _resource(service: str, is_child: bool) -> Any:
    from opentelemetry.sdk.resources import OTELResourceDetector, Resource

    chosen = dict(OTELResourceDetector().detect().attributes)
    if is_child and "service.name" in chosen:  # the name is its gateway's
        chosen["service.name"] = f"{chosen['service.name']}{service.removeprefix('docrelay')}"
    return Resource.create({"service.name": service, "service.version": __version__} | chosen)


def start(service: str, is_child: bool = False) -> None:
    global _tracer, _meter
    if _wanted("METRICS"):
        from opentelemetry.sdk.metrics import MeterProvider
        from opentelemetry.sdk.metrics.export import PeriodicExportingMetricReader

        reader = PeriodicExportingMetricReader(_exporter("METRICS", "metric_exporter", "OTLPMetricExporter"))
        meters = MeterProvider([reader], _resource(service, is_child), shutdown_on_exit=False)
        _meter = meters.get_meter("docrelay", __version__)
        _shutdowns.append(meters.shutdown)
    if _wanted("TRACES"):
        from opentelemetry import trace
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor

        provider = TracerProvider(resource=_resource(service, is_child), shutdown_on_exit=False)
        provider.add_span_processor(BatchSpanProcessor(_exporter("TRACES", "trace_exporter", "OTLPSpanExporter")))
        trace.set_tracer_provider(provider)
        _tracer = provider.get_tracer("docrelay", __version__)
        _shutdowns.append(provider.shutdown)


def meter() -> "Meter | None":
    return _meter


def error_code(error: BaseException) -> str:
    """All that telemetry says about a failure: its message may quote the document."""
    if isinstance(error, DocrelayError):
        return error.code.value
    return "CANCELLED" if isinstance(error, asyncio.CancelledError) else type(error).__name__


def stop() -> None:
    flushes = [threading.Thread(target=shutdown, daemon=True) for shutdown in _shutdowns]
    for flush in flushes:
        flush.start()
    give_up = time.monotonic() + FLUSH_SECONDS
    for flush in flushes:
        flush.join(max(0, give_up - time.monotonic()))


@contextmanager
def span(
    name: str,
    kind: str = "INTERNAL",
    attributes: Mapping[str, str] | None = None,
    parent: Mapping[str, Any] | None = None,
) -> Iterator[None]:
    """`parent` holds a caller's headers."""
    if _tracer is None:
        yield
        return
    from opentelemetry import propagate, trace

    context = propagate.extract(parent) if parent else None
    with _tracer.start_as_current_span(
        name, context, trace.SpanKind[kind], attributes, record_exception=False, set_status_on_exception=False
    ) as current:
        try:
            yield
        except BaseException as error:
            code = error_code(error)
            current.set_attribute("error.type", code)
            current.set_status(trace.StatusCode.ERROR, code)
            raise


@contextmanager
def continuing(headers: Mapping[str, str]) -> Iterator[None]:
    """Spans that start inside belong to the trace that a caller's headers name, if any."""
    if _tracer is None:
        yield
        return
    from opentelemetry import context, propagate

    token = context.attach(propagate.extract(headers))
    try:
        yield
    finally:
        context.detach(token)


def rpc_attributes(service: str, method: str) -> dict[str, str]:
    return {"rpc.system": "grpc", "rpc.service": service, "rpc.method": method}


def headers() -> dict[str, str]:
    """What carries the current trace to the next process."""
    carrier: dict[str, str] = {}
    if _tracer:
        from opentelemetry import propagate

        propagate.inject(carrier)
    return carrier


def current_ids() -> dict[str, str]:
    if _tracer is None:
        return {}
    from opentelemetry import trace

    context = trace.get_current_span().get_span_context()
    return {"trace_id": f"{context.trace_id:032x}", "span_id": f"{context.span_id:016x}"} if context.is_valid else {}

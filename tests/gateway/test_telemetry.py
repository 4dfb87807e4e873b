import json
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from opentelemetry.proto.collector.metrics.v1 import metrics_service_pb2, metrics_service_pb2_grpc
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2, trace_service_pb2_grpc

from tests.support import pdfs
from tests.support.product import eventually, start
from tests.support.word import p

TRACE_ID, CLIENT_SPAN_ID = "ab" * 16, "cd" * 8


def service_name(resource):
    (name,) = (a.value.string_value for a in resource.resource.attributes if a.key == "service.name")
    return name


class Meters(metrics_service_pb2_grpc.MetricsServiceServicer):
    """Keeps the latest value of each series, by service, metric and attribute values."""

    def __init__(self):
        self.values = {}

    def Export(self, request, context):
        for resource in request.resource_metrics:
            for metric in (metric for scope in resource.scope_metrics for metric in scope.metrics):
                for point in [*metric.sum.data_points, *metric.histogram.data_points]:
                    labels = sorted(attribute.value.string_value for attribute in point.attributes)
                    series = (service_name(resource), metric.name, *labels)
                    self.values[series] = point.count if metric.HasField("histogram") else point.as_int
        return metrics_service_pb2.ExportMetricsServiceResponse()


class Collector(trace_service_pb2_grpc.TraceServiceServicer):
    def __init__(self):
        self.spans = []
        self.meters = Meters()

    def Export(self, request, context):
        for resource in request.resource_spans:
            self.spans += [(service_name(resource), span) for scope in resource.scope_spans for span in scope.spans]
        return trace_service_pb2.ExportTraceServiceResponse()


@pytest.fixture
def collector():
    server, receiver = grpc.server(ThreadPoolExecutor(2)), Collector()
    trace_service_pb2_grpc.add_TraceServiceServicer_to_server(receiver, server)
    metrics_service_pb2_grpc.add_MetricsServiceServicer_to_server(receiver.meters, server)
    port = server.add_insecure_port("127.0.0.1:0")
    receiver.environment = {
        "OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{port}",
        "OTEL_BSP_SCHEDULE_DELAY": "100",
        "OTEL_METRIC_EXPORT_INTERVAL": "200",
    }
    server.start()
    yield receiver
    server.stop(None)


def test_one_trace_runs_from_the_client_through_the_gateway_into_the_service(collector, docx, tmp_path):
    def traced():
        return [(service, span) for service, span in collector.spans if span.trace_id.hex() == TRACE_ID]

    environment = collector.environment | {"DOCRELAY_LOG_LEVEL": "info"}
    with open(tmp_path / "log", "w") as log, start("--root", tmp_path, env=environment, log=log) as product:
        meta = {"traceparent": f"00-{TRACE_ID}-{CLIENT_SPAN_ID}-01"}
        product.begin("docx_read", {"path": docx(p("a"))}, meta=meta).result(60)
        eventually(lambda: len(traced()) == 4)
    logged = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    assert {line["service"] for line in logged if line.get("trace_id") == TRACE_ID} == {"docrelay", "docrelay-docx"}
    chain, parent = [], bytes.fromhex(CLIENT_SPAN_ID)
    for _ in range(4):
        ((service, span),) = [item for item in traced() if item[1].parent_span_id == parent]
        chain.append((service, span.name))
        parent = span.span_id
    rpc = "docrelay.v1.DocxService/ReadDocx"
    assert chain[:3] == [("docrelay", "tools/call docx_read"), ("docrelay", rpc), ("docrelay-docx", rpc)]


def test_an_http_traceparent_and_a_name_among_the_attributes_are_used(collector, servers, docx, tmp_path):
    environment = collector.environment | {"OTEL_RESOURCE_ATTRIBUTES": "service.name=legal"}
    gateway = servers.gateway(tmp_path, "--tools", "docx", env=environment).listening()
    with gateway.client(traceparent=f"00-{TRACE_ID}-{CLIENT_SPAN_ID}-01") as product:
        product.texts(docx(p("a")))

    def services():
        return {service for service, span in collector.spans if span.trace_id.hex() == TRACE_ID}

    eventually(lambda: len(services()) == 2)
    assert services() == {"legal", "legal-docx"}


def test_no_text_or_password_reaches_spans_or_logs(collector, docx, tmp_path):
    environment = collector.environment | {"DOCRELAY_LOG_LEVEL": "debug"}
    with open(tmp_path / "log", "w") as log, start("--root", tmp_path, env=environment, log=log) as product:
        path = docx(p("confidential terms"))
        product.edit(path, {"op": "replace_text", "find": "terms", "replace": "confidential"})
        miss = [{"op": "replace_text", "find": "confidential termz", "replace": ""}]
        product.refusal("NO_MATCH", "docx_edit", path=path, operations=miss)
        locked = pdfs.write(tmp_path / "a.pdf", pdfs.lines("a"), encrypt="other")
        product.refusal("PASSWORD_REQUIRED", "pdf_read", path=locked, password="confidential")
        eventually(lambda: {"NO_MATCH", "PASSWORD_REQUIRED"} <= {span.status.message for _, span in collector.spans})
    logged = (tmp_path / "log").read_text()
    assert '"message": "write"' in logged
    assert "confidential" not in logged + str(collector.spans)


def test_calls_errors_latency_queue_depth_and_cache_hits_are_measured(collector, docx, tmp_path):
    expected = {
        ("docrelay", "docrelay.calls", "docx_read"): 3,
        ("docrelay", "docrelay.call.duration", "docx_read"): 3,
        ("docrelay", "docrelay.errors", "FILE_NOT_FOUND", "docx_read"): 1,
        ("docrelay-docx", "docrelay.calls", "ReadDocx"): 2,
        ("docrelay-docx", "docrelay.call.duration", "ReadDocx"): 2,
        ("docrelay-docx", "docrelay.cache.lookups", "miss"): 1,
        ("docrelay-docx", "docrelay.cache.lookups", "hit"): 1,
        ("docrelay-docx", "docrelay.queue.depth"): 0,
    }
    with start("--root", tmp_path, "--tools", "docx", env=collector.environment) as product:
        path = docx(p("a"))
        product.texts(path)
        product.texts(path)
        product.refusal("FILE_NOT_FOUND", "docx_read", path="absent.docx")
        eventually(lambda: collector.meters.values == expected)

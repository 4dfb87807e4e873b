from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2, trace_service_pb2_grpc

from tests.support import pdfs
from tests.support.product import eventually, start
from tests.support.word import p

TRACE_ID, CLIENT_SPAN_ID = "ab" * 16, "cd" * 8


class Collector(trace_service_pb2_grpc.TraceServiceServicer):
    def __init__(self):
        self.spans = []

    def Export(self, request, context):
        for resource in request.resource_spans:
            (service,) = (a.value.string_value for a in resource.resource.attributes if a.key == "service.name")
            self.spans += [(service, span) for scope in resource.scope_spans for span in scope.spans]
        return trace_service_pb2.ExportTraceServiceResponse()


@pytest.fixture
def collector():
    server, receiver = grpc.server(ThreadPoolExecutor(2)), Collector()
    trace_service_pb2_grpc.add_TraceServiceServicer_to_server(receiver, server)
    port = server.add_insecure_port("127.0.0.1:0")
    receiver.environment = {"OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{port}"}
    server.start()
    yield receiver
    server.stop(None)


def test_one_trace_runs_from_the_client_through_the_gateway_into_the_service(collector, docx, tmp_path):
    with start("--root", tmp_path, env=collector.environment) as product:
        meta = {"traceparent": f"00-{TRACE_ID}-{CLIENT_SPAN_ID}-01"}
        product.begin("docx_read", {"path": docx(p("a"))}, meta=meta).result(60)

    def traced():
        return [(service, span) for service, span in collector.spans if span.trace_id.hex() == TRACE_ID]

    eventually(lambda: len(traced()) == 4)
    chain, parent = [], bytes.fromhex(CLIENT_SPAN_ID)
    for _ in range(4):
        ((service, span),) = [item for item in traced() if item[1].parent_span_id == parent]
        chain.append((service, span.name))
        parent = span.span_id
    rpc = "docrelay.v1.DocxService/ReadDocx"
    assert chain[:3] == [("docrelay", "tools/call docx_read"), ("docrelay", rpc), ("docrelay-docx", rpc)]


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

"""A replica that freezes, and a name that has no address for a while. The name server is the test's own."""

import socket
import socketserver
import threading

import pytest

from docrelay import channels
from docrelay.client import PdfClient
from docrelay.errors import DocrelayError
from docrelay.v1.fields_pb2 import ListDocumentTypesRequest
from tests.support.product import eventually

HEADER_BYTES = 12
ADDRESS_QUESTION = b"\0\1\0\1"
# After this many failures in a row, gRPC waits about 6 s: longer than any of our clients retries.
FAILED_LOOK_UPS = 5


class NameServer(socketserver.UDPServer):
    """Gives loopback for any name, once `knows` is set."""

    knows = False
    failures = 0

    def finish_request(self, request, client):
        query, connection = request
        question = query[HEADER_BYTES : query.index(b"\0", HEADER_BYTES) + 1 + len(ADDRESS_QUESTION)]
        answers = []
        if question.endswith(ADDRESS_QUESTION) and self.knows:
            answers.append(b"\xc0\x0c" + ADDRESS_QUESTION + b"\0\0\0\0\0\4" + socket.inet_aton("127.0.0.1"))
        elif question.endswith(ADDRESS_QUESTION):
            self.failures += 1
        header = query[:2] + b"\x81\x80\0\1" + len(answers).to_bytes(2) + bytes(4)
        connection.sendto(b"".join([header, question, *answers]), client)


@pytest.fixture
def names():
    with NameServer(("127.0.0.1", 0), None) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        server.target = f"dns://127.0.0.1:{server.server_address[1]}/pdf.test."
        yield server
        server.shutdown()


def test_a_frozen_replica_is_given_up_before_the_deadline(servers, monkeypatch):
    assert channels.KEEPALIVE_MS + channels.PING_TIMEOUT_MS + channels.CONNECT_TIMEOUT_MS <= 30_000
    for name in ("KEEPALIVE_MS", "PING_TIMEOUT_MS", "CONNECT_TIMEOUT_MS"):
        monkeypatch.setattr(channels, name, 2000)
    service = servers.service("pdf").listening()
    with PdfClient(service.address, timeout=20) as client:
        client.list_document_types(ListDocumentTypesRequest())
        service.process.suspend()
        with pytest.raises(DocrelayError, match="UNAVAILABLE"):
            client.list_document_types(ListDocumentTypesRequest())


def test_the_gateway_finds_a_name_as_soon_as_it_has_an_address(servers, names, tmp_path):
    service = servers.service("pdf")
    gateway = servers.gateway(tmp_path, "--tools", "fields", "--pdf-service", f"{names.target}:{service.port}")
    service.listening()
    with gateway.listening().client() as product:
        eventually(lambda: gateway.get("/readyz").status_code == 503 and names.failures >= FAILED_LOOK_UPS)
        names.knows = True
        assert "invoice" in product.call("list_supported_document_types")["result"]


def test_the_python_client_finds_a_name_as_soon_as_it_has_an_address(servers, names):
    service = servers.service("pdf").listening()
    with PdfClient(f"{names.target}:{service.port}") as client:
        while names.failures < FAILED_LOOK_UPS:
            with pytest.raises(DocrelayError, match="UNAVAILABLE"):
                client.list_document_types(ListDocumentTypesRequest())
        names.knows = True
        assert "invoice" in client.list_document_types(ListDocumentTypesRequest()).schemas_json

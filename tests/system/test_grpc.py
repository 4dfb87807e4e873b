"""The services as other programs call them."""

import hashlib
import os
import re
import subprocess

import grpc
import pytest
from google.protobuf.message_factory import GetMessageClass
from google.rpc import error_details_pb2, status_pb2
from grpc_health.v1 import health_pb2, health_pb2_grpc

from docrelay.client import DocxClient, PdfClient
from docrelay.errors import Code, DocrelayError
from docrelay.v1 import docx_service_pb2_grpc
from docrelay.v1.document_pb2 import Document
from docrelay.v1.docx_read_pb2 import ReadDocxRequest
from docrelay.v1.pdf_pb2 import DescribePdfRequest
from tests.support import pdfs, word
from tests.support.product import PROGRAMS
from tests.support.programs import require
from tests.support.servers import Servers, free_port
from tests.support.word import p

WORD_FILE = word.zipped(word.parts(p("a")))
SECRET = "sixteen characters or more"


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    with Servers(tmp_path_factory.mktemp("logs")) as servers:
        started = {DocxClient: servers.service("docx"), PdfClient: servers.service("pdf")}
        yield {kind: service.listening().address for kind, service in started.items()}


def read(client, **document):
    return client.read_docx(ReadDocxRequest(document=Document(**document))).paragraphs[0].text


def health(channel, service=""):
    return health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(service=service), timeout=60).status


@pytest.mark.parametrize("kind", [DocxClient, PdfClient])
def test_every_rpc_is_served_and_has_a_client_method(services, kind):
    with kind(services[kind]) as client, grpc.insecure_channel(services[kind]) as channel:
        assert health(channel, kind.service.full_name) == health_pb2.HealthCheckResponse.SERVING
        for method in kind.service.methods:
            call = getattr(client, re.sub("(?<=.)(?=[A-Z])", "_", method.name).lower())
            try:
                assert method.output_type == call(GetMessageClass(method.input_type)()).DESCRIPTOR
            except DocrelayError as error:
                assert error.code in (Code.INVALID_ARGUMENT, Code.INVALID_SCHEMA, Code.PARSE_ERROR), method.name


def test_an_error_has_a_standard_status_and_our_code_in_error_info(services):
    with grpc.insecure_channel(services[DocxClient]) as channel, pytest.raises(grpc.RpcError) as caught:
        docx_service_pb2_grpc.DocxServiceStub(channel).ReadDocx(ReadDocxRequest(document=Document(content=b"%PDF-1.7")))
    status = status_pb2.Status.FromString(dict(caught.value.trailing_metadata())["grpc-status-details-bin"])
    info = error_details_pb2.ErrorInfo()
    assert status.details[0].Unpack(info)
    assert (caught.value.code(), info.reason) == (grpc.StatusCode.INVALID_ARGUMENT, "PARSE_ERROR")


def test_a_file_beyond_grpcs_default_limit_is_one_call(services):
    large = word.zipped(word.parts(p("a")) | {"word/media/noise.bin": os.urandom(6 * 2**20)})
    with DocxClient(services[DocxClient]) as client:
        assert read(client, content=large) == "a"


def test_a_hash_opens_a_file_only_for_the_caller_who_sent_it(services):
    digest = hashlib.sha256(WORD_FILE).hexdigest()
    with DocxClient(services[DocxClient]) as client:
        read(client, content=WORD_FILE, cache_secret=SECRET)
        assert read(client, sha256=digest, cache_secret=SECRET) == "a"
        for other in ("", SECRET.upper()):
            with pytest.raises(DocrelayError, match="NOT_CACHED"):
                read(client, sha256=digest, cache_secret=other)


def test_the_cache_never_skips_a_password(services, tmp_path):
    content = pdfs.write(tmp_path / "a.pdf", pdfs.lines("a"), encrypt="key").read_bytes()
    document = Document(content=content, cache_secret=SECRET)
    with PdfClient(services[PdfClient]) as client:
        assert client.describe_pdf(DescribePdfRequest(document=document, password="key")).page_count == 1
        with pytest.raises(DocrelayError, match="PASSWORD_REQUIRED"):
            client.describe_pdf(DescribePdfRequest(document=document))


def test_a_second_service_on_the_same_port_says_so(services):
    command = [PROGRAMS / "docrelay-docx", "--listen", services[DocxClient]]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "in use" in done.stderr) == (1, True)


@pytest.fixture
def identity(tmp_path):
    """Makes a self-signed certificate, which is its own CA. Gives the paths of it and its key."""

    def make(name):
        certificate, key = tmp_path / f"{name}.crt", tmp_path / f"{name}.key"
        request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={name} -addext subjectAltName=IP:127.0.0.1".split()
        subprocess.run([require("openssl"), *request, "-keyout", key, "-out", certificate], capture_output=True)
        return certificate, key

    return make


def reaches(service, ca=None, certificate=None, key=None):
    credentials = ca and grpc.ssl_channel_credentials(*(path and path.read_bytes() for path in (ca, key, certificate)))
    with DocxClient(service.address, credentials=credentials) as client:
        try:
            return read(client, content=WORD_FILE) == "a"
        except DocrelayError as error:
            assert error.code is Code.UNAVAILABLE
            return False


def test_tls_admits_only_clients_that_speak_it(servers, identity):
    (certificate, key), (stranger, _) = identity("service"), identity("stranger")
    service = servers.service("docx", "--tls-cert", certificate, "--tls-key", key).listening()
    assert [reaches(service, ca) for ca in (certificate, stranger, None)] == [True, False, False]


def test_mutual_tls_admits_the_gateway_and_leaves_probes_a_plain_port(servers, identity, docx, tmp_path):
    (ca, key), known, probes = identity("service"), identity("gateway"), f"127.0.0.1:{free_port()}"
    flags = ("--tls-cert", ca, "--tls-key", key, "--tls-client-ca", known[0], "--health-listen", probes)
    service = servers.service("docx", *flags).listening()
    assert [reaches(service, ca, *client) for client in (known, identity("stranger"), ())] == [True, False, False]
    with grpc.insecure_channel(probes) as channel, DocxClient(probes) as client:
        assert health(channel) == health_pb2.HealthCheckResponse.SERVING
        with pytest.raises(DocrelayError, match="UNIMPLEMENTED"):
            read(client, content=WORD_FILE)
    tls = ("--service-ca", ca, "--service-cert", known[0], "--service-key", known[1])
    gateway = servers.gateway(tmp_path, "--tools", "docx", "--docx-service", service.address, *tls)
    with gateway.listening().client() as product:
        assert product.texts(docx(p("a"))) == ["a"]

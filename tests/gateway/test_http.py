"""MCP over the network: transports, the bearer token, Host and Origin, health and the drain."""

import hashlib
import subprocess

import httpx2
import pytest

from tests.support import pdfs
from tests.support.product import DOCRELAY, eventually
from tests.support.servers import Servers, free_port
from tests.support.word import p

TOKEN = "a-long-random-string"
AUTHORIZED = {"Authorization": f"Bearer {TOKEN}"}


@pytest.fixture(scope="module")
def gateway(tmp_path_factory):
    flags = ("--allowed-host", "docs.example", "--allowed-origin", "https://app.example")
    with Servers(tmp_path_factory.mktemp("logs")) as servers:
        yield servers.gateway(tmp_path_factory.getbasetemp(), *flags, env={"DOCRELAY_TOKEN": TOKEN}).listening()


def test_a_client_edits_and_renders_and_each_write_leaves_one_audit_line(gateway, docx, tmp_path):
    path = docx(p("old"))
    before = hashlib.sha256(path.read_bytes()).hexdigest()
    with gateway.client(TOKEN) as product:
        product.edit(path, {"op": "replace_text", "find": "old", "replace": "dry"}, dry_run=True)
        edited = product.edit(path, {"op": "replace_text", "find": "old", "replace": "new"})
        picture = product.result("pdf_render_page", path=pdfs.write(tmp_path / "a.pdf", pdfs.lines("a")), page=1)
    assert picture.content[0].mime_type == "image/png"
    (line,) = gateway.logged("write")
    expected = {"tool": "docx_edit", "path": str(path), "caller": "token", "replaced": before}
    assert line | expected | {"sha256": edited["sha256"], "backup": edited["backup"]} == line


def test_no_session_is_kept_so_any_replica_can_answer(gateway):
    for session in ({}, {"Mcp-Session-Id": "given-by-another-gateway"}):
        assert "docx_read" in gateway.list_tools(AUTHORIZED | session).text


@pytest.mark.parametrize("given", [None, "Bearer", "Bearer wrong", f"Bearer {TOKEN}x", f"Basic {TOKEN}", TOKEN])
def test_a_request_without_the_token_is_challenged(gateway, given):
    reply = gateway.list_tools({"Authorization": given} if given else {})
    assert reply.status_code == 401
    assert reply.headers["WWW-Authenticate"].startswith("Bearer ")


@pytest.mark.parametrize(
    ("header", "value", "status"),
    [
        ("Host", "localhost:8000", 200),
        ("Host", "[::1]:8000", 200),
        ("Host", "DOCS.example:443", 200),
        ("Host", "other.example", 421),
        ("Host", "localhost.other.example", 421),
        ("Origin", "http://localhost:6274", 200),
        ("Origin", "https://app.example", 200),
        ("Origin", "http://app.example", 403),
        ("Origin", "null", 403),
    ],
)
def test_host_and_origin_are_checked(gateway, header, value, status):
    assert gateway.list_tools(AUTHORIZED | {header: value}).status_code == status


def test_sse_takes_a_token_from_a_file_as_an_editor_saves_it(servers, docx, tmp_path):
    (tmp_path / "token").write_text(TOKEN + "\r\n", "utf-8-sig")
    gateway = servers.gateway(tmp_path, "--token-file", tmp_path / "token", "--tools", "docx", transport="sse")
    with gateway.listening().client(TOKEN, sse=True) as product:
        assert product.texts(docx(p("a"))) == ["a"]
    assert gateway.get("/sse").status_code == 401
    assert httpx2.post(f"http://{gateway.address}/messages/", json={}, trust_env=False).status_code == 401


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        (["--host", "0.0.0.0"], "--allow-unauthenticated"),
        (["--jwt-issuer", "https://127.0.0.1"], "--jwt-audience"),
        (["--token-file", "/dev/null"], "is empty"),
    ],
)
def test_it_refuses_to_start_unguarded(flags, advice):
    command = [DOCRELAY, "--transport", "streamable-http", "--port", "0", *flags]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert advice in done.stderr.splitlines()[-1]


def test_readiness_follows_the_services_and_needs_no_token(servers, tmp_path):
    port = free_port()
    flags = ("--tools", "pdf", "--pdf-service", f"127.0.0.1:{port}")
    gateway = servers.gateway(tmp_path, *flags, env={"DOCRELAY_TOKEN": TOKEN}).listening()
    assert (gateway.get("/healthz").status_code, gateway.get("/readyz").status_code) == (200, 503)
    service = servers.service("pdf", port=port)
    eventually(lambda: gateway.get("/readyz").status_code == 200)
    service.process.kill()
    eventually(lambda: gateway.get("/readyz").json() == {"status": "unavailable", "services": {"pdf": False}})
    assert gateway.get("/healthz").status_code == 200


def test_one_service_that_is_down_leaves_the_gateway_ready_for_the_other(servers, docx, tmp_path):
    gateway = servers.gateway(tmp_path, "--pdf-service", f"127.0.0.1:{free_port()}").listening()
    eventually(lambda: gateway.get("/readyz").status_code == 200)
    assert gateway.get("/readyz").json() == {"status": "degraded", "services": {"docx": True, "pdf": False}}


def test_a_browser_may_call_from_an_allowed_origin_only(gateway):
    def preflight(origin):
        asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
        return httpx2.options(f"http://{gateway.address}/mcp", headers=asked | {"Origin": origin}, trust_env=False)

    page = "https://app.example"
    answer = preflight(page)
    assert (answer.status_code, answer.headers["Access-Control-Allow-Origin"]) == (200, page)
    assert "authorization" in answer.headers["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Origin" not in preflight("https://other.example").headers
    assert gateway.list_tools(AUTHORIZED | {"Origin": page}).headers["Access-Control-Allow-Origin"] == page
    refused = gateway.list_tools({"Origin": page})
    assert refused.status_code == 401
    assert "WWW-Authenticate" in refused.headers["Access-Control-Expose-Headers"]


@pytest.mark.parametrize("transport", ["streamable-http", "sse"])
def test_sigterm_lets_a_call_finish_and_turns_new_ones_away(servers, docx, tmp_path, transport):
    service = servers.service("docx")
    gateway = servers.gateway(tmp_path, "--tools", "docx", "--docx-service", service.address, transport=transport)
    service.listening()
    with gateway.listening().client(sse=transport == "sse") as product:
        product.texts(docx(p("a")))
        service.worker().suspend()
        begun = []

        async def note(*progress):
            begun.append(progress)

        reading = product.begin("docx_read", {"path": docx(p("b"))}, progress_callback=note)
        eventually(lambda: begun)
        gateway.process.terminate()
        eventually(lambda: gateway.get("/readyz").json()["status"] == "draining")
        assert gateway.get("/sse" if transport == "sse" else "/mcp").status_code == 503
        service.worker().resume()
        assert reading.result(60).structured_content["paragraphs"][0]["text"] == "b"
    assert gateway.process.wait(60) == 0

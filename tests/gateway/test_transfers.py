"""Files over HTTP: GET and PUT with the token, and signed links."""

import hashlib
import os
import socket
import subprocess
import time
from urllib.parse import quote, urlsplit

import httpx2
import pytest

from docrelay_gateway.files import links
from docrelay_gateway.files.fence import Fence
from docrelay_runtime.limits import MB
from tests.support.edits import replace
from tests.support.product import eventually
from tests.support.programs import require
from tests.support.servers import Servers
from tests.support.word import p

TOKEN = "a-long-random-string"
WITH_TOKEN = {"DOCRELAY_TOKEN": TOKEN}


@pytest.fixture(scope="module")
def gateway(tmp_path_factory):
    flags = ("--tools", "docx", "--max-file-mb", 30)
    with Servers(tmp_path_factory.mktemp("logs")) as servers:
        yield servers.gateway(tmp_path_factory.getbasetemp(), *flags, env=WITH_TOKEN).listening()


@pytest.fixture
def files(gateway, tmp_path):
    """A client with the token, whose addresses start at tmp_path."""
    base = f"http://{gateway.address}/files/{tmp_path.name}/"
    with httpx2.Client(
        base_url=base, headers={"Authorization": f"Bearer {TOKEN}"}, trust_env=False, timeout=60
    ) as http:
        yield http


def anonymous(method, url, content=None, **headers):
    return httpx2.request(method, url, content=content, headers=headers, trust_env=False, timeout=60)


def link(gateway, path, direction, **headers):
    with gateway.client(TOKEN, **headers) as product:
        return product.call("transfer_link", path=path, direction=direction)["url"]


def etag(content):
    return f'"{hashlib.sha256(content).hexdigest()}"'


def contents(folder):
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def begun(gateway, method, name, length=0):
    """A connection on which only a request's head has been sent."""
    connection = socket.create_connection(("127.0.0.1", gateway.port), timeout=60)
    head = f"{method} /files/{name} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {TOKEN}\r\n"
    connection.sendall(f"{head}Expect: 100-continue\r\nContent-Length: {length}\r\n\r\n".encode())
    return connection


def test_an_agent_sends_edits_and_fetches_a_file_with_the_commands_that_it_is_given(gateway, docx, tmp_path):
    name = "Zoë's [draft] #1 100%?.docx"
    local, remote = docx(p("old"), name=name), tmp_path / "in" / name

    def run(direction):
        text = product.result("transfer_link", path=remote, direction=direction).content[0].text
        environment = {"PATH": os.path.dirname(require("curl"))}
        subprocess.run(text.splitlines()[-1], shell=True, check=True, cwd=tmp_path, env=environment)

    with gateway.client(TOKEN) as product:
        run("upload")
        product.edit(remote, replace("old", "new"))
        run("download")
        assert product.texts(local) == ["new"]
        product.edit(local, replace("new", "newer"))
        run("upload")
        assert product.texts(remote) == ["newer"]


def test_replacing_needs_the_etag_and_keeps_a_backup(files, gateway, tmp_path):
    assert files.put("a.pdf", content=b"one", headers={"If-Match": etag(b"one")}).status_code == 412
    made = files.put("a.pdf", content=b"one")
    assert (made.status_code, made.headers["ETag"]) == (201, etag(b"one"))
    assert files.put("a.pdf", content=b"two").status_code == 428
    assert files.put("a.pdf", content=b"two", headers={"If-Match": etag(b"two")}).status_code == 412
    assert files.put("a.pdf", content=b"two", headers={"If-None-Match": "*"}).status_code == 412
    replaced = files.put("a.pdf", content=iter([b"t", b"wo"]), headers={"If-Match": f'"other", {etag(b"one")}'})
    assert (replaced.status_code, replaced.json()["backup"]) == (200, str(tmp_path / "a.orig.pdf"))
    assert files.put("a.orig.pdf", content=b"x", headers={"If-Match": etag(b"one")}).status_code == 403
    assert contents(tmp_path) == {"a.pdf": b"two", "a.orig.pdf": b"one"}
    line = gateway.logged("write")[-1]
    assert (line["tool"], line["caller"], line["bytes"], f'"{line["replaced"]}"') == (
        "upload",
        "token",
        3,
        etag(b"one"),
    )


def test_a_download_is_an_attachment(files, gateway, tmp_path):
    name, page = 'é";\r.pdf', b"<html><script>alert(1)</script>"
    (tmp_path / name).write_bytes(page)
    reply = files.get(quote(name))
    assert (reply.content, reply.headers["ETag"]) == (page, etag(page))
    assert reply.headers["Content-Disposition"] == f"attachment; filename=\"____.pdf\"; filename*=UTF-8''{quote(name)}"
    assert reply.headers["X-Content-Type-Options"] == "nosniff"
    assert gateway.logged("download")[-1]["path"] == str(tmp_path / name)
    assert files.head(quote(name)).headers["Content-Length"] == str(len(page))
    assert files.get(quote(name), headers={"If-None-Match": etag(page)}).status_code == 304
    assert files.get("none.pdf").status_code == 404


def test_without_the_token_nothing_moves(files, tmp_path):
    (tmp_path / "a.pdf").write_bytes(b"one")
    assert anonymous("GET", f"{files.base_url}a.pdf").status_code == 401
    assert anonymous("PUT", f"{files.base_url}b.pdf", b"two").status_code == 401
    assert anonymous("PUT", f"{files.base_url}b.pdf?signature=", b"two").status_code == 403
    assert contents(tmp_path) == {"a.pdf": b"one"}


@pytest.mark.parametrize("name", ["run.py", "page.html", "logo.svg", ".vscode/mcp.json", "script.pdf"])
def test_only_kinds_that_a_tool_uses_can_travel(files, tmp_path, name):
    (tmp_path / "run.py").write_text("pass")
    (tmp_path / "script.pdf").symlink_to("run.py")
    assert files.get(name).status_code == files.put(name, content=b"x").status_code == 400


@pytest.mark.parametrize(
    "options",
    [
        {"content": b""},
        {"files": {"file": b"x"}},
        {"content": b"x", "headers": {"Content-Encoding": "gzip"}},
        {"content": b"x", "headers": {"Content-Range": "bytes 1-1/2"}},
    ],
)
def test_a_body_that_is_not_the_whole_file_is_refused(files, tmp_path, options):
    assert files.put("new/a.pdf", **options).status_code == 400
    assert contents(tmp_path) == {}


def test_a_file_over_the_limit_is_refused_however_it_comes(files, gateway, tmp_path):
    with begun(gateway, "PUT", f"{tmp_path.name}/a.pdf", 31 * MB) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"
    assert files.put("a.pdf", content=iter([bytes(MB)] * 31)).status_code == 413
    assert contents(tmp_path) == {}
    (tmp_path / "a.pdf").write_bytes(bytes(31 * MB))
    assert files.get("a.pdf").status_code == 413


def test_a_broken_upload_leaves_nothing_and_a_slow_one_holds_nobody_up(files, gateway, tmp_path):
    def failures():
        return [line for line in gateway.logged("call") if line["outcome"] == "INVALID_ARGUMENT"]

    earlier = len(failures())
    with begun(gateway, "PUT", f"{tmp_path.name}/new/a.pdf", 10) as connection:
        assert connection.recv(12) == b"HTTP/1.1 100"
        connection.sendall(b"half")
        assert files.put("b.pdf", content=b"whole").status_code == 201
    eventually(lambda: len(failures()) > earlier)
    assert contents(tmp_path) == {"b.pdf": b"whole"}


def test_a_file_that_appears_during_an_upload_is_not_replaced(gateway, tmp_path):
    with begun(gateway, "PUT", f"{tmp_path.name}/a.pdf", 4) as connection:
        assert connection.recv(99).startswith(b"HTTP/1.1 100")
        (tmp_path / "a.pdf").write_bytes(b"theirs")
        connection.sendall(b"ours")
        assert connection.recv(12) == b"HTTP/1.1 428"
    assert contents(tmp_path) == {"a.pdf": b"theirs"}


def test_a_download_breaks_off_if_another_program_writes_into_the_file(files, tmp_path):
    (tmp_path / "a.pdf").write_bytes(bytes(30 * MB))
    with files.stream("GET", "a.pdf") as reply:
        with open(tmp_path / "a.pdf", "r+b") as file:
            file.write(b"changed")
        with pytest.raises(httpx2.RemoteProtocolError):
            reply.read()


def test_roots_and_the_write_fence_hold(servers, tmp_path):
    first, other = tmp_path / "first", tmp_path / "other"
    for folder in (first, other):
        folder.mkdir()
    (tmp_path / "secret.pdf").write_bytes(b"secret")
    (first / "leads-out.pdf").symlink_to(tmp_path / "secret.pdf")
    gateway = servers.gateway(first, "--allow-write", other, "--tools", "pdf").listening()
    for name in ("%2E%2E/secret.pdf", "leads-out.pdf", tmp_path / "secret.pdf"):
        assert gateway.get(f"/files/{name}").status_code == 403
    assert anonymous("PUT", f"http://{gateway.address}/files/a.pdf", b"x").status_code == 403
    with gateway.client() as product:
        product.refusal("FILE_NOT_WRITABLE", "transfer_link", path="a.pdf", direction="upload")
        product.refusal("FILE_NOT_FOUND", "transfer_link", path="a.pdf", direction="download")
        product.refusal("INVALID_ARGUMENT", "transfer_link", path="a.pdf", direction="up")
    url = link(gateway, other / "a.pdf", "upload")
    assert urlsplit(url).path == "/files/a.pdf"
    assert anonymous("PUT", url, b"x").status_code == 201
    assert gateway.get(f"/files/{other}/a.pdf").content == b"x"


def test_a_link_is_for_one_path_and_direction_and_is_never_logged(gateway, tmp_path):
    for name in ("a.pdf", "b.pdf"):
        (tmp_path / name).write_bytes(b"one")
    download, upload = link(gateway, tmp_path / "a.pdf", "download"), link(gateway, tmp_path / "c.pdf", "upload")
    assert anonymous("GET", download).content == b"one"
    assert anonymous("PUT", download, b"two", **{"If-Match": etag(b"one")}).status_code == 403
    for old, new in (("a.pdf", "b.pdf"), ("expires=", "expires=9"), ("by=token", "by=ann"), ("?", "?root=7&")):
        assert anonymous("GET", download.replace(old, new)).status_code == 403
    assert anonymous("PUT", upload, b"two").status_code == 201
    assert "curl -T" in anonymous("GET", upload).json()["error"]
    assert gateway.logged("write")[-1]["caller"] == "link from token"
    assert not any(url.rpartition("=")[2] in gateway.log for url in (download, upload))


def test_a_link_expires(tmp_path, monkeypatch):
    signer = links.Links(Fence([tmp_path]), b"secret", minutes=2)
    query = httpx2.URL(signer.make(tmp_path / "a.pdf", links.Direction.DOWNLOAD, None)[0]).params
    assert signer.check("a.pdf", links.Direction.DOWNLOAD, query).path == tmp_path / "a.pdf"
    later = time.time() + 121
    monkeypatch.setattr(time, "time", lambda: later)
    with pytest.raises(links.BadLinkError, match="expired"):
        signer.check("a.pdf", links.Direction.DOWNLOAD, query)


def test_a_link_works_on_any_gateway_that_has_the_secret(gateway, servers, tmp_path):
    (tmp_path / "a.pdf").write_bytes(b"one")
    url = link(gateway, tmp_path / "a.pdf", "download")
    twin, stranger = (
        servers.gateway(tmp_path.parent, "--tools", "pdf", env=WITH_TOKEN | more)
        for more in ({}, {"DOCRELAY_LINK_KEY": "another", "DOCRELAY_PUBLIC_URL": "https://example.org/docs/"})
    )
    assert anonymous("GET", url.replace(gateway.address, twin.listening().address)).content == b"one"
    assert anonymous("GET", url.replace(gateway.address, stranger.listening().address)).status_code == 403
    assert link(stranger, "a.pdf", "upload", Host="example.org").startswith("https://example.org/docs/files/a.pdf?")


@pytest.mark.parametrize(
    ("headers", "address"),
    [
        ({"Host": "localhost", "X-Forwarded-Proto": "https, http"}, "https://localhost"),
        ({"X-Forwarded-Host": "docs.example:8443", "X-Forwarded-Prefix": "/team/"}, "http://docs.example:8443/team"),
        ({"Forwarded": 'for=192.0.2.1;Proto=https;host="docs.example", host=inner'}, "https://docs.example"),
    ],
)
def test_a_link_leads_through_the_proxy(gateway, headers, address):
    assert link(gateway, "new.pdf", "upload", **headers).startswith(f"{address}/files/new.pdf?")


def test_a_stalled_upload_is_given_up_and_a_moving_one_outlasts_sigterm(servers, tmp_path):
    hasty = servers.gateway(tmp_path, "--tools", "pdf", "--timeout", 1)
    patient = servers.gateway(tmp_path, "--tools", "pdf")
    with begun(hasty.listening(), "PUT", "stalled.pdf", 4) as connection:
        assert connection.recv(99).startswith(b"HTTP/1.1 100")
        assert connection.recv(12) == b"HTTP/1.1 408"
    with begun(patient.listening(), "PUT", "a.pdf", 4) as connection:
        assert connection.recv(99).startswith(b"HTTP/1.1 100")
        patient.process.terminate()
        eventually(lambda: patient.logged("draining"))
        assert patient.get("/files/a.pdf").status_code == 503
        connection.sendall(b"last")
        assert connection.recv(12) == b"HTTP/1.1 201"
    assert contents(tmp_path) == {"a.pdf": b"last"}


def test_links_are_not_offered_on_stdio(product):
    assert "transfer_link" not in [tool.name for tool in product.tools()]

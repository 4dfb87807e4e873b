"""JWTs, from an issuer that the test runs on loopback."""

import asyncio
import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from docrelay_gateway.serving.http import tokens
from docrelay_gateway.serving.http.settings import HttpSettings, JwtSettings
from tests.support.product import eventually
from tests.support.servers import Servers, free_port

AUDIENCE = "https://docs.example/mcp"


class Issuer(ThreadingHTTPServer):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            issuer = self.server
            keys = [
                jwt.algorithms.ECAlgorithm.to_jwk(key.public_key(), as_dict=True) | {"kid": name} | issuer.key_facts
                for name, key in issuer.keys.items()
            ]
            pages = {"/.well-known/openid-configuration": {"jwks_uri": issuer.url + "/keys"}, "/keys": {"keys": keys}}
            issuer.fetches += self.path == "/keys"
            self.send_response(200)
            if issuer.cuts_replies_off:
                self.send_header("Content-Length", "100000")
            self.end_headers()
            self.wfile.write(json.dumps(pages[self.path]).encode())

        def log_message(self, *_):
            pass

    def __init__(self):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.keys = {"first": new_key()}
        self.key_facts = {}
        self.cuts_replies_off = False
        self.fetches = 0

    def token(self, key=None, key_id="first", algorithm="ES256", **changed):
        claims = {"iss": self.url, "aud": AUDIENCE, "sub": "billing", "exp": time.time() + 600} | changed
        present = {name: value for name, value in claims.items() if value is not None}
        return jwt.encode(present, key or self.keys.get(key_id), algorithm, {"kid": key_id})


def new_key():
    return ec.generate_private_key(ec.SECP256R1())


def status(gateway, token):
    return gateway.list_tools({"Authorization": f"Bearer {token}"}).status_code


@contextmanager
def running_issuer():
    with Issuer() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def issuer():
    with running_issuer() as server:
        yield server


@pytest.fixture
def own_issuer():
    """With `caller`, which judges a token in this process."""
    with running_issuer() as server, asyncio.Runner() as runner:
        settings = JwtSettings(server.url, AUDIENCE, server.url + "/keys")
        judge = tokens.Tokens(HttpSettings("streamable-http", "127.0.0.1", 0, [], [], settings, None, 15, b"", b""))
        server.caller = lambda token: runner.run(judge.caller(token.encode()))
        yield server


@pytest.fixture(scope="module")
def gateway(issuer, tmp_path_factory):
    flags = ("--jwt-issuer", issuer.url, "--jwt-audience", AUDIENCE, "--tools", "docx")
    with Servers(tmp_path_factory.mktemp("logs")) as servers:
        yield servers.gateway(tmp_path_factory.getbasetemp(), *flags).listening()


def test_a_valid_token_lets_its_subject_write_and_the_audit_line_names_it(issuer, gateway, tmp_path):
    with gateway.client(issuer.token()) as product:
        product.call("docx_create", path=tmp_path / "a.docx", paragraphs=["a"])
    assert [line["caller"] for line in gateway.logged("write")] == ["billing"]


@pytest.mark.parametrize(
    "fault",
    [
        {"aud": "another-service"},
        {"aud": None},
        {"iss": "https://other.example"},
        {"exp": 1},
        {"exp": None},
        {"nbf": 2**33},
        {"key": new_key()},
        {"key_id": "unknown", "key": new_key()},
        {"key_id": "unknown", "algorithm": "none"},
        {"key": "a shared secret that is long enough", "algorithm": "HS256"},
    ],
    ids=lambda fault: "+".join(fault),
)
def test_any_other_token_is_refused(issuer, gateway, fault):
    assert status(gateway, issuer.token(**fault)) == 401


def test_a_rotated_key_is_picked_up(issuer, gateway):
    assert status(gateway, issuer.token()) == 200
    issuer.keys["second"] = new_key()
    eventually(lambda: status(gateway, issuer.token(key_id="second")) == 200)


def test_the_challenge_leads_a_client_to_the_issuer(issuer, gateway):
    challenge = gateway.list_tools({}).headers["WWW-Authenticate"]
    assert 'resource_metadata="https://docs.example/.well-known/oauth-protected-resource"' in challenge
    metadata = gateway.get("/.well-known/oauth-protected-resource").json()
    assert metadata == {"resource": AUDIENCE, "authorization_servers": [issuer.url]}


def test_nobody_gets_in_while_the_issuer_has_never_answered(issuer, servers, tmp_path):
    flags = ("--jwt-issuer", issuer.url, "--jwt-audience", AUDIENCE, "--tools", "docx")
    gateway = servers.gateway(tmp_path, *flags, "--jwt-jwks-url", f"http://127.0.0.1:{free_port()}/keys")
    assert status(gateway.listening(), issuer.token()) == 503


def test_the_advertised_resource_is_the_audience_with_its_path(issuer, servers, tmp_path):
    audience, place = "https://docs.example/legal/mcp", "/.well-known/oauth-protected-resource/legal/mcp"
    flags = ("--jwt-issuer", issuer.url, "--jwt-audience", audience, "--tools", "docx")
    gateway = servers.gateway(tmp_path, *flags).listening()
    assert f'"https://docs.example{place}"' in gateway.list_tools({}).headers["WWW-Authenticate"]
    assert status(gateway, issuer.token(aud=gateway.get(place).json()["resource"])) == 200


def test_an_emptied_key_set_withdraws_its_keys(own_issuer, monkeypatch):
    monkeypatch.setattr(tokens, "KEYS_FRESH_SECONDS", -1)
    token = own_issuer.token()
    assert own_issuer.caller(token) == "billing"
    own_issuer.keys.clear()
    assert own_issuer.caller(token) is None


def test_a_reply_that_is_cut_off_keeps_the_keys_and_the_throttle(own_issuer, monkeypatch):
    assert own_issuer.caller(own_issuer.token()) == "billing"
    own_issuer.cuts_replies_off = True
    later = time.monotonic() + 2 * tokens.KEYS_FRESH_SECONDS
    monkeypatch.setattr(tokens, "time", SimpleNamespace(monotonic=lambda: later))
    assert [own_issuer.caller(own_issuer.token(new_key(), "unknown")) for _ in range(3)] == [None] * 3
    assert own_issuer.caller(own_issuer.token()) == "billing"
    assert own_issuer.fetches == 2


@pytest.mark.parametrize(
    ("facts", "caller"), [({"use": "sig"}, "billing"), ({"use": "enc"}, None), ({"key_ops": ["wrapKey"]}, None)]
)
def test_only_a_key_for_signatures_verifies(own_issuer, facts, caller):
    own_issuer.key_facts = facts
    assert own_issuer.caller(own_issuer.token()) == caller

"""Docrelay's programs as servers on loopback."""

import json
import os
import socket
import subprocess
from contextlib import asynccontextmanager

import httpx2
import psutil
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client

from tests.support.product import PROGRAMS, connect, eventually


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    """One running program, and its log."""

    def __init__(self, command, env, log, port):
        self.port = port
        self._command, self._env, self._log = command, env, log
        self.start()

    def start(self):
        self._earlier_starts = len(self.logged("listening")) if self._log.exists() else 0
        environment = os.environ | {"PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"} | self._env
        with open(self._log, "a") as log:
            self.process = psutil.Popen(self._command, env=environment, stdin=subprocess.DEVNULL, stderr=log)

    def listening(self):
        def has_begun():
            assert self.process.poll() is None, self._log.read_text()
            return len(self.logged("listening")) > self._earlier_starts

        eventually(has_begun)
        return self

    @property
    def log(self):
        return self._log.read_text()

    def logged(self, message):
        whole_lines = self.log.split("\n")[:-1]
        entries = (json.loads(line) for line in whole_lines if line.startswith("{"))
        return [entry for entry in entries if entry["message"] == message]

    def worker(self):
        """Its one worker process, once it has one."""
        return eventually(self.process.children)[0]

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    def get(self, path, **headers):
        return httpx2.get(f"http://{self.address}{path}", headers=headers, trust_env=False, timeout=60)

    def list_tools(self, headers):
        """One bare HTTP request, with no session before it."""
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
        headers = {"Accept": "application/json, text/event-stream"} | headers
        return httpx2.post(f"http://{self.address}/mcp", json=body, headers=headers, trust_env=False, timeout=60)

    def client(self, token=None, *, sse=False, **headers):
        """The official MCP client, connected to this gateway."""
        headers |= {"Authorization": f"Bearer {token}"} if token else {}

        @asynccontextmanager
        async def streamable():
            async with (
                httpx2.AsyncClient(headers=headers, timeout=120, trust_env=False) as http,
                streamable_http_client(f"http://{self.address}/mcp", http_client=http) as streams,
            ):
                yield streams

        return connect(sse_client(f"http://{self.address}/sse", headers=headers) if sse else streamable())


class Servers:
    """Starts programs without waiting for them, and kills what is left of them at the end."""

    def __init__(self, folder):
        self._folder = folder
        self._started = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for server in self._started:
            if server.process.poll() is None:
                server.process.kill()
                server.process.wait()

    def run(self, *command, env=None, port=None):
        log = self._folder / f"{len(self._started)}.log"
        self._started.append(Server(list(map(str, command)), env or {}, log, port))
        return self._started[-1]

    def service(self, name, *flags, host="127.0.0.1", port=None):
        port = port or free_port()
        return self.run(f"docrelay-{name}", "--listen", f"{host}:{port}", *flags, port=port)

    def gateway(self, root, *flags, transport="streamable-http", env=None):
        port = free_port()
        return self.run(
            "docrelay", "--root", root, "--transport", transport, "--port", port, *flags, env=env, port=port
        )

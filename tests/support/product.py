"""The product as its users meet it: a real subprocess under the official MCP client."""

import json
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.types import Implementation

PROGRAMS = Path(sys.executable).parent
DOCRELAY = str(PROGRAMS / "docrelay")


class ToolError(Exception):
    def __init__(self, envelope):
        super().__init__(envelope)
        self.envelope = envelope
        self.code, self.message, self.details = envelope["code"], envelope["message"], envelope["details"]


class Product:
    def __init__(self, portal, session):
        self.portal = portal
        self.session = session

    async def _result(self, tool, arguments, **options):
        plain = {name: str(value) if isinstance(value, Path) else value for name, value in arguments.items()}
        result = await self.session.call_tool(tool, plain, **options)
        if result.is_error:
            assert result.structured_content is None
            raise ToolError(json.loads(result.content[0].text))
        return result

    def begin(self, tool, arguments, **options):
        """Starts a call, and returns its future. Options go to the client's call_tool."""
        return self.portal.start_task_soon(lambda: self._result(tool, arguments, **options))

    def result(self, tool, /, **arguments):
        return self.begin(tool, arguments).result(120)

    def call(self, tool, /, **arguments):
        return self.result(tool, **arguments).structured_content

    def collect(self, key, tool, /, **arguments):
        items = []
        for _ in range(10_000):
            reply = self.call(tool, **arguments)
            items += reply[key]
            if not reply["truncated"]:
                return items
            arguments |= reply["next"]
        raise AssertionError("the paging never ended")

    def refusal(self, code, tool, /, **arguments):
        with pytest.raises(ToolError) as caught:
            self.result(tool, **arguments)
        assert caught.value.code == code, caught.value.message
        return caught.value

    def tools(self):
        return self.portal.call(self.session.list_tools).tools

    def edit(self, path, *operations, **options):
        return self.call("docx_edit", path=path, operations=list(operations), **options)

    def paragraphs(self, path, **options):
        return self.collect("paragraphs", "docx_read", path=path, **options)

    def texts(self, path):
        return [paragraph["text"] for paragraph in self.paragraphs(path)]


@contextmanager
def connect(transport, name=None):
    client = Implementation(name=name, version="1") if name else None
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(transport) as streams,
        portal.wrap_async_context_manager(ClientSession(*streams[:2], client_info=client)) as session,
    ):
        portal.call(session.initialize)
        yield Product(portal, session)


def start(*flags, env=None, cwd=None, log=sys.__stderr__, name=None):
    quiet = {"DOCRELAY_LOG_LEVEL": "warning"}
    server = StdioServerParameters(command=DOCRELAY, args=list(map(str, flags)), env=quiet | (env or {}), cwd=cwd)
    return connect(stdio_client(server, errlog=log), name)


def warning_codes(reply):
    return {warning["code"] for warning in reply["warnings"]}


def eventually(condition, seconds=60):
    """Waits for something that another process does, and returns the condition's value."""
    give_up = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)
    return outcome

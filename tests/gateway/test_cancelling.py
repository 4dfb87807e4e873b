"""A client may cancel a call at any moment."""

import asyncio
from contextlib import contextmanager

import httpx2
import psutil
import pytest

from docrelay_gateway.files import writing
from tests.support.edits import replace
from tests.support.product import eventually, start
from tests.support.word import p

# No deadline comes to stop what a cancellation did not.
FLAGS = ("--tools", "docx", "--timeout", 600)


def cancel_a_running_read(product, gateway, docx):
    product.texts(docx(p("a")))
    (service,) = gateway.children()
    (worker,) = service.children()
    worker.suspend()
    beats = []

    async def note_progress(*beat):
        beats.append(beat)

    call = product.begin("docx_read", {"path": docx(p("b"))}, progress_callback=note_progress)
    eventually(lambda: beats)
    call.cancel()
    eventually(lambda: worker not in service.children())


@pytest.mark.parametrize("transport", ["stdio", "sse", "streamable-http"])
def test_the_session_outlives_a_cancelled_call(servers, docx, tmp_path, transport):
    if transport != "stdio":
        server = servers.gateway(tmp_path, *FLAGS, transport=transport).listening()
        session = server.client(sse=transport == "sse")
    else:
        session = start("--root", tmp_path, *FLAGS)
    with session as product:
        gateway = next(child for child in psutil.Process().children() if str(tmp_path) in child.cmdline())
        cancel_a_running_read(product, gateway, docx)
        assert product.texts(docx(p("c"))) == ["c"]


def test_a_write_that_is_cancelled_while_the_old_file_is_read_does_not_go_on(tmp_path, monkeypatch):
    async def attempt():
        task, loop = asyncio.current_task(), asyncio.get_running_loop()

        def cancel_and_find_nothing(*_):
            loop.call_soon_threadsafe(task.cancel)

        monkeypatch.setattr(writing, "open_in", cancel_and_find_nothing)
        await writing.Turn(None, -1, tmp_path / "a.docx", None).current()

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(attempt())


@pytest.fixture
def stalled(servers, docx, tmp_path):
    """A gateway on streamable HTTP whose only worker is stopped, and that worker."""
    gateway = servers.gateway(tmp_path, *FLAGS, "--workers", 1).listening()
    with gateway.client() as product:
        product.texts(docx(p("a")))
    (worker,) = gateway.worker().children()
    worker.suspend()
    return gateway, worker


@contextmanager
def posted(gateway, session, **message):
    """The lines of the reply, as they come."""
    headers = {"Accept": "application/json, text/event-stream"} | ({"Mcp-Session-Id": session} if session else {})
    options = {"json": {"jsonrpc": "2.0", **message}, "headers": headers, "trust_env": False, "timeout": 60}
    with httpx2.stream("POST", f"http://{gateway.address}/mcp", **options) as reply:
        yield (line for line in reply.iter_lines() if line.startswith("data:"))


def edit(gateway, session, path):
    arguments = {"path": str(path), "operations": [replace("old", "new")]}
    call = {"name": "docx_edit", "arguments": arguments, "_meta": {"progressToken": 1}}
    return posted(gateway, session, id=7, method="tools/call", params=call)


def cancel(gateway, session):
    with posted(gateway, session, method="notifications/cancelled", params={"requestId": 7}):
        pass


def test_a_cancellation_over_http_stops_its_own_edit_and_no_other(stalled, docx, product):
    gateway, _ = stalled
    paths = {session: docx(p("old"), name=f"{session}.docx") for session in ("mine", "theirs", "overtaken", None)}
    with edit(gateway, "mine", paths["mine"]) as mine:
        next(mine)  # a heartbeat
        cancel(gateway, "overtaken")
        with edit(gateway, "theirs", paths["theirs"]) as theirs, edit(gateway, None, paths[None]) as nameless:
            next(nameless)
            with edit(gateway, "overtaken", paths["overtaken"]) as overtaken:
                assert "cancelled" in list(overtaken)[-1]
            cancel(gateway, None)
            assert "cancelled" in list(nameless)[-1]
            cancel(gateway, "mine")
            assert "cancelled" in list(mine)[-1]
            assert "sha256" in list(theirs)[-1]
    assert [session for session, path in paths.items() if product.texts(path) == ["new"]] == ["theirs"]


def test_closing_the_stream_stops_an_edit(stalled, docx, product):
    gateway, worker = stalled
    path = docx(p("old"))
    with edit(gateway, "mine", path) as lines:
        next(lines)
    eventually(lambda: worker not in gateway.worker().children())
    assert product.texts(path) == ["old"]

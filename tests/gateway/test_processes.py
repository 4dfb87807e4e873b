"""The `docrelay` command, and the processes that it starts."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.support import pdfs
from tests.support.product import DOCRELAY, eventually, start
from tests.support.programs import require
from tests.support.word import p


def gateway_of(root):
    return next(child for child in psutil.Process().children() if str(root) in child.cmdline())


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("ending", [None, signal.SIGTERM, signal.SIGKILL])
def test_no_process_or_socket_outlives_the_gateway(docx, tmp_path, ending):
    with start("--root", tmp_path) as product:
        product.texts(docx(p("a")))
        product.call("pdf_info", path=pdfs.write(tmp_path / "a.pdf", pdfs.lines("a")))
        gateway = gateway_of(tmp_path)
        family = gateway.children(recursive=True)
        socket = next(word for word in gateway.children()[0].cmdline() if word.startswith("unix:"))
        assert len(family) >= 4
        if ending:
            gateway.send_signal(ending)
    eventually(lambda: all(map(is_gone, family)))
    assert not Path(socket.removeprefix("unix:")).parent.exists()


def test_a_service_that_dies_is_started_again_and_its_workers_go_with_it(docx, tmp_path):
    path = docx(p("a"))
    with start("--root", tmp_path, "--tools", "docx") as product:
        product.texts(path)
        (service,) = gateway_of(tmp_path).children()
        (worker,) = service.children()
        worker.suspend()  # as deaf as one that is stuck in C code
        service.kill()
        assert product.texts(path) == ["a"]
        if sys.platform != "linux":
            worker.resume()
        eventually(lambda: is_gone(worker))


def test_a_call_past_the_deadline_times_out_and_the_next_one_works(docx, tmp_path):
    with start("--root", tmp_path, "--tools", "docx", "--timeout", "5") as product:
        product.texts(docx(p("a")))
        gateway_of(tmp_path).children()[0].children()[0].suspend()
        product.refusal("TIMEOUT", "docx_read", path=docx(p("b")))
        assert product.texts(docx(p("c"))) == ["c"]


def test_call_prints_the_reply_and_fails_on_a_tool_error(docx, tmp_path):
    def call(*words):
        return subprocess.run([DOCRELAY, "call", *words], cwd=tmp_path, capture_output=True, text=True)

    docx(p("a"), p("b"), name="7.docx")
    assert "[2] b" in call("docx_read", "path=7.docx", "from=2").stdout
    edited = call("docx_edit", "--json", "path=7.docx", 'operations=[{"op": "delete_paragraph", "index": 1}]')
    assert json.loads(edited.stdout)["changed_parts"] == ["word/document.xml"]
    assert edited.stderr == ""
    failed = call("docx_read", "path=8.docx")
    assert (failed.returncode, failed.stderr.partition(":")[0]) == (1, "FILE_NOT_FOUND")


def test_the_typescript_inspector_lists_tools_gets_an_image_and_shows_an_error(tmp_path):
    def inspect(*words):
        command = [require("mcp-inspector"), "--cli", DOCRELAY, "--method", *words]
        done = subprocess.run(
            command, cwd=tmp_path, env=os.environ | {"HOME": str(tmp_path)}, capture_output=True, text=True
        )
        return done.stdout + done.stderr

    pdfs.write(tmp_path / "a.pdf", pdfs.lines("a"))
    render = ("tools/call", "--tool-name", "pdf_render_page", "--tool-arg", "path=a.pdf")
    assert '"docx_edit"' in inspect("tools/list")
    assert '"image/png"' in inspect(*render, "page=1")
    assert "There is no page 9" in inspect(*render, "page=9")

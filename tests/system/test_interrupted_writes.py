"""However a write is cut short, the file is whole: the old one or the new."""

import json
import os
import signal
import subprocess
import sys
from itertools import count

import psutil
import pytest

from tests.support.word import p

EDIT = [{"op": "replace_text", "find": "old", "replace": "new"}]
# The real gateway, which kills itself just before the Nth of the system calls that make up a write.
SELF_KILLING_GATEWAY = """
import os, signal, sys
from docrelay_gateway.cli.main import main

steps_left = int(sys.argv.pop(1))

def fatal(step):
    def counted(*arguments, **keywords):
        global steps_left
        if (steps_left := steps_left - 1) == 0:
            os.kill(os.getpid(), signal.SIGKILL)
        return step(*arguments, **keywords)
    return counted

for name in ("fchmod", "fsync", "link", "rename", "unlink"):
    setattr(os, name, fatal(getattr(os, name)))
main()
"""


def test_a_gateway_killed_at_any_step_of_a_write_leaves_a_whole_file(product, servers, docx, tmp_path):
    service = servers.service("docx").listening()
    flags = ["--docx-service", service.address, "--pdf-service", service.address]
    original = docx(p("old")).read_bytes()
    outcomes = []
    for step in count(1):
        path = tmp_path / str(step) / "a.docx"
        path.parent.mkdir()
        path.write_bytes(original)
        call = ["call", "docx_edit", "path=a.docx", f"operations={json.dumps(EDIT)}", *flags]
        status = subprocess.run(
            [sys.executable, "-c", SELF_KILLING_GATEWAY, str(step), *call], cwd=path.parent
        ).returncode
        if status == 0:
            break
        assert status == -signal.SIGKILL
        outcomes += product.texts(path)
        backup = path.with_name("a.orig.docx")
        assert backup.read_bytes() == original if backup.exists() else path.read_bytes() == original
        product.edit(path, {"op": "insert_paragraph_after", "index": 1, "text": "The lock died with it."})
    assert set(outcomes) == {"old", "new"}


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
@pytest.mark.parametrize("room_for", ["nothing whole", "the new file but not the backup"])
def test_when_the_disk_takes_no_more_the_folder_stays_as_it_was(servers, docx, tmp_path, room_for):
    path = docx(p("old"), p(os.urandom(100_000).hex()))
    original, shrink = path.read_bytes(), [{"op": "delete_paragraph", "index": 2}]
    gateway = servers.gateway(tmp_path, "--tools", "docx").listening()
    with gateway.client() as product:
        # Mounting a small disk needs privileges. This limit has the kernel cut a write short in the same way.
        gateway.process.rlimit(psutil.RLIMIT_FSIZE, (50_000, psutil.RLIM_INFINITY))
        operations = EDIT if room_for == "nothing whole" else shrink
        product.refusal("FILE_NOT_WRITABLE", "docx_edit", path=path, operations=operations)
        assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {path.name: original}
        gateway.process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
        product.edit(path, *shrink)
        assert product.texts(path) == ["old"]

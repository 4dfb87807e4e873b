"""The images' commands, run in a folder of documents as a container runs them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.support.product import PROGRAMS
from tests.support.servers import free_port
from tests.support.word import p

PROJECT = Path(__file__).parents[2]
IMAGE_COMMANDS = re.findall(r"(?:CMD|ENTRYPOINT) (\[.*\])", (PROJECT / "Dockerfile").read_text())
COMPOSE_SERVICES = yaml.safe_load((PROJECT / "docker-compose.yml").read_text())["services"].values()
COMMANDS = [
    *map(json.loads, IMAGE_COMMANDS),
    *(service["healthcheck"]["test"][1:] for service in COMPOSE_SERVICES if "healthcheck" in service),
]
# Each command without its addresses.
PROGRAM_STARTS = sorted({tuple(command[:-1] if command[0] == "python" else command[:1]) for command in COMMANDS})


@pytest.fixture
def run_among_programs(tmp_path):
    """Runs a command beside a file named after each standard module, and requires that none of them is imported."""
    for name in (*sys.stdlib_module_names, "docrelay_runtime"):
        (tmp_path / f"{name}.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")

    def run(program, *arguments):
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONSAFEPATH"}
        done = subprocess.run([PROGRAMS / program, *arguments], cwd=tmp_path, env=environment, capture_output=True)
        assert not (tmp_path / "ran").exists()
        assert b"Traceback" not in done.stderr
        return done.returncode

    return run


@pytest.mark.parametrize("start", PROGRAM_STARTS, ids=" ".join)
def test_no_command_runs_a_program_among_the_documents(run_among_programs, start):
    if start[0] == "python":
        assert run_among_programs(*start, f"http://127.0.0.1:{free_port()}/readyz") == 1
    else:
        assert run_among_programs(*start, "--version") == 0


def test_nor_does_a_service_or_worker_that_the_gateway_starts(run_among_programs, docx):
    assert run_among_programs("docrelay", "call", "docx_read", f"path={docx(p('a'))}") == 0

"""The three processes, run with the commands, variables and health checks of docker-compose.yml."""

import json
import os
import re
import subprocess
from pathlib import Path

import httpx2

from tests.support import pdfs
from tests.support.product import PROGRAMS, eventually
from tests.support.programs import require
from tests.support.servers import free_port
from tests.support.word import p

PROJECT = Path(__file__).parents[2]


def test_the_compose_file_describes_a_working_system(servers, docx, tmp_path):
    command = [require("docker-compose"), "config", "--format", "json"]
    resolved = subprocess.check_output(command, cwd=PROJECT, env=os.environ | {"DOCRELAY_TOKEN": "secret"}, text=True)
    (volume,) = json.loads(resolved)["services"]["gateway"]["volumes"]
    # What Docker would supply: a network with names and free ports, and the volume.
    ports = {str(port): free_port() for port in (8000, 50051, 50052)}
    resolved = re.sub(rf"(?<=[\":])({'|'.join(ports)})\b", lambda match: str(ports[match[0]]), resolved)
    resolved = re.sub(r'"(0\.0\.0\.0|(docx|pdf)(?=:\d))', '"127.0.0.1', resolved)
    services = json.loads(resolved.replace(f'"{volume["target"]}"', f'"{tmp_path}"'))["services"]
    assert [name for name, service in services.items() if "volumes" in service] == ["gateway"]

    def is_healthy(name):
        _, program, *arguments = services[name]["healthcheck"]["test"]
        return subprocess.run([PROGRAMS / program, *arguments]).returncode == 0

    assert not any(map(is_healthy, services))
    started = {
        name: servers.run(*service["command"], env=service["environment"], port=ports["8000"])
        for name, service in services.items()
    }
    eventually(lambda: all(map(is_healthy, services)))
    assert started["gateway"].list_tools({}).status_code == 401
    with started["gateway"].client("secret") as product:
        product.edit(docx(p("old")).name, {"op": "replace_text", "find": "old", "replace": "new"})
        assert product.texts("file.docx") == ["new"]
        url = product.call("transfer_link", path="file.docx", direction="download")["url"]
        assert httpx2.get(url, trust_env=False).content == (tmp_path / "file.docx").read_bytes()
        assert product.call("pdf_info", path=pdfs.write(tmp_path / "a.pdf", pdfs.lines("a")).name)["page_count"] == 1
    assert started["gateway"].process.children() == []

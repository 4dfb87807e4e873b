"""The examples in docs/grpc.md print what the page says they print."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import require

PROJECT = Path(__file__).parents[2]
EXAMPLE = r"```{}\n(.*?)```\n\n```text\n(.*?)```"


@pytest.mark.parametrize("language", ["python", "sh"])
def test_the_example_works(servers, tmp_path, language):
    ((code, printed),) = re.findall(EXAMPLE.format(language), (PROJECT / "docs/grpc.md").read_text(), re.DOTALL)
    if language == "sh":
        require("grpcurl")
    for name, usual in (("docx", "127.0.0.1:50051"), ("pdf", "127.0.0.1:50052")):
        code = code.replace(usual, servers.service(name).listening().address)
    (tmp_path / "examples").symlink_to(PROJECT / "examples")
    program = sys.executable if language == "python" else "sh"
    assert subprocess.check_output([program, "-c", code], cwd=tmp_path, text=True) == printed

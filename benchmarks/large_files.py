"""Shows each process's peak memory when many large files are read or edited at once. Needs Linux.

.venv/bin/python -m benchmarks.large_files
"""

import os
import tempfile
import zipfile
from collections import Counter
from pathlib import Path

from benchmarks import documents, memory
from docrelay_runtime.limits import MB
from tests.support.product import ToolError, start

EDIT = {"operations": [{"op": "replace_text", "find": documents.marker(1), "replace": "new"}]}
# A tool, its arguments, how many calls, and each file's megabytes.
LOADS = [("docx_read", {}, 6, 200), ("docx_read", {}, 24, 50), ("docx_edit", EDIT, 4, 250)]


def large_file(path: Path, megabytes: int) -> Path:
    with zipfile.ZipFile(documents.word_file(path, 10), "a") as archive:
        archive.writestr("word/media/film.bin", os.urandom(MB) * megabytes)
    return path


def measure(root: Path, tool: str, arguments: dict[str, object], count: int, megabytes: int) -> str:
    paths = [large_file(root / f"{number}.docx", megabytes) for number in range(count)]
    with start("--root", root, "--tools", "docx", "--no-backup", "--log-level", "error") as product:
        calls = [product.begin(tool, {"path": path, **arguments}) for path in paths]
        errors = (call.exception() for call in calls)
        outcomes = Counter(error.code if isinstance(error, ToolError) else str(error or "done") for error in errors)
        gateway, service = (memory.peak_mb([process]) for process in memory.family(root)[:2])
    return f"{count:2} x {tool} of {megabytes} MB: gateway {gateway:.0f} MB, service {service:.0f} MB, {dict(outcomes)}"


def main() -> None:
    for load in LOADS:
        with tempfile.TemporaryDirectory() as name:
            print(measure(Path(name), *load), flush=True)


if __name__ == "__main__":
    main()

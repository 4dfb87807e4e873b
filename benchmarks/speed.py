"""Times each main job through MCP beside a plain script, at the usual size and ten times that. Needs Linux.

.venv/bin/python -m benchmarks.speed [--pdf FILE] [--scales 1 10] [WORD ...]
"""

import argparse
import multiprocessing
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

from mcp import StdioServerParameters
from mcp.client.stdio import stdio_client

from benchmarks import documents, memory, plain_scripts
from benchmarks.documents import marker
from benchmarks.plain_scripts import page_of
from tests.support.product import connect, start

ROUNDS, ROUNDS_WHEN_SCALED = 7, 3
EMPTY_SERVER = "from mcp.server.mcpserver import MCPServer\nMCPServer('empty').run()"


@dataclass(frozen=True)
class Job:
    name: str
    document: str
    tool: str
    arguments: Callable[[int], dict[str, Any]]
    script: plain_scripts.Script
    unseen: bool = False  # each round gets a file that no cache holds


def one_word(number: int, **options: Any) -> dict[str, Any]:
    return {"operations": [{"op": "replace_text", "find": marker(400 + number), "replace": "edited"}], **options}


JOBS = [
    Job("First read", "contract", "docx_read", lambda _: {}, plain_scripts.read_word, unseen=True),
    Job("Later search", "contract", "docx_search", lambda n: {"query": marker(n)}, plain_scripts.read_word),
    Job("One-word edit", "contract", "docx_edit", one_word, plain_scripts.edit_word),
    Job("Tracked edit", "contract", "docx_edit", lambda n: one_word(n, track_changes=True), plain_scripts.edit_word),
    Job("One-word edit", "book", "docx_edit", one_word, plain_scripts.edit_word),
    Job("Read a page", "manual", "pdf_read", lambda n: {"from": page_of(n), "to": page_of(n)}, plain_scripts.read_page),
    Job("Render", "manual", "pdf_render_page", lambda n: {"page": page_of(n), "scale": 2}, plain_scripts.render_page),
    Job("First search", "manual", "pdf_search", lambda _: {"query": "signature"}, plain_scripts.search_pages, True),
    Job("Later search", "manual", "pdf_search", lambda _: {"query": "courier"}, plain_scripts.search_pages),
]


@cache
def build(folder: Path, kind: str, scale: int, sample: Path | None) -> tuple[Path, str]:
    """The document, and how to describe it."""
    if kind == "manual":
        return documents.pdf_file(folder / f"{scale}.pdf", 619 * scale, sample), f"PDF, {619 * scale:,} pages"
    paragraphs, megabytes = (800 * scale, 0) if kind == "contract" else (10_000 * scale, 20 * scale)
    path = documents.word_file(folder / f"{kind}{scale}.docx", paragraphs, megabytes)
    return path, f"Word, {paragraphs:,} paragraphs" + f", {megabytes} MB" * bool(megabytes)


def measure(job: Job, original: Path, root: Path, rounds: int) -> tuple[list[tuple[float, float]], float, float]:
    """Each round's two times, then the two peaks. Both sides start afresh, and get one round to load their code."""
    ours, theirs = (Path(shutil.copy(original, root / (name + original.suffix))) for name in ("ours", "theirs"))
    times = []
    with (
        open(os.devnull, "w") as log,
        start("--root", root, "--no-backup", log=log) as product,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as script_process,
    ):
        for number in range(rounds + 1):
            if job.unseen:  # both formats allow bytes after their end
                ours.write_bytes(original.read_bytes() + b"\n" * (number + 1))
            began = time.perf_counter()
            product.result(job.tool, path=ours, **job.arguments(number))
            seconds = time.perf_counter() - began
            script_seconds, script_peak = script_process.submit(
                plain_scripts.timed, job.script, theirs, number
            ).result()
            times.append((seconds, script_seconds))
        return times[1:], memory.peak_mb(memory.family(root)), script_peak


def start_up(root: Path) -> list[tuple[float, float]]:
    def seconds(session: Any) -> float:
        began = time.perf_counter()
        with session as product:
            product.tools()
        return time.perf_counter() - began

    empty = StdioServerParameters(command=sys.executable, args=["-c", EMPTY_SERVER])
    return [(seconds(start("--root", root)), seconds(connect(stdio_client(empty)))) for _ in range(ROUNDS)]


def print_row(name: str, document: str, times: list[tuple[float, float]], *peaks: float) -> None:
    sides = [f"{1000 * median(side):,.0f}" for side in zip(*times, strict=True)]
    ratio = f"{median(ours / theirs for ours, theirs in times):.2f}"
    print("|", " | ".join([name, document, *sides, ratio, *([f"{peak:,.0f}" for peak in peaks] or ["", ""])]), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("words", nargs="*", help="run only the jobs whose tool or document has one of these words")
    parser.add_argument("--pdf", type=Path, help="take the PDF's pages from this file")
    parser.add_argument("--scales", type=int, nargs="+", default=[1, 10])
    given = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    print(
        "| Job | Document | Docrelay, ms | Script, ms | Ratio | Docrelay, MB | Script, MB |", "|---" * 7 + "|", sep="\n"
    )
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        if not given.words:
            print_row("Start, list tools, stop", "", start_up(root))
        for job in JOBS:
            if not given.words or any(word in job.tool + job.document for word in given.words):
                for scale in given.scales:
                    original, described = build(root, job.document, scale, given.pdf)
                    rounds = ROUNDS if scale == 1 else ROUNDS_WHEN_SCALED
                    print_row(job.name, described, *measure(job, original, root, rounds))


if __name__ == "__main__":
    main()

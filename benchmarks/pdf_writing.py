"""Times filling, merging and redacting through MCP, beside plain pikepdf in this process. Needs Linux.

.venv/bin/python -m benchmarks.pdf_writing
"""

import tempfile
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import pikepdf
import pikepdf.form
from reportlab.pdfgen.canvas import Canvas

from benchmarks import documents, memory
from tests.support.product import start

ROUNDS, SCALES = 3, (1, 10)
FIELDS_ON_A_PAGE = 25
SECRET = documents.RARE_WORDS[10]


class Job(NamedTuple):
    name: str
    pages: int  # at the usual size
    make: Callable[[Path, int], Path]
    call: Callable[[Path, int], tuple[str, dict[str, Any]]]
    script: Callable[[Path, int, Path], None]


def values(pages: int) -> dict[str, str]:
    return {f"field{number}": f"Value {number}" for number in range(pages * FIELDS_ON_A_PAGE)}


def form_file(path: Path, pages: int) -> Path:
    canvas = Canvas(str(path), invariant=True)
    for number, name in enumerate(values(pages), 1):
        canvas.acroForm.textfield(name=name, x=72, y=40 + 30 * (number % FIELDS_ON_A_PAGE), height=18)
        if number % FIELDS_ON_A_PAGE == 0:
            canvas.showPage()
    canvas.save()
    return path


def plain_fill(path: Path, pages: int, output: Path) -> None:
    with pikepdf.open(path) as pdf:
        form = pikepdf.form.Form(pdf, pikepdf.form.DefaultAppearanceStreamGenerator)
        for name, value in values(pages).items():
            form[name].value = value
        pdf.save(output)


def plain_merge(path: Path, _pages: int, output: Path) -> None:
    with pikepdf.new() as joined, pikepdf.open(path) as first, pikepdf.open(path) as second:
        joined.add_pages_from(first)
        joined.add_pages_from(second)
        joined.save(output)


def plain_redact(path: Path, _pages: int, output: Path) -> None:
    """pikepdf has no redaction. This drops each string that holds the word whole, and proves nothing."""
    with pikepdf.open(path) as pdf:
        for page in pdf.pages:
            instructions = pikepdf.parse_content_stream(page)
            kept = [item for item in instructions if not any(SECRET in str(operand) for operand in item.operands)]
            page.Contents = pdf.make_stream(pikepdf.unparse_content_stream(kept))
        pdf.save(output)


def edit(path: Path, **operation: Any) -> tuple[str, dict[str, Any]]:
    return "pdf_edit", {"path": path, "operations": [operation]}


JOBS = [
    Job("Fill every field", 2, form_file, lambda path, pages: edit(path, op="fill", values=values(pages)), plain_fill),
    Job(
        "Merge two files",
        50,
        documents.pdf_file,
        lambda path, _: ("pdf_assemble", {"sources": [{"path": str(path)}] * 2}),
        plain_merge,
    ),
    Job("Redact a word", 20, documents.pdf_file, lambda path, _: edit(path, op="redact", find=SECRET), plain_redact),
]


def milliseconds(work: Callable[[], object]) -> float:
    """The median, after one round to warm up."""
    times = []
    for _ in range(1 + ROUNDS):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return median(times[1:])


def row(root: Path, job: Job, pages: int) -> str:
    path = job.make(root / "source.pdf", pages)
    outputs = (root / f"{number}.pdf" for number in count())
    tool, arguments = job.call(path, pages)
    with start("--root", root, "--tools", "pdf", "--log-level", "error") as product:
        ours = milliseconds(lambda: product.call(tool, **arguments, output_path=next(outputs)))
        peak = memory.peak_mb(memory.family(root))
    plain = milliseconds(lambda: job.script(path, pages, next(outputs)))
    return f"| {job.name} | {pages} | {ours:,.0f} | {plain:,.0f} | {peak:.0f} |"


def main() -> None:
    print("| Job | Pages | Docrelay, ms | pikepdf, ms | Docrelay, MB |\n|---|---|---|---|---|")
    for job in JOBS:
        for scale in SCALES:
            with tempfile.TemporaryDirectory() as name:
                print(row(Path(name), job, job.pages * scale), flush=True)


if __name__ == "__main__":
    main()

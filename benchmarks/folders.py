"""Times the folder tools on folders of mixed files, beside a plain script. Needs Linux.

.venv/bin/python -m benchmarks.folders [--sizes 200 2000]
"""

import argparse
import csv
import random
import shutil
import tempfile
import time
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import docx
import pypdfium2

from benchmarks import documents, memory
from tests.support import pdfs
from tests.support.product import Product, start, warning_codes

FILES_PER_SUBFOLDER = 50
FILES_PER_BROKEN_ONE = 100
DISTINCT_DRAFTS = 10
QUERY = documents.marker(7)


def invoice(path: Path, number: int) -> None:
    heading = ("Alder Joinery Ltd", "Invoice", f"Invoice number: A-{number}", "Due date: 2030-01-31")
    pdfs.write(path, pdfs.lines(*heading, f"Total: ${number}.50"))


def fill(root: Path, count: int) -> None:
    """Half Word files, a quarter invoices and a quarter reports. No two have the same bytes."""
    chance = random.Random(0)
    with tempfile.TemporaryDirectory() as name:
        sizes = range(1, DISTINCT_DRAFTS + 1)
        drafts = [documents.word_file(Path(name, f"{size}.docx"), 30 * size) for size in sizes]
        reports = [documents.pdf_file(Path(name, f"{size}.pdf"), size) for size in sizes]
        for number in range(count):
            folder = root / str(number // FILES_PER_SUBFOLDER)
            folder.mkdir(exist_ok=True)
            if number % FILES_PER_BROKEN_ONE == 0:
                (folder / f"broken-{number}.pdf").write_bytes(b"%PDF-1.7 cut off")
            elif number % 2:
                copy = shutil.copyfile(chance.choice(drafts), folder / f"draft-{number}.docx")
                with zipfile.ZipFile(copy, "a") as archive:
                    archive.comment = b"%d" % number
            elif number % 4:
                invoice(folder / f"invoice-{number}.pdf", number)
            else:
                (folder / f"report-{number}.pdf").write_bytes(chance.choice(reports).read_bytes() + b"%%%d\n" % number)


def plain_search(root: Path) -> int:
    hits = 0
    for path in root.rglob("*.docx"):
        hits += sum(paragraph.text.count(QUERY) for paragraph in docx.Document(str(path)).paragraphs)
    for path in root.rglob("*.pdf"):
        with suppress(pypdfium2.PdfiumError):
            hits += sum(page.get_textpage().get_text_range().count(QUERY) for page in pypdfium2.PdfDocument(path))
    return hits


def search(product: Product, query: str) -> int:
    return len(product.collect("hits", "search_documents", query=query, max_chars=200_000))


def table(product: Product, root: Path) -> int:
    arguments = {"schema": "invoice", "pattern": "invoice-*", "out_path": "all.csv"}
    while "TABLE_INCOMPLETE" in warning_codes(reply := product.call("extract_fields_batch", **arguments)):
        arguments |= reply["next"]
    with open(root / "all.csv", encoding="utf-8-sig", newline="") as file:
        return sum(bool(row["total_amount"]) for row in csv.DictReader(file))


def measure(root: Path, count: int) -> None:
    def report(name: str, job: Callable[[], int], cpu_seconds: Callable[[], float]) -> None:
        began, cpu_before = time.perf_counter(), cpu_seconds()
        found = job()
        seconds, cpu = time.perf_counter() - began, cpu_seconds() - cpu_before
        print(f"{count} files, {name}: {seconds:.1f} s, {cpu:.1f} s of CPU, {found} found", flush=True)

    fill(root, count)
    report("plain script", lambda: plain_search(root), time.process_time)
    with start("--root", root, "--log-level", "error") as product:
        ours = partial(memory.cpu_seconds, root)
        report("first search", lambda: search(product, QUERY), ours)
        report("second search", lambda: search(product, documents.marker(8)), ours)
        report("invoices to CSV", lambda: table(product, root), ours)
        family = memory.family(root)
        print(f"{count} files, peak MB: gateway {memory.peak_mb(family[:1]):.0f}, all {memory.peak_mb(family):.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[200, 2000])
    for count in parser.parse_args().sizes:
        with tempfile.TemporaryDirectory() as name:
            measure(Path(name), count)


if __name__ == "__main__":
    main()

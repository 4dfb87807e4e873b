"""Shows whether memory levels off: 16 calls at a time, on files that no cache holds. Needs Linux.

.venv/bin/python -m benchmarks.soak [--rounds N]
"""

import argparse
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks import documents, memory
from tests.support.product import Product, start

CLIENTS = 16
REPORTS = 10
CALLS_PER_ROUND = 5


def one_round(product: Product, root: Path, number: int) -> None:
    word, pdf = root / f"{number}.docx", root / f"{number}.pdf"
    edit = {"op": "replace_text", "find": documents.marker(1), "replace": str(number)}
    product.edit("contract.docx", edit, output_path=word)
    product.call("docx_read", path=word)
    pdf.write_bytes((root / "manual.pdf").read_bytes() + b"%%%d\n" % number)
    product.call("pdf_read", path=pdf)
    product.call("pdf_search", path=pdf, query="signature")
    product.call("pdf_render_page", path=pdf, page=1)
    word.unlink()
    pdf.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=2000)
    step = max(1, parser.parse_args().rounds // REPORTS)
    with tempfile.TemporaryDirectory() as name, open(os.devnull, "w") as log:
        root = Path(name)
        documents.word_file(root / "contract.docx", 800)
        documents.pdf_file(root / "manual.pdf", 10)
        with start("--root", root, log=log) as product, ThreadPoolExecutor(CLIENTS) as clients:
            for first in range(0, REPORTS * step, step):
                began = time.perf_counter()
                list(clients.map(lambda number: one_round(product, root, number), range(first, first + step)))
                rate = CALLS_PER_ROUND * step / (time.perf_counter() - began)
                resident = memory.resident_mb(memory.family(root))
                print(
                    f"{CALLS_PER_ROUND * (first + step):6} calls  {rate:4.0f} a second  {resident:4.0f} MB", flush=True
                )


if __name__ == "__main__":
    main()

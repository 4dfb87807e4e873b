"""Scores pdf_read against public ground truth, and measures the CPU that a page takes.

.venv/bin/python -m benchmarks.reading FOLDER [--verbose]

Anywhere under FOLDER, NAME.pdf is paired with NAME.md (opendataloader-bench) or NAME-str.xml (ICDAR 2013).
"""

import argparse
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import harmonic_mean, mean

from benchmarks import memory, reading_scores
from tests.support.product import ToolError, start

Pairs = list[tuple[Path, Path]]
Read = Callable[[Path], str]


def paired(folder: Path, ending: str) -> Pairs:
    truths = {path.name.removesuffix(ending): path for path in folder.rglob(f"*{ending}")}
    return [(path, truths[path.stem]) for path in sorted(folder.rglob("*.pdf")) if path.stem in truths]


def score_pages(pages: Pairs, readings: list[str], verbose: bool) -> None:
    scores = defaultdict(list)
    for (path, truth), reading in zip(pages, readings, strict=True):
        own = reading_scores.page_scores(truth.read_text(encoding="utf-8"), reading)
        for name, score in {"overall": mean(own.values()), **own}.items():
            scores[name].append(score)
        if verbose:
            print(path.name, *(f"{name} {score:.2f}" for name, score in own.items()))
    for name, values in scores.items():
        print(f"{name}: {mean(values):.3f} on {len(values)} pages")


def score_tables(documents: Pairs, read: Read, verbose: bool) -> None:
    precisions, recalls = [], []
    for path, truth in documents:
        found, wanted = reading_scores.read_relations(read(path)), reading_scores.true_relations(truth)
        right = (found & wanted).total()
        precisions.append(right / (found.total() or 1))
        recalls.append(right / (wanted.total() or 1))
        if verbose:
            print(f"{path.name} precision {precisions[-1]:.2f} recall {recalls[-1]:.2f}")
    print(f"table F1: {harmonic_mean([mean(precisions), mean(recalls)]):.3f} on {len(documents)} documents")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--verbose", action="store_true", help="print each file's scores")
    options = parser.parse_args()
    pages, documents = paired(options.folder, ".md"), paired(options.folder, "-str.xml")
    if not pages and not documents:
        parser.error(f"{options.folder} has no PDF with a .md or -str.xml file of the same name")
    with tempfile.TemporaryDirectory() as root, start("--root", root) as product:

        def read(path: Path) -> str:
            try:
                found = product.collect(
                    "pages", "pdf_read", path=shutil.copyfile(path, Path(root, path.name)), max_chars=200_000
                )
            except ToolError as error:
                print(f"{path.name}: {error.message}")
                return ""
            return "\n\n".join(page["text"] for page in found)

        def cpu_seconds() -> list[float]:
            """Of all the product's processes, and of its workers alone."""
            gateway, *others = memory.family(Path(root))
            workers = [process for process in others if process.ppid() != gateway.pid]
            return [sum(sum(process.cpu_times()[:2]) for process in group) for group in ([gateway, *others], workers)]

        if pages:
            read(Path(__file__).parents[1] / "examples" / "report.pdf")  # starts the service and a worker
            before = cpu_seconds()
            readings = [read(path) for path, _ in pages]
            whole, workers = (
                1000 * (end - begun) / len(pages) for begun, end in zip(before, cpu_seconds(), strict=True)
            )
            score_pages(pages, readings, options.verbose)
            print(f"CPU a page: {workers:.1f} ms reading it, {whole:.1f} ms with the gateway and the service")
        if documents:
            score_tables(documents, read, options.verbose)


if __name__ == "__main__":
    main()

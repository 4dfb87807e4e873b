"""Measures field extraction in this process: CPU time, its growth with length, and accuracy on labelled PDFs.

.venv/bin/python -m benchmarks.fields [MANIFEST]

A manifest is a JSON list of {file, schema, expected: {field: value}, also_accept?: {field: [value]}, absent?: [field]}.
An entry may also have line_items: [{description, quantity, amount}]. Files lie beside the manifest, and dates
are in ISO form. Without a manifest, the PDFs in examples/ are timed.
"""

import argparse
import hashlib
import io
import json
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median
from typing import Any

import pypdfium2

from docrelay_pdf.fields.extraction import extract
from docrelay_pdf.fields.roles.roles import agrees
from docrelay_pdf.fields.schema import builtin_schemas
from docrelay_pdf.fields.vocabulary import key_of
from docrelay_runtime.cache import Source

EXAMPLES = Path(__file__).parents[1] / "examples"
SAMPLES = {
    "invoice.pdf": "invoice",
    "invoice-incomplete.pdf": "invoice",
    "purchase-order.pdf": "purchase_order",
    "resume.pdf": "resume",
}
LEAST_SKILLS_F1 = 0.8


def timed(content: bytes, schema: str) -> tuple[dict[str, Any], float]:
    """The values, with dates in ISO form and the list of doubtful ones, and the milliseconds of CPU."""
    source = Source(hashlib.sha256(content).hexdigest(), "", "", content)
    start = time.process_time()
    reply = extract(source, builtin_schemas.named(schema), {})
    spent = 1000 * (time.process_time() - start)
    dates = {name: found.normalized for name, found in reply.fields.items() if name.endswith("date")}
    return json.loads(reply.data_json) | dates | {"doubtful": list(reply.doubtful)}, spent


def pages_of(path: Path, copies: int = 1) -> bytes:
    """The pages alone, so that embedded XML cannot answer for them."""
    original, document, output = pypdfium2.PdfDocument(path), pypdfium2.PdfDocument.new(), io.BytesIO()
    for _ in range(copies):
        document.import_pages(original)
    document.save(output)
    return output.getvalue()


def is_right(found: Any, wanted: Any) -> bool:
    if isinstance(wanted, list):
        ours, theirs = set(map(key_of, found)), set(map(key_of, wanted))
        return 2 * len(ours & theirs) >= LEAST_SKILLS_F1 * (len(ours) + len(theirs))
    return agrees(found, wanted)


def is_the_item(row: dict[str, Any], wanted: dict[str, Any]) -> bool:
    amounts = (wanted["amount"], wanted.get("amount_with_tax", wanted["amount"]))
    is_described = key_of(wanted["description"]) in key_of(row.get("description", ""))
    return is_described and row.get("quantity") == wanted["quantity"] and row.get("amount") in amounts


def outcomes_of(found: dict[str, Any], entry: dict[str, Any]) -> Iterator[str]:
    for name, wanted in entry.get("expected", {}).items():
        accepted = [wanted, *entry.get("also_accept", {}).get(name, [])]
        if name not in found:
            yield "left out"
            continue
        outcome = "right" if any(is_right(found[name], value) for value in accepted) else "wrong"
        yield f"{outcome}, and doubtful" if name in found["doubtful"] else outcome
    for name in entry.get("absent", []):
        yield "invented" if name in found else "rightly absent"
    if "line_items" in entry:
        rows = found.get("line_items", [])
        is_whole = len(rows) == len(entry["line_items"]) and all(map(is_the_item, rows, entry["line_items"]))
        yield "item lists right" if is_whole else "item lists wrong"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("manifest", type=Path, nargs="?")
    manifest = parser.parse_args().manifest
    entries: list[dict[str, Any]] = [{"file": name, "schema": schema} for name, schema in SAMPLES.items()]
    entries, folder = (json.loads(manifest.read_bytes()), manifest.parent) if manifest else (entries, EXAMPLES)
    print(f"first call, which loads the labels: {timed(pages_of(EXAMPLES / 'invoice.pdf'), 'invoice')[1]:.0f} ms")
    times, outcomes = [], Counter[str]()
    for entry in entries:
        found, spent = timed(pages_of(folder / entry["file"]), entry["schema"])
        times.append(spent)
        outcomes.update(outcomes_of(found, entry))
    print(f"{len(times)} documents: mean {mean(times):.0f} ms, median {median(times):.0f}, most {max(times):.0f}")
    for outcome, count in outcomes.most_common():
        print(f"{outcome}: {count}")
    for copies in (10, 100):
        print(
            f"{copies} pages: {timed(pages_of(EXAMPLES / 'invoice.pdf', copies), 'invoice')[1] / copies:.1f} ms a page"
        )


if __name__ == "__main__":
    main()

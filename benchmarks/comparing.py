"""CPU time to compare two versions of a contract and write the proved redline, at 75 pages and ten times that.

.venv/bin/python -m benchmarks.comparing [--scales 1 10]
"""

import argparse
import gc
import io
import random
import time
from statistics import median

import docx

from benchmarks.documents import WORDS
from docrelay.v1.docx_compare_pb2 import CompareDocxRequest
from docrelay_docx.comparing.comparison import compare
from docrelay_runtime.cache import Source
from docrelay_runtime.worker_process import NEW_OBJECTS_BETWEEN_COLLECTIONS

CLAUSES = 750  # of 50 words: about 75 pages
WORDS_IN_CLAUSE = 50
WORDS_IN_RUN = 8
CLAUSES_BETWEEN_TABLES = 75
ROUNDS = 3
# The share of clauses that the second version changes.
VERSIONS = {"Negotiated": 0.1, "Reworded throughout": 1.0}

Clause = list[str]


def clause(chance: random.Random) -> Clause:
    return [*chance.choices(WORDS, k=WORDS_IN_CLAUSE - 1), f"term{chance.randrange(10**6)}"]


def revised(clauses: list[Clause], share: float, chance: random.Random) -> list[Clause]:
    """Most changes reword a clause in two places. The rest add, delete or move one."""
    kept, moved = [], []
    for words in clauses:
        change = chance.choices(["reword", "add", "delete", "move"], [7, 1, 1, 1])[0] if chance.random() < share else ""
        if change == "reword":
            words = words.copy()
            for place in chance.sample(range(len(words)), 2):
                words[place] = "amended"
        elif change == "add":
            kept.append(clause(chance))
        if change == "move":
            moved.append(words)
        elif change != "delete":
            kept.append(words)
    for words in moved:
        kept.insert(chance.randrange(len(kept)), words)
    return kept


def contract(clauses: list[Clause]) -> bytes:
    document = docx.Document()
    last = document.add_paragraph()  # appending gets slower as the body grows; inserting does not
    for number, words in enumerate(clauses):
        paragraph = last.insert_paragraph_before()
        paragraph._p.style = "ListNumber"
        for start in range(0, len(words), WORDS_IN_RUN):
            paragraph.add_run(" ".join(words[start : start + WORDS_IN_RUN]) + " ").bold = start == 0 or None
        if number % CLAUSES_BETWEEN_TABLES == 0:
            table = document.add_table(6, 3)
            for position, cell in enumerate(table._cells):
                cell.text = f"Item {number} {position}"
            last._p.addprevious(table._tbl)
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def cpu_seconds(old: bytes, request: CompareDocxRequest) -> tuple[float, int]:
    """With the number of differences."""
    times = []
    for _ in range(ROUNDS):
        gc.collect()
        began = time.process_time()
        response = compare(Source("", "", "", old), request)
        times.append(time.process_time() - began)
    return median(times), len(response.changes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scales", type=int, nargs="+", default=[1, 10])
    gc.set_threshold(NEW_OBJECTS_BETWEEN_COLLECTIONS)  # as in a worker
    print("| Second version | Clauses | Differences | List, s | List and redline, s |", "|---" * 5 + "|", sep="\n")
    for scale in parser.parse_args().scales:
        chance = random.Random(0)
        clauses = [clause(chance) for _ in range(CLAUSES * scale)]
        old = contract(clauses)
        for name, share in VERSIONS.items():
            new = contract(revised(clauses, share, chance))
            listing, count = cpu_seconds(old, CompareDocxRequest(revised=new))
            redline, _ = cpu_seconds(old, CompareDocxRequest(revised=new, output={}))
            print(f"| {name} | {len(clauses):,} | {count:,} | {listing:.1f} | {redline:.1f} |", flush=True)


if __name__ == "__main__":
    main()

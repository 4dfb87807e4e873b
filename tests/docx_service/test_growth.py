"""Four times the work costs about four times as much. Cost is counted in lines of Python run, never in time."""

import sys

import pytest
from google.protobuf.json_format import ParseDict

from docrelay.v1.docx_blocks_pb2 import WriteContentsRequest
from docrelay.v1.docx_compare_pb2 import CompareDocxRequest
from docrelay.v1.docx_create_pb2 import CreateDocxRequest
from docrelay.v1.docx_edit_pb2 import EditDocxRequest
from docrelay_docx.blocks import body
from docrelay_docx.comparing.comparison import compare
from docrelay_docx.creating import new_file
from docrelay_docx.operations import runner
from docrelay_runtime.cache import Source
from tests.support import word
from tests.support.word import p, run, table

SMALL = 20
MOST_GROWTH = 4.6


def lines_run(job):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        job()
    finally:
        sys.settrace(earlier)
    return count


def edit(blocks, name, operations, related=None, **options):
    content = word.zipped(word.parts(*blocks, **related or {}))
    request = ParseDict({"operations": [{name: item} for item in operations], **options}, EditDocxRequest())
    return lambda: runner.edit(Source("", len(content), "", content), request)


def on_each_paragraph(count, name, track_changes=False, **arguments):
    operations = [{"index": index + 1, **arguments} for index in range(count)]
    return edit([p("A term.")] * (count + 1), name, operations, track_changes=track_changes)


def on_many_runs(count, name, **arguments):
    runs = [run("plum ", "<w:i/>"), run("pear ")] * count
    return edit([p(*runs)], name, [{"find": "plum", **arguments}])


def create(count, pattern):
    request = CreateDocxRequest(markdown="\n\n".join(pattern.format(number) for number in range(count)))
    return lambda: new_file.create(request)


def linking_blocks(count):
    blocks = [{"paragraph": {"runs": [{"text": "See", "link": f"https://example.org/{n}"}]}} for n in range(count)]
    request = ParseDict({"contents": blocks}, WriteContentsRequest())
    return lambda: body.write(None, request)


def new_rows(count):
    operations = [{"index": index + 1, "cells": ["b"]} for index in range(count)]
    return edit([table(*[["a"]] * count), p()], "insert_row_after", operations)


def deleting_notes(count):
    blocks = [p("Claim", word.note_reference(number)) for number in range(count)]
    notes = "".join(word.footnote("Proof", id=number) for number in range(count))
    return edit([*blocks, p()], "delete_paragraph", [{"index": 1, "through": count}], {"footnotes": notes})


def fill(count):
    blanks = [p(f"{{{{name{number}}}}}") for number in range(count)]
    values = {f"name{number}": "Ann" for number in range(count)} | {"items": [{"name": "Nut"}] * count}
    return edit([table(["{{items.name}}"]), *blanks], "fill", [{"values": values}])


def comparing(count, revise):
    """`revise` gives the second version of a clause, from its text and its number."""
    texts = [f"Clause c{number} sets fee f{number} for item i{number}." for number in range(count)]
    notes = "".join(word.footnote("Net.", id=number) for number in range(count))
    old = word.zipped(word.parts(*map(p, texts)))
    new = word.zipped(word.parts(*map(revise, texts, range(count)), footnotes=notes))
    return lambda: compare(Source("", "", "", old), CompareDocxRequest(revised=new, output={}))


JOBS = {
    "comparing": lambda n: comparing(n, lambda text, number: p(text) if number % 2 else p(text, " More.")),
    "comparing notes": lambda n: comparing(n, lambda text, number: p(text, word.note_reference(number) * (number % 2))),
    "formatting a phrase": lambda n: on_many_runs(n, "format", index=1, italic=False),
    "replacing a phrase": lambda n: on_many_runs(n, "replace_text", replace="fig"),
    "Markdown insertions": lambda n: on_each_paragraph(n, "insert_markdown_after", markdown="A [remark](#none)."),
    "tracked insertions": lambda n: on_each_paragraph(n, "insert_paragraph_after", True, text="More"),
    "tracked deletions": lambda n: on_each_paragraph(n, "delete_paragraph", True),
    "comments": lambda n: on_each_paragraph(n, "add_comment", text="Why?"),
    "deleting notes": lambda n: deleting_notes(5 * n),
    "rows": new_rows,
    "fills": fill,
    "links in blocks": linking_blocks,
    "links in Markdown": lambda n: create(n, "[Source](https://example.org/{0})"),
    "notes with links": lambda n: create(n, "[Claim](https://example.org/{0})[^{0}]\n\n[^{0}]: Proof"),
    "lists": lambda n: create(n, "Steps\n\n1. First"),
}


@pytest.mark.parametrize("name", JOBS)
def test_cost_follows_the_work(name):
    make = JOBS[name]
    make(1)()  # imports and tables that are made once
    base, small, large = (lines_run(make(1 + count)) for count in (0, SMALL, 4 * SMALL))
    assert large - base < MOST_GROWTH * (small - base)


def test_nesting_too_deep_to_read_is_refused_by_name(product, tmp_path):
    nested = "<w:sdt><w:sdtContent>" * 600 + run("Core") + "</w:sdtContent></w:sdt>" * 600
    error = product.refusal("LIMIT_EXCEEDED", "docx_read", path=word.write(tmp_path / "deep.docx", p(nested)))
    assert "nested too deeply" in error.message

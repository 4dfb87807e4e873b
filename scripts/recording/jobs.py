"""The calls that are recorded for each document. Each job gets a fresh copy of it, under the name `path`."""

from collections import Counter

WHOLE = {"max_chars": 200_000}
FIRST_PAGES = {"to": 3}
MARKDOWN = """# Terms

Some *emphasis*, a [link](https://example.com) and a note.[^1]

1. First
   - Nested

> שלום עולם

| Item | Price |
|---|--:|
| Pen | 1.50 |

[^1]: The note.
"""


async def read_word(call, path):
    for mode in ("text", "outline", "tables", "comments", "changes", "fields"):
        await call("docx_read", path=path, mode=mode, **WHOLE)
    first = await call("docx_read", path=path, max_chars=300)
    await call("docx_read", path=path, max_chars=300, **first.get("next", {}))


async def search_word(call, path):
    await call("docx_search", path=path, query="the ", max_chars=1000)
    await call("docx_search", path=path, query=r"\d+[.,-]\d+", regex=True)
    await call("docx_search", path=path, query="1.1")


def edits(paragraphs):
    """Batches that, between them, use each way of changing text."""
    words = Counter(word for paragraph in paragraphs for word in paragraph["text"].split())
    commonest = max(words, key=words.get, default="absent")
    body = [paragraph for paragraph in paragraphs if "story" not in paragraph] or paragraphs
    longest = max(body, key=lambda paragraph: len(paragraph["text"]))["index"]
    yield [{"op": "replace_text", "find": commonest, "replace": "changed"}]
    yield [
        {"op": "format", "index": longest, "bold": True, "alignment": "right"},
        {"op": "insert_paragraph_after", "index": longest, "text": "A new paragraph."},
        {"op": "insert_paragraph_after", "index": 0, "text": "A new heading", "style": "Heading 2"},
        {"op": "add_comment", "index": longest, "text": "Why?"},
        {"op": "set_metadata", "title": "A title"},
    ]
    yield [{"op": "insert_markdown_after", "index": longest, "markdown": MARKDOWN}]
    yield [{"op": "replace_paragraph", "index": longest, "text": "Other words."}]
    yield [{"op": "delete_paragraph", "index": longest}]
    cells = [paragraph["index"] for paragraph in paragraphs if paragraph["in_table"]]
    if cells:
        yield [{"op": "insert_row_after", "index": cells[0], "cells": ["New"]}]
        yield [{"op": "delete_row", "index": cells[-1]}]


async def make_edits(call, path, *, tracked):
    paragraphs = (await call("docx_read", path=path, quiet=True)).get("paragraphs")
    if not paragraphs:
        return
    for number, operations in enumerate(edits(paragraphs)):
        await call("docx_edit", path=path, operations=operations, track_changes=tracked, output_path=f"{number}.docx")


async def edit_word(call, path):
    await make_edits(call, path, tracked=False)


async def redline_word(call, path):
    await make_edits(call, path, tracked=True)
    for decision in ("accept", "reject"):
        await call("docx_edit", path=path, operations=[{"op": f"{decision}_changes"}], output_path=f"{decision}.docx")


async def fill_word(call, path):
    fields = (await call("docx_read", path=path, mode="fields", quiet=True)).get("fields", [])
    takes_text = [field for field in fields if field["type"] in ("placeholder", "text")]
    values = {field["name"]: "A value" for field in takes_text if field.get("name")}
    if values:
        await call("docx_edit", path=path, operations=[{"op": "fill", "values": values}], output_path="filled.docx")


async def create_word(call, path):
    await call("docx_create", path="new.docx", markdown=MARKDOWN, template_path=path)


async def restyle_word(call, path):
    await call("docx_reformat", path=path, template_path="template.docx", output_path="restyled.docx")
    await call("docx_reformat", path="draft.docx", template_path=path, output_path="draft-restyled.docx")


async def copy_blocks(call, path):
    blocks = await call("get_contents_from_docx", file_path=path, limit=60)
    styles = await call("get_styles_from_docx", file_path=path, limit=60)
    if blocks and styles:
        await call("write_contents_to_docx", file_path="copy.docx", contents=blocks["items"])
        profile = {name: styles[name] for name in ("paragraph_styles", "section")}
        await call("write_styles_to_docx", file_path="copy.docx", styles=profile)


async def read_pdf(call, path):
    await call("pdf_info", path=path)
    await call("pdf_outline", path=path, max_chars=1000)
    for mode in ("paragraphs", "lines"):
        await call("pdf_read", path=path, mode=mode, **FIRST_PAGES, **WHOLE)
    await call("pdf_tables", path=path, **FIRST_PAGES, **WHOLE)


async def search_pdf(call, path):
    await call("pdf_search", path=path, query="of the", max_chars=1000, **FIRST_PAGES)
    await call("pdf_search", path=path, query=r"\d+[.,-]\d+", regex=True, max_chars=1000, **FIRST_PAGES)


async def render_pdf(call, path):
    await call("pdf_render_page", path=path, page=1, scale=0.3, out_path="page.png")


async def extract_fields(call, path):
    if (await call("pdf_info", path=path, quiet=True)).get("page_count", 0) <= FIRST_PAGES["to"]:
        for schema in ("invoice", "resume"):
            await call("extract_fields", pdf_path=path, schema=schema)


WORD_JOBS = (read_word, search_word, edit_word, redline_word, fill_word, create_word, restyle_word, copy_blocks)
PDF_JOBS = (read_pdf, search_pdf, render_pdf, extract_fields)
JOBS = {".docx": WORD_JOBS, ".docm": WORD_JOBS, ".dotx": WORD_JOBS, ".dotm": WORD_JOBS, ".pdf": PDF_JOBS}

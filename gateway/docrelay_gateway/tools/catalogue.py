"""Every tool and its group, in the order that clients see. A new tool is a module and a row here."""

from collections.abc import Collection

from docrelay_gateway.calls.tool import Tool
from docrelay_gateway.tools import fields
from docrelay_gateway.tools.folders import fields_batch, listing, transfer_link
from docrelay_gateway.tools.folders import search as folder_search
from docrelay_gateway.tools.pdf import assemble as pdf_assemble
from docrelay_gateway.tools.pdf import edit as pdf_edit
from docrelay_gateway.tools.pdf import info, outline, tables
from docrelay_gateway.tools.pdf import read as pdf_read
from docrelay_gateway.tools.pdf import render as pdf_render
from docrelay_gateway.tools.pdf import search as pdf_search
from docrelay_gateway.tools.word import assemble, blocks, compare, convert, create, edit, read, reformat, render, search

ALWAYS = "always"
OVER_HTTP = "http"
TOOLS: list[tuple[str, Tool]] = [
    ("docx", read.TOOL),
    ("docx", search.TOOL),
    ("docx", edit.TOOL),
    ("docx", create.TOOL),
    ("docx", reformat.TOOL),
    ("docx", compare.TOOL),
    ("docx", assemble.TOOL),
    ("docx", convert.TOOL),
    ("docx", render.TOOL),
    *(("blocks", tool) for tool in blocks.TOOLS),
    ("pdf", info.TOOL),
    ("pdf", outline.TOOL),
    ("pdf", pdf_read.TOOL),
    ("pdf", pdf_search.TOOL),
    ("pdf", tables.TOOL),
    ("pdf", pdf_render.TOOL),
    ("pdf", pdf_edit.TOOL),
    ("pdf", pdf_assemble.TOOL),
    *(("fields", tool) for tool in fields.TOOLS),
    ("fields", fields_batch.TOOL),
    (ALWAYS, listing.TOOL),
    (ALWAYS, folder_search.TOOL),
    (OVER_HTTP, transfer_link.TOOL),
]


def offered(groups: Collection[str], *, over_http: bool) -> list[Tool]:
    wanted = {*groups, ALWAYS, OVER_HTTP} if over_http else {*groups, ALWAYS}
    return [tool for group, tool in TOOLS if group in wanted]

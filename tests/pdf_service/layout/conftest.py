"""These tests read their pages in this process, so that scripts/switch_off_heuristics.py can reach the code."""

import hashlib
import re

import pytest

from docrelay_pdf.engines.outline import outline
from docrelay_pdf.layout.levels import bookmarks_on, survey
from docrelay_pdf.reading.pages import read_page
from docrelay_runtime.cache import Source
from tests.support.pdfs import page


@pytest.fixture
def read_file():
    """One page of a file, as pdf_read gives it."""

    def read(path, number=1):
        content = path.read_bytes()
        source = Source(hashlib.sha256(content).hexdigest(), "", "", content)
        bookmarks = bookmarks_on(outline(source).entries, number)
        found, warnings = read_page(source, number, False, None, bookmarks, survey(source))
        assert "LAYOUT_UNKNOWN" not in [warning.code for warning in warnings]
        return found

    return read


@pytest.fixture
def blocks(pdf, read_file):
    """The paragraphs, headings and list items of a page of these drawings, in reading order."""
    return lambda *parts: re.split("\n+", read_file(pdf(page(*parts))).text)


@pytest.fixture
def first_words(blocks):
    return lambda *parts: [block.lstrip("# ").split()[0] for block in blocks(*parts)]


@pytest.fixture
def headings(blocks):
    return lambda *parts: [block.lstrip("# ") for block in blocks(*parts) if block.startswith("#")]

import pytest

from tests.support import pdfs
from tests.support.pages import text_of


@pytest.fixture
def read():
    """The text of a file's first page, read in this process, where a heuristic can be switched off."""
    return lambda path, mode="paragraphs": text_of(path, lines=mode == "lines")


@pytest.fixture
def raw(tmp_path):
    """Writes a page from its operators. With `meanings`, its letters stand for other text."""

    def write(content, meanings=None, **options):
        if meanings:
            return pdfs.mapped(tmp_path / "raw.pdf", content, meanings)
        return pdfs.raw(tmp_path / "raw.pdf", content, **options)

    return write

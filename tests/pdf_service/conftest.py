import pytest

from tests.support import pdfs


@pytest.fixture
def pdf(tmp_path):
    """Writes a PDF from pages; see `pdfs.write`."""
    return lambda *pages, name="file.pdf", **options: pdfs.write(tmp_path / name, *pages, **options)


@pytest.fixture
def read(product):
    """The text of a file's first page, or of the page that `from` names."""
    return lambda path, **options: product.call("pdf_read", path=path, **options)["pages"][0]["text"]


@pytest.fixture
def edit(product):
    return lambda path, *operations, **options: product.call("pdf_edit", path=path, operations=operations, **options)

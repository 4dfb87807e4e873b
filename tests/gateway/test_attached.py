"""The further files that a request names."""

import pytest

from docrelay_runtime.limits import MB
from tests.support.product import start
from tests.support.word import p


@pytest.mark.parametrize(("tool", "output"), [("docx_assemble", "all.docx"), ("pdf_assemble", "all.pdf")])
def test_a_source_that_cannot_be_read_is_named_by_its_argument(product, docx, tmp_path, tool, output):
    sources = [{"path": str(docx(p("a")))}, {"path": str(tmp_path / "gone")}]
    error = product.refusal("FILE_NOT_FOUND", tool, sources=sources, output_path=tmp_path / output)
    assert error.message.startswith("sources[1].path: ")


def test_a_source_named_twice_counts_twice(tmp_path):
    (tmp_path / "a.pdf").write_bytes(bytes(MB * 6 // 10))
    with start("--root", tmp_path, "--max-file-mb", 1) as product:
        error = product.refusal("LIMIT_EXCEEDED", "pdf_assemble", sources=[{"path": "a.pdf"}] * 2, output_path="b.pdf")
    assert "The sources come to 1.2 MB" in error.message

"""Whether a file opens with a cover."""

import pytest

from docrelay_docx.package.parts import Package
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.sections.covers import has_cover
from tests.support.batches import File
from tests.support.word import p, run, style

LARGE = '<w:sz w:val="56"/>'


@pytest.mark.parametrize(("font", "is_cover"), [(LARGE, True), ('<w:rStyle w:val="Big"/>', True), ("", False)])
def test_a_large_line_makes_a_cover_wherever_its_size_comes_from(font, is_cover):
    first_page = p(run("Annual report", font), '<w:r><w:br w:type="page"/></w:r>')
    file = File.of(first_page, p("Text"), styles=style("Big", "Big", f"<w:rPr>{LARGE}</w:rPr>", "character"))
    assert has_cover(Document(Package(file.content))) == is_cover

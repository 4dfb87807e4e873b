"""Everything that one page shows, laid out."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from docrelay.v1 import pdf_pb2 as pb
from docrelay_pdf.layout.arrangement import Arrangement, arrange
from docrelay_pdf.layout.model import Paragraph
from docrelay_pdf.page.model import Word
from docrelay_pdf.page.reader import OcrPage, PageContent, read_content
from docrelay_runtime.cache import Source


@dataclass
class PageLayout:
    content: PageContent
    arrangements: list[Arrangement]

    @property
    def kind(self) -> "pb.PageKind.ValueType":
        return self.content.kind

    @property
    def paragraphs(self) -> list[Paragraph]:
        blocks = (block for arrangement in self.arrangements for block in arrangement.blocks)
        return [block for block in blocks if isinstance(block, Paragraph)]

    @property
    def words(self) -> list[Word]:
        return [word for arrangement in self.arrangements for word in arrangement.sheet.words]


@contextmanager
def without_collection() -> Iterator[None]:
    """Layout makes many small objects and no cycles; looking for cycles would add a tenth to its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@without_collection()
def lay_out(source: Source, number: int, ocr_page: OcrPage | None = None) -> PageLayout:
    content = read_content(source, number, ocr_page)
    return PageLayout(content, [arrange(sheet) for sheet in content.sheets])

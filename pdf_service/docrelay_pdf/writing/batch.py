"""What the operations of one pdf_edit call work on."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from pikepdf import Object, Pdf

from docrelay.v1.document_pb2 import Region
from docrelay_pdf.engines.page import open_page
from docrelay_pdf.geometry import Edges, View, checked_region
from docrelay_pdf.page.reader import OcrPage
from docrelay_pdf.writing.typesetting.typesetter import Typesetter
from docrelay_runtime.cache import Source
from docrelay_runtime.ranges import require_page
from docrelay_runtime.warnings import Warnings


class Outcome(NamedTuple):
    """What an operation did."""

    changes: int
    pages: Iterable[int]


@dataclass
class Batch:
    source: Source  # the file as the caller saw it, which pages, regions and phrases refer to
    pdf: Pdf  # the file being changed
    recognised: dict[int, OcrPage | None]  # for `ocr`, by page
    warnings: Warnings = field(default_factory=Warnings)
    has_changed: bool = False
    # Set by an operation after which the old bytes must not stay.
    must_rewrite: bool = False
    # Each is given the finished file, and may refuse it.
    proofs: list[Callable[[bytes], None]] = field(default_factory=list)

    @cached_property
    def typesetter(self) -> Typesetter:
        return Typesetter(self.pdf)

    def page(self, number: int) -> Object:
        require_page(number, len(self.pdf.pages))
        return self.pdf.pages[number - 1].obj

    def view(self, number: int, turns: int = 0) -> View:
        with open_page(self.source, number) as page:
            return page.view(turns)

    def edges(self, number: int, region: Region) -> Edges:
        """A region of the displayed page, in the PDF's own coordinates."""
        return self.view(number).region_edges(checked_region(region))

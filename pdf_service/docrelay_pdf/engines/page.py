"""The door to one page in PDFium. Each method answers for the whole page, in plain values."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

import pypdfium2
import pypdfium2.raw as pdfium

from docrelay.v1.document_pb2 import Region
from docrelay_pdf.engines import bitmaps
from docrelay_pdf.engines.annotations import annotations, widgets
from docrelay_pdf.engines.drawings import drawings
from docrelay_pdf.engines.layers import has_forms_on_layers, may_have_layers, switched_off
from docrelay_pdf.engines.model import Annotations, Bitmap, Characters, Drawings, Ink, Run, Tag, Widget
from docrelay_pdf.engines.objects import PageObject, PageObjects, address_of
from docrelay_pdf.engines.opening import load_page
from docrelay_pdf.engines.tags import tags
from docrelay_pdf.engines.text.characters import char_box, characters, letter_boxes, main_direction
from docrelay_pdf.engines.text.glyphs import GlyphReader
from docrelay_pdf.engines.text.states import TextStates, inks_and_sizes
from docrelay_pdf.geometry import Box, Edges, View
from docrelay_runtime.cache import Source

if TYPE_CHECKING:
    from PIL.Image import Image


class PdfPage:
    def __init__(self, page: pypdfium2.PdfPage, source: Source) -> None:
        self._page, self._source = page, source
        self._drawings: dict[int, Drawings] = {}

    @cached_property
    def _text_page(self) -> pypdfium2.PdfTextPage:
        """It is closed with its page."""
        return self._page.get_textpage()

    @cached_property
    def _objects(self) -> PageObjects:
        return PageObjects(self._page)

    @cached_property
    def _switched_off(self) -> set[int]:
        if not may_have_layers(self._source):
            return set()
        in_forms = bool(self._objects.forms) and has_forms_on_layers(self._source)
        return switched_off(self._page, self._objects, in_forms=in_forms)

    @cached_property
    def _drawn_objects(self) -> list[PageObject]:
        painted, off = self._objects.painted, self._switched_off
        return [each for each in painted if address_of(each[0]) not in off] if off else painted

    @property
    def size(self) -> tuple[float, float]:
        """Width and height as displayed, in points."""
        width, height = self._page.get_size()
        return width, height

    @property
    def rotation(self) -> int:
        """In quarter turns clockwise."""
        return int(pdfium.FPDFPage_GetRotation(self._page))

    def view(self, turns: int = 0) -> View:
        return View(self._page.get_bbox(), self.rotation, turns)

    def characters(self, *, thorough: bool = False) -> Characters:
        return characters(self._text_page, thorough=thorough)

    def runs(self, found: Characters) -> list[Run]:
        handle = self._text_page.raw
        states = TextStates(handle, self._switched_off, tagged=self._page.pdf.is_tagged())
        return list(GlyphReader(handle, found, states).runs())

    def inks_and_sizes(self) -> set[tuple[Ink, float]]:
        return inks_and_sizes(self._objects.painted)

    @property
    def has_a_layer_off(self) -> bool:
        return bool(self._switched_off)

    def character_edges(self, found: Characters, positions: Iterable[int]) -> list[Edges]:
        handle = self._text_page.raw
        return [char_box(handle, found.places[position]) for position in positions]

    def edges_of_every_letter(self) -> list[Edges]:
        """Whether or not it can be seen or decoded."""
        return letter_boxes(self._text_page)

    def typed_spaces(self, found: Characters) -> set[int]:
        """The positions of the spaces that are in the file. PDFium adds others where it sees a gap."""
        handle = self._text_page.raw
        spaces = (position for position, character in enumerate(found.text) if character.isspace())
        return {position for position in spaces if not pdfium.FPDFText_IsGenerated(handle, found.places[position])}

    @cached_property
    def text_turns(self) -> int:
        """The turns of the view in which most of the text is upright."""
        return (main_direction(self._text_page) - self.rotation) % 4

    def annotations(self) -> Annotations:
        return annotations(self._page)

    def widgets(self) -> list[Widget]:
        return widgets(self._page)

    def tags(self) -> dict[int, Tag]:
        """By marked-content id."""
        return tags(self._page)

    def drawings(self, turns: int = 0) -> Drawings:
        if turns not in self._drawings:
            self._drawings[turns] = drawings(self._drawn_objects, self.view(turns))
        return self._drawings[turns]

    @property
    def object_count(self) -> int:
        return int(pdfium.FPDFPage_CountObjects(self._page))

    @property
    def has_annotations(self) -> bool:
        return bool(pdfium.FPDFPage_GetAnnotCount(self._page))

    def picture_bytes(self, most_objects: int | None = None) -> list[int]:
        """The stored size of each picture among the first objects."""
        objects = islice(self._page.get_objects(), most_objects)
        pictures = (item for item in objects if item.type == pdfium.FPDF_PAGEOBJ_IMAGE)
        return [pdfium.FPDFImageObj_GetImageDataRaw(picture, None, 0) for picture in pictures]

    def is_blank(self) -> bool:
        return bitmaps.is_blank(self._page)

    def draw(self, scale: float, area: Region) -> Bitmap:
        """With annotations and form values."""
        return bitmaps.draw(self._page, scale, area)

    def grey_detail(self, scale: float, box: Box) -> "Image":
        return bitmaps.grey_detail(self._page, scale, box)

    def grey_picture(
        self, scale: float, turns: int = 0, *, with_forms: bool = True, with_annotations: bool = True
    ) -> "Image":
        extras = {"may_draw_forms": with_forms, "draw_annots": with_annotations}
        bitmap = self._page.render(scale=scale, rotation=90 * turns, grayscale=True, **extras)
        picture: Image = bitmap.to_pil().convert("L")
        return picture


@contextmanager
def open_page(source: Source, number: int, *, as_form: bool = False) -> Iterator[PdfPage]:
    with load_page(source, number, as_form=as_form) as page:
        yield PdfPage(page, source)

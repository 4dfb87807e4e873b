"""Copies one file's font table into another's."""

from docrelay_docx.building.copying.transplant import Transplant
from docrelay_docx.building.page_settings import set_setting
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W, child, new


def import_fonts(target: Document, source: Document, transplant: Transplant) -> None:
    """The font table tells Word what to show for a font that is not installed, and may embed it."""
    origin = source.part("fontTable")
    if origin is None:
        return
    destination = target.part("fontTable")
    if destination is None:
        target.package.relate(target.main.name, "fontTable", transplant.part(origin.name))
    else:
        known = {font.get(W.name): font for font in destination.root.iterchildren(W.font)}
        for font in origin.root.iterchildren(W.font):
            present = known.get(font.get(W.name))
            if present is None:
                destination.root.append(transplant.element(font, origin, destination))
            elif child(font, W.embedRegular) is not None and child(present, W.embedRegular) is None:
                destination.root.replace(present, transplant.element(font, origin, destination))
    if source.setting(W.embedTrueTypeFonts) is not None:
        set_setting(target, W.embedTrueTypeFonts, new(W.embedTrueTypeFonts))

"""Mends the ways in which LibreOffice's Word files break the schema. None of them changes how a file looks."""

from docrelay_docx.building.ids import SHAPES, VML
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import CHILD_ORDER, OFF, Element, W, child, detach

FONT_NAMES = (W.ascii, W.hAnsi, W.eastAsia, W.cs)


def mend(document: Document) -> None:
    others = filter(None, map(document.part, ("styles", "numbering", "comments")))
    for root in (*document.story_roots(), *(part.root for part in others)):
        for properties in list(root.iter(W.pPr, W.rPr)):
            _put_in_order(properties)
        for level in root.iter(W.lvl):
            style, number_format = child(level, W.pStyle), child(level, W.numFmt)
            if style is not None and number_format is not None:
                style.addprevious(number_format)
        _mend_values(root)
        _mend_shapes(root)


def _put_in_order(properties: Element) -> None:
    """Of a property that is there twice, the last counts."""
    order = CHILD_ORDER[str(properties.tag)]
    latest = {item.tag: item for item in properties}.values()
    wanted = sorted(latest, key=lambda item: order.index(item.tag) if item.tag in order else len(order))
    if wanted != list(properties):
        properties[:] = wanted


def _mend_values(root: Element) -> None:
    for shading in root.iter(W.shd):
        shading.set(W.val, shading.get(W.val, "clear"))
    for setting in list(root.iter(W.cantSplit, W.tblHeader)):
        if setting.attrib.pop(W.val, None) in OFF:
            detach(setting)
    for fonts in root.iter(W.rFonts):
        for name in FONT_NAMES:
            if ";" in fonts.get(name, ""):  # LibreOffice's list of substitutes
                fonts.set(name, fonts.get(name, "").partition(";")[0])


def _mend_shapes(root: Element) -> None:
    for count, shape in enumerate(root.iter(*SHAPES)):
        shape.attrib.pop("ID", None)
        if shape.tag not in (VML.shape, VML.shapetype):
            shape.attrib.pop("path", None)
        if shape.get("id") == "shape_0":
            shape.set("id", f"shape_{count}")

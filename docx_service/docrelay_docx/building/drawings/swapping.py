"""Shows another picture in a drawing, which keeps its place, width and wrapping."""

import re

from docrelay_docx.building import fitting
from docrelay_docx.building.drawings.pictures import Picture, inline_run
from docrelay_docx.building.ids import DRAWING_PROPERTIES
from docrelay_docx.package.references import names_a_relationship
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, R, W, detach, parent_of
from docrelay_docx.wordml.measures import EMU_PER_TWIP, TWIPS_PER_POINT, measure

EMU_PER_POINT = EMU_PER_TWIP * TWIPS_PER_POINT
POINTS_PER_PIXEL = 0.75
# The old kind of drawing (VML) gives its size as CSS.
CSS_WIDTH = re.compile(r"(?<![\w-])width:\s*([^;]*)")
CSS_HEIGHT = re.compile(r"(?<![\w-])height:\s*[^;]*")


def is_swappable(drawing: Element) -> bool:
    """One picture or chart; not a group, a diagram or an embedded object."""
    if drawing.tag == W.pict:
        return len(drawing.findall("{*}*/{*}imagedata")) == len(drawing.findall(".//{*}imagedata")) == 1
    return drawing.tag == W.drawing and (is_chart(drawing) or _shown(drawing, "pic") is not None)


def is_chart(drawing: Element) -> bool:
    return _shown(drawing, "chart") is not None


def width_of(drawing: Element) -> int:
    """In EMU; zero if it does not say."""
    if drawing.tag != W.pict:
        return fitting.extent(drawing)[0]
    found = CSS_WIDTH.search(_old_shape(drawing).get("style", ""))
    text = found[1].strip() if found else ""
    text = "0" + text if text.startswith(".") else text
    if (pixels := text.removesuffix("px")).isdecimal():
        return round(int(pixels) * POINTS_PER_PIXEL * EMU_PER_POINT)
    return max(0, measure(text, EMU_PER_POINT) or 0)


def swap(document: Document, part: XmlPart, drawing: Element, picture: Picture, alt: str | None) -> None:
    """At the size that `picture` has. The old one's cropping goes, and its border and effects stay."""
    fresh = inline_run(document, part, picture)
    if drawing.tag == W.pict:
        _swap_old_kind(_old_shape(drawing), next(fresh.iter("{*}blip")).get(R.embed, ""), picture, alt)
        return
    replaced = "{*}graphic" if is_chart(drawing) else "{*}blipFill"
    old = next(drawing.iter(replaced))
    parent_of(old).replace(old, next(fresh.iter(replaced)))
    for size in (*drawing.iterfind("*/{*}extent"), *drawing.iterfind(".//{*}xfrm/{*}ext")):
        size.set("cx", str(picture.width))
        size.set("cy", str(picture.height))
    for share_of_page in drawing.findall("*/{*}sizeRelV"):
        if share_of_page.findtext("*") != "0":
            detach(share_of_page)
    if alt is not None:
        for properties in drawing.iter(DRAWING_PROPERTIES, "{*}cNvPr"):
            properties.set("descr", alt)


def _shown(drawing: Element, name: str) -> Element | None:
    return drawing.find(f"*/{{*}}graphic/{{*}}graphicData/{{*}}{name}")


def _old_shape(drawing: Element) -> Element:
    return parent_of(next(drawing.iter("{*}imagedata")))


def _swap_old_kind(shape: Element, relationship_id: str, picture: Picture, alt: str | None) -> None:
    image = next(shape.iter("{*}imagedata"))
    for name in list(map(str, image.attrib)):
        if names_a_relationship(name) or name.startswith("crop") or name == "src":
            del image.attrib[name]
    image.set(R.id, relationship_id)
    others = CSS_WIDTH.sub("", CSS_HEIGHT.sub("", shape.get("style", ""))).split(";")
    size = [f"width:{picture.width / EMU_PER_POINT:.2f}pt", f"height:{picture.height / EMU_PER_POINT:.2f}pt"]
    shape.set("style", ";".join([*filter(str.strip, others), *size]))
    if alt is not None:
        shape.set("alt", alt)

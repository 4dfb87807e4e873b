"""Builds text boxes, and fills those of a drawing."""

from docrelay_docx.building import paragraphs
from docrelay_docx.building.copying.copies import copy_within
from docrelay_docx.package.xml_part import parse
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import MC, Element, W

PLAIN_BOX = f"""<w:pict xmlns:w="{W.URI}" xmlns:v="urn:schemas-microsoft-com:vml"><v:rect \
style="width:{{width:.2f}}cm;height:{{height:.2f}}cm"><v:textbox style="mso-fit-shape-to-text:t"><w:txbxContent/>\
</v:textbox></v:rect></w:pict>"""


def plain_box(width_cm: float, height_cm: float) -> Element:
    """An empty box in line with the text, which grows with its content."""
    return parse(PLAIN_BOX.format(width=width_cm, height=height_cm))


def fill_boxes(document: Document, drawing: Element, contents: list[list[Element]]) -> None:
    """Gives each empty box its blocks. The fallback for older programs gets a copy, or goes if its boxes differ."""
    branches = list(drawing.iterchildren(MC.Choice, MC.Fallback)) if contents else []
    filled = False
    for branch in branches or [drawing]:
        boxes = list(branch.iter(W.txbxContent))
        if branches and len(boxes) != len(contents):
            if branch.tag == MC.Fallback:
                drawing.remove(branch)
            continue
        for box, blocks in zip(boxes, contents, strict=False):
            box.extend(list(copy_within(document, blocks).holder) if filled else blocks)
        filled = True
    for box in drawing.iter(W.txbxContent):
        if not len(box):
            box.append(paragraphs.new_paragraph())

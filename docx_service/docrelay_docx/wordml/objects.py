"""Pictures and text boxes: what a drawing in a run is."""

from docrelay_docx.wordml.elements import MC, Element, W
from docrelay_docx.wordml.text.content import shown_branch

DRAWINGS = W.all("drawing pict object") | {MC.AlternateContent}
PICTURE_CONTENT = ("{*}pic", "{*}imagedata", "{*}chart", "{*}relIds", "{*}OLEObject", "{*}textpath")


def _shown(drawing: Element) -> Element:
    branch = shown_branch(drawing) if drawing.tag == MC.AlternateContent else None
    return drawing if branch is None else branch


def is_picture(drawing: Element) -> bool:
    """Also charts, diagrams and embedded objects; not lines, and not boxes whose paragraphs hold pictures."""
    if drawing.tag not in DRAWINGS:
        return False
    host = next(drawing.iterancestors(W.p), None)
    return any(next(item.iterancestors(W.p), None) is host for item in _shown(drawing).iter(*PICTURE_CONTENT))


def is_text_box(drawing: Element) -> bool:
    return next(drawing.iter(W.txbxContent), None) is not None


def alt_text(drawing: Element) -> str:
    """For WordArt and watermarks, the words that they show."""
    for tag, attribute in (("{*}textpath", "string"), ("{*}docPr", "descr"), ("{*}shape", "alt")):
        for item in _shown(drawing).iter(tag):
            if text := item.get(attribute, "").strip():
                return text
    return ""

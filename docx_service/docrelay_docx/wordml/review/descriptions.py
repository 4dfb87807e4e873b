"""What a tracked change covers, in a reviewer's words."""

from collections.abc import Iterator

from docrelay_docx.wordml import objects
from docrelay_docx.wordml.document import NOTE_OF_REFERENCE
from docrelay_docx.wordml.elements import Element, M, W, local_name, parent_of
from docrelay_docx.wordml.review import revisions
from docrelay_docx.wordml.text.content import CHARACTERS
from docrelay_docx.wordml.walk import spare_branch_of

PROPERTY_NAMES = {
    **dict.fromkeys(("b", "bCs"), "bold"),
    **dict.fromkeys(("i", "iCs"), "italic"),
    **dict.fromkeys(("sz", "szCs"), "size"),
    **dict.fromkeys(("pStyle", "rStyle", "tblStyle"), "style"),
    "u": "underline",
    "rFonts": "font",
    "jc": "alignment",
    "ind": "indent",
    "numPr": "numbering",
    "shd": "shading",
    "lang": "language",
    **dict.fromkeys(("pBdr", "tblBorders", "tcBorders"), "borders"),
}


def text_in(container: Element) -> str:
    nodes = container.iter(W.t, W.delText, M.t, *CHARACTERS)
    own = (node for node in nodes if parent_of(node).tag != W.tabs and spare_branch_of(node) is None)
    return "".join(CHARACTERS.get(str(node.tag)) or node.text or "" for node in own)


def unseen_content(run: Element) -> Iterator[str]:
    for node in run:
        if node.tag in NOTE_OF_REFERENCE:
            yield f"the {local_name(node).removesuffix('Reference')} {node.get(W.id)}"
        elif node.tag in objects.DRAWINGS:
            yield "a text box" if objects.is_text_box(node) else "a picture or drawing"
        elif node.tag == W.fldChar:
            yield "a field"


def changed_properties(mark: Element) -> list[str]:
    """By their names in the file, such as `b` and `jc`, unless people know them by another."""
    if mark.tag not in revisions.PROPERTY_CHANGES:
        return ["numbering"]
    old = _shapes(revisions.old_properties(mark))
    now = _shapes(parent_of(mark))
    return [PROPERTY_NAMES.get(name, name) for name in old | now if old.get(name) != now.get(name)]


def _shapes(properties: Element | None) -> dict[str, tuple[object, ...]]:
    return {local_name(item): revisions.shape(item) for item in revisions.formatting_in(properties)}

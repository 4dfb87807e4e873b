"""Names in WordprocessingML, and the small moves that everything makes on its elements."""

from collections.abc import Iterable
from copy import deepcopy

from lxml import etree

from docrelay_docx.package.xml_part import MARKUP_COMPATIBILITY

Element = etree._Element


class Namespace:
    """`W.p` is the qualified name of w:p. A trailing underscore is dropped, for `W.del_`."""

    def __init__(self, uri: str) -> None:
        self.URI = uri

    def __getattr__(self, name: str) -> str:
        qualified = f"{{{self.URI}}}{name.rstrip('_')}"
        setattr(self, name, qualified)
        return qualified

    def all(self, names: str) -> frozenset[str]:
        return frozenset(getattr(self, name) for name in names.split())


W = Namespace("http://schemas.openxmlformats.org/wordprocessingml/2006/main")
W14 = Namespace("http://schemas.microsoft.com/office/word/2010/wordml")
W15 = Namespace("http://schemas.microsoft.com/office/word/2012/wordml")
M = Namespace("http://schemas.openxmlformats.org/officeDocument/2006/math")
R = Namespace("http://schemas.openxmlformats.org/officeDocument/2006/relationships")
MC = Namespace(MARKUP_COMPATIBILITY)
OFF = ("0", "false", "off")

# The order in which the schema wants each element's children.
CHILD_ORDER = {
    getattr(W, parent): [getattr(W, name) for name in names.split()]
    for parent, names in {
        "document": "background body",
        "p": "pPr",
        "r": "rPr",
        "tr": "tblPrEx trPr",
        "tc": "tcPr",
        "pPr": """pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd tabs
            suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd
            snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection textAlignment
            textboxTightWrap outlineLvl divId cnfStyle rPr sectPr pPrChange""",
        "rPr": """ins del moveFrom moveTo rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss
            imprint noProof snapToGrid vanish webHidden color spacing w kern position sz szCs highlight u effect bdr
            shd fitText vertAlign rtl cs em lang eastAsianLayout specVanish oMath""",
        "numPr": "ilvl numId numberingChange ins",
        "tcPr": """cnfStyle tcW gridSpan hMerge vMerge tcBorders shd noWrap tcMar textDirection tcFitText vAlign
            hideMark headers cellIns cellDel cellMerge tcPrChange""",
        "tblPr": """tblStyle tblpPr tblOverlap bidiVisual tblStyleRowBandSize tblStyleColBandSize tblW jc tblCellSpacing
            tblInd tblBorders shd tblLayout tblCellMar tblLook tblCaption tblDescription tblPrChange""",
        "sectPr": """headerReference footerReference footnotePr endnotePr type pgSz pgMar paperSrc pgBorders lnNumType
            pgNumType cols formProt vAlign noEndnote titlePg textDirection bidi rtlGutter docGrid printerSettings
            sectPrChange""",
        "style": """name aliases basedOn next link autoRedefine hidden uiPriority semiHidden unhideWhenUsed qFormat
            locked personal personalCompose personalReply rsid pPr rPr tblPr trPr tcPr tblStylePr""",
        "numbering": "numPicBullet abstractNum num numIdMacAtCleanup",
    }.items()
}


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def new(tag: str, *children: Element, **attributes: object) -> Element:
    """An element whose attributes are in the w namespace: `new(W.pStyle, val="Title")`."""
    values = {getattr(W, name): str(value) for name, value in attributes.items()}
    element = etree.Element(tag, values, nsmap={"w": W.URI})
    element.extend(children)
    return element


def duplicate(element: Element) -> Element:
    copy = deepcopy(element)
    copy.tail = None
    return copy


def child(parent: Element | None, *path: str) -> Element | None:
    for tag in path:
        if parent is None:
            break
        parent = next(parent.iterchildren(tag), None)
    return parent


def value(parent: Element | None, *path: str) -> str | None:
    """The w:val of the element at this path."""
    found = child(parent, *path)
    return None if found is None else found.get(W.val)


def number(parent: Element | None, *path: str) -> int | None:
    """As `value`, for a whole number."""
    text = value(parent, *path)
    return None if text is None else integer(text)


def integer(text: str | None) -> int | None:
    try:
        return int(text or "")
    except ValueError:
        return None


def switch(parent: Element | None, *path: str) -> bool | None:
    """An on-or-off property; None where it is not set."""
    found = child(parent, *path)
    return None if found is None else found.get(W.val) not in OFF


def parent_of(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent


def place(parent: Element, element: Element) -> Element:
    """Adds a child where the schema wants it."""
    order = CHILD_ORDER[parent.tag]
    earlier = order[: order.index(element.tag) + 1]
    after = next((sibling for sibling in reversed(parent) if sibling.tag in earlier), None)
    if after is None:
        parent.insert(0, element)
    else:
        after.addnext(element)
    return element


def put(parent: Element, element: Element) -> Element:
    """As `place`, replacing any child of the same name."""
    discard(parent, str(element.tag))
    return place(parent, element)


def ensure(parent: Element, *path: str) -> Element:
    for tag in path:
        found = child(parent, tag)
        parent = place(parent, new(tag)) if found is None else found
    return parent


def discard(parent: Element | None, *tags: str) -> None:
    if parent is not None:
        for found in list(parent.iterchildren(*tags)):
            parent.remove(found)


def detach(element: Element) -> None:
    """Removes an element, but not the white space after it, which lxml counts as its own."""
    parent, previous = element.getparent(), element.getprevious()
    if parent is None:
        return
    if element.tail and previous is not None:
        previous.tail = (previous.tail or "") + element.tail
    elif element.tail:
        parent.text = (parent.text or "") + element.tail
    element.tail = None
    parent.remove(element)


def insert_after(anchor: Element, elements: Iterable[Element]) -> None:
    for element in reversed(list(elements)):
        anchor.addnext(element)


def unwrap(element: Element) -> None:
    insert_after(element, element)
    detach(element)

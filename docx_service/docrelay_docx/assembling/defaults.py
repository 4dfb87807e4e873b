"""A file has one set of defaults beneath its styles. Where a later file's differ, they move into its styles."""

from docrelay_docx.assembling.themes import THEME_FONTS
from docrelay_docx.building.styles.adding import add_plain
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import CHILD_ORDER, Element, W, child, duplicate, ensure, new, place, value
from docrelay_docx.wordml.fonts import DEFAULT_HALF_POINTS
from docrelay_docx.wordml.review.revisions import shape
from docrelay_docx.wordml.styles.sheet import Styles

# What Word assumes where nothing says.
ASSUMED = {
    item.tag: item
    for item in (
        new(W.rFonts, **dict.fromkeys(("ascii", "hAnsi", "eastAsia", "cs"), "Times New Roman")),
        *(new(tag, val=DEFAULT_HALF_POINTS) for tag in (W.sz, W.szCs)),
        *(new(tag, val=0) for tag in (W.kern, W.b, W.bCs, W.i, W.iCs, W.bidi, W.suppressAutoHyphens)),
        new(W.color, val="auto"),
        new(W.highlight, val="none"),
        new(W.widowControl),
        new(W.jc, val="left"),
        new(W.ind, left=0, right=0, firstLine=0),
    )
}
ASSUMED_SPACING = {W.pPr: new(W.spacing, before=0, after=0, line=240, lineRule="auto"), W.rPr: new(W.spacing, val=0)}
# The attributes of these are inherited one by one, except that each of a pair stands in for the other.
BY_ATTRIBUTE = (W.rFonts, W.spacing, W.ind, W.lang)
PAIRS = {**THEME_FONTS, W.firstLine: W.hanging, W.line: W.lineRule, W.left: W.start, W.right: W.end}
PAIRS |= {second: first for first, second in PAIRS.items()}


def move_into_styles(source: Document, result: Document, roots: list[Element]) -> None:
    """`roots` hold the source's text."""
    ensure_default_style(source)
    for holder in (W.pPr, W.rPr):
        own, other = source.styles.defaults(holder), result.styles.defaults(holder)
        differing = _differing(holder, own, other)
        if not differing:
            continue
        for root in roots:
            _keep_table_styles(source.styles, root, holder, [str(item.tag) for item in differing])
        for style in source.styles.of_type("paragraph"):
            if value(style, W.basedOn) not in source.styles.by_id:
                for item in differing:
                    _fill_in(ensure(style, holder), item)


def ensure_default_style(document: Document) -> None:
    """A paragraph that names no style needs one once its file is not alone."""
    if document.styles.default_id not in document.styles.by_id:
        document.styles.default_id = add_plain(document, "Normal")


def _differing(holder: str, own: Element | None, other: Element | None) -> list[Element]:
    """The file's own defaults, where the other's are not the same."""
    found = []
    for tag in CHILD_ORDER[holder]:
        if child(own, tag) is not None or child(other, tag) is not None:
            mine, theirs = (_in_force(holder, defaults, tag) for defaults in (own, other))
            if mine is not None and (theirs is None or shape(mine) != shape(theirs)):
                found.append(mine)
    return found


def _in_force(holder: str, defaults: Element | None, tag: str) -> Element | None:
    properties = new(holder)
    for item in (child(defaults, tag), ASSUMED_SPACING[holder] if tag == W.spacing else ASSUMED.get(tag)):
        if item is not None:
            _fill_in(properties, item)
    return child(properties, tag)


def _fill_in(properties: Element, item: Element) -> None:
    """Adds as much of a property as is not set yet."""
    present = child(properties, str(item.tag))
    if present is None:
        place(properties, duplicate(item))
    elif item.tag in BY_ATTRIBUTE:
        settled = set(present.keys())
        for name, setting in item.items():
            if name not in settled and PAIRS.get(name) not in settled:
                present.set(name, setting)


def _keep_table_styles(styles: Styles, root: Element, holder: str, tags: list[str]) -> None:
    """A table's style beats the defaults, but not a paragraph's style. So what it says goes onto its text."""
    for table in root.iter(W.tbl):
        table_style = value(table, W.tblPr, W.tblStyle)
        if all(styles.inherited(table_style, holder, tag) is None for tag in tags):
            continue
        for paragraph in table.iter(W.p):
            if next(paragraph.iterancestors(W.tbl, W.txbxContent)) is table:
                owners = [paragraph] if holder == W.pPr else [*paragraph.iter(W.r), ensure(paragraph, W.pPr)]
                paragraph_style = value(paragraph, W.pPr, W.pStyle) or styles.default_id
                for owner in owners:
                    stronger = [value(owner, W.rPr, W.rStyle), paragraph_style]
                    _pin(styles, owner, holder, tags, table_style, stronger)


def _pin(
    styles: Styles, owner: Element, holder: str, tags: list[str], table_style: str | None, stronger: list[str | None]
) -> None:
    for tag in tags:
        if styles.inherited(table_style, holder, tag) is not None:
            for style in (style for style_id in (*stronger, table_style) for style in styles.chain(style_id)):
                if (item := child(style, holder, tag)) is not None:
                    _fill_in(ensure(owner, holder), item)

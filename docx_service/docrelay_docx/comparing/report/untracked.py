"""Names the differences that Word cannot track. In these, a redline stays as the original is."""

from collections import Counter
from collections.abc import Hashable, Iterator

from docrelay_docx.comparing.fingerprints import Fingerprints
from docrelay_docx.comparing.plan import Plan
from docrelay_docx.comparing.reader import Reader
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, R, W, child, value
from docrelay_docx.wordml.review import comments
from docrelay_docx.wordml.sections.sections import has_even_pages
from docrelay_docx.wordml.settings import TRACKING, whole_file_settings
from docrelay_docx.wordml.styles.sheet import shown_name
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings, listed

# The others say who saved the file and when, and always differ.
DESCRIPTIVE_PROPERTIES = ("{*}title", "{*}subject", "{*}keywords", "{*}description", "{*}category")
TABLE_STYLE_PARTS = W.all("pPr rPr tblPr trPr tcPr tblStylePr")


def untracked_warnings(plan: Plan) -> Warnings:
    warnings = Warnings()
    before, after = _facts(plan.old), _facts(plan.new)
    differing = [*(what for what in before if before[what] != after[what]), *_styles(plan)]
    if differing:
        message = f"Word cannot track these differences, so a redline keeps the original's: {listed(differing)}."
        warnings.add(WarningCode.DIFFERENCE_NOT_TRACKED, message)
    old_comments, new_comments = _comments(plan.old.document), _comments(plan.new.document)
    if old_comments != new_comments:
        added, removed = (new_comments - old_comments).total(), (old_comments - new_comments).total()
        message = (
            f"The comments differ: {added} only in the revised file, and {removed} only in the original. "
            "A redline keeps the original's. docx_read with mode comments lists a file's."
        )
        warnings.add(WarningCode.DIFFERENCE_NOT_TRACKED, message)
    return warnings


def _facts(reader: Reader) -> dict[str, object]:
    document, prints = reader.document, reader.fingerprints
    styles = document.part("styles")
    defaults = child(styles.root, W.docDefaults) if styles else None
    package = document.package
    settings = whole_file_settings(document)
    del settings[TRACKING]  # whoever reviews a file switches it on
    return {
        **settings,
        "whether even pages have their own headers": has_even_pages(document),
        "the default font": prints.look(child(defaults, W.rPrDefault, W.rPr)),
        "the default paragraph format": prints.look(child(defaults, W.pPrDefault, W.pPr)),
        "the theme's fonts": [font.get("typeface") for font in _in_theme(document, "fontScheme//{*}latin")],
        "the theme's colours": list(map(prints.markup, _in_theme(document, "clrScheme/*"))),
        "the title or other descriptive properties": _properties(document),
        "macros": [package.read(name) for name in package.related(document.main.name, "vbaProject")],
        "imported chunks (altChunk)": list(_chunks(document, prints)),
    }


def _in_theme(document: Document, path: str) -> list[Element]:
    theme = document.part("theme")
    return theme.root.findall(".//{*}" + path) if theme else []


def _properties(document: Document) -> dict[object, str]:
    roots = [document.package.xml(name).root for name in document.package.related("", "core-properties")]
    return {item.tag: item.text for root in roots for item in root.iter(*DESCRIPTIVE_PROPERTIES) if item.text}


def _chunks(document: Document, prints: Fingerprints) -> Iterator[Hashable]:
    for _, part in document.stories:
        yield from (prints.target(part.name, chunk.get(R.id, "")) for chunk in part.root.iter(W.altChunk))


def _styles(plan: Plan) -> Iterator[str]:
    def table_look(style: Element) -> list[int]:
        return list(map(plan.old.fingerprints.markup, style.iterchildren(*TABLE_STYLE_PARTS)))

    def base(style: Element) -> Element | None:
        return plan.old.document.styles.by_id.get(value(style, W.basedOn) or "")

    for pair in plan.styles:
        if pair.is_for_tables and table_look(pair.old) != table_look(pair.new):
            yield f"the table style {shown_name(pair.old)}"
        elif base(pair.old) is not base(pair.new):
            yield f"what the style {shown_name(pair.old)} is based on"


def _comments(document: Document) -> Counter[tuple[str | None, str]]:
    part = document.part("comments")
    every = part.root.iterchildren(W.comment) if part else ()
    return Counter((comment.get(W.author), comments.text_of(comment)) for comment in every)

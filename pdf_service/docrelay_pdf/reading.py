"""One page as text, with a warning for whatever could not be read."""

from collections import Counter
from collections.abc import Iterator, Sequence

from docrelay.v1 import pdf_pb2 as pb
from docrelay.v1.document_pb2 import Warning
from docrelay_pdf import markdown
from docrelay_pdf.labels import page_label
from docrelay_pdf.layout.headings import Bookmark
from docrelay_pdf.layout.levels import Survey, mark_headings
from docrelay_pdf.layout.page import PageLayout, lay_out
from docrelay_pdf.opening import open_page
from docrelay_pdf.page_kind import kind_of, visible_text
from docrelay_runtime.cache import Source

ReadPage = tuple[pb.Page, list[Warning]]
OTHER_WAYS = "Read it with ocr=true, or look at it with pdf_render_page"
NO_TEXT = {
    pb.PAGE_KIND_SCAN: ("PAGE_SCANNED", f"is a picture with no text. {OTHER_WAYS}"),
    pb.PAGE_KIND_GARBLED: ("PAGE_GARBLED", f"has text that cannot be decoded. {OTHER_WAYS}"),
}
MOST_FIGURES = 12


def read_page(
    source: Source, number: int, as_lines: bool, language: str, bookmarks: Sequence[Bookmark], survey: Survey | None
) -> ReadPage:
    layout = lay_out(source, number, language)
    comments = [markdown.comment_line(comment) for comment in layout.annotations.comments]
    if as_lines:
        text = "\n".join([*(line for part in layout.arrangements for line in markdown.as_lines(part)), *comments])
    else:
        mark_headings(layout, bookmarks, survey)
        blocks = [block for part in layout.arrangements for block in markdown.as_markdown(part)]
        text = "\n\n".join([*blocks, *map(markdown.escaped, comments)])
    if _loses_letters(layout, text):
        return read_page_plainly(source, number)
    page = pb.Page(page=number, label=page_label(source, number), kind=layout.kind, text=text)
    if layout.recognised and layout.recognised.words:
        page.recognised = True
    page.figures.extend(
        [part.sheet.region(box) for part in layout.arrangements[:1] for box in part.figures][:MOST_FIGURES]
    )
    return page, [_warning(number, *problem) for problem in _problems(layout)]


def read_page_plainly(source: Source, number: int) -> ReadPage:
    """The text as the file draws it, for a page whose layout defeats us."""
    with open_page(source, number) as page:
        text = visible_text(page)
        kind = kind_of(page, text)
    plain = ("LAYOUT_UNKNOWN", "is given as plain lines, without form values or comments: its layout is unclear")
    read = pb.Page(page=number, label=page_label(source, number), kind=kind, text="" if kind in NO_TEXT else text)
    return read, [_warning(number, *NO_TEXT.get(kind, plain))]


def _warning(number: int, code: str, problem: str) -> Warning:
    return Warning(code=code, message=f"Page {number} {problem}.", page=number)


def _loses_letters(layout: PageLayout, text: str) -> bool:
    drawn, written = Counter("".join([word.text for word in layout.words])), Counter(text.replace(" ", ""))
    for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹"):
        written[str(digit)] += written[raised]
    return any(char.isalpha() or char.isdecimal() for char in drawn - written)


def _problems(layout: PageLayout) -> Iterator[tuple[str, str]]:
    if (found := layout.recognised) and found.words:
        left_out = f", and {found.illegible} too illegible to give" * bool(found.illegible)
        yield "RECOGNISED", f"has {found.words} words read by OCR, {found.doubtful} of them doubtful{left_out}"
    elif found:
        if layout.kind in NO_TEXT or layout.mostly_picture:
            yield "NOTHING_RECOGNISED", "has no words that OCR could read. Look at it with pdf_render_page"
    elif layout.kind in NO_TEXT:
        yield NO_TEXT[layout.kind]
    elif layout.mostly_picture:
        yield "PAGE_MOSTLY_PICTURE", f"is mostly a picture, and any words in that are not read. {OTHER_WAYS}"
    if layout.undecoded_letters:
        yield (
            "CHARACTERS_UNDECODED",
            f"has {layout.undecoded_letters} characters that their font does not name, given as \ufffd",
        )
    if layout.assumed_letters:
        yield "ENCODING_ASSUMED", "has a font that does not name its letters. They were read as ASCII, which gave words"
    if layout.lacks_a_font:
        yield "FONT_MISSING", "has vertical text that is not read: its font is not in the file. Install fonts-noto-cjk"
    if layout.hidden_words:
        yield "HIDDEN_TEXT", f"has {layout.hidden_words} invisible words, which are left out"

"""What every tool says about a page that it could not read, or could read only in part."""

from collections.abc import Iterator, Sequence

from docrelay.v1 import pdf_pb2 as pb
from docrelay.v1.document_pb2 import Warning
from docrelay_pdf.engines.strings import UNDECODED
from docrelay_pdf.page.kind import UNREAD_KINDS
from docrelay_pdf.page.reader import PageContent
from docrelay_runtime.ranges import as_ranges
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import warning

OTHER_WAYS = "Read it with ocr=true, or look at it with pdf_render_page"
NO_TEXT = {
    pb.PAGE_KIND_SCAN: (WarningCode.PAGE_SCANNED, f"is a picture with no text. {OTHER_WAYS}"),
    pb.PAGE_KIND_GARBLED: (WarningCode.PAGE_GARBLED, f"has text that cannot be decoded. {OTHER_WAYS}"),
}
# For the tools that give one warning for all the pages concerned.
SUMMARIES = {
    WarningCode.PAGES_NOT_READ: "not read, since the file is too long.",
    WarningCode.PAGE_SCANNED: "a picture with no text, and not read. Give ocr to read it.",
    WarningCode.PAGE_GARBLED: "text that cannot be decoded, and not read. Give ocr to read it.",
    WarningCode.PAGE_MOSTLY_PICTURE: "mostly a picture, and any words in that are not read. Give ocr to read them.",
    WarningCode.PAGE_DAMAGED: "damaged, and not read.",
    WarningCode.HIDDEN_TEXT: "has text that a reader cannot see. It was not used.",
    WarningCode.STRUCK_TEXT: "has struck-out text, which no longer holds. pdf_read marks it with ~~.",
    WarningCode.WATERMARK: "has a watermark, which was left out. pdf_read gives its words.",
    WarningCode.CHARACTERS_UNDECODED: "has words in a font that cannot be decoded. Give ocr to read them.",
    WarningCode.RECOGNISED: "read by OCR, which can mistake a character. Check the values that matter.",
}
Problem = tuple[WarningCode, str]  # the text follows "Page 3"


def page_warning(number: int, code: WarningCode, problem: str) -> Warning:
    return warning(code, f"Page {number} {problem}.", page=number)


def summary(code: WarningCode, numbers: Sequence[int]) -> Warning:
    return warning(code, f"Page {as_ranges(numbers)}: {SUMMARIES[code]}", page=numbers[0])


# Programs know an unreadable page by a different code in each tool, so each keeps its own. A new tool uses the first.
def unreadable(number: int) -> Warning:
    problem = "is damaged or too complex, and could not be read. The other pages are not affected"
    return page_warning(number, WarningCode.PAGE_UNREADABLE, problem)


def unreadable_for_search(numbers: Sequence[int], *, after_ocr: bool = False) -> Warning:
    return warning(WarningCode.PAGES_NOT_SEARCHED, f"Not searched, {_without_text(numbers, 'pdf_search', after_ocr)}")


def unreadable_for_tables(numbers: Sequence[int], *, after_ocr: bool = False) -> Warning:
    return warning(WarningCode.PAGES_NOT_READ, f"Not looked at, {_without_text(numbers, 'pdf_tables', after_ocr)}")


UNREADABLE_FOR_FIELDS = WarningCode.PAGE_DAMAGED


def _without_text(numbers: Sequence[int], tool: str, after_ocr: bool) -> str:
    advice = "OCR read nothing there; use pdf_render_page" if after_ocr else f"Use {tool} with ocr=true"
    return f"having no usable text: page {as_ranges(numbers)}. {advice}."


def problems(content: PageContent) -> Iterator[Problem]:
    if problem := _picture_problem(content):
        yield problem
    if content.undecoded_letters:
        text = f"has {content.undecoded_letters} characters that their font does not name, given as {UNDECODED}"
        yield WarningCode.CHARACTERS_UNDECODED, text
    if _has_unread_font(content):
        text = f"has {content.garbled_words} words in a font that cannot be decoded, given as {UNDECODED}. {OTHER_WAYS}"
        yield WarningCode.CHARACTERS_UNDECODED, text
    if content.assumed_letters:
        text = "has a font that does not name its letters. They were read as ASCII, which gave words"
        yield WarningCode.ENCODING_ASSUMED, text
    if content.lacks_a_font:
        text = "has vertical text that is not read: its font is not in the file. Install fonts-noto-cjk"
        yield WarningCode.FONT_MISSING, text
    if content.hidden_words:
        yield hidden_text(content.hidden_words)
    if content.struck_words:
        yield WarningCode.STRUCK_TEXT, f"has {content.struck_words} struck-out words, which stand between ~~ marks"


def left_out(content: PageContent) -> list[WarningCode]:
    """What a tool must mention that gives only some of a page's words. Each code has its `summary`."""
    concerns = {
        WarningCode.HIDDEN_TEXT: content.hidden_words,
        WarningCode.STRUCK_TEXT: content.struck_words,
        WarningCode.WATERMARK: content.watermarks,
        WarningCode.CHARACTERS_UNDECODED: _has_unread_font(content),
    }
    return [code for code, applies in concerns.items() if applies]


def _has_unread_font(content: PageContent) -> bool:
    return bool(content.garbled_words) and not (content.recognised and content.recognised.words)


def hidden_text(words: int) -> Problem:
    return WarningCode.HIDDEN_TEXT, f"has {words} invisible words, which are left out"


def _picture_problem(content: PageContent) -> Problem | None:
    found = content.recognised
    if found and found.words:
        text = f"has {found.words} words read by OCR, {found.doubtful} of them doubtful"
        if found.illegible:
            text += f", and {found.illegible} too illegible to give"
        return WarningCode.RECOGNISED, text
    if content.kind not in UNREAD_KINDS and not content.mostly_picture:
        return None
    if found:
        return WarningCode.NOTHING_RECOGNISED, "has no words that OCR could read. Look at it with pdf_render_page"
    if content.mostly_picture:
        return WarningCode.PAGE_MOSTLY_PICTURE, f"is mostly a picture, and any words in that are not read. {OTHER_WAYS}"
    return NO_TEXT[content.kind]

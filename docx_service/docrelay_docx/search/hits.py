"""Finds a query in a file's paragraphs, and makes one page of hits."""

import re
import time
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1 import docx_search_pb2 as pb
from docrelay.v1.docx_read_pb2 import Paragraph
from docrelay_docx.editing.matching import fold, pattern_for
from docrelay_docx.reading import Reading
from docrelay_docx.search.clause_numbers import clauses_numbered
from docrelay_runtime.limits import limits
from docrelay_runtime.paging import Pager

Span = tuple[int, int]
Finder = Callable[[str], Iterator[Span]]
CONTEXT_CHARS = 70
MOST_MATCH_CHARS = 300
HEADING_CHARS = 80
# No useful pattern takes this long, and the caller should not wait out the whole call's deadline to hear so.
PATTERN_SECONDS = 10.0
NAMES_CHARACTERS = re.compile(r"\\[uUxNpP]")
MOST_PLACES_NAMED = 20


def search(reading: Reading, request: pb.SearchDocxRequest) -> pb.SearchDocxResponse:
    if not (request.query if request.regex else request.query.strip()):
        raise invalid("query is empty. Give words, a pattern or a clause number.")
    response = pb.SearchDocxResponse(warnings=reading.whole.warnings)
    pager, paragraphs = Pager(request, response), list(reading.whole.paragraphs)
    find = (_pattern_finder if request.regex else _words_finder)(request.query, request.match_case)
    numbered = [] if request.regex else clauses_numbered(request.query, paragraphs)
    own_numbers = {paragraph.index for paragraph in numbered if not paragraph.label}
    matches = (
        (paragraph, span)
        for paragraph in paragraphs
        for span in find(paragraph.text)
        if paragraph.index not in own_numbers or paragraph.text[: span[0]].strip()  # a typed number is one hit
    )
    has_room = True
    for paragraph, span in chain(((paragraph, None) for paragraph in numbered), matches):
        response.total += 1
        if has_room:
            hit = _hit(paragraph, span, reading)
            has_room = pager.add(response.hits, hit, None, extra=len(hit.snippet) + len(hit.heading))
    if has_room:
        pager.finish()
    _warn_of_other_places(reading, find, response)
    return response


def _words_finder(query: str, match_case: bool) -> Finder:
    pattern = re.compile(r"\s+".join(map(pattern_for, re.split(r"\s+", query))), 0 if match_case else re.IGNORECASE)
    return lambda text: (match.span() for match in pattern.finditer(fold(text)))


def _pattern_finder(query: str, match_case: bool) -> Finder:
    import regex  # unlike re, it can stop a match that runs away

    try:
        pattern = regex.compile(query, 0 if match_case else regex.IGNORECASE)
    except (regex.error, RecursionError, OverflowError, ValueError) as error:
        raise invalid(f"query is not a regular expression: {error}. Correct it, or leave regex out.") from None
    # A pattern that asks for a curly quote or a special space must see the text as it is.
    literal = fold(query) != query or NAMES_CHARACTERS.search(query)
    seconds = min(PATTERN_SECONDS, limits().timeout)
    deadline = time.monotonic() + seconds

    def find(text: str) -> Iterator[Span]:
        try:
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError
            for match in pattern.finditer(text if literal else fold(text), timeout=left):
                if match.end() > match.start() or not text:
                    yield match.span()
        except TimeoutError:
            message = f"The pattern was still running after {seconds:g} s. Simplify it: avoid nested repeats."
            raise DocrelayError(Code.TIMEOUT, message) from None

    return find


def _hit(paragraph: Paragraph, span: Span | None, reading: Reading) -> pb.ParagraphHit:
    """With no span, the hit is the clause itself."""
    hit = pb.ParagraphHit(
        index=paragraph.index,
        label=paragraph.label or None,
        clause=paragraph.clause or None,
        story=paragraph.story or None,
        snippet=_snippet(paragraph.text, *span or (0, CONTEXT_CHARS)),
        is_clause=span is None or None,
    )
    if heading := _heading_over(paragraph, reading):
        hit.heading = f"{heading.label} {_snippet(heading.text, 0, HEADING_CHARS, context=0)}".strip()
    return hit


def _heading_over(paragraph: Paragraph, reading: Reading) -> Paragraph | None:
    """Contracts give whole clauses an outline level. The title over such a clause says more than its first words."""
    heading = None
    for position in reversed(range(0 if paragraph.story else bisect_right(reading.outline, paragraph.index))):
        entry = reading.whole.paragraphs[reading.outline[position] - 1]
        if heading is None or 0 < entry.level < heading.level:
            heading = entry
        if heading.level <= 1 or (heading.index != paragraph.index and len(heading.text) <= HEADING_CHARS):
            break
    return heading


def _snippet(text: str, start: int, end: int, context: int = CONTEXT_CHARS) -> str:
    end = min(end, start + MOST_MATCH_CHARS)
    low, high = max(0, start - context), min(len(text), end + context)
    if low and (space := text.find(" ", low, start)) >= 0:
        low = space + 1
    if high < len(text) and (space := text.rfind(" ", end if context else 1, high + 1)) >= 0:
        high = space
    return "…" * (low > 0) + text[low:high] + "…" * (high < len(text))


def _warn_of_other_places(reading: Reading, find: Finder, response: pb.SearchDocxResponse) -> None:
    def matches(*texts: str) -> bool:
        return any(text and next(find(text), None) for text in texts)

    paragraphs, comments = reading.whole.paragraphs, reading.whole.comments
    places: dict[tuple[str, str], Sequence[object]] = {
        ("HIDDEN_MATCH", "the hidden text of paragraphs"): [
            p.index for p in paragraphs if p.hidden and matches(p.hidden)
        ],
        ("COMMENT_MATCH", "comments"): [c.id for c in comments if matches(c.text, *(r.text for r in c.replies))],
    }
    for (code, where), found in places.items():
        if found:
            listed = ", ".join(map(str, found[:MOST_PLACES_NAMED])) + " and more" * (len(found) > MOST_PLACES_NAMED)
            response.warnings.add(code=code, message=f"Not among the hits: matches in {where} {listed}.")

"""Finds a query in a file's paragraphs, and makes one page of hits."""

from bisect import bisect_right
from collections.abc import Iterator

from docrelay.errors import invalid
from docrelay.v1 import docx_search_pb2 as pb
from docrelay.v1.document_pb2 import Warning
from docrelay.v1.docx_read_pb2 import Paragraph
from docrelay_docx.reading.contents import Reading
from docrelay_docx.reading.meaning import struck_spans
from docrelay_docx.search.clause_numbers import clauses_numbered
from docrelay_docx.wordml.text.phrases import Find, query_finder
from docrelay_runtime.paging import Pager
from docrelay_runtime.search.finding import Query, Span
from docrelay_runtime.search.snippets import LONGEST_SHOWN_MATCH, snippet
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import listed, warning

CONTEXT_CHARS = 70
HEADING_CHARS = 80
MOST_PLACES_NAMED = 20


def search(reading: Reading, request: pb.SearchDocxRequest) -> pb.SearchDocxResponse:
    query = Query(request.query, request.regex, request.match_case, request.whole_word)
    if not (query.text if query.is_pattern else query.text.strip()):
        raise invalid("query is empty. Give words, a pattern or a clause number.")
    response = pb.SearchDocxResponse(warnings=reading.whole.warnings)
    pager = Pager(request, response)
    find = query_finder(query)
    has_room = True
    for paragraph, span in _matches(reading, query, find):
        response.total += 1
        if has_room:
            hit = _hit(paragraph, span, reading)
            has_room = pager.add(
                response.hits, hit, None, extra=len(hit.snippet) + len(hit.heading) + sum(map(len, hit.struck))
            )
    if has_room:
        pager.finish()
    response.warnings.extend(_matches_in_other_places(reading, find))
    return response


def _matches(reading: Reading, query: Query, find: Find) -> Iterator[tuple[Paragraph, Span | None]]:
    """The clauses that the query numbers, which have no span, and then its matches in the text."""
    paragraphs = list(reading.whole.paragraphs)
    clauses = []
    if not query.is_pattern:
        clauses += clauses_numbered(
            query.text, [item for item in paragraphs if item.index not in reading.contents_lines]
        )
        clauses += clauses_numbered(query.text, [paragraphs[index - 1] for index in sorted(reading.contents_lines)])
    for paragraph in clauses:
        yield paragraph, None
    typed_numbers = {paragraph.index for paragraph in clauses if not paragraph.label}
    for paragraph in paragraphs:
        for start, end in find(paragraph.text):
            is_own_number = paragraph.index in typed_numbers and not paragraph.text[:start].strip()
            if not is_own_number:
                yield paragraph, (start, end)


def _hit(paragraph: Paragraph, span: Span | None, reading: Reading) -> pb.ParagraphHit:
    """With no span, the hit is the clause itself."""
    start, end = span or (0, CONTEXT_CHARS)
    hit = pb.ParagraphHit(
        index=paragraph.index,
        label=paragraph.label or None,
        clause=paragraph.clause or None,
        story=paragraph.story or None,
        snippet=snippet(paragraph.text, start, end, CONTEXT_CHARS),
        is_clause=(span is None and paragraph.index not in reading.contents_lines) or None,
        struck=_struck_near(paragraph, start, end),
    )
    if heading := _heading_over(paragraph, reading):
        hit.heading = f"{heading.label} {snippet(heading.text, 0, HEADING_CHARS, context=0)}".strip()
    return hit


def _struck_near(paragraph: Paragraph, start: int, end: int) -> Iterator[str]:
    """As much of each struck phrase as the snippet may show."""
    low, high = max(0, start - CONTEXT_CHARS), min(end, start + LONGEST_SHOWN_MATCH) + CONTEXT_CHARS
    for first, last in struck_spans(paragraph):
        if first < high and low < last:
            yield paragraph.text[max(first, low) : min(last, high)]


def _heading_over(paragraph: Paragraph, reading: Reading) -> Paragraph | None:
    """Contracts give whole clauses an outline level. The title over such a clause says more than its first words."""
    heading = None
    entries = reading.outline.entries
    for position in reversed(range(0 if paragraph.story else bisect_right(entries, paragraph.index))):
        entry = reading.whole.paragraphs[entries[position] - 1]
        if heading is None or 0 < entry.level < heading.level:
            heading = entry
        if heading.level <= 1 or (heading.index != paragraph.index and len(heading.text) <= HEADING_CHARS):
            break
    return heading


def _only_in_a_target(paragraph: Paragraph, find: Find) -> bool:
    return any(find(link.target) and not find(link.text) for link in paragraph.links)


def _matches_in_other_places(reading: Reading, find: Find) -> Iterator[Warning]:
    hidden = [item.index for item in reading.whole.paragraphs if item.hidden and find(item.hidden)]
    if hidden:
        where = f"the hidden text of paragraphs {listed(hidden, MOST_PLACES_NAMED)}"
        yield warning(WarningCode.HIDDEN_MATCH, f"Not among the hits: matches in {where}.")
    if linking := [item.index for item in reading.whole.paragraphs if item.links and _only_in_a_target(item, find)]:
        where = f"the targets of links in paragraphs {listed(linking, MOST_PLACES_NAMED)}"
        yield warning(WarningCode.LINK_MATCH, f"Not among the hits: matches in {where}.")
    threads = []
    for comment in reading.whole.comments:
        texts = [comment.text, *(reply.text for reply in comment.replies)]
        if any(find(text) for text in texts if text):
            threads.append(comment.id)
    if threads:
        where = f"comments {listed(threads, MOST_PLACES_NAMED)}"
        yield warning(WarningCode.COMMENT_MATCH, f"Not among the hits: matches in {where}.")

"""Says whether a query is a clause's number, however either is punctuated."""

from docrelay.v1.docx_read_pb2 import Paragraph
from docrelay_docx.wordml.lists.clauses import division_of, number_key

LONGEST_NUMBER = 40


def clauses_numbered(query: str, paragraphs: list[Paragraph]) -> list[Paragraph]:
    """`Section 2` prefers a clause labelled so to `Article 2`. A plain word, such as `a`, is no number."""
    query = query.strip()
    is_word = query.isalpha() and query.isascii() and not query.isupper()
    if is_word or len(query) > LONGEST_NUMBER:
        return []
    division, wanted = division_of(query), _as_written(query)
    if not wanted:
        return []
    found = []
    in_that_division = []
    for paragraph in paragraphs:
        if not paragraph.clause:
            continue
        if query == paragraph.label or wanted in (_as_written(paragraph.clause), number_key(paragraph.clause)):
            found.append(paragraph)
            if division and division_of(paragraph.clause) == division:
                in_that_division.append(paragraph)
    return in_that_division or found


def _as_written(number: str) -> tuple[str, ...]:
    """A bare `IV` asks for that sign, while `Article IV` asks for the fourth."""
    return number_key(number, may_be_roman=bool(division_of(number)))

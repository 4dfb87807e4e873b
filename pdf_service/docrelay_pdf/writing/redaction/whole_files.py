"""Looks for phrases in a PDF as it is stored, with the earlier revisions and unused objects that saving drops."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from pikepdf import Name, Object, Stream

from docrelay.errors import DocrelayError
from docrelay_pdf.engines.document import page_count
from docrelay_pdf.page.index import index_pages
from docrelay_pdf.writing import files
from docrelay_pdf.writing.objects import data_of
from docrelay_pdf.writing.redaction.phrases import Phrase, literal, occurs, occurs_in_bytes
from docrelay_runtime.cache import Source

END_OF_A_REVISION = re.compile(rb"%%EOF")
STRING_IN_CONTENT = re.compile(rb"\((?:\\.|[^\\()])*\)", re.DOTALL)
STRING_IN_JSON = re.compile(rb'"u:(?:\\.|[^"\\])*"')
MOST_REVISIONS = 20


def holds(source: Source, phrases: Sequence[Phrase]) -> bool:
    ends = [found.end() for found in END_OF_A_REVISION.finditer(source.content)][:-1]
    revisions = (files.source_of(source.content[:end], source.password) for end in [None, *ends[-MOST_REVISIONS:]])
    return _is_in_an_object(source, phrases) or any(_is_on_a_page(revision, phrases) for revision in revisions)


def _is_on_a_page(revision: Source, phrases: Sequence[Phrase]) -> bool:
    with suppress(DocrelayError):  # not every %%EOF ends a whole file
        return any(occurs(phrases, page.text) for page in index_pages(revision, 1, page_count(revision)))
    return False


def _is_in_an_object(source: Source, phrases: Sequence[Phrase]) -> bool:
    with files.as_stored(source) as pdf:
        for item in pdf.objects:
            if isinstance(item, Stream):
                if occurs_in_bytes(literal(phrases), _text_in(item)):
                    return True
            elif isinstance(item, Object) and any(occurs(phrases, text) for text in _strings(item)):
                return True
    return False


def _text_in(stream: Object) -> bytes:
    is_picture_or_font = Name.Width in stream or Name.Length1 in stream
    data = b"" if is_picture_or_font else data_of(stream) or b""
    return data if stream.get(Name.Type) == Name.Metadata else b"\n".join(STRING_IN_CONTENT.findall(data))


def _strings(item: Object) -> Iterator[str]:
    """qpdf's JSON has them decoded, each after "u:"."""
    for string in STRING_IN_JSON.findall(item.to_json(dereference=True)):
        text = json.loads(string).removeprefix("u:")
        if not text.startswith("D:"):  # a date
            yield text

"""What the REF, NOTEREF and SEQ fields of a document should show."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from docrelay_docx.editing.text.replacements import Replacement, replaced
from docrelay_docx.references import counters
from docrelay_docx.references.fields import Bookmark, Bookmarks, Field, fields_in
from docrelay_docx.references.paragraph_numbers import ParagraphNumbers
from docrelay_docx.wordml.codes import NotComputedError
from docrelay_docx.wordml.document import Document, Paragraph
from docrelay_docx.wordml.elements import Element, W
from docrelay_docx.wordml.lists.numbering import Label, Numbering

NUMBER_SWITCHES = "wrn"
# Word puts marks of direction around a paragraph's number, and its spaces come in several kinds.
UNSEEN = re.compile(r"[\s\u200e\u200f]+")
POSITION_WORDS = ("above", "below")
GONE = "has lost its target"
NO_NUMBER = "cites the number of a paragraph that has none"


def plain(text: str) -> str:
    """The same for results that read the same."""
    return UNSEEN.sub("", text)


class Results:
    """`typed` are changes to the text that are about to be made, which fields that quote it must follow."""

    def __init__(self, document: Document, typed: Mapping[Paragraph, Sequence[Replacement]] | None = None) -> None:
        self.document = document
        self.fields = fields_in(document)
        self._typed = typed or {}

    @cached_property
    def bookmarks(self) -> Bookmarks:
        return Bookmarks(self.document)

    @cached_property
    def labels(self) -> dict[Element, Label]:
        return Numbering(self.document).labels()

    @cached_property
    def by_paragraph(self) -> dict[Paragraph, list[Field]]:
        fields = defaultdict(list)
        for field in self.fields:
            fields[field.paragraph].append(field)
        return dict(fields)

    def references(self) -> Iterator[Field]:
        """The fields that `expected` knows."""
        for field in self.fields:
            code = field.code
            is_caption = code.kind == "SEQ" and not field.paragraph.story and ("h" not in code.switches or code.formats)
            is_chapter = code.kind == "STYLEREF" and "s" in code.switches and not field.paragraph.story
            if (code.kind in ("REF", "NOTEREF") or is_caption or is_chapter) and not field.is_unseen:
                yield field

    def expected(self, field: Field) -> str:
        """Raises NotComputedError. Where the field already reads so, this is its own text."""
        if not field.zone.whole:
            raise NotComputedError("runs over several paragraphs")
        result = field.code.format(self._unformatted(field))
        return field.shown if plain(result) == plain(field.shown) else result

    def text(self, paragraph: Paragraph, start: int = 0, end: int | None = None) -> str:
        """A stretch of a paragraph as it will read once the numbers in it are updated."""
        end = len(paragraph.text) if end is None else end
        changes = list(self._typed.get(paragraph, ()))
        for field in self.by_paragraph.get(paragraph, ()):
            if field in self._numbers:
                with suppress(NotComputedError):
                    changes.append(Replacement(field.zone.start, field.zone.end, self.expected(field)))
        inside = [
            Replacement(change.start - start, change.end - start, change.text)
            for change in changes
            if start <= change.start and change.end <= end
        ]
        return replaced(paragraph.text[start:end], inside)

    @cached_property
    def _numbers(self) -> set[Field]:
        """A field that quotes text is left out, since it could quote itself."""
        return {field for field in self.references() if not field.is_locked and not _quotes_text(field)}

    def _unformatted(self, field: Field) -> str:
        code = field.code
        if code.kind == "SEQ":
            return str(self._count(field))
        if code.kind == "STYLEREF":
            return self._chapter_number(field)
        target = self._bookmark(code.target)
        if _quotes_text(field):
            return self._quoted(target)
        cited = self._note_number(target) if code.kind == "NOTEREF" else self._paragraph_number(field, target)
        if "p" in code.switches:
            return f"{cited} {_position(field, target)}".strip()
        return cited

    def _bookmark(self, name: str) -> Bookmark:
        if target := self.bookmarks.find(name):
            return target
        raise NotComputedError(GONE)

    def _count(self, field: Field) -> int:
        if field in self._counts:
            return self._counts[field]
        target = self._bookmark(field.code.arguments[1])
        for other in self.by_paragraph.get(target.start.paragraph, ()):
            if other in self._counts and other.code.target == field.code.target:
                return self._counts[other]
        raise NotComputedError(GONE)

    def _chapter_number(self, field: Field) -> str:
        """As in the caption "Figure 2-1"."""
        headings = self._numbered_headings.get(field.code.target, [])
        earlier = bisect_right(headings, field.paragraph.index, key=lambda heading: heading.index)
        if not earlier:
            raise NotComputedError(NO_NUMBER)
        heading = headings[earlier - 1].element
        return self._paragraph_numbers.cited(heading, "n", heading, bare=True) or ""

    def _quoted(self, target: Bookmark) -> str:
        start, end = target.start, target.end
        stretches = []
        for paragraph in self.document.paragraphs[start.paragraph.index - 1 : end.paragraph.index]:
            first = start.offset if paragraph is start.paragraph else 0
            stretches.append(self.text(paragraph, first, end.offset if paragraph is end.paragraph else None))
        texts = [text for text in stretches if text.strip()]
        if len(texts) != 1:
            raise NotComputedError("quotes several paragraphs" if texts else "quotes a place that has no text")
        return texts[0].strip("\n")

    def _paragraph_number(self, field: Field, target: Bookmark) -> str:
        switches = field.code.switches
        form = next((letter for letter in NUMBER_SWITCHES if letter in switches), None)
        if form is None:
            return ""
        if "d" in switches:
            raise NotComputedError("sets a separator, which only Word applies")
        heading, here = target.start.paragraph.element, field.paragraph.element
        # A relative number that is given in full is no less right.
        for accepted in (form, "w") if form == "r" else (form,):
            cited = self._paragraph_numbers.cited(heading, accepted, here, bare="t" in switches)
            if cited is None:
                raise NotComputedError(NO_NUMBER)
            if re.findall(r"\w+", cited) == re.findall(r"\w+", field.shown):
                return field.shown
        return self._paragraph_numbers.cited(heading, form, here, bare="t" in switches) or ""

    def _note_number(self, target: Bookmark) -> str:
        for note in target.start.paragraph.content.objects:
            place = self.bookmarks.place_of(note) if note.tag in counters.NOTE_SETTINGS else None
            if place and target.start.order <= place.order <= target.end.order and _follows(note, target.opening):
                if note not in self._note_numbers:
                    raise NotComputedError("cites a note that has a mark of its own, or is counted by the page")
                return self._note_numbers[note]
        raise NotComputedError(GONE)

    @cached_property
    def _counts(self) -> dict[Field, int]:
        return counters.sequence_counts(self.document, self.fields)

    @cached_property
    def _note_numbers(self) -> dict[Element, str]:
        return counters.note_numbers(self.document)

    @cached_property
    def _paragraph_numbers(self) -> ParagraphNumbers:
        return ParagraphNumbers(self.labels)

    @cached_property
    def _numbered_headings(self) -> dict[str, list[Paragraph]]:
        """By their level, as a code spells it."""
        headings = defaultdict(list)
        for paragraph in self.document.paragraphs:
            if paragraph.element in self.labels and (level := self.document.styles.heading_level(paragraph.element)):
                headings[str(level)].append(paragraph)
        return headings


def _quotes_text(field: Field) -> bool:
    return field.code.kind == "REF" and not any(letter in field.code.switches for letter in NUMBER_SWITCHES + "p")


def _follows(node: Element, mark: Element) -> bool:
    """Notes take no room in the text, so offsets cannot tell two neighbours apart."""
    paragraph = next(node.iterancestors(W.p))
    return next(other for other in reversed(list(paragraph.iter())) if other in (node, mark)) is node


def _position(field: Field, target: Bookmark) -> str:
    last_word = re.search(r"[^\W\d]{3,}$", field.shown)
    if last_word and last_word[0].lower() not in POSITION_WORDS:
        raise NotComputedError('says "above" or "below" in a language that only Word writes')
    if target.start.paragraph.story != field.paragraph.story:
        raise NotComputedError('says "above" or "below" of another story')
    return "above" if target.start.order < (field.paragraph.index, field.zone.start) else "below"

"""The numbers that Word counts through a document: those of captions and of notes."""

from collections import Counter
from collections.abc import Sequence

from docrelay_docx.references.fields import Field
from docrelay_docx.wordml.codes import number_in
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import OFF, Element, W, child, integer, number, value
from docrelay_docx.wordml.sections.sections import with_sections

# By the tag of a note's reference: where its numbering is set, and its format if that does not say.
NOTE_SETTINGS = {W.footnoteReference: (W.footnotePr, "decimal"), W.endnoteReference: (W.endnotePr, "lowerRoman")}


def sequence_counts(document: Document, fields: Sequence[Field]) -> dict[Field, int]:
    """For the body's SEQ fields, but those that repeat the number at a bookmark."""
    counts: dict[Field, int] = {}
    latest: dict[str, Field] = {}
    for field in fields:
        code = field.code
        if code.kind != "SEQ" or field.paragraph.story or len(code.arguments) > 1:
            continue
        previous = latest.get(code.target)
        count = 0 if previous is None or _follows_new_heading(document, previous, field) else counts[previous]
        if (restart := integer(code.switches.get("r"))) is not None:
            count = restart
        elif "c" not in code.switches:
            count += 1
        counts[field] = count
        latest[code.target] = field
    return counts


def _follows_new_heading(document: Document, previous: Field, field: Field) -> bool:
    """With \\s, a sequence starts again at each heading of that level or above."""
    deepest = integer(field.code.switches.get("s"))
    if deepest is None:
        return False
    between = document.paragraphs[previous.paragraph.index : field.paragraph.index]
    levels = (document.styles.heading_level(paragraph.element) for paragraph in between if paragraph.text)
    return any(level and level <= deepest for level in levels)


def note_numbers(document: Document) -> dict[Element, str]:
    """By reference. A note with a mark of its own, or that is counted by the page, has none."""
    numbers: dict[Element, str] = {}
    in_file: Counter[object] = Counter()
    in_section: Counter[object] = Counter()
    for paragraph, section in with_sections(document):
        if next(paragraph.element.iter(*NOTE_SETTINGS), None) is None:
            continue
        for note in paragraph.content.objects:
            if note.tag not in NOTE_SETTINGS or note.get(W.customMarkFollows, "0") not in OFF:
                continue
            tag, usual_format = NOTE_SETTINGS[str(note.tag)]
            settings = child(section, tag)
            restart = value(settings, W.numRestart)
            earlier = in_section[tag, section] if restart == "eachSect" else in_file[tag]
            in_file[tag] += 1
            in_section[tag, section] += 1
            if restart != "eachPage":
                count = (number(settings, W.numStart) or 1) + earlier
                numbers[note] = number_in(count, value(settings, W.numFmt) or usual_format)
    return numbers

"""Writes list numbers out as text, for the files in which LibreOffice would draw others than Word."""

from docrelay_docx.building import runs
from docrelay_docx.building.properties import put_numbering, put_property, tab_stop
from docrelay_docx.editing.text import existing_runs, looks
from docrelay_docx.editing.tracking.resolution import Resolution
from docrelay_docx.package.parts import Package
from docrelay_docx.wordml import tab_stops
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import CHILD_ORDER, Element, W, child, discard, duplicate, ensure, new, put, value
from docrelay_docx.wordml.lists import indents
from docrelay_docx.wordml.lists.definitions import NO_LIST, Level, ListDefinitions
from docrelay_docx.wordml.lists.numbering import Label, Numbering
from docrelay_docx.wordml.review.revisions import ADDING, REMOVING, WRAPPERS, marks_in

AFTER_NUMBER = {"space": " ", "nothing": ""}


def would_be_wrong(document: Document) -> bool:
    """It miscounts from the first tracked change on, and draws I.1 where legal numbering asks for 1.1."""
    if document.part("numbering") is None:
        return False
    if any(next(marks_in(root), None) is not None for root in document.story_roots()):
        return True
    return any(label.position.level.legal for label in Numbering(document).labels().values())


def write_out(document: Document) -> None:
    """Each is the number once the changes are accepted. A clause that goes shows its old one, struck out."""
    lists = ListDefinitions(document)
    before, after = _labels_when_rejected(document), Numbering(document).labels()
    for paragraph, old in zip(document.paragraphs, before, strict=True):
        element = paragraph.element
        position, label = lists.of_paragraph(element), after.get(element)
        if position is None or position.is_bullet:
            continue
        _leave_list(document, element, position.level)
        if shown := label or old:
            number = _number(element, shown.text, position.level)
            if not (label and old):
                number = _marked(number, element, is_new=bool(label))
            existing_runs.prepend(element, [number])


def _labels_when_rejected(document: Document) -> list[Label | None]:
    """For each of its paragraphs."""
    copy = Document(Package(document.package.content(), editable=False))
    paragraphs, roots = [paragraph.element for paragraph in copy.paragraphs], copy.story_roots()
    Resolution(roots).resolve({mark: False for root in roots for mark in marks_in(root)})
    labels = Numbering(Document(copy.package)).labels()
    return [labels.get(paragraph) for paragraph in paragraphs]


def _leave_list(document: Document, paragraph: Element, level: Level) -> None:
    """It keeps the indents and the tab stop that the list gave it."""
    put_property(paragraph, W.ind, **indents.in_force(document, paragraph, level))
    for stop in level.element.iterfind(f"{W.pPr}/{W.tabs}/{W.tab}"):
        stops, position = ensure(paragraph, W.pPr, W.tabs), tab_stops.position_of(stop)
        if position not in map(tab_stops.position_of, stops):
            stops.append(tab_stop("left", position))
    put_numbering(paragraph, str(NO_LIST))


def _number(paragraph: Element, text: str, level: Level) -> Element:
    """A number looks like its paragraph's mark, though not underlined, unless its list says otherwise."""
    font = looks.font_of(child(paragraph, W.pPr))
    discard(font, W.u)
    for setting in level.element.iterfind(f"{W.rPr}/*"):
        if setting.tag == W.rFonts:  # a list often gives a hint and no typeface
            ensure(font, W.rFonts).attrib.update(setting.attrib)
        elif setting.tag in CHILD_ORDER[W.rPr]:
            put(font, duplicate(setting))
    gap = level.text[len(level.text.rstrip()) :] + AFTER_NUMBER.get(value(level.element, W.suff) or "", "\t")
    return runs.new_run(text + gap, font)


def _marked(number: Element, paragraph: Element, is_new: bool) -> Element:
    """As inserted, deleted or moved, like its paragraph."""
    change = next(paragraph.iter(*WRAPPERS & (ADDING if is_new else REMOVING)), None)
    if change is None:
        return number
    if change.tag == W.del_:
        for text in list(number.iter(W.t)):
            text.tag = W.delText
    mark = new(str(change.tag), number)
    mark.attrib.update(change.attrib)
    return mark

"""Gives replaced text the emphasis, links, notes and pictures of the Markdown that it was written in.

The words are in place by then. So those that stayed the same keep their runs, and a redline marks only what is new.
"""

from collections.abc import Iterator

from docrelay.errors import Code, DocrelayError
from docrelay_docx.editing.batch import Batch, Markup, Plan
from docrelay_docx.editing.paragraphs.places import ONE_VALUE_CONTROLS
from docrelay_docx.editing.text import looks, replacements, word_diff
from docrelay_docx.editing.text.replacements import Replacement
from docrelay_docx.editing.tracking import tracked_replacements
from docrelay_docx.editing.tracking.tracker import changing
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import Element, R, W, child, discard, duplicate, ensure, parent_of, place, put
from docrelay_docx.wordml.text.content import Content, Zone, ZoneKind
from docrelay_runtime.search.finding import Span

EMPHASIS = W.all("rStyle b bCs i iCs strike u vertAlign highlight")
# What a link or a note's number takes from the text beside it.
TYPE = W.all("rFonts sz szCs lang")
NOT_TEXT = W.all("footnoteReference drawing")


def apply(batch: Batch, paragraph: Paragraph, plan: Plan) -> None:
    """Call it once the plan's replacements are made."""
    text = paragraph.read().text
    for markup in plan.markups:
        start, end = _new_span(markup, plan)
        model = duplicate(markup.model)
        written = Content(model).text
        differences = [] if len(written) == end - start else word_diff.hunks(written, text[start:end])
        for item, own_span in list(_items(model)):
            low, high = (start + _offset(edge, differences) for edge in own_span)
            if item.tag == W.hyperlink:
                _link(batch, paragraph, item, low, high)
            elif next(item.iterchildren(*NOT_TEXT), None) is not None:
                _insert(batch, paragraph, item, low)
            else:
                _emphasise(batch, paragraph, item, low, high)


def _new_span(markup: Markup, plan: Plan) -> Span:
    start, end = markup.match
    for change in plan.replacements:
        growth = len(change.text) - (change.end - change.start)
        if change.match is not None and change.match < markup.match:
            start += growth
        if change.match is None or change.match <= markup.match:
            end += growth
    return start, end


def _items(model: Element) -> Iterator[tuple[Element, Span]]:
    """Its runs and links, with where their text lies. From the right, so that notes at one place stay in order."""
    content = Content(model)
    end = len(content.text)
    lengths = dict.fromkeys(model.iterchildren(W.r, W.hyperlink), 0)
    for piece in content.pieces:
        lengths[next(item for item in piece.node.iterancestors() if item in lengths)] += len(piece.text)
    for item, length in reversed(lengths.items()):
        yield item, (end - length, end)
        end -= length


def _offset(written: int, differences: list[word_diff.Hunk]) -> int:
    """The paragraph may keep a doubled space, or its own way to store an accent."""
    passed = [hunk for hunk in differences if hunk.start < written]
    return passed[-1].new_end + max(0, written - passed[-1].end) if passed else written


def _emphasise(batch: Batch, paragraph: Paragraph, model: Element, start: int, end: int) -> None:
    settings = [setting for setting in looks.font_of(model) if setting.tag in EMPHASIS]
    if not settings:
        return
    for piece in paragraph.read().pieces_in(start, end):
        if piece.is_computed:
            continue
        with changing(batch.tracker, replacements.own_run(piece, start, end), W.rPr) as properties:
            for setting in settings:
                put(properties, duplicate(setting))
            if child(model, W.rPr, W.rStyle) is not None:  # code has its own typeface
                discard(properties, W.rFonts)


def _link(batch: Batch, paragraph: Paragraph, link: Element, start: int, end: int) -> None:
    """Word cannot track that words became a link, so the link comes after them, and they go."""
    content = paragraph.read()
    zones = [zone for zone in content.zones if zone.start < end and start < zone.end]
    same = (zone for zone in zones if (zone.start, zone.end) == (start, end) and _leads_alike(paragraph, zone, link))
    if any(same) and next(link.iter(*NOT_TEXT), None) is None:
        return
    for zone in zones:
        if zone.kind is not ZoneKind.CONTROL and not (zone.whole and start <= zone.start and zone.end <= end):
            message = f"The link in paragraph {paragraph.index} would cut {replacements.describe(zone, content)}."
            raise DocrelayError(Code.UNSUPPORTED_EDIT, f"{message} Replace all of that.")
        if zone.element is not None:
            batch.old_relationships[paragraph.part].add(zone.element.get(R.id, ""))
    _insert(batch, paragraph, link, end)
    content, old_words = paragraph.read(), Replacement(start, end, "")
    warnings = batch.warnings_about(paragraph.index)
    if start < end and batch.tracker:
        tracked_replacements.apply(batch.tracker, paragraph.element, content, old_words, warnings)
    elif start < end:
        replacements.apply(paragraph.element, content, old_words, warnings)


def _leads_alike(paragraph: Paragraph, zone: Zone, link: Element) -> bool:
    if zone.element is None or zone.element.tag != W.hyperlink or zone.element.get(W.anchor) != link.get(W.anchor):
        return False
    targets = {item.id: item.target for item in paragraph.document.package.relationships(paragraph.part.name)}
    return targets.get(zone.element.get(R.id, "")) == targets.get(link.get(R.id, ""))


def _insert(batch: Batch, paragraph: Paragraph, item: Element, at: int) -> None:
    """A run or a link."""
    content = paragraph.read()
    before = next(iter(content.pieces_in(at - 1, at)), None)
    font = looks.font_of(parent_of(before.node)) if before else looks.font_at(paragraph.element, content, at)
    for run in item.iter(W.r):
        for setting in font.iterchildren(*TYPE, *((W.b, W.bCs, W.i, W.iCs) if item.tag == W.hyperlink else ())):
            if child(run, W.rPr, str(setting.tag)) is None:
                place(ensure(run, W.rPr), duplicate(setting))
    if before and not before.is_computed and (at < before.end or _takes_it_in(before.zones)):
        replacements.put_beside(before, at, [item])
    else:
        replacements.add_runs(paragraph.element, content, Replacement(at, at, ""), [item])
    if any(map(_holds_one_value, item.iterancestors(W.sdt))):
        message = f"A content control in paragraph {paragraph.index} takes plain text only, and no link or note."
        raise DocrelayError(Code.UNSUPPORTED_EDIT, message)
    batch.annotations.step_out_of_insertions(item)
    if batch.tracker:
        for run in list(item.iter(W.r)):
            batch.tracker.insert_run(run)


def _takes_it_in(zones: tuple[Zone, ...]) -> bool:
    """Whether what follows text in these zones belongs in them too."""
    return all(zone.kind is ZoneKind.CONTROL and not _holds_one_value(zone.element) for zone in zones)


def _holds_one_value(control: Element | None) -> bool:
    return any(child(control, W.sdtPr, kind) is not None for kind in ONE_VALUE_CONTROLS)

"""insert_paragraph_after and delete_paragraph."""

import re
from collections import Counter

from lxml import etree

from docrelay.errors import Code, DocrelayError
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.editing.batch import Batch
from docrelay_docx.wordml import joins, runs
from docrelay_docx.wordml.content import Content
from docrelay_docx.wordml.document import Paragraph
from docrelay_docx.wordml.elements import Element, W, child, discard, duplicate, new, parent_of, place, value
from docrelay_docx.wordml.numbering import Numbering

LONGEST_HEADING = 150
FEWEST_CLAUSE_WORDS = 5
CLAUSE_END = re.compile(r"([.;:。；]|[;,] (and|or))$")


def insert_paragraph_after(batch: Batch, edit: pb.InsertParagraphAfter, result: pb.OperationResult) -> None:
    anchor, text = insertion_anchor(batch, edit.index), runs.writable(edit.text)
    style_id = batch.document.styles.resolve(edit.style) if edit.HasField("style") else _next_style(anchor)
    formatting = None
    if anchor and style_id is None:
        properties, formatting = continued_properties(anchor.element), usual_formatting(anchor.element, anchor.content)
    else:
        properties = new(W.pPr)
        if style_id and (edit.HasField("style") or style_id != batch.document.styles.default_id):
            properties.append(new(W.pStyle, val=style_id))
    paragraph = new(W.p, *[properties] * bool(len(properties)), *[runs.new_run(text, formatting)] * bool(text))
    batch.insert_after(anchor, [paragraph])
    result.count = 1
    result.changes.add(index=edit.index, after=text)


def insertion_anchor(batch: Batch, index: int) -> Paragraph | None:
    """None for index 0, the very start."""
    if index == 0:
        return None
    anchor = batch.document.paragraph(index)
    if anchor.setting.removed:
        message = f"Paragraph {index} lies in a row or box whose deletion is pending. Insert after another."
        raise DocrelayError(Code.UNSUPPORTED_EDIT, message)
    if anchor.text and child(anchor.element, W.pPr, W.sectPr) is not None:
        batch.warn("AFTER_SECTION_BREAK", "It ends a section, so what follows it starts the next section.", index)
    return anchor


def _next_style(anchor: Paragraph | None) -> str | None:
    """The style that follows a heading. None means that the anchor's own style goes on."""
    if anchor is None:
        return None
    styles = anchor.document.styles
    if styles.level_of(anchor.style_id) is None or _is_whole_clause(anchor):
        return None
    style = styles.by_id.get(anchor.style_id)
    following = value(style, W.next)
    if (
        following is None
        and style is not None
        and (value(style, W.name) or "").lower().startswith(("heading", "title"))
    ):
        numbered = any(child(holder, W.pPr, W.numPr) is not None for holder in (anchor.element, style))
        following = None if numbered else styles.default_id
    if style is None:
        following = styles.default_id
    return None if following == anchor.style_id else following


def _is_whole_clause(anchor: Paragraph) -> bool:
    """Contracts number whole paragraphs through heading styles. What follows one is the next clause."""
    text = anchor.text.strip()
    is_prose = len(text) > LONGEST_HEADING or (len(text.split()) >= FEWEST_CLAUSE_WORDS and CLAUSE_END.search(text))
    return bool(is_prose and Numbering(anchor.document).place(anchor.element))


def continued_properties(paragraph: Element) -> Element:
    original = child(paragraph, W.pPr)
    if original is None:
        return new(W.pPr)
    properties = duplicate(original)
    discard(properties, W.sectPr, W.pPrChange, W.pageBreakBefore, W.rPr)
    discard(child(properties, W.numPr), W.ins, W.numberingChange)
    if (frame := child(properties, W.framePr)) is not None and frame.get(W.dropCap):
        properties.remove(frame)
    if (mark := runs.formatting_of(original)) is not None and len(mark):
        place(properties, mark)
    return properties


def usual_formatting(paragraph: Element, content: Content) -> Element | None:
    """The formatting of most of its text: not a bold run-in heading's, nor a link's."""
    weights: Counter[bytes] = Counter()
    examples: dict[bytes, Element | None] = {}
    for piece in content.pieces:
        if not piece.zones:
            properties = runs.formatting_of(parent_of(piece.node))
            key = b"" if properties is None else etree.tostring(properties)
            weights[key] += len(piece.text)
            examples[key] = properties
    return examples[weights.most_common(1)[0][0]] if weights else runs.formatting_of(child(paragraph, W.pPr))


def delete_paragraph(batch: Batch, edit: pb.DeleteParagraph, result: pb.OperationResult) -> None:
    paragraph = batch.document.paragraph(edit.index)
    if batch.tracking and (paragraph.setting.removed or joins.is_going(paragraph.element)):
        batch.warn("ALREADY_DELETED", "Its deletion was already pending.", edit.index)
    else:
        batch.delete(paragraph)
    result.count = 1
    result.changes.add(index=edit.index, before=paragraph.text)

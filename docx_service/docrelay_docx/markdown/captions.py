"""Captions, numbered by fields: a `Table:` line beside a table, and a picture's title."""

import re
from collections.abc import Iterator

from docrelay_docx.building import fields, paragraphs, runs
from docrelay_docx.building.copying.field_codes import codes_in
from docrelay_docx.building.properties import new_properties, paragraph_properties, update_property
from docrelay_docx.markdown.conversion import Context
from docrelay_docx.markdown.inlines import Inlines
from docrelay_docx.markdown.parsing import Node, plain_text, with_children
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, duplicate

TABLE_LINE = re.compile(r"Table:\s*")
# A file that already counts by one of the later words goes on with it.
TABLE_WORDS = ("Table", "Tabelle", "Tableau", "Tabla", "Tabella", "Tabela", "Tabel", "Таблица", "表")
FIGURE_WORDS = ("Figure", "Abbildung", "Figura", "Ilustración", "Figuur", "Рисунок", "图", "図")
TYPED_NUMBER = re.compile(rf"({'|'.join((*TABLE_WORDS, *FIGURE_WORDS))}|Fig\.?|Chart|Exhibit)\s?[A-Z]?[.-]?\d")
SEQUENCE_CODE = re.compile(r"\s*SEQ\s+(\w+)")
GAP_TWIPS = 80
SPACE_ABOVE_TABLE_CAPTION_TWIPS = 200


def pair_with_tables(nodes: list[Node]) -> Iterator[tuple[Node, Node | None]]:
    """Each block but the tables' captions, and its caption. One between two tables is the later's, if that has none."""
    kinds = "".join("T" if node.type == "table" else "c" if _is_table_line(node) else "-" for node in nodes)
    for found in re.finditer(r"cT|Tc(?!T(?!c))|.", kinds):
        first, *rest = nodes[found.start() : found.end()]
        if not rest:
            yield first, None
        else:
            yield (first, rest[0]) if first.type == "table" else (rest[0], first)


def _is_table_line(node: Node) -> bool:
    inline = node.children[0] if node.type == "paragraph" else None
    opening = inline.children[0] if inline and inline.children else None
    return bool(opening and opening.type == "text" and TABLE_LINE.match(opening.content))


def of_table(at: Context, line: Node) -> Element:
    """It stands above its table."""
    inline = line.children[0]
    opening = inline.children[0].token
    if opening:
        opening.content = TABLE_LINE.sub("", opening.content, count=1)
    properties = paragraph_properties(at.conversion.style("caption"))
    content = Inlines(at, inline, properties, _typeface(at)).content()
    caption = paragraphs.new_paragraph(properties, [*_label(at, TABLE_WORDS, plain_text(inline)), *content])
    update_property(caption, W.keepNext)
    update_property(caption, W.spacing, before=SPACE_ABOVE_TABLE_CAPTION_TWIPS, after=GAP_TWIPS)
    update_property(caption, W.ind, left=at.indent, firstLineChars=0, firstLine=0)
    return caption


def with_captions(at: Context, paragraph: Element, inline: Node) -> list[Element]:
    """The paragraph, and under it a caption for each of its pictures that has a title."""
    titles = [str(node.attrs.get("title", "")) for node in inline.walk() if node.type == "image"]
    captions = [_of_picture(at, title) for title in titles if title.strip()]
    if captions:
        update_property(paragraph, W.keepNext)
        update_property(paragraph, W.spacing, after=GAP_TWIPS)
    return [paragraph, *captions]


def split_at_figures(inline: Node) -> list[Node]:
    """A picture that has a title and a line to itself is a paragraph of its own, so that its caption can follow it."""
    lines: list[list[Node]] = [[]]
    for node in inline.children:
        if node.type.endswith("break"):
            lines.append([])
        lines[-1].append(node)
    stretches: list[list[Node]] = [[]]
    for line in lines:
        shown = [node for node in line if not node.type.endswith("break") and (node.type != "text" or node.content)]
        if len(shown) == 1 and shown[0].type == "image" and shown[0].attrs.get("title"):
            stretches += [shown, []]
        else:
            stretches[-1] += line if stretches[-1] else shown
    return [with_children(inline, nodes) for nodes in stretches if nodes] if len(stretches) > 1 else [inline]


def _of_picture(at: Context, title: str) -> Element:
    properties = paragraph_properties(at.conversion.style("caption"))
    script = paragraphs.take_direction(at.destination.document, properties, title)
    content = [*_label(at, FIGURE_WORDS, title), *runs.text_runs(title, _typeface(at), script)]
    caption = paragraphs.new_paragraph(properties, content)
    if at.indent:
        update_property(caption, W.ind, left=at.indent, firstLineChars=0, firstLine=0)
    return caption


def _label(at: Context, words: tuple[str, ...], text: str) -> list[Element]:
    """Its number is worked out once it is in place. Word counts no captions outside the body."""
    document, font = at.destination.document, _typeface(at)
    if TYPED_NUMBER.match(text) or at.destination.part is not document.main:
        return []
    word = next((word for word in words if word in document.once(_sequences)), words[0])
    number = fields.field(f"SEQ {word} \\* ARABIC", "1", font)
    return [runs.new_run(f"{word} ", font), *number, *runs.text_runs(": " if text.strip() else "", font)]


def _sequences(document: Document) -> set[str]:
    return {found[1] for found in map(SEQUENCE_CODE.match, codes_in(document.main.root)) if found}


def _typeface(at: Context) -> Element:
    return new_properties(W.rPr, map(duplicate, at.destination.font.iterchildren(W.rFonts)))

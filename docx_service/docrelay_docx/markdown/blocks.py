"""Markdown's blocks as paragraphs and tables."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from docrelay_docx.building import new_lists, notes, paragraphs, runs
from docrelay_docx.building.properties import (
    paragraph_properties,
    put_numbering,
    put_property,
    put_sides,
    run_properties,
    update_property,
)
from docrelay_docx.editing.batch import Batch
from docrelay_docx.editing.text import looks
from docrelay_docx.markdown import captions, contents, tables, turned_pages
from docrelay_docx.markdown.conversion import CODE_BLOCK, Context, Conversion
from docrelay_docx.markdown.destination import Destination
from docrelay_docx.markdown.finishing import finished, is_item
from docrelay_docx.markdown.inlines import Inlines, is_page_break
from docrelay_docx.markdown.lists import Level, Lists
from docrelay_docx.markdown.parsing import Markdown, Node
from docrelay_docx.wordml.document import STORIES, Document
from docrelay_docx.wordml.elements import Element, W, child, duplicate, place, switch, value
from docrelay_docx.wordml.inheritance import paragraph_setting
from docrelay_docx.wordml.lists.definitions import LEVELS
from docrelay_docx.wordml.measures import twips
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import listed

STEP_TWIPS = new_lists.INDENT_TWIPS
SINGLE_LINE_TWIPS = 240
RULE_LINE = {"val": "single", "sz": 6, "space": 1, "color": "BFC7D1"}
RULE_HEIGHT_TWIPS = 120
MOST_UNSPLIT_CODE_LINES = 15
MOST_LINES_NAMED = 50
# The keys of the front matter that are shown, with their styles. None is body text.
TITLE_BLOCK = {"title": "Title", "subtitle": "Subtitle", "author": None, "date": None}


def convert(batch: Batch, markdown: Markdown, destination: Destination) -> list[Element]:
    """Adds the styles, lists, notes and pictures that the blocks need to the document, but not the blocks."""
    conversion = Conversion(batch, markdown)
    for label, note in markdown.notes.items():
        if label not in conversion.cited:
            message = f"the text never refers to [^{label}], so that note is left out."
            conversion.warn(note, WarningCode.FOOTNOTE_UNUSED, message)
    if lines := listed(markdown.unused_definitions, MOST_LINES_NAMED):
        message = f"Left out as unused link definitions: lines {lines}. To keep `[name]: text`, start it with \\[."
        batch.warn(WarningCode.DEFINITION_UNUSED, message)
    if others := [name for name in markdown.front_matter if name not in TITLE_BLOCK]:
        batch.warn(WarningCode.FRONT_MATTER_LEFT_OUT, f"Left out of the front matter: {', '.join(others)}.")
    writer = _Writer(conversion, destination)
    title = writer.title_block()

    def write_section(nodes: list[Node], room: Destination) -> list[Element]:
        blocks = [*title, *writer.blocks(replace(writer.start, destination=room), nodes)]
        title.clear()
        return finished(blocks, room)

    return turned_pages.written(markdown.blocks, destination, bool(title), write_section)


def note_writer(conversion: Conversion, destination: Destination) -> Callable[[Node], Element]:
    """What adds a note's definition to the document, and gives the run that refers to it."""
    return _Writer(conversion, destination).start.write_note


class _Writer:
    def __init__(self, conversion: Conversion, destination: Destination) -> None:
        self._conversion = conversion
        self._document = destination.document
        self._lists = Lists(conversion)
        self.start = Context(conversion, destination, self._note)

    def title_block(self) -> list[Element]:
        front_matter, destination = self._conversion.markdown.front_matter, self.start.destination
        lines = []
        for name, style in TITLE_BLOCK.items():
            if not (text := front_matter.get(name)):
                continue
            if style:
                lines.append(paragraphs.text_paragraph(self._document, text, self._styled(style)))
                continue
            lines.append(paragraphs.text_paragraph(self._document, text, duplicate(destination.body), destination.font))
            if paragraph_setting(self._document, child(lines[0], W.pPr), W.jc) == "center":
                update_property(lines[-1], W.jc, val="center")
        if front_matter.get("author") and front_matter.get("date"):
            _keep_close_to_next(lines[-2], gap=0)
        return lines

    def blocks(self, at: Context, nodes: list[Node]) -> list[Element]:
        blocks = []
        for node, caption in captions.pair_with_tables(nodes):
            if caption:
                blocks.append(captions.of_table(at, caption))
            blocks += self._block(at, node)
        return blocks

    def _block(self, at: Context, node: Node) -> list[Element]:
        match node.type:
            case "paragraph" if contents.is_marker(node):
                return [contents.empty_table(at, node)]
            case "paragraph" | "alert_title":
                parts = captions.split_at_figures(node.children[0])
                return [block for inline in parts for block in self._paragraph(at, node, inline)]
            case "heading":
                return captions.with_captions(at, self._heading(at, node), node.children[0])
            case "bullet_list" | "ordered_list":
                return self._list(at, node, None)
            case "blockquote" | "alert":
                return self._quote(at, node)
            case "fence" | "code_block":
                return [self._code(at, node.content.removesuffix("\n"))]
            case "table":
                return [tables.table(at, node)]
            case "hr":
                return [_rule(at)]
            case "footnote_reference":
                return []  # written where it is cited
        raise NotImplementedError(node.type)

    def _styled(self, *names: str) -> Element:
        return paragraph_properties(self._conversion.style(*names))

    def _indent_of_style(self, *names: str) -> int:
        indent = self._document.styles.inherited(self._conversion.style(*names), W.pPr, W.ind)
        return twips(indent, "left", "start") or 0

    def _heading(self, at: Context, node: Node) -> Element:
        properties = contents.title_properties(at, node)
        if properties is None:
            properties = self._styled(f"heading {node.tag[1]}")
        content = Inlines(at, node.children[0], properties).content()
        heading = paragraphs.new_paragraph(properties, self._conversion.links.marked(node, content))
        return _indented(heading, at.indent)

    def _quote(self, at: Context, node: Node) -> list[Element]:
        step = self._indent_of_style("Quote")
        if not step and (at.indent or at.quotes):
            step = STEP_TWIPS
        return self.blocks(replace(at, indent=at.indent + step, quotes=at.quotes + 1), node.children)

    def _paragraph(self, at: Context, node: Node, inline: Node) -> list[Element]:
        font = duplicate(at.destination.font)
        if node.type == "alert_title":
            put_property(font, W.b)
        properties = self._styled("Quote") if at.quotes else duplicate(at.destination.body)
        if not (content := Inlines(at, inline, properties, font).content()):
            return []
        if all(map(is_page_break, inline.children)):
            return [paragraphs.new_paragraph(content=content)]
        paragraph = paragraphs.new_paragraph(properties, content)
        is_indented_by_style = at.quotes == 1 and not at.list_depth
        if not is_indented_by_style:
            _indented(paragraph, at.indent)
        if node.type == "alert_title":
            _keep_close_to_next(paragraph, gap=0)
        images = [item for item in inline.walk() if item.type == "image"]
        if images:  # an exact line height would crop them
            update_property(paragraph, W.spacing, line=SINGLE_LINE_TWIPS, lineRule="auto")
        blocks = captions.with_captions(at, paragraph, inline)
        stands_alone = len(images) == 1 and next(paragraph.iter(W.t), None) is None
        if stands_alone and not at.destination.takes_page_fields:  # in a header it is a logo, and no figure
            for block in blocks:
                update_property(block, W.ind, left=at.indent, firstLineChars=0, firstLine=0)
                update_property(block, W.jc, val="left" if at.list_depth else "center")
        return blocks

    def _code(self, at: Context, text: str) -> Element:
        """Code runs from the left, even where it starts with a Hebrew comment."""
        properties = self._styled(*CODE_BLOCK)
        paragraphs.set_direction(self._document, properties, right_to_left=False)
        if text.count("\n") < MOST_UNSPLIT_CODE_LINES:
            put_property(properties, W.keepLines)
        paragraph = paragraphs.new_paragraph(properties, runs.text_runs(text))
        if at.indent:
            _indented(paragraph, at.indent + self._indent_of_style(*CODE_BLOCK))
        return paragraph

    def _list(self, at: Context, node: Node, parent: Level | None) -> list[Element]:
        level = self._level(at, node, parent)
        hanging = level.hanging or STEP_TWIPS
        fits = not at.quotes and (level.left - hanging >= at.indent or not at.list_depth)
        inner = replace(at, indent=level.left if fits else at.indent + hanging, list_depth=at.list_depth + 1)
        tight = _is_tight(node)
        blocks = []
        for item in node.children:
            text, rest = _first_text_and_rest(item)
            paragraph = self._item(inner, item, text, level)
            if not (fits and level.is_the_styles) or "checked" in item.meta:
                update_property(paragraph, W.ind, left=inner.indent, hanging=hanging)
            if not tight and self._closes_up(paragraph):
                update_property(paragraph, W.contextualSpacing, val=0)
            blocks += captions.with_captions(inner, paragraph, text.children[0]) if text else [paragraph]
            blocks += self._rest_of_item(inner, rest, level if node.type == "ordered_list" else None)
        if tight:
            self._close_up(blocks, at.quotes > 0)
        return blocks

    def _level(self, at: Context, node: Node, parent: Level | None) -> Level:
        if at.list_depth >= LEVELS:
            message = "Word has nine list levels; deeper ones are only indented."
            self._conversion.warn(node, WarningCode.LIST_TOO_DEEP, message)
        if node.type == "ordered_list":
            return self._lists.numbers(at.list_depth, int(node.attrs.get("start", 1)), parent)
        return self._lists.bullets(at.list_depth)

    def _item(self, at: Context, item: Node, text: Node | None, level: Level) -> Element:
        properties = self._styled("Quote") if at.quotes else paragraph_properties(level.style_id)
        is_task = "checked" in item.meta
        box_is_the_bullet = is_task and item.parent is not None and item.parent.type == "bullet_list"
        put_numbering(properties, "0" if box_is_the_bullet else level.list_id, level.level)
        font = at.destination.font
        if len(font):
            place(properties, duplicate(font))  # the number is drawn like the paragraph mark
        if text is None:
            return paragraphs.new_paragraph(properties)
        inlines, box = Inlines(at, text.children[0], properties, font), ""
        if is_task:
            box = "☒" if item.meta["checked"] else "☐"
            box += "\t" if box_is_the_bullet else " "
        return paragraphs.new_paragraph(properties, inlines.text(box) + inlines.content())

    def _rest_of_item(self, at: Context, nodes: list[Node], parent: Level | None) -> list[Element]:
        """Only an item's first numbered sublist is a level of the item's own list."""
        blocks = []
        for node, caption in captions.pair_with_tables(nodes):
            if caption:
                blocks.append(captions.of_table(at, caption))
            if node.type == "ordered_list":
                blocks += self._list(at, node, parent)
                parent = None
            else:
                blocks += self._block(at, node)
        return blocks

    def _closes_up(self, paragraph: Element) -> bool:
        style_id = value(paragraph, W.pPr, W.pStyle)
        return bool(switch(self._document.styles.inherited(style_id, W.pPr, W.contextualSpacing)))

    def _close_up(self, blocks: list[Element], in_quote: bool) -> None:
        """Word closes up items only where they have one style, and each level has its own."""
        for block, following in pairwise(blocks):
            if not (is_item(block) and is_item(following)):
                continue
            differ = value(block, W.pPr, W.pStyle) != value(following, W.pPr, W.pStyle)
            if in_quote or (differ and self._closes_up(block)):
                update_property(block, W.spacing, after=0)
                update_property(following, W.spacing, before=0)

    def _note(self, definition: Node) -> Element:
        destination = replace(
            self.start.destination,
            part=notes.notes_part(self._document, "footnote"),
            takes_notes=False,
            takes_page_breaks=False,
            needs_gaps=False,
            body=self._styled("footnote text"),
            font=run_properties(),
        )
        if look := self._document.once(_look_of_notes):
            destination.body, destination.font = map(duplicate, look)
        blocks = self.blocks(replace(self.start, destination=destination), definition.children)
        return notes.add_note(self._document, "footnote", finished(blocks, destination))


def _look_of_notes(document: Document) -> looks.Look | None:
    """Files often set their notes' size and indent on each note, not in the style."""
    in_notes = (item for item in document.paragraphs if item.story == STORIES["footnotes"])
    model = next((item for item in in_notes if item.surroundings.cell is None and item.text.strip()), None)
    return looks.look_of(model.element, model.content) if model else None


def _is_tight(list_node: Node) -> bool:
    """Whether it was typed with no empty lines, which the parser shows by hiding the items' paragraphs."""
    blocks = [block for item in list_node.children for block in item.children]
    return all(block.hidden for block in blocks if block.type == "paragraph")


def _first_text_and_rest(item: Node) -> tuple[Node | None, list[Node]]:
    if item.children and item.children[0].type == "paragraph":
        return item.children[0], item.children[1:]
    return None, item.children


def _rule(at: Context) -> Element:
    paragraph = paragraphs.new_paragraph()
    put_sides(paragraph, W.pBdr, {"bottom": RULE_LINE})
    put_property(paragraph, W.spacing, line=RULE_HEIGHT_TWIPS, lineRule="exact")
    return _indented(paragraph, at.indent)


def _keep_close_to_next(paragraph: Element, gap: int) -> None:
    update_property(paragraph, W.keepNext)
    update_property(paragraph, W.spacing, after=gap)


def _indented(paragraph: Element, indent: int) -> Element:
    if indent:
        put_property(paragraph, W.ind, left=indent, firstLineChars=0, firstLine=0)
    return paragraph

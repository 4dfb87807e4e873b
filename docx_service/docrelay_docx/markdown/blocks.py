"""Markdown's blocks as paragraphs and tables."""

from dataclasses import replace
from itertools import pairwise

from docrelay_docx.editing.batch import Batch
from docrelay_docx.markdown import tables
from docrelay_docx.markdown.conversion import CODE_BLOCK, Conversion, Place
from docrelay_docx.markdown.destination import Destination
from docrelay_docx.markdown.finishing import finished, is_item, set_property
from docrelay_docx.markdown.inlines import Inlines, is_page_break
from docrelay_docx.markdown.lists import Level, Lists
from docrelay_docx.markdown.parsing import Markdown, Node
from docrelay_docx.wordml import new_lists, notes
from docrelay_docx.wordml.elements import Element, W, child, duplicate, ensure, new, place, put, switch, value
from docrelay_docx.wordml.inheritance import paragraph_setting
from docrelay_docx.wordml.measures import twips
from docrelay_docx.wordml.runs import new_run
from docrelay_docx.wordml.scripts import Script

STEP_TWIPS = new_lists.INDENT_TWIPS
SINGLE_SPACING = {"line": "240", "lineRule": "auto"}
MOST_UNSPLIT_CODE_LINES = 15
MOST_LINES_NAMED = 50
TITLE_BLOCK = {"title": "Title", "subtitle": "Subtitle", "author": None, "date": None}


def convert(batch: Batch, markdown: Markdown, destination: Destination) -> list[Element]:
    """Adds the styles, lists, notes and pictures that the blocks need to the document, but not the blocks."""
    conversion = Conversion(batch, markdown)
    for label, note in markdown.notes.items():
        if label not in conversion.cited:
            conversion.warn(note, "FOOTNOTE_UNUSED", f"the text never refers to [^{label}], so that note is left out.")
    if lines := ", ".join(map(str, markdown.unused_definitions[:MOST_LINES_NAMED])):
        message = f"Left out as unused link definitions: lines {lines}. To keep `[name]: text`, start it with \\[."
        batch.warn("DEFINITION_UNUSED", message)
    if others := [name for name in markdown.front_matter if name not in TITLE_BLOCK]:
        batch.warn("FRONT_MATTER_LEFT_OUT", f"Left out of the front matter: {', '.join(others)}.")
    writer = _Writer(conversion, destination)
    return finished(writer.title_block() + writer.blocks(writer.start, markdown.blocks), destination)


class _Writer:
    def __init__(self, conversion: Conversion, destination: Destination) -> None:
        self._conversion, self._document = conversion, destination.document
        self._lists = Lists(conversion)
        self.start = Place(conversion, destination, self._note)

    def title_block(self) -> list[Element]:
        paragraphs = []
        for name, style in TITLE_BLOCK.items():
            if text := self._conversion.markdown.front_matter.get(name):
                properties = self._styled(style) if style else duplicate(self.start.destination.body)
                script, font = Script.of(text), new(W.rPr) if style else duplicate(self.start.destination.font)
                paragraphs.append(script.paragraph(properties, script.runs(text, font)))
                if not style and paragraph_setting(self._document, child(paragraphs[0], W.pPr), W.jc) == "center":
                    set_property(paragraphs[-1], W.jc, val="center")
        if all(self._conversion.markdown.front_matter.get(name) for name in ("author", "date")):
            set_property(paragraphs[-2], W.keepNext)
            set_property(paragraphs[-2], W.spacing, after=0)
        return paragraphs

    def blocks(self, at: Place, nodes: list[Node]) -> list[Element]:
        return [block for node in nodes for block in self._block(at, node)]

    def _block(self, at: Place, node: Node) -> list[Element]:
        match node.type:
            case "paragraph" | "alert_title":
                return self._paragraph(at, node)
            case "heading":
                inlines = Inlines(at, node.children[0])
                content = self._conversion.links.marked(node, inlines.content())
                return [_indented(inlines.script.paragraph(self._styled(f"heading {node.tag[1]}"), content), at)]
            case "bullet_list" | "ordered_list":
                return self._list(at, node, None)
            case "blockquote" | "alert":
                indent = self._document.styles.inherited(self._conversion.style("Quote"), W.pPr, W.ind)
                step = twips(indent, "left", "start") or STEP_TWIPS * bool(at.indent or at.quotes)
                return self.blocks(replace(at, indent=at.indent + step, quotes=at.quotes + 1), node.children)
            case "fence" | "code_block":
                return [self._code(at, node.content.removesuffix("\n"))]
            case "table":
                return [tables.table(at, node)]
            case "hr":
                rule = new(W.pBdr, new(W.bottom, val="single", sz=6, space=1, color="BFC7D1"))
                return [_indented(new(W.p, new(W.pPr, rule, new(W.spacing, line=120, lineRule="exact"))), at)]
            case "footnote_reference":
                return []  # written where it is cited
        raise NotImplementedError(node.type)

    def _styled(self, *names: str) -> Element:
        return new(W.pPr, new(W.pStyle, val=self._conversion.style(*names)))

    def _paragraph(self, at: Place, node: Node) -> list[Element]:
        inline, font = node.children[0], duplicate(at.destination.font)
        if node.type == "alert_title":
            ensure(font, W.b)
        inlines = Inlines(at, inline, font)
        if not (content := inlines.content()):
            return []
        if all(map(is_page_break, inline.children)):
            return [new(W.p, *content)]
        paragraph = inlines.script.paragraph(
            self._styled("Quote") if at.quotes else duplicate(at.destination.body), content
        )
        if not at.quotes or at.quotes > 1 or at.list_depth:
            _indented(paragraph, at)
        if node.type == "alert_title":
            set_property(paragraph, W.keepNext)
            set_property(paragraph, W.spacing, after=0)
        images = [item for item in inline.walk() if item.type == "image"]
        if images:
            set_property(paragraph, W.spacing, **SINGLE_SPACING)  # an exact line height would crop the picture
        if len(images) == 1 and next(paragraph.iter(W.t), None) is None:
            return self._figure(at, paragraph, str(images[0].attrs.get("title", "")))
        return [paragraph]

    def _figure(self, at: Place, paragraph: Element, caption: str) -> list[Element]:
        """A picture that stands alone is centred, and its title is its caption."""
        paragraphs = [paragraph]
        if caption:
            set_property(paragraph, W.keepNext)
            set_property(paragraph, W.spacing, after=80)
            script, typeface = Script.of(caption), map(duplicate, at.destination.font.iterchildren(W.rFonts))
            paragraphs.append(script.paragraph(self._styled("caption"), script.runs(caption, new(W.rPr, *typeface))))
        for item in paragraphs:
            set_property(item, W.ind, left=at.indent, firstLineChars=0, firstLine=0)
            set_property(item, W.jc, val="left" if at.list_depth else "center")
        return paragraphs

    def _code(self, at: Place, text: str) -> Element:
        paragraph = new(W.p, self._styled(*CODE_BLOCK), *[new_run(text)] * bool(text))
        if text.count("\n") < MOST_UNSPLIT_CODE_LINES:
            set_property(paragraph, W.keepLines)
        own = self._document.styles.inherited(self._conversion.style(*CODE_BLOCK), W.pPr, W.ind)
        return _indented(paragraph, replace(at, indent=at.indent and at.indent + (twips(own, "left", "start") or 0)))

    def _list(self, at: Place, node: Node, parent: Level | None) -> list[Element]:
        numbered = node.type == "ordered_list"
        if at.list_depth >= new_lists.LEVELS:
            self._conversion.warn(node, "LIST_TOO_DEEP", "Word has nine list levels; deeper ones are only indented.")
        if numbered:
            level = self._lists.numbers(at.list_depth, int(node.attrs.get("start", 1)), parent)
        else:
            level = self._lists.bullets(at.list_depth)
        hanging = level.hanging or STEP_TWIPS
        fits = not at.quotes and (level.left - hanging >= at.indent or not at.list_depth)
        inner = replace(at, indent=level.left if fits else at.indent + hanging, list_depth=at.list_depth + 1)
        tight = all(block.hidden for item in node.children for block in item.children if block.type == "paragraph")
        blocks, items = [], set()
        for item in node.children:
            rest = item.children
            starts_with_text = bool(rest) and rest[0].type == "paragraph"
            blocks.append(paragraph := self._item(inner, item, rest[0] if starts_with_text else None, level))
            items.add(paragraph)
            if not (fits and level.is_the_styles) or "checked" in item.meta:
                set_property(paragraph, W.ind, left=inner.indent, hanging=hanging)
            if not tight and self._closes_up(paragraph):
                set_property(paragraph, W.contextualSpacing, val=0)
            sublist_of = level if numbered else None
            for block in rest[starts_with_text:]:
                is_numbered = block.type == "ordered_list"
                blocks += self._list(inner, block, sublist_of) if is_numbered else self._block(inner, block)
                sublist_of = None if is_numbered else sublist_of
        if tight:
            self._close_up(blocks, at.quotes > 0)
        return blocks

    def _item(self, at: Place, item: Node, text: Node | None, level: Level) -> Element:
        properties = new(W.pPr, new(W.pStyle, val=self._conversion.style("Quote") if at.quotes else level.style_id))
        is_task = "checked" in item.meta
        box_is_the_bullet = is_task and item.parent is not None and item.parent.type == "bullet_list"
        list_id = "0" if box_is_the_bullet else level.list_id
        place(properties, new(W.numPr, new(W.ilvl, val=level.level), new(W.numId, val=list_id)))
        if len(font := at.destination.font):
            place(properties, duplicate(font))  # the number is drawn like the paragraph mark
        if text is None:
            return new(W.p, properties)
        inlines = Inlines(at, text.children[0], font)
        box = ("☒" if item.meta.get("checked") else "☐") + ("\t" if box_is_the_bullet else " ")
        return inlines.script.paragraph(properties, inlines.text(box * is_task) + inlines.content())

    def _closes_up(self, paragraph: Element) -> bool:
        style_id = value(paragraph, W.pPr, W.pStyle)
        return bool(switch(self._document.styles.inherited(style_id, W.pPr, W.contextualSpacing)))

    def _close_up(self, blocks: list[Element], in_quote: bool) -> None:
        """Word closes up items only where they have one style, and each level has its own."""
        for block, following in pairwise(blocks):
            differ = value(block, W.pPr, W.pStyle) != value(following, W.pPr, W.pStyle)
            if is_item(block) and is_item(following) and (in_quote or (differ and self._closes_up(block))):
                set_property(block, W.spacing, after=0)
                set_property(following, W.spacing, before=0)

    def _note(self, definition: Node) -> Element:
        destination = replace(
            self.start.destination,
            part=notes.notes_part(self._document, "footnote"),
            takes_notes=False,
            takes_page_breaks=False,
            needs_gaps=False,
            body=self._styled("footnote text"),
            font=new(W.rPr),
        )
        blocks = self.blocks(replace(self.start, destination=destination), definition.children)
        return notes.add_note(self._document, "footnote", finished(blocks, destination))


def _indented(paragraph: Element, at: Place) -> Element:
    if at.indent:
        put(ensure(paragraph, W.pPr), new(W.ind, left=at.indent, firstLineChars=0, firstLine=0))
    return paragraph

"""A paragraph's content: runs, links, pictures and note references."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator

from docrelay_docx.building import fields, paragraphs, runs
from docrelay_docx.building.drawings import pictures
from docrelay_docx.building.properties import put_property, run_properties
from docrelay_docx.building.scripts import UNSPACED
from docrelay_docx.markdown.conversion import CODE_SPAN, Context
from docrelay_docx.markdown.parsing import Node, plain_text, refusal
from docrelay_docx.markdown.pictures import path_of, wanted_width
from docrelay_docx.wordml.elements import Element, W, discard, duplicate
from docrelay_docx.wordml.measures import EMU_PER_TWIP
from docrelay_runtime.warning_codes import WarningCode

FORMATS: dict[str, dict[str, dict[str, str]]] = {
    "strong": {W.b: {}, W.bCs: {}},
    "em": {W.i: {}, W.iCs: {}},
    "s": {W.strike: {}},
    "u": {W.u: {"val": "single"}},
    "sub": {W.vertAlign: {"val": "subscript"}},
    "sup": {W.vertAlign: {"val": "superscript"}},
    "mark": {W.highlight: {"val": "yellow"}},
    "code": {},
}
TAG_SYNONYMS = {"b": "strong", "i": "em", "del": "s", "ins": "u", "kbd": "code"}
BARE_TAG = re.compile(r"<(/?)(\w+)\s*/?>")
PAGE_BREAK = re.compile(r"<!--\s*page[ -]?break\s*-->", re.IGNORECASE)
PAGE_FIELDS = {"{page}": "PAGE", "{pages}": "NUMPAGES"}
PAGE_FIELD = re.compile(r"((?<!\{)\{pages?\})")
UNREAD_PICTURE = re.compile(r"!\[[^\]]{0,200}\]\([^)]{1,200}\)")
MOST_HTML_CHARS_SHOWN = 60
# A picture as high as the text area would not share a page with its caption.
MOST_HEIGHT_SHARE = 0.9


def is_page_break(node: Node) -> bool:
    return node.type == "html_inline" and bool(PAGE_BREAK.fullmatch(node.content))


class Inlines:
    """Writes one paragraph's content, and gives its w:pPr the text's direction. The text starts from `font`."""

    def __init__(
        self, at: Context, inline: Node, properties: Element, font: Element | None = None, width: int | None = None
    ) -> None:
        self._at, self._conversion, self._inline = at, at.conversion, inline
        self._script = paragraphs.take_direction(at.destination.document, properties, plain_text(inline))
        self._font = run_properties() if font is None else font
        self._width = width or at.width
        self._formats: Counter[str] = Counter()
        self._paired_tags = _paired_tags(inline)

    def content(self) -> list[Element]:
        return list(self._children(self._inline))

    def text(self, text: str) -> list[Element]:
        return runs.text_runs(text, self._look(), self._script)

    def _look(self) -> Element:
        properties = duplicate(self._font)
        for name in +self._formats:
            for tag, attributes in FORMATS.get(name, {}).items():
                put_property(properties, tag, **attributes)
        if self._formats["code"]:
            discard(properties, W.rFonts)
        if self._formats["link"] or self._formats["code"]:
            names = ("Hyperlink",) if self._formats["link"] else CODE_SPAN
            put_property(properties, W.rStyle, val=self._conversion.style(*names, kind="character"))
        return properties

    def _children(self, parent: Node) -> Iterator[Element]:
        pending, nodes = "", parent.children
        for position, node in enumerate(nodes):
            if node.type == "text":
                pending += node.content
            elif node.type == "softbreak":
                pending += _joiner(nodes, position)
            else:
                yield from self._checked_text(pending)
                pending = ""
                yield from self._write(node)
        yield from self._checked_text(pending)

    def _checked_text(self, text: str) -> list[Element]:
        if found := UNREAD_PICTURE.search(text):
            message = f"{found[0]} is not a picture to Markdown, and stays text. Put a path with spaces in <>."
            self._conversion.warn(self._inline, WarningCode.PICTURE_AS_TEXT, message)
        if not self._at.destination.takes_page_fields:
            return self.text(text) if text else []
        content = []
        for piece in filter(None, PAGE_FIELD.split(text)):
            content += fields.field(PAGE_FIELDS[piece], "1", self._look()) if piece in PAGE_FIELDS else self.text(piece)
        return content

    def _write(self, node: Node) -> list[Element]:
        match node.type:
            case "hardbreak":
                return self.text("\n")
            case "code_inline":
                return self._formatted("code", node)
            case "link":
                return self._link(node)
            case "image":
                return [self._picture(node)]
            case "footnote_ref":
                return self._note(node)
            case "html_inline":
                return self._html(node)
        return self._formatted(node.type, node)

    def _formatted(self, name: str, node: Node) -> list[Element]:
        self._formats[name] += 1
        content = self.text(node.content) if node.token else list(self._children(node))
        self._formats[name] -= 1
        return content

    def _link(self, node: Node) -> list[Element]:
        link = None if self._formats["link"] else self._conversion.links.element(node, self._at.destination.part)
        if link is None:
            return list(self._children(node))
        self._formats["link"] += 1
        link.extend(list(self._children(node)) or self.text(str(node.attrs["href"])))
        self._formats["link"] -= 1
        return [link]

    def _picture(self, node: Node) -> Element:
        destination, title = self._at.destination, str(node.attrs.get("title", ""))
        width = self._width * EMU_PER_TWIP
        height = int(destination.height * MOST_HEIGHT_SHARE) * EMU_PER_TWIP
        picture = self._conversion.pictures.picture(node)
        if wanted := wanted_width(node, self._width):
            scale = wanted * EMU_PER_TWIP / picture.width
            picture = picture._replace(width=wanted * EMU_PER_TWIP, height=max(1, round(picture.height * scale)))
        picture = picture.within(width, height)
        if not (alt := plain_text(node, with_tags=True).strip() or title):
            alt = "Picture" if path_of(node).startswith("data:") else posixpath.basename(path_of(node))
            message = f"the picture has no alt text, so screen readers get {alt!r}. Describe it: ![words](path)."
            self._conversion.warn(node, WarningCode.ALT_TEXT_MISSING, message)
        return pictures.inline_run(destination.document, destination.part, picture, alt, title)

    def _note(self, node: Node) -> list[Element]:
        if (label := node.meta["label"]) not in self._conversion.markdown.notes:
            message = f"no line starts with [^{label}]:, so it stays text."
            self._conversion.warn(node, WarningCode.FOOTNOTE_UNDEFINED, message)
            return self.text(f"[^{label}]")
        if not self._at.destination.takes_notes:
            raise refusal(node, f"Word allows no footnote, such as [^{label}], in a note, header, footer or text box.")
        return [self._at.write_note(self._conversion.markdown.notes[label])]

    def _html(self, node: Node) -> list[Element]:
        closing, name = _tag(node)
        if name == "br":
            return self.text("\n")
        if node in self._paired_tags:
            self._formats[name] += -1 if closing else 1
            return []
        if is_page_break(node) and self._at.destination.takes_page_breaks:
            return [runs.break_run("page")]
        shown = repr(node.content[:MOST_HTML_CHARS_SHOWN])
        if node.content.startswith("<!--"):
            self._conversion.warn(node, WarningCode.COMMENT_LEFT_OUT, f"left out the comment {shown}.")
            return []
        if not closing:
            self._conversion.warn(node, WarningCode.HTML_AS_TEXT, f"{shown} is not converted, and stays text.")
        return self.text(node.content.replace("\n", " "))


def _tag(node: Node) -> tuple[bool, str]:
    """Whether it closes, and its name. A tag with attributes has none."""
    found = BARE_TAG.fullmatch(node.content)
    return (bool(found[1]), TAG_SYNONYMS.get(found[2].lower(), found[2].lower())) if found else (False, "")


def _paired_tags(inline: Node) -> set[Node]:
    """A tag without its other half is being talked about, not used."""
    paired: set[Node] = set()
    unclosed: dict[str, list[Node]] = {name: [] for name in FORMATS}
    for node in inline.walk():
        closing, name = _tag(node) if node.type == "html_inline" else (False, "")
        if name in unclosed and not closing:
            unclosed[name].append(node)
        elif unclosed.get(name):
            paired |= {node, unclosed[name].pop()}
    return paired


def _joiner(nodes: list[Node], position: int) -> str:
    """A wrapped line goes on after a space, except in scripts that have none."""
    if not 0 < position < len(nodes) - 1:
        return " "
    before, after = nodes[position - 1], nodes[position + 1]
    if any(node.type == "html_inline" and (_tag(node)[1] == "br" or is_page_break(node)) for node in (before, after)):
        return ""
    return "" if UNSPACED.match(plain_text(before)[-1:]) and UNSPACED.match(plain_text(after)) else " "

"""A paragraph's content: runs, links, pictures and note references."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator

from docrelay_docx.markdown.conversion import CODE_SPAN, Place
from docrelay_docx.markdown.parsing import Node, plain_text, refusal
from docrelay_docx.markdown.supply import path_of
from docrelay_docx.wordml import pictures
from docrelay_docx.wordml.elements import Element, W, discard, duplicate, new, put
from docrelay_docx.wordml.scripts import UNSPACED, Script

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
UNREAD_PICTURE = re.compile(r"!\[[^\]]{0,200}\]\([^)]{1,200}\)")
# A picture as high as the text area would not share a page with its caption.
MOST_HEIGHT_SHARE = 0.9


def is_page_break(node: Node) -> bool:
    return node.type == "html_inline" and bool(PAGE_BREAK.fullmatch(node.content))


class Inlines:
    """Writes one paragraph's content. `font` is the w:rPr that its text starts from."""

    def __init__(self, place: Place, inline: Node, font: Element | None = None, width: int | None = None) -> None:
        self.script = Script.of(plain_text(inline))
        self._place, self._conversion, self._inline = place, place.conversion, inline
        self._font = new(W.rPr) if font is None else font
        self._width = width or place.width
        self._formats: Counter[str] = Counter()
        self._paired_tags = _paired_tags(inline)

    def content(self) -> list[Element]:
        return list(self._children(self._inline))

    def text(self, text: str) -> list[Element]:
        properties = duplicate(self._font)
        for name in +self._formats:
            for tag, attributes in FORMATS.get(name, {}).items():
                put(properties, new(tag, **attributes))
        if self._formats["code"]:
            discard(properties, W.rFonts)
        if self._formats["link"] or self._formats["code"]:
            names = ("Hyperlink",) if self._formats["link"] else CODE_SPAN
            put(properties, new(W.rStyle, val=self._conversion.style(*names, kind="character")))
        return self.script.runs(text, properties) if text else []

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
            self._conversion.warn(self._inline, "PICTURE_AS_TEXT", message)
        return self.text(text) if text else []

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
        link = None if self._formats["link"] else self._conversion.links.element(node, self._place.destination.part)
        if link is None:
            return list(self._children(node))
        self._formats["link"] += 1
        link.extend(list(self._children(node)) or self.text(str(node.attrs["href"])))
        self._formats["link"] -= 1
        return [link]

    def _picture(self, node: Node) -> Element:
        destination, title = self._place.destination, str(node.attrs.get("title", ""))
        room = self._width * pictures.EMU_PER_TWIP, int(destination.height * MOST_HEIGHT_SHARE) * pictures.EMU_PER_TWIP
        picture = self._conversion.supply.picture(node).within(*room)
        if not (alt := plain_text(node, with_tags=True).strip() or title):
            alt = "Picture" if path_of(node).startswith("data:") else posixpath.basename(path_of(node))
            message = f"the picture has no alt text, so screen readers get {alt!r}. Describe it: ![words](path)."
            self._conversion.warn(node, "ALT_TEXT_MISSING", message)
        return pictures.inline_run(destination.document, destination.part, picture, alt, title)

    def _note(self, node: Node) -> list[Element]:
        if (label := node.meta["label"]) not in self._conversion.markdown.notes:
            self._conversion.warn(node, "FOOTNOTE_UNDEFINED", f"no line starts with [^{label}]:, so it stays text.")
            return self.text(f"[^{label}]")
        if not self._place.destination.takes_notes:
            raise refusal(node, f"Word allows no footnote, such as [^{label}], in a note, header, footer or text box.")
        return [self._place.write_note(self._conversion.markdown.notes[label])]

    def _html(self, node: Node) -> list[Element]:
        closing, name = _tag(node)
        if name == "br":
            return self.text("\n")
        if node in self._paired_tags:
            self._formats[name] += -1 if closing else 1
            return []
        if is_page_break(node) and self._place.destination.takes_page_breaks:
            return [new(W.r, new(W.br, type="page"))]
        if node.content.startswith("<!--"):
            self._conversion.warn(node, "COMMENT_LEFT_OUT", f"left out the comment {node.content[:60]!r}.")
            return []
        if not closing:
            self._conversion.warn(node, "HTML_AS_TEXT", f"{node.content[:60]!r} is not converted, and stays text.")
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

"""Parses Markdown, and catches what the parser would drop without a word."""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from docrelay.errors import DocrelayError, invalid
from docrelay_docx.building.runs import FORBIDDEN_IN_XML, writable
from docrelay_docx.building.scripts import EAST_ASIAN
from docrelay_docx.markdown import front_matter

Node = SyntaxTreeNode
# A list level takes two. The parser skips whatever lies deeper.
MOST_NESTING = 40
PICTURE_WIDTH = re.compile(r'\{\s*width\s*=\s*"?([^{}"]{0,40}?)"?\s*\}')
CONTAINER_MARKS = re.compile(r"^[\s>]*")


@dataclass
class Markdown:
    blocks: list[Node]
    notes: dict[str, Node] = field(default_factory=dict)
    front_matter: dict[str, str] = field(default_factory=dict)
    unused_definitions: list[int] = field(default_factory=list)  # lines such as `[Name]: Ann` that define a link

    def nodes(self) -> Iterator[Node]:
        """All of them, outside the notes."""
        return (node for block in self.blocks for node in walk(block))


def walk(node: Node) -> Iterator[Node]:
    """A note's definition stands where it was typed, but is no part of that place."""
    if node.type != "footnote_reference":
        yield node
        for inner in node.children:
            yield from walk(inner)


def with_children(node: Node, children: list[Node]) -> Node:
    """A part of a node, which still knows its line."""
    part = copy(node)
    part.children = children
    return part


def plain_text(node: Node, with_tags: bool = False) -> str:
    kinds = ("text", "code_inline", "html_inline") if with_tags else ("text", "code_inline")
    pieces = []
    for item in walk(node):
        if item.type in kinds:
            pieces.append(item.content)
        elif item.type.endswith("break"):
            pieces.append(" ")
    return "".join(pieces)


def line_of(node: Node | None) -> int:
    while node is not None and not node.is_root:
        if node.map:
            return node.map[0] + 1
        node = node.parent
    return 1


def refusal(node: Node, problem: str) -> DocrelayError:
    return invalid(f"Markdown line {line_of(node)}: {problem}", line=line_of(node))


def parse(text: str) -> Markdown:
    entries, text = front_matter.split(writable(text, "markdown").removeprefix("\ufeff"))
    found_on_the_way: dict[str, Any] = {}
    tokens = _parser().parse(text, found_on_the_way)
    return replace(_checked(tokens, text, found_on_the_way), front_matter=entries)


def parse_inline(text: str) -> Markdown:
    """Its first block is the inline content. Notes are written in place, as `^[text]`."""
    found_on_the_way: dict[str, Any] = {}
    tokens = _parser(inline_notes=True).parseInline(text, found_on_the_way)
    for number, note in found_on_the_way.get("footnotes", {}).get("list", {}).items():
        if "tokens" in note:
            tokens += _note_definition(_label_of(number), note["tokens"])
    for token in tokens:
        for reference in token.children or ():
            if reference.type == "footnote_ref" and "label" not in reference.meta:
                reference.meta["label"] = _label_of(reference.meta["id"])
    return _checked(tokens, text, found_on_the_way)


def _label_of(number: int) -> str:
    """With a space, which a typed label cannot have."""
    return f"note {number + 1}"


def _note_definition(label: str, content: list[Token]) -> list[Token]:
    for token in content:
        if token.type == "text_special":  # an escape, which the parser makes text only outside notes
            token.type = "text"
    return [
        Token("footnote_reference_open", "", 1, meta={"label": label}),
        Token("paragraph_open", "p", 1),
        Token("inline", "", 0, children=content),
        Token("paragraph_close", "p", -1),
        Token("footnote_reference_close", "", -1),
    ]


def _checked(tokens: list[Token], text: str, found_on_the_way: dict[str, Any]) -> Markdown:
    _refuse_deep_nesting(tokens)
    root, lines = Node(tokens), text.split("\n")
    markdown = Markdown(root.children)
    definitions = found_on_the_way.get("references", {})
    for node in list(root.walk(include_self=False)):
        if node.type in ("link", "image"):
            definitions.pop(node.meta.get("label"), None)
        if node.type == "image":
            _take_width(node)
        if node.type == "table":
            _refuse_extra_cells(node, lines)
        elif node.type in ("text", "link", "image"):
            # A character reference such as &#12; can spell what the source may not hold.
            if spelled := FORBIDDEN_IN_XML.search(node.content + str(node.attrs.get("title", ""))):
                raise refusal(node, f"XML forbids the character U+{ord(spelled[0]):04X}. Remove it.")
        elif node.type == "footnote_reference" and markdown.notes.setdefault(node.meta["label"], node) is not node:
            raise refusal(node, f"the footnote [^{node.meta['label']}] is defined twice. Rename one.")
    unused = (*definitions.values(), *found_on_the_way.get("duplicate_refs", ()))
    markdown.unused_definitions = sorted(definition["map"][0] + 1 for definition in unused)
    return markdown


@cache
def _parser(inline_notes: bool = False) -> MarkdownIt:
    options = {"maxNesting": MOST_NESTING, "tasklists": True, "alerts": True, "store_labels": True}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    parser.disable("html_block")  # so that the Markdown inside one is still read
    parser.use(footnote_plugin, inline=inline_notes, move_to_end=False, always_match_refs=True)
    parser.use(gfm_autolink_plugin)
    parser.inline.ruler.at("emphasis", _emphasis)
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # links are judged where we can warn
    return parser


def _emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark wants a space beside `**注意：**`, which East Asian text does not have."""
    start, known = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[start - 1 : start] or " ", state.src[state.pos : state.pos + 1] or " "
    if state.src[start] == "*" and EAST_ASIAN.search(before + after):
        for delimiter in state.delimiters[known:]:
            delimiter.open, delimiter.close = not after.isspace(), not before.isspace()
    return True


def _refuse_deep_nesting(tokens: list[Token]) -> None:
    line = 1
    for token in tokens:
        line = token.map[0] + 1 if token.map else line
        if _depth([token]) + token.level >= MOST_NESTING:
            raise invalid(f"Markdown line {line}: lists, quotes or emphasis are nested too deeply.", line=line)


def _depth(tokens: list[Token]) -> int:
    deepest = depth = 0
    for token in tokens:
        depth += token.nesting
        deepest = max(deepest, depth + (_depth(token.children) if token.children else 0))
    return deepest


def _take_width(image: Node) -> None:
    """Moves `{width=50%}` from the text after a picture into its `meta`."""
    following = image.next_sibling
    token = following.token if following and following.type == "text" else None
    if token and (found := PICTURE_WIDTH.match(token.content)):
        image.meta["width"] = found[1]
        token.content = token.content[found.end() :]


def _refuse_extra_cells(table: Node, lines: list[str]) -> None:
    for row in (row for body in table.children[1:] for row in body.children):
        cells = escapedSplit(CONTAINER_MARKS.sub("", lines[line_of(row) - 1]).removeprefix("|"))
        if any(cell.strip() for cell in cells[len(row.children) :]):
            problem = f"this row has more cells than the table's {len(row.children)} columns."
            raise refusal(row, problem + " Add a column, or write \\| for a bar inside a cell.")

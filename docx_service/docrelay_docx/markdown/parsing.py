"""Parses Markdown, and catches what the parser would drop without a word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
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
from docrelay_docx.wordml.runs import FORBIDDEN_IN_XML, writable
from docrelay_docx.wordml.scripts import EAST_ASIAN

Node = SyntaxTreeNode
# A list level takes two. The parser skips whatever lies deeper.
MOST_NESTING = 40
FRONT_MATTER = re.compile(r"---[ \t]*\n([a-z][\w-]*:.*\n(?:(?:[\w-]+:|[ \t-]).*\n|\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)")
FRONT_MATTER_ENTRY = re.compile(r"^([\w-]+):(.*?)(?=^[\w-]+:|\Z)", re.MULTILINE | re.DOTALL)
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


def plain_text(node: Node, with_tags: bool = False) -> str:
    kinds = ("text", "code_inline", "html_inline") if with_tags else ("text", "code_inline")
    return "".join(item.content if item.type in kinds else " " * item.type.endswith("break") for item in walk(node))


def line_of(node: Node | None) -> int:
    while node is not None and not node.is_root:
        if node.map:
            return node.map[0] + 1
        node = node.parent
    return 1


def refusal(node: Node, problem: str) -> DocrelayError:
    return invalid(f"Markdown line {line_of(node)}: {problem}", line=line_of(node))


def parse(text: str) -> Markdown:
    text, front_matter = writable(text, "markdown").removeprefix("\ufeff"), {}
    if found := FRONT_MATTER.match(text):
        front_matter = {name: _plain_value(value) for name, value in FRONT_MATTER_ENTRY.findall(found[1])}
        text = "\n" * found[0].count("\n") + text[found.end() :]
    found_on_the_way: dict[str, Any] = {}
    tokens = _parser().parse(text, found_on_the_way)
    _refuse_deep_nesting(tokens)
    root, lines = Node(tokens), text.split("\n")
    markdown = Markdown(root.children, front_matter=front_matter)
    definitions = found_on_the_way.get("references", {})
    for node in root.walk(include_self=False):
        if node.type in ("link", "image"):
            definitions.pop(node.meta.get("label"), None)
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
def _parser() -> MarkdownIt:
    options = {"maxNesting": MOST_NESTING, "tasklists": True, "alerts": True, "store_labels": True}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    parser.disable("html_block")  # so that the Markdown inside one is still read
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True).use(gfm_autolink_plugin)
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


def _plain_value(value: str) -> str:
    """A YAML scalar, folded or not, or a list of them, as one line."""
    first, *rest = (line.strip() for line in value.split("\n"))
    rest = list(filter(None, rest))
    if not first and rest and rest[0].startswith("- "):
        return ", ".join(_plain_value(line.removeprefix("- ")) for line in rest)
    text = " ".join([first.lstrip(">|-") if rest else first, *rest]).strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text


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


def _refuse_extra_cells(table: Node, lines: list[str]) -> None:
    for row in (row for body in table.children[1:] for row in body.children):
        cells = escapedSplit(CONTAINER_MARKS.sub("", lines[line_of(row) - 1]).removeprefix("|"))
        if any(cell.strip() for cell in cells[len(row.children) :]):
            problem = f"this row has more cells than the table's {len(row.children)} columns."
            raise refusal(row, problem + " Add a column, or write \\| for a bar inside a cell.")

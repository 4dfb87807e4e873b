"""What the writers of one piece of Markdown share."""

from collections.abc import Callable
from dataclasses import dataclass, field

from docrelay_docx.building.styles.adding import ensure_style
from docrelay_docx.editing.batch import Batch
from docrelay_docx.markdown.destination import Destination
from docrelay_docx.markdown.links import Links
from docrelay_docx.markdown.parsing import Markdown, Node, line_of, walk
from docrelay_docx.markdown.pictures import Pictures
from docrelay_docx.wordml.elements import Element
from docrelay_runtime.warning_codes import WarningCode

# What a role's style may be called in a document. Ours is the first.
CODE_BLOCK = ("Source Code", "Code Block", "Code", "HTML Preformatted")
CODE_SPAN = ("HTML Code", "Verbatim Char", "Inline Code", "Code Char", "Code")
MOST_WARNINGS_OF_A_KIND = 10
# What is left for a block, however deeply it is nested.
LEAST_WIDTH_SHARE = 0.25


class Conversion:
    def __init__(self, batch: Batch, markdown: Markdown) -> None:
        self.document, self.markdown = batch.document, markdown
        nodes = list(markdown.nodes())
        self.cited = {node.meta["label"] for node in nodes if node.type == "footnote_ref"}
        notes = (note for label, note in markdown.notes.items() if label in self.cited)
        in_notes = [node for note in notes for block in note.children for node in walk(block)]
        self.pictures = Pictures(batch.pictures, (node for node in nodes + in_notes if node.type == "image"))
        linking = nodes + [node for node in in_notes if node.type == "link"]
        self.links = Links(self.document, linking, self.warn)
        self._warn = batch.warn
        self._warned: dict[WarningCode, set[str]] = {}
        self._styles: dict[tuple[str, ...], str] = {}

    def warn(self, node: Node, code: WarningCode, message: str) -> None:
        said = self._warned.setdefault(code, set())
        if message not in said and len(said) <= MOST_WARNINGS_OF_A_KIND:
            said.add(message)
            if len(said) > MOST_WARNINGS_OF_A_KIND:
                message += " More of this kind may follow, and are not listed."
            self._warn(code, f"Markdown line {line_of(node)}: {message}")

    def style(self, *names: str, kind: str = "paragraph") -> str:
        """The id of the first of these styles that the document has; failing that ours, under the first name."""
        if (key := (kind, *names)) not in self._styles:
            found = (self.document.styles.find(name, kind) for name in names)
            self._styles[key] = next(filter(None, found), None) or ensure_style(self.document, names[0], kind)
        return self._styles[key]


@dataclass(frozen=True)
class Context:
    """Where a block stands within its destination."""

    conversion: Conversion
    destination: Destination
    write_note: Callable[[Node], Element] = field(repr=False)
    indent: int = 0  # twips
    quotes: int = 0
    list_depth: int = 0

    @property
    def width(self) -> int:
        return max(int(self.destination.width * LEAST_WIDTH_SHARE), self.destination.width - self.indent)

"""The styles that blocks and incoming styles name. Unlike an edit, they may name one that nobody has defined."""

from docrelay.errors import invalid
from docrelay_docx.blocks.losses import Losses
from docrelay_docx.building.runs import writable
from docrelay_docx.building.styles import adding, builtin
from docrelay_docx.wordml.document import Document
from docrelay_runtime.warning_codes import WarningCode

PLAIN_TABLE = "Normal Table"
LONGEST_NAME = 253


class NamedStyles:
    def __init__(self, document: Document, losses: Losses) -> None:
        self._document = document
        self._losses = losses

    def find(self, name: str, kind: str = "paragraph") -> str | None:
        """Blocks are read with names, so a style of that name comes before one of that id."""
        styles = self._document.styles
        return styles.named(name, kind) or styles.find(name, kind)

    def ensure(self, name: str, kind: str = "paragraph") -> str:
        """A style that Word has built in gets its definition; any other starts as plain as its base."""
        if found := self.find(checked_name(name), kind) or self.add_builtin(name, kind):
            return found
        self._losses.add((WarningCode.STYLES_ADDED, name))
        return self.add_plain(name, kind)

    def add_builtin(self, name: str, kind: str = "paragraph") -> str | None:
        if kind == "character" and not builtin.is_ours(name, kind):
            return None  # such a style's look is read onto its runs, and another definition would add to it
        self._free(name)
        return adding.add_builtin(self._document, name, kind)

    def add_plain(self, name: str, kind: str = "paragraph") -> str:
        self._free(name)
        return adding.add_plain(self._document, name, kind)

    def _free(self, name: str) -> None:
        for renamed in adding.free_name(self._document, name):
            self._losses.add((WarningCode.STYLE_RENAMED, renamed))


def checked_name(name: str) -> str:
    if not writable(name, "A style's name").strip() or len(name) > LONGEST_NAME:
        raise invalid(f"A style's name must have 1 to {LONGEST_NAME} characters.")
    return name

"""The one rule for which style a name means."""

from collections.abc import Callable, Iterable
from enum import Enum, auto

from docrelay_docx.wordml.styles.names import loose, name_key


class Clue(Enum):
    """What a style can be known by, the surest first."""

    NAME = auto()  # in any case
    SPELLING = auto()  # the name, with or without its spaces
    TRANSLATION = auto()
    ALIAS = auto()
    ID = auto()  # in any case, with or without spaces


# Ids are a file's private affair, so they say nothing about the styles of another file.
NAMES_ONLY = tuple(clue for clue in Clue if clue is not Clue.ID)
KEY_FUNCTIONS: dict[Clue, Callable[[str], str]] = {
    Clue.NAME: str.casefold,
    Clue.SPELLING: loose,
    Clue.TRANSLATION: name_key,
    Clue.ALIAS: name_key,
    Clue.ID: loose,
}


class StyleFinder:
    """Where two styles share a clue, the one that was entered first keeps it."""

    def __init__(self) -> None:
        self._ids: dict[tuple[str, Clue, str], str] = {}

    def enter(self, style_id: str, kind: str, clue: Clue, text: str) -> None:
        self._ids.setdefault(_key(kind, clue, text), style_id)

    def find(self, wanted: str, kind: str, clues: Iterable[Clue]) -> str | None:
        for clue in clues:
            if found := self._ids.get(_key(kind, clue, wanted)):
                return found
        return None


def _key(kind: str, clue: Clue, text: str) -> tuple[str, Clue, str]:
    return kind, clue, KEY_FUNCTIONS[clue](text)

"""Reads and changes the codes of fields, which Word splits over runs at any point."""

import re
from collections.abc import Callable, Iterator

from docrelay_docx.building.runs import set_text
from docrelay_docx.wordml.elements import Element, W


def respell_codes(root: Element, changes_to: Callable[[str], list[tuple[int, int, str]]]) -> None:
    """Changes the fields' codes, however they are split. `changes_to` gives a code's spans, each with its new text."""
    for field in root.iter(W.fldSimple):
        for start, end, text in reversed(changes_to(code := field.get(W.instr, ""))):
            code = code[:start] + text + code[end:]
            field.set(W.instr, code)
    for _, pieces in split_codes(root):
        for start, end, text in reversed(changes_to("".join(piece.text or "" for piece in pieces))):
            _replace(pieces, start, end, text)


def split_codes(root: Element) -> Iterator[tuple[Element, list[Element]]]:
    """Each field's first mark, with the elements that hold its code."""
    open_codes: list[tuple[Element, list[Element]]] = []
    for node in root.iter(W.fldChar, W.instrText, W.delInstrText):
        if node.get(W.fldCharType) == "begin":
            open_codes.append((node, []))
        elif open_codes and node.get(W.fldCharType) == "end":
            yield open_codes.pop()
        elif open_codes and node.tag != W.fldChar:
            open_codes[-1][1].append(node)


def codes_in(root: Element) -> list[str]:
    """Each field's whole code, with tracked changes accepted."""
    simple = [field.get(W.instr, "") for field in root.iter(W.fldSimple)]
    split = ([piece.text or "" for piece in pieces if piece.tag == W.instrText] for _, pieces in split_codes(root))
    return [*simple, *map("".join, split)]


def fields_matching(root: Element, pattern: re.Pattern[str]) -> list[Element]:
    """The w:fldSimple, or the first mark, of each field whose code starts so."""
    codes = [(field, field.get(W.instr, "")) for field in root.iter(W.fldSimple)]
    codes += [(opening, "".join(piece.text or "" for piece in pieces)) for opening, pieces in split_codes(root)]
    return [field for field, code in codes if pattern.match(code)]


def _replace(pieces: list[Element], start: int, end: int, text: str) -> None:
    offset = 0
    for piece in pieces:
        old = piece.text or ""
        if offset < end and offset + len(old) > start:
            set_text(piece, old[: max(0, start - offset)] + text + old[end - offset :])
            text = ""
        offset += len(old)

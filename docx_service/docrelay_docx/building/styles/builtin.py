"""Definitions of Word's built-in styles: our own for the common ones, and python-docx's for the rest."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from lxml import etree

from docrelay_docx.building import new_lists
from docrelay_docx.package.xml_part import parse
from docrelay_docx.wordml.elements import Element, W, child, discard, duplicate, value
from docrelay_docx.wordml.styles.names import loose, name_key

LIST_STYLES = {"listbullet": new_lists.BULLETS, "listnumber": new_lists.NUMBERS}
# These give a document its structure, so they are known in any language. Other names are taken at their word.
TRANSLATED = re.compile(r"normal|heading\d")
Index = dict[tuple[str, str], Element]  # by a style's type, and its id or name


@cache
def definitions() -> Element:
    """Our own w:styles, with the defaults of a new file."""
    xml = files(__package__).joinpath("builtin.xml").read_bytes()
    return etree.fromstring(xml, etree.XMLParser(remove_blank_text=True, remove_comments=True))


def of_type(kind: str) -> list[Element]:
    """The styles of this type that we define ourselves."""
    return [style for style in definitions().iterchildren(W.style) if style.get(W.type) == kind]


def definition(wanted: str, kind: str) -> Element | None:
    """The built-in style of this id or name. It is shared, so change only a copy."""
    index = _our_styles() if is_ours(wanted, kind) else _python_docx_styles()
    return index.get(_key(wanted, kind))


def is_ours(wanted: str, kind: str) -> bool:
    return _key(wanted, kind) in _our_styles()


def cell_margins() -> Element:
    """A new w:tblPr, without which a table's text would touch its lines."""
    plain = _our_styles()["table", "normaltable"]
    return duplicate(next(plain.iterchildren(W.tblPr)))


def _key(wanted: str, kind: str) -> tuple[str, str]:
    in_english = name_key(wanted)
    return kind, in_english if TRANSLATED.fullmatch(in_english) else loose(wanted)


@cache
def _our_styles() -> Index:
    index = _index(definitions().iterchildren(W.style))
    index["table", "tablenormal"] = index["table", "normaltable"]  # Word's id for it
    return index


@cache
def _python_docx_styles() -> Index:
    import docx  # slow to import, and most calls name no style that we lack

    root = parse(etree.tostring(docx.Document().styles.element))
    # Its custom styles are the character halves of paragraph styles, which Word makes when it needs them.
    styles = [duplicate(style) for style in root.iterchildren(W.style) if not style.get(W.customStyle)]
    for style in styles:
        discard(style, W.link, W.rsid)
        discard(child(style, W.pPr), W.contextualSpacing)  # it would outlast an incoming style that is silent on it
        style.attrib.pop(W.default, None)  # a new default would change text that nobody asked to change
        if style.get(W.type) == "character":
            discard(style, W.basedOn)  # always the default one, which says nothing
        etree.cleanup_namespaces(style)
    return _index(styles)


def _index(styles: Iterable[Element]) -> Index:
    index = {}
    for style in styles:
        for name in (style.get(W.styleId, ""), value(style, W.name) or ""):
            index[style.get(W.type, ""), loose(name)] = style
    return index

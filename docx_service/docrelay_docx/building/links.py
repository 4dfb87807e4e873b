"""Builds links and bookmarks, and holds the rule for where a link may lead."""

import re
from urllib.parse import quote, unquote
from weakref import WeakKeyDictionary

from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, R, W, new

SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):", re.IGNORECASE)
# Any other could run a script or a program when it is clicked.
SAFE_SCHEMES = ("http", "https", "mailto", "tel", "ftp")
SAFE_TARGETS = f"{', '.join(SAFE_SCHEMES)} or a path"
# Windows signs in to the machine that such a path names.
NETWORK_PATH = re.compile(r"[/\\]{2}")
NOT_IN_AN_ADDRESS = re.compile(r'[\s"<>]')
LINK_CODE = re.compile(r'\s*HYPERLINK\s*(?:"([^"]*)"|([^\s\\]\S*))?(?:.*?\\l\s*"([^"]*)")?', re.IGNORECASE)
MOST_TOOLTIP_CHARS = 255
MOST_ADDRESS_CHARS_SHOWN = 100  # in a warning

_RELATIONSHIP_IDS: WeakKeyDictionary[XmlPart, dict[str, str]] = WeakKeyDictionary()


def is_safe(address: str) -> bool:
    plain = re.sub(r"\s", "", unquote(address))  # browsers read past white space
    if scheme := SCHEME.match(plain):
        return scheme[1].lower() in SAFE_SCHEMES
    return not NETWORK_PATH.match(plain)


def address_in_field(code: str) -> str | None:
    """Where a HYPERLINK field leads. None for any other field."""
    if not (found := LINK_CODE.match(code)):
        return None
    quoted, bare, bookmark_name = found.groups("")
    return f"{quoted or bare}#{bookmark_name}" if bookmark_name else quoted or bare


def external_link(document: Document, part: XmlPart, address: str, tooltip: str = "") -> Element | None:
    """An empty w:hyperlink for the story in `part`. None if the address is not safe: the caller must warn."""
    if not is_safe(address):
        return None
    target = NOT_IN_AN_ADDRESS.sub(lambda found: quote(found[0]), address)
    known = _RELATIONSHIP_IDS.setdefault(part, {})
    if target not in known:
        known[target] = document.package.relate(part.name, "hyperlink", target, external=True)
    link = part.root.makeelement(W.hyperlink, {R.id: known[target]}, {"w": W.URI, "r": R.URI})
    return _with_tooltip(link, tooltip)


def internal_link(bookmark_name: str, tooltip: str = "") -> Element:
    """An empty w:hyperlink."""
    return _with_tooltip(new(W.hyperlink, anchor=bookmark_name), tooltip)


def bookmark(bookmark_id: object, name: str) -> tuple[Element, Element]:
    """Its start and its end."""
    return new(W.bookmarkStart, id=bookmark_id, name=name), new(W.bookmarkEnd, id=bookmark_id)


def _with_tooltip(link: Element, tooltip: str) -> Element:
    if tooltip:
        link.set(W.tooltip, tooltip[:MOST_TOOLTIP_CHARS])
    return link

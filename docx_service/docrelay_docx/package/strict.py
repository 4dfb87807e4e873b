"""Strict files have their own namespaces. They are parsed under the usual ones, and written back under theirs."""

import re

STRICT, USUAL = "http://purl.oclc.org/ooxml/", "http://schemas.openxmlformats.org/"
VOCABULARIES = {
    "wordprocessingml": ("main",),
    "officeDocument": ("relationships", "math", "customXml", "bibliography"),
    "drawingml": ("main", "wordprocessingDrawing", "picture", "chart", "diagram"),
}
TO_USUAL = {
    f"{STRICT}{family}/{name}".encode(): f"{USUAL}{family}/2006/{name}".encode()
    for family, names in VOCABULARIES.items()
    for name in names
}
# A namespace declaration, or the attribute that says what a drawing holds; inside a tag, never in text.
DECLARATION = re.compile(rb"""(\s(?:xmlns(?::[\w.-]+)?|uri)\s*=\s*["'])([^"'<>]*)(?=["'][^<>]*>)""")


def is_strict(xml: bytes) -> bool:
    return STRICT.encode() in xml and any(uri in TO_USUAL for _, uri in DECLARATION.findall(xml))


def to_usual(xml: bytes) -> bytes:
    return _renamed(xml, TO_USUAL)


def to_strict(xml: bytes, original: bytes = b"") -> bytes:
    """A usual namespace that the original already had stays as it is."""
    present = {uri for _, uri in DECLARATION.findall(original)}
    return _renamed(
        xml, {usual: strict for strict, usual in TO_USUAL.items() if strict in present or usual not in present}
    )


def _renamed(xml: bytes, names: dict[bytes, bytes]) -> bytes:
    return DECLARATION.sub(lambda found: found[1] + names.get(found[2], found[2]), xml)

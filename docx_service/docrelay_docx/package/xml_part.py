"""One XML part: a tree to change freely, which is written back with only the changes."""

import codecs
import re

from lxml import etree

from docrelay_docx.package import splicing, strict
from docrelay_docx.package.archive import damaged

Element = etree._Element
DECLARATION = b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n'
DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
UTF16_STARTS = {b"\xff\xfe": "utf-16-le", b"<\0": "utf-16-le", b"\xfe\xff": "utf-16-be", b"\0<": "utf-16-be"}
DOCTYPE = re.compile(rb"(?:[^<]++|<\?.*?\?>|<!--.*?-->)*+<!DOCTYPE", re.DOTALL)
PARSER = etree.XMLParser(
    encoding="utf-8", resolve_entities=False, no_network=True, load_dtd=False, huge_tree=True, collect_ids=False
)
MARKUP_COMPATIBILITY = "http://schemas.openxmlformats.org/markup-compatibility/2006"


def parse(xml: bytes | str) -> Element:
    """For XML of our own. Users' parts go through XmlPart."""
    return etree.fromstring(xml.encode() if isinstance(xml, str) else xml, PARSER)


class XmlPart:
    def __init__(self, name: str, content: bytes, editable: bool = True) -> None:
        self.name = name
        self._encoding = _encoding(content)
        try:
            self._stored = content if self._encoding == "utf-8" else content.decode(self._encoding).encode()
            if DOCTYPE.match(self._stored):
                raise damaged(f"{name} has a DOCTYPE, which Word files may not have, and whose entities are not read")
            self.is_strict = strict.is_strict(self._stored)
            self._original = strict.to_usual(self._stored) if self.is_strict else self._stored
            self.root = parse(self._original)
        except etree.XMLSyntaxError as error:
            if error.code == etree.ErrorTypes.ERR_NO_MEMORY:
                raise MemoryError from None
            raise damaged(f"{name} is not well-formed XML at line {error.lineno}") from None
        except (UnicodeError, LookupError):
            raise damaged(f"{name} is not in the encoding that it declares") from None
        self._before = spelled(self.root) if editable else None
        self._spellings = {} if self._before is None else splicing.own_spellings(self._original, self._before)
        self._old_nodes = list(self.root.iter()) if self._spellings is None else []

    def declare(self, prefix: str, namespace: str, ignorable: bool = False) -> None:
        """Declares a namespace on the root. Word's extensions must also be `ignorable` to older readers."""
        wanted = {prefix: namespace} | ({"mc": MARKUP_COMPATIBILITY} if ignorable else {})
        if missing := {name: uri for name, uri in wanted.items() if name not in self.root.nsmap}:
            every_prefix = {name for node in self.root.iter("*") for name in node.nsmap if name} | set(missing)
            etree.cleanup_namespaces(self.root, top_nsmap=missing, keep_ns_prefixes=every_prefix)
        attribute = f"{{{MARKUP_COMPATIBILITY}}}Ignorable"
        if ignorable and prefix not in (listed := self.root.get(attribute, "").split()):
            self.root.set(attribute, " ".join([*listed, prefix]))

    @property
    def as_opened(self) -> bytes:
        """What `spelled` gave before any change."""
        return self._before or b""

    def changed_content(self, after: bytes | None = None) -> bytes | None:
        """None if the tree is as it was. `after` is `spelled(root)`, if the caller has that already."""
        if self._before is None:
            return None
        after = after or spelled(self.root)
        if after == self._before:
            return None
        if self._spellings is not None:
            xml = splicing.splice_by_table(self._original, self._before, after, self._spellings)
        else:
            xml = splicing.splice(self._original, self._before, self._old_nodes, after, self.root)
        if self.is_strict:
            xml = strict.to_strict(xml, self._stored)
        return xml if self._encoding == "utf-8" else xml.decode().encode(self._encoding, "xmlcharrefreplace")


def spelled(root: Element) -> bytes:
    return etree.tostring(root, encoding="utf-8", xml_declaration=False)


def _encoding(content: bytes) -> str:
    if content[:2] in UTF16_STARTS:
        return UTF16_STARTS[content[:2]]
    declared = DECLARED_ENCODING.match(content)
    try:
        name = codecs.lookup(declared[1].decode()).name if declared else "utf-8"
    except LookupError:
        return "utf-8"
    return "utf-8" if name.startswith("utf") else name  # bytes that read as ASCII are not UTF-16, whatever they say

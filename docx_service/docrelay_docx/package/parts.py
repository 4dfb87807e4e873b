"""A Word file's parts, with their relationships and content types."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from lxml import etree

from docrelay import segments
from docrelay.errors import Code, DocrelayError
from docrelay.v1 import docx_file_pb2 as pb
from docrelay_docx.package import strict
from docrelay_docx.package.archive import EMPTY_ARCHIVE, Archive, damaged, key_of
from docrelay_docx.package.xml_part import DECLARATION, Element, XmlPart
from docrelay_runtime.formats import OLE_SIGNATURE, wrong_format

CONTENT_TYPES = "[Content_Types].xml"
CONTENT_TYPES_NAMESPACE = "http://schemas.openxmlformats.org/package/2006/content-types"
RELATIONSHIPS_NAMESPACE = "http://schemas.openxmlformats.org/package/2006/relationships"
RELATIONSHIPS_TYPE = "application/vnd.openxmlformats-package.relationships+xml"
USUAL_RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
STRICT_RELATIONSHIP = "http://purl.oclc.org/ooxml/officeDocument/relationships/"
WORD_PART_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"
MAIN_TYPES = {
    pb.FILE_KIND_DOCX: WORD_PART_TYPE.format("document.main"),
    pb.FILE_KIND_DOTX: WORD_PART_TYPE.format("template.main"),
    pb.FILE_KIND_DOCM: "application/vnd.ms-word.document.macroEnabled.main+xml",
    pb.FILE_KIND_DOTM: "application/vnd.ms-word.template.macroEnabledTemplate.main+xml",
}
OTHER_FORMATS = {
    "xl/workbook.xml": "an Excel workbook. Save it as .docx",
    "ppt/presentation.xml": "a PowerPoint presentation. Save it as .docx",
    "mimetype": "an OpenDocument file or an e-book. docx_convert makes a .docx of an .odt",
    "Index/Document.iwa": "a Pages file. Save it as .docx",
}
INTERNAL_RELATIONSHIPS = etree.XPath("//*[not(@TargetMode = 'External')][local-name() = 'Relationship']")
ROOT = ""  # the package itself, as the source of a relationship


@dataclass(frozen=True)
class Relationship:
    id: str
    type: str
    target: str  # as written
    part: str | None  # the part's name; None if the target is external or missing
    external: bool
    element: Element

    @property
    def kind(self) -> str:
        """The type's last word, such as `styles`, which is the same in Strict files."""
        return self.type.rpartition("/")[2]


class Package:
    """Change the trees that `xml` gives; `save` finds what changed. A package that is not `editable` opens faster."""

    def __init__(self, content: bytes | None, editable: bool = True) -> None:
        """With no content, a package that has no parts yet."""
        self._archive = Archive(EMPTY_ARCHIVE) if content is None else _open_archive(content)
        self._opened = EMPTY_ARCHIVE if content is None else content
        self._editable = editable
        self._parsed: dict[str, XmlPart] = {}
        self._written: dict[str, tuple[str, bytes | None]] = {}
        # Kept, so that the thousandth link or picture costs what the first did.
        self._free_ids: dict[XmlPart, Iterator[str]] = {}
        self._numbered_names: dict[tuple[str, str], Iterator[str]] = {}
        if content is None:
            self.write(CONTENT_TYPES, DECLARATION + f'<Types xmlns="{CONTENT_TYPES_NAMESPACE}"/>'.encode())

    @property
    def main_name(self) -> str:
        for name, description in OTHER_FORMATS.items():
            if self.find(name) and not self.find("word/document.xml"):
                raise DocrelayError(Code.PARSE_ERROR, f"This is not a Word file: it is {description}.")
        if found := self.related(ROOT, "officeDocument"):
            return found[0]
        raise DocrelayError(Code.PARSE_ERROR, "This is a ZIP archive with no Word document in it. Get another copy.")

    @cached_property
    def is_strict(self) -> bool:
        return any(item.type.startswith(STRICT_RELATIONSHIP) for item in self.relationships(ROOT))

    def names(self) -> list[str]:
        every = dict.fromkeys([*self._archive.names(), *(name for name, _ in self._written.values())])
        return [name for name in every if self.find(name)]

    def find(self, name: str) -> str | None:
        """The name under which a part is stored, if there is one."""
        if written := self._written.get(key_of(name)):
            return written[0] if written[1] is not None else None
        return self._archive.stored_name(name)

    def read(self, name: str) -> bytes:
        """The part's bytes, without changes made through `xml`."""
        if not self.find(name):
            raise damaged(f"{name} is missing")
        written = self._written.get(key_of(name))
        return written[1] or b"" if written else self._archive.read(name)

    def xml(self, name: str) -> XmlPart:
        if (key := key_of(name)) not in self._parsed:
            self._parsed[key] = XmlPart(self.find(name) or name, self.read(name), self._editable)
        return self._parsed[key]

    def write(self, name: str, content: bytes | None) -> None:
        """Sets a part's bytes, or with None removes it."""
        self._parsed.pop(key_of(name), None)
        self._written[key_of(name)] = (self._archive.stored_name(name) or name, content)

    def add(self, name: str, content: bytes, content_type: str) -> str:
        """Adds a part under this name or the next free one, which is returned. Give XML in the usual namespaces."""
        stem, suffix = posixpath.splitext(name)
        if self.find(name):
            stem = stem.rstrip("0123456789")
            numbered = self._numbered_names.setdefault((stem, suffix), (f"{stem}{n}{suffix}" for n in count(1)))
            name = next(free for free in numbered if not self.find(free))
        self.write(name, strict.to_strict(content) if suffix == ".xml" and self.is_strict else content)
        self.set_content_type(name, content_type)
        return name

    def remove(self, name: str) -> None:
        """Removes a part with its own relationships and content type. Relationships to it are the caller's job."""
        for gone in (name, _relationships_name(name)):
            if self.find(gone):
                self.write(gone, None)
            if (override := self._overrides.pop(key_of(gone), None)) is not None:
                self.xml(CONTENT_TYPES).root.remove(override)

    def relationships(self, source: str, with_external: bool = True) -> list[Relationship]:
        found = []
        for item in self._listed(source, with_external):
            target, external = item.get("Target", ""), item.get("TargetMode") == "External"
            part = None if external else self._part_of(source, item)
            found.append(Relationship(item.get("Id", ""), item.get("Type", ""), target, part, external, item))
        return found

    def related(self, source: str, *kinds: str) -> list[str]:
        internal = self._listed(source, with_external=False)
        parts = (self._part_of(source, item) for item in internal if item.get("Type", "").rpartition("/")[2] in kinds)
        return list(dict.fromkeys(filter(None, parts)))

    def _listed(self, source: str, with_external: bool) -> Iterable[Element]:
        if not self.find(listing := _relationships_name(source)):
            return ()
        root = self.xml(listing).root
        return root.iter("{*}Relationship") if with_external else INTERNAL_RELATIONSHIPS(root)

    def _part_of(self, source: str, relationship: Element) -> str | None:
        target = relationship.get("Target", "").replace("\\", "/")
        return self.find(posixpath.normpath(posixpath.join("/", posixpath.dirname(source), target)))

    def relate(self, source: str, kind: str, target: str, external: bool = False) -> str:
        """Adds a relationship, and returns its id. `kind` is a standard type's last word, or a whole type."""
        if not self.find(listing := _relationships_name(source)):
            self.write(listing, DECLARATION + f'<Relationships xmlns="{RELATIONSHIPS_NAMESPACE}"/>'.encode())
            self.set_content_type(listing, RELATIONSHIPS_TYPE)
        part = self.xml(listing)
        if part not in self._free_ids:
            self._free_ids[part] = _free_relationship_ids(part.root)
        new_id = next(self._free_ids[part])
        attributes = {
            "Id": new_id,
            "Type": kind if "/" in kind else (STRICT_RELATIONSHIP if self.is_strict else USUAL_RELATIONSHIP) + kind,
            "Target": target if external else posixpath.relpath("/" + target, "/" + posixpath.dirname(source)),
        }
        if external:
            attributes["TargetMode"] = "External"
        etree.SubElement(part.root, f"{{{RELATIONSHIPS_NAMESPACE}}}Relationship", attributes)
        return new_id

    def add_related(self, source: str, kind: str, name: str, content: bytes, content_type: str) -> str:
        """Adds the one part of its kind that `source` may have, in place of any relationship that leads nowhere."""
        for item in self.relationships(source):
            if item.kind == kind.rpartition("/")[2] and not item.part:
                self.xml(_relationships_name(source)).root.remove(item.element)
        name = self.add(name, content, content_type)
        self.relate(source, kind, name)
        return name

    def content_type(self, name: str) -> str | None:
        if (override := self._override(name)) is not None:
            return override.get("ContentType")
        defaults = self.xml(CONTENT_TYPES).root.iter("{*}Default")
        suffix = name.rpartition(".")[2].lower()
        return next((item.get("ContentType") for item in defaults if item.get("Extension", "").lower() == suffix), None)

    def set_content_type(self, name: str, content_type: str) -> None:
        if (current := self.content_type(name)) == content_type:
            return
        types, suffix = self.xml(CONTENT_TYPES).root, name.rpartition(".")[2].lower()
        if (override := self._override(name)) is not None:
            override.set("ContentType", content_type)
        elif current is None and suffix != "xml" and "." in posixpath.basename(name):
            attributes = {"Extension": suffix, "ContentType": content_type}
            types.insert(0, types.makeelement(f"{{{CONTENT_TYPES_NAMESPACE}}}Default", attributes))
        else:
            self._overrides[key_of(name)] = etree.SubElement(
                types, f"{{{CONTENT_TYPES_NAMESPACE}}}Override", PartName="/" + name, ContentType=content_type
            )

    def _override(self, name: str) -> Element | None:
        return self._overrides.get(key_of(name))

    @cached_property
    def _overrides(self) -> dict[str, Element]:
        """By part. Of two for one part, the first counts."""
        overrides = list(self.xml(CONTENT_TYPES).root.iter("{*}Override"))
        return {key_of(item.get("PartName", "")): item for item in reversed(overrides)}

    def save(
        self, kind: "pb.FileKind.ValueType" = pb.FILE_KIND_UNSPECIFIED, spelled: Mapping[XmlPart, bytes] | None = None
    ) -> tuple[pb.OutputFile, list[str]]:
        """The file as segments of the one that was opened, and the names of the parts that changed.

        `spelled` has any trees that the caller has spelled since their last change.
        """
        if kind in MAIN_TYPES:
            if kind in (pb.FILE_KIND_DOCX, pb.FILE_KIND_DOTX) and self.related(self.main_name, "vbaProject"):
                raise DocrelayError(
                    Code.INVALID_PATH, "This file has macros. Write it as .docm or .dotm, which keep them."
                )
            self.set_content_type(self.main_name, MAIN_TYPES[kind])
        changes = dict(self._written.values())
        for part in self._parsed.values():
            if (xml := part.changed_content(spelled.get(part) if spelled else None)) is not None:
                changes[part.name] = xml
        changes = {name: new for name, new in changes.items() if new is not None or self._archive.stored_name(name)}
        return pb.OutputFile(segments=self._archive.rewritten(changes)), list(changes)

    def content(self, kind: "pb.FileKind.ValueType" = pb.FILE_KIND_UNSPECIFIED) -> bytes:
        """The whole file as it is now."""
        return segments.join(self.save(kind)[0].segments, self._opened)


def _relationships_name(source: str) -> str:
    folder, name = posixpath.split(source)
    return posixpath.join(folder, "_rels", name + ".rels")


def _free_relationship_ids(listing: Element) -> Iterator[str]:
    taken = {item.get("Id") for item in listing}
    ids = (f"rId{number}" for number in count(len(listing) + 1))
    return (name for name in ids if name not in taken)


def _open_archive(content: bytes) -> Archive:
    if content.startswith(OLE_SIGNATURE) and "EncryptedPackage".encode("utf-16-le") in content:
        message = "This Word file is encrypted, which Docrelay cannot open. Save a copy without the password in Word."
        raise DocrelayError(Code.PASSWORD_REQUIRED, message)
    if not content.startswith(b"PK"):
        raise wrong_format(content, "a Word file (.docx)")
    return Archive(content)

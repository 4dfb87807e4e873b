"""A Word file's parts, with their relationships and content types."""

import posixpath
from dataclasses import dataclass
from itertools import count

from lxml import etree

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
    "xl/workbook.xml": "an Excel workbook",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "mimetype": "an OpenDocument file or an e-book",
    "Index/Document.iwa": "a Pages file",
}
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
        self._editable = editable
        self._parsed: dict[str, XmlPart] = {}
        self._written: dict[str, tuple[str, bytes | None]] = {}
        if content is None:
            self.write(CONTENT_TYPES, DECLARATION + f'<Types xmlns="{CONTENT_TYPES_NAMESPACE}"/>'.encode())

    @property
    def main_name(self) -> str:
        for name, description in OTHER_FORMATS.items():
            if self.find(name) and not self.find("word/document.xml"):
                raise DocrelayError(
                    Code.PARSE_ERROR, f"This is not a Word file: it is {description}. Save it as .docx."
                )
        if found := self.related(ROOT, "officeDocument"):
            return found[0]
        raise DocrelayError(Code.PARSE_ERROR, "This is a ZIP archive with no Word document in it. Get another copy.")

    @property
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
        numbered = (f"{stem.rstrip('0123456789')}{number}{suffix}" for number in count(1))
        name = next(free for free in numbered if not self.find(free)) if self.find(name) else name
        self.write(name, strict.to_strict(content) if suffix == ".xml" and self.is_strict else content)
        self.set_content_type(name, content_type)
        return name

    def remove(self, name: str) -> None:
        """Removes a part with its own relationships and content type. Relationships to it are the caller's job."""
        for gone in (name, _relationships_name(name)):
            if self.find(gone):
                self.write(gone, None)
            if (override := self._override(gone)) is not None:
                self.xml(CONTENT_TYPES).root.remove(override)

    def relationships(self, source: str) -> list[Relationship]:
        if not self.find(listing := _relationships_name(source)):
            return []
        found = []
        for item in self.xml(listing).root.iter("{*}Relationship"):
            target, external = item.get("Target", ""), item.get("TargetMode") == "External"
            path = posixpath.normpath(posixpath.join("/", posixpath.dirname(source), target.replace("\\", "/")))
            part = None if external else self.find(path)
            found.append(Relationship(item.get("Id", ""), item.get("Type", ""), target, part, external, item))
        return found

    def related(self, source: str, *kinds: str) -> list[str]:
        return list(dict.fromkeys(item.part for item in self.relationships(source) if item.kind in kinds and item.part))

    def relate(self, source: str, kind: str, target: str, external: bool = False) -> str:
        """Adds a relationship, and returns its id. `kind` is a standard type's last word, or a whole type."""
        if not self.find(listing := _relationships_name(source)):
            self.write(listing, DECLARATION + f'<Relationships xmlns="{RELATIONSHIPS_NAMESPACE}"/>'.encode())
            self.set_content_type(listing, RELATIONSHIPS_TYPE)
        root = self.xml(listing).root
        ids = (f"rId{number}" for number in count(len(root) + 1))
        new_id = next(name for name in ids if not root.xpath("boolean(*/@Id[. = $name])", name=name))
        attributes = {
            "Id": new_id,
            "Type": kind if "/" in kind else (STRICT_RELATIONSHIP if self.is_strict else USUAL_RELATIONSHIP) + kind,
            "Target": target if external else posixpath.relpath("/" + target, "/" + posixpath.dirname(source)),
        }
        attributes |= {"TargetMode": "External"} if external else {}
        etree.SubElement(root, f"{{{RELATIONSHIPS_NAMESPACE}}}Relationship", attributes)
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
            types.insert(
                0,
                types.makeelement(
                    f"{{{CONTENT_TYPES_NAMESPACE}}}Default", {"Extension": suffix, "ContentType": content_type}
                ),
            )
        else:
            etree.SubElement(
                types, f"{{{CONTENT_TYPES_NAMESPACE}}}Override", PartName="/" + name, ContentType=content_type
            )

    def _override(self, name: str) -> Element | None:
        overrides, key = self.xml(CONTENT_TYPES).root.iter("{*}Override"), key_of(name)
        return next((item for item in overrides if key_of(item.get("PartName", "")) == key), None)

    def save(self, kind: "pb.FileKind.ValueType" = pb.FILE_KIND_UNSPECIFIED) -> tuple[pb.OutputFile, list[str]]:
        """The file as segments of the one that was opened, and the names of the parts that changed."""
        if kind in MAIN_TYPES:
            if kind in (pb.FILE_KIND_DOCX, pb.FILE_KIND_DOTX) and self.related(self.main_name, "vbaProject"):
                raise DocrelayError(
                    Code.INVALID_PATH, "This file has macros. Write it as .docm or .dotm, which keep them."
                )
            self.set_content_type(self.main_name, MAIN_TYPES[kind])
        changes = dict(self._written.values())
        changes |= {part.name: xml for part in self._parsed.values() if (xml := part.changed_content()) is not None}
        changes = {name: new for name, new in changes.items() if new is not None or self._archive.stored_name(name)}
        return pb.OutputFile(segments=self._archive.rewritten(changes)), list(changes)


def _relationships_name(source: str) -> str:
    folder, name = posixpath.split(source)
    return posixpath.join(folder, "_rels", name + ".rels")


def _open_archive(content: bytes) -> Archive:
    if content.startswith(OLE_SIGNATURE) and "EncryptedPackage".encode("utf-16-le") in content:
        message = "This Word file is encrypted, which Docrelay cannot open. Save a copy without the password in Word."
        raise DocrelayError(Code.PASSWORD_REQUIRED, message)
    if not content.startswith(b"PK"):
        raise wrong_format(content, "a Word file (.docx)")
    return Archive(content)

"""Copies content from one Word file into another, with the pictures and other parts that it refers to."""

import hashlib
import posixpath
from weakref import WeakKeyDictionary

from lxml import etree

from docrelay_docx.package import strict
from docrelay_docx.package.parts import STRICT_RELATIONSHIP, USUAL_RELATIONSHIP, Package, Relationship
from docrelay_docx.package.references import references
from docrelay_docx.package.xml_part import DECLARATION, XmlPart
from docrelay_docx.wordml import dialects
from docrelay_docx.wordml.elements import MC, Element, duplicate

# Parts that nothing changes, so that many places may share one.
SHAREABLE_TYPES = ("image/", "application/vnd.openxmlformats-officedocument.wordprocessingml.printerSettings")
_SHAREABLE: WeakKeyDictionary[Package, dict[bytes, str]] = WeakKeyDictionary()


class Transplant:
    """Each part is copied once, and a picture that the target already has not at all.

    `missing` collects the targets that the source names and does not hold.
    """

    def __init__(self, source: Package, target: Package) -> None:
        self._source, self._target = source, target
        self._parts: dict[str, str] = {}
        self._links: dict[tuple[str, str, str], str] = {}
        self._relationships: dict[str, dict[str, Relationship]] = {}
        self._respells = source.is_strict != target.is_strict
        self.missing: list[str] = []

    def element(self, element: Element, origin: XmlPart, destination: XmlPart) -> Element:
        """A copy of an element of `origin` that is ready to be put into `destination`."""
        copy = duplicate(element)
        self._respell(copy)
        _declare_extensions(element, origin, destination)
        if used := references(copy):
            known = self.relationships(origin)
            for holder, attribute in used:
                old_id = holder.get(attribute, "")
                if old_id in known:
                    holder.set(attribute, self._link(known[old_id], origin, destination))
                else:
                    self.missing.append(old_id)
                    holder.set(attribute, "")
        return copy

    def relationships(self, origin: XmlPart) -> dict[str, Relationship]:
        """Those of one of the source's parts, by id."""
        if origin.name not in self._relationships:
            self._relationships[origin.name] = {item.id: item for item in self._source.relationships(origin.name)}
        return self._relationships[origin.name]

    def part(self, name: str, afresh: bool = False) -> str:
        """Copies a part and all that it refers to, and returns its new name. `afresh` makes a further copy of it."""
        if afresh or name not in self._parts:
            content, content_type = self._source.read(name), self._source.content_type(name)
            if (content_type or "").startswith(SHAREABLE_TYPES) and not self._source.relationships(name):
                self._parts[name] = self._shared(name, content, content_type or "")
                return self._parts[name]
            if self._respells and name.lower().endswith(".xml"):
                root = XmlPart(name, content, editable=False).root
                self._respell(root)
                content = DECLARATION + etree.tostring(root, encoding="utf-8", xml_declaration=False)
            elif strict.is_strict(content):
                content = strict.to_usual(content)
            new_name = self._parts[name] = self._target.add(name, content, content_type or "application/octet-stream")
            for item in self._source.relationships(name):
                # The copy's XML still names the old ids.
                self._relate(item, new_name)
                self._target.relationships(new_name)[-1].element.set("Id", item.id)
        return self._parts[name]

    def _shared(self, name: str, content: bytes, content_type: str) -> str:
        target = self._target
        if target not in _SHAREABLE:
            present = (item for item in target.names() if (target.content_type(item) or "").startswith(SHAREABLE_TYPES))
            _SHAREABLE[target] = {hashlib.sha256(target.read(item)).digest(): item for item in present}
        names, digest = _SHAREABLE[target], hashlib.sha256(content).digest()
        same = names.get(digest)
        if same is None or not target.find(same) or target.read(same) != content:  # it may have gone since
            same = names[digest] = target.add(name, content, content_type)
        return same

    def _link(self, item: Relationship, origin: XmlPart, destination: XmlPart) -> str:
        if (key := (origin.name, item.id, destination.name)) not in self._links:
            self._links[key] = self._relate(item, destination.name)
            if item.kind == "diagramData" and item.part:
                self._link_diagram_drawing(item.part, origin, destination)
        return self._links[key]

    def _link_diagram_drawing(self, data: str, origin: XmlPart, destination: XmlPart) -> None:
        """SmartArt's data names its drawing by a relationship of the story, not by one of its own."""
        known = self.relationships(origin)
        for pointer in self._target.xml(self._parts[data]).root.iter("{*}dataModelExt"):
            if drawing := known.get(pointer.get("relId", "")):
                pointer.set("relId", self._link(drawing, origin, destination))

    def _relate(self, item: Relationship, holder: str) -> str:
        kind = item.kind if item.type.startswith((USUAL_RELATIONSHIP, STRICT_RELATIONSHIP)) else item.type
        if item.part:
            return self._target.relate(holder, kind, self.part(item.part))
        if item.external:
            return self._target.relate(holder, kind, item.target, external=True)
        self.missing.append(posixpath.basename(item.target))
        return self._target.relate(holder, kind, "NULL", external=True)  # as Word marks a picture that it has lost

    def _respell(self, root: Element) -> None:
        if self._respells and self._target.is_strict:
            dialects.to_strict_values(root)
        elif self._respells:
            dialects.to_usual_values(root)


def _declare_extensions(element: Element, origin: XmlPart, destination: XmlPart) -> None:
    """Markup compatibility names namespaces by prefix, in attribute values, where lxml does not look."""
    for choice in element.iter(MC.Choice):
        for prefix in choice.get("Requires", "").split():
            if prefix in choice.nsmap:
                destination.declare(prefix, choice.nsmap[prefix])
    declared = origin.root.nsmap
    ignorable = {declared[prefix]: prefix for prefix in origin.root.get(MC.Ignorable, "").split() if prefix in declared}
    if ignorable:
        for namespace in sorted(_namespaces_in(element) & ignorable.keys()):
            prefix = ignorable[namespace]
            while destination.root.nsmap.get(prefix, namespace) != namespace:
                prefix += "x"  # Word 2010's previews gave w14 another namespace
            destination.declare(prefix, namespace, ignorable=True)


def _namespaces_in(element: Element) -> set[str]:
    names = set()
    for node in element.iter("*"):
        names.add(str(node.tag))
        names.update(node.keys())
    return {name[1:].partition("}")[0] for name in names}

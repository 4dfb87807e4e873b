"""Copies content from one Word file into another, with the pictures and other parts that it refers to."""

import posixpath

from lxml import etree

from docrelay_docx.package import strict
from docrelay_docx.package.parts import STRICT_RELATIONSHIP, USUAL_RELATIONSHIP, Package, Relationship
from docrelay_docx.package.xml_part import DECLARATION, XmlPart
from docrelay_docx.wordml import dialects
from docrelay_docx.wordml.elements import MC, Element, R, duplicate

VML_RELATIONSHIP = "{urn:schemas-microsoft-com:office:office}relid"


def references(root: Element) -> list[tuple[Element, str]]:
    """Each element and attribute that names a relationship."""
    return [
        (element, name)
        for element in root.iter("*")
        for name, text in element.items()
        if text and (name.startswith(f"{{{R.URI}}}") or name == VML_RELATIONSHIP)
    ]


class Transplant:
    """Each part is copied once. `missing` collects the targets that the source names and does not hold."""

    def __init__(self, source: Package, target: Package) -> None:
        self._source, self._target = source, target
        self._parts: dict[str, str] = {}
        self._links: dict[tuple[str, str, str], str] = {}
        self._respells = source.is_strict != target.is_strict
        self.missing: list[str] = []

    def element(self, element: Element, origin: XmlPart, destination: XmlPart) -> Element:
        """A copy of an element of `origin` that is ready to be put into `destination`."""
        copy = duplicate(element)
        self._respell(copy)
        _declare_extensions(element, origin, destination)
        if used := references(copy):
            known = {item.id: item for item in self._source.relationships(origin.name)}
            for holder, attribute in used:
                old_id = holder.get(attribute, "")
                if old_id not in known:
                    self.missing.append(old_id)
                holder.set(attribute, self._link(known[old_id], origin, destination) if old_id in known else "")
        return copy

    def part(self, name: str, afresh: bool = False) -> str:
        """Copies a part and all that it refers to, and returns its new name. `afresh` makes a further copy of it."""
        if afresh or name not in self._parts:
            content, content_type = self._source.read(name), self._source.content_type(name)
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

    def _link(self, item: Relationship, origin: XmlPart, destination: XmlPart) -> str:
        if (key := (origin.name, item.id, destination.name)) not in self._links:
            self._links[key] = self._relate(item, destination.name)
            if item.kind == "diagramData" and item.part:
                self._link_diagram_drawing(item.part, origin, destination)
        return self._links[key]

    def _link_diagram_drawing(self, data: str, origin: XmlPart, destination: XmlPart) -> None:
        """SmartArt's data names its drawing by a relationship of the story, not by one of its own."""
        known = {item.id: item for item in self._source.relationships(origin.name)}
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
        if self._respells:
            (dialects.to_strict_values if self._target.is_strict else dialects.to_usual_values)(root)


def _declare_extensions(element: Element, origin: XmlPart, destination: XmlPart) -> None:
    """Markup compatibility names namespaces by prefix, in attribute values, where lxml does not look."""
    for choice in element.iter(MC.Choice):
        for prefix in choice.get("Requires", "").split():
            if prefix in choice.nsmap:
                destination.declare(prefix, choice.nsmap[prefix])
    declared = origin.root.nsmap
    if ignorable := {declared[name]: name for name in origin.root.get(MC.Ignorable, "").split() if name in declared}:
        names = {name for node in element.iter("*") for name in (str(node.tag), *node.keys())}
        for namespace in sorted({name[1:].partition("}")[0] for name in names} & ignorable.keys()):
            destination.declare(ignorable[namespace], namespace, ignorable=True)


def drop_parts(package: Package, items: list[Relationship]) -> None:
    """Removes relationships, and the parts that only they led to."""
    before = _reachable(package)
    for item in items:
        if (listing := item.element.getparent()) is not None:
            listing.remove(item.element)
    for name in sorted(before - _reachable(package)):
        package.remove(name)


def _reachable(package: Package) -> set[str]:
    found: set[str] = set()
    waiting = [""]
    while waiting:
        new = {item.part for item in package.relationships(waiting.pop()) if item.part} - found
        found |= new
        waiting += new
    return found

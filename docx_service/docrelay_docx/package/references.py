"""Which relationships a part's XML uses, and removing those that it no longer does."""

from docrelay_docx.package.parts import ROOT, Package, Relationship
from docrelay_docx.package.xml_part import Element

RELATIONSHIP_ATTRIBUTES = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
VML_RELATIONSHIP = "{urn:schemas-microsoft-com:office:office}relid"


def names_a_relationship(attribute: str) -> bool:
    return attribute.startswith(RELATIONSHIP_ATTRIBUTES) or attribute == VML_RELATIONSHIP


def references(root: Element) -> list[tuple[Element, str]]:
    """Each element and attribute that names a relationship."""
    found = []
    for element in root.iter("*"):
        for name, text in element.items():
            if text and names_a_relationship(name):
                found.append((element, name))
    return found


def used_ids(root: Element) -> set[str]:
    """The ids of the relationships that an element and its content name."""
    return {element.get(attribute, "") for element, attribute in references(root)}


def drop_parts(package: Package, items: list[Relationship]) -> None:
    """Removes relationships, and the parts that only they led to."""
    before = reachable(package)
    for item in items:
        if (listing := item.element.getparent()) is not None:
            listing.remove(item.element)
    for name in sorted(before - reachable(package)):
        package.remove(name)


def reachable(package: Package) -> set[str]:
    found: set[str] = set()
    waiting = [ROOT]
    while waiting:
        new = {item.part for item in package.relationships(waiting.pop()) if item.part} - found
        found |= new
        waiting += new
    return found

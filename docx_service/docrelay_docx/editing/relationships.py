"""Takes addresses, pictures and charts out of the file once no story shows them."""

from docrelay_docx.package.references import drop_parts, names_a_relationship, used_ids
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W

LINKS_AND_PICTURES = (W.hyperlink, "{*}blip", "{*}svgBlip", "{*}imgLayer", "{*}imagedata", "{*}chart")


def in_use(document: Document) -> dict[XmlPart, set[str]]:
    """The ids by which each story names them."""
    found = {}
    for _, part in document.stories:
        attributes = (pair for element in part.root.iter(*LINKS_AND_PICTURES) for pair in element.items())
        found[part] = {text for name, text in attributes if names_a_relationship(name)}
    return found


def forget_unused(document: Document, relationship_ids: dict[XmlPart, set[str]]) -> None:
    """Those of these that nothing names any more."""
    package = document.package
    for part, ids in relationship_ids.items():
        if unused := ids and ids - used_ids(part.root):
            drop_parts(package, [item for item in package.relationships(part.name) if item.id in unused])

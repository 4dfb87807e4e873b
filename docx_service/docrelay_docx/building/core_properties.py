"""A file's title, author and other core properties."""

from collections.abc import Mapping

from lxml import etree

from docrelay_docx.building.runs import writable
from docrelay_docx.package.parts import ROOT, Package
from docrelay_docx.package.xml_part import DECLARATION

CORE = "http://schemas.openxmlformats.org/package/2006/metadata/core-properties"
DUBLIN_CORE = "http://purl.org/dc/elements/1.1/"
RELATIONSHIP = "http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties"
CONTENT_TYPE = "application/vnd.openxmlformats-package.core-properties+xml"
EMPTY_PART = DECLARATION + f'<cp:coreProperties xmlns:cp="{CORE}" xmlns:dc="{DUBLIN_CORE}"/>'.encode()
PROPERTIES = {
    "title": ("dc", DUBLIN_CORE, "title"),
    "subject": ("dc", DUBLIN_CORE, "subject"),
    "creator": ("dc", DUBLIN_CORE, "creator"),
    "description": ("dc", DUBLIN_CORE, "description"),
    "keywords": ("cp", CORE, "keywords"),
    "last_modified_by": ("cp", CORE, "lastModifiedBy"),
}


def title_of(package: Package) -> str:
    parts = package.related(ROOT, "core-properties")
    return package.xml(parts[0]).root.findtext(f"{{{DUBLIN_CORE}}}title", "").strip() if parts else ""


def set_properties(package: Package, values: Mapping[str, str]) -> dict[str, str]:
    """Sets properties by their names in PROPERTIES, and returns their old values."""
    parts = package.related(ROOT, "core-properties") or [
        package.add_related(ROOT, RELATIONSHIP, "docProps/core.xml", EMPTY_PART, CONTENT_TYPE)
    ]
    root, old = package.xml(parts[0]).root, {}
    for name, text in values.items():
        prefix, namespace, tag = PROPERTIES[name]
        element = root.find(f"{{{namespace}}}{tag}")
        if element is None:
            element = etree.SubElement(root, f"{{{namespace}}}{tag}", nsmap={prefix: namespace})
        old[name] = "".join(element.itertext())
        if old[name] != text:
            element[:] = []
            element.text = writable(text, tag)
    return old

"""The traces in a file's properties, settings and custom XML."""

from collections.abc import Iterator
from functools import partial

from lxml import etree

from docrelay_docx.editing.cleaning.trace import Trace, remove_parts
from docrelay_docx.package.parts import ROOT, Package
from docrelay_docx.package.references import drop_parts, used_ids
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml.elements import W14, W15, Element, W, detach, local_name

# By the name of each part's root: the properties that name people or history, and those that describe the document.
CORE, EXTENDED = "coreProperties", "Properties"
PERSONAL = {
    CORE: ("creator", "lastModifiedBy", "created", "modified", "lastPrinted", "revision"),
    EXTENDED: ("Company", "Manager", "Template", "TotalTime", "HeadingPairs", "TitlesOfParts", "HLinks"),
}
DESCRIPTIVE = {
    CORE: ("title", "subject", "keywords", "description", "category", "contentStatus", "identifier", "version"),
    EXTENDED: ("HyperlinkBase",),
}
# Word's copies of the headings and links as it last saved them, among numbers that say nothing.
COPIES = {"HeadingPairs": "", "TitlesOfParts": "titles when last saved", "HLinks": "links when last saved"}
SETTINGS = {
    W.attachedTemplate: "attached template",
    W.mailMerge: "mail-merge source",
    W.saveThroughXslt: "XSLT for saving",
    W14.docId: "document id",
    W15.docId: "document id",
}
# The systems that keep their own record of a file in it, by the start of their namespaces.
RECORDS = {
    "http://schemas.microsoft.com/office/2006/metadata/": "SharePoint",
    "http://schemas.microsoft.com/sharepoint/": "SharePoint",
    "http://www.imanage.com/": "iManage",
    "http://customooxmlschemas.google.com/": "Google Docs",
}
TRASH = "[trash]/"
MOST_DATA_CHARS = 300


def in_properties(package: Package, part: XmlPart) -> Iterator[Trace]:
    kind = local_name(part.root)
    if kind == EXTENDED and "custom" in _namespace(part.root):
        remove = partial(remove_parts, package, [part.name])
        for item in part.root.iterchildren("{*}property"):
            yield Trace(f"custom property {item.get('name')}", _words(item), remove)
    elif kind in PERSONAL and part.name not in _data_parts(package):
        for item in part.root.iterchildren("*"):
            name = local_name(item)
            if name in COPIES:
                texts = (text.text for text in item.iter("{*}lpstr", "{*}lpwstr") if text.text and COPIES[name])
                yield Trace(COPIES[name], "; ".join(texts), partial(detach, item))
            elif name in PERSONAL[kind]:
                yield Trace(name, _words(item), partial(detach, item))
            elif name in DESCRIPTIVE[kind]:
                yield Trace(name, _words(item))


def in_settings(package: Package, part: XmlPart) -> Iterator[Trace]:
    if part.root.tag != W.settings:
        return
    for variables in part.root.iterchildren(W.docVars):
        for item in variables.iterchildren(W.docVar):
            yield Trace(f"document variable {item.get(W.name)}", item.get(W.val, ""), partial(detach, variables))
    for setting in part.root.iterchildren(*SETTINGS):
        ids = used_ids(setting)
        links = [item for item in package.relationships(part.name) if item.id in ids]
        details = [item.target for item in links if item.external] or list(map(str, setting.attrib.values()))
        details += (item.get(W.val, "") for item in setting.iterchildren(W.connectString, W.query))
        name = SETTINGS[str(setting.tag)]
        yield Trace(name, "; ".join(dict.fromkeys(details)), partial(detach, setting))
        yield Trace(name, "", partial(drop_parts, package, links))


def in_custom_xml(package: Package, part: XmlPart) -> Iterator[Trace]:
    if part.name not in _data_parts(package):
        return
    namespace, words = _namespace(part.root), _words(part.root)[:MOST_DATA_CHARS]
    system = next((name for start, name in RECORDS.items() if namespace.startswith(start)), None)
    if system:
        yield Trace(f"{system} record", words or part.name, partial(remove_parts, package, [part.name]))
    elif words:
        yield Trace("custom XML", f"{words} ({part.name})")


def leftovers(package: Package) -> Iterator[Trace]:
    """A thumbnail shows the first page as it once was, and SharePoint leaves what it overwrote in [trash]."""
    if trash := [name for name in package.names() if name.startswith(TRASH)]:
        yield Trace("discarded parts", str(len(trash)), partial(remove_parts, package, trash))
    for name in package.related(ROOT, "thumbnail"):
        yield Trace("preview picture", name, partial(remove_parts, package, [name]))


def _data_parts(package: Package) -> list[str]:
    return package.related(package.main_name, "customXml")


def _namespace(element: Element) -> str:
    return etree.QName(element).namespace or ""


def _words(element: Element) -> str:
    return " ".join(filter(None, (text.strip() for text in element.itertext())))

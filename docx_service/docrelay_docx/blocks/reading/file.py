"""What the stories of a file share while they are read as blocks."""

import re
from functools import cached_property

from docrelay_docx.blocks import properties
from docrelay_docx.blocks.lists import ListReader
from docrelay_docx.blocks.losses import Losses
from docrelay_docx.blocks.objects import References
from docrelay_docx.building.copying.field_codes import codes_in
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W
from docrelay_docx.wordml.sections import sections
from docrelay_runtime.warning_codes import WarningCode

REVISIONS = W.all("ins del moveFrom moveTo rPrChange pPrChange tblPrChange trPrChange tcPrChange cellIns cellDel")
MARKED_LOSSES = {
    **dict.fromkeys(REVISIONS, (WarningCode.CHANGES_ACCEPTED, "")),
    W.commentReference: (WarningCode.COMMENTS_NOT_CARRIED, ""),
    W.sdt: (WarningCode.CONTROLS_FLATTENED, ""),
    W.ffData: (WarningCode.CONTROLS_FLATTENED, ""),
    W.ruby: (WarningCode.CONTENT_NOT_CARRIED, "phonetic guides (ruby)"),
    W.altChunk: (WarningCode.CONTENT_NOT_CARRIED, "imported chunks (altChunk)"),
    W.subDoc: (WarningCode.CONTENT_NOT_CARRIED, "subdocuments"),
    W.contentPart: (WarningCode.CONTENT_NOT_CARRIED, "ink"),
    W.permStart: (WarningCode.CONTENT_NOT_CARRIED, "editing permissions"),
    W.customXml: (WarningCode.CONTENT_NOT_CARRIED, "custom XML tags"),
    W.tblPrEx: (WarningCode.FORMATTING_NOT_CARRIED, "single rows' exceptions to their table's format"),
}


class FileReader:
    """What the stories of one file share. `losses` collects for the block in hand; swap it between blocks."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.theme = properties.theme_fonts(document)
        self.lists, self.references = ListReader(document, self.theme), References(document)
        self.losses: Losses = set()
        self._links: dict[str, dict[str, str]] = {}

    @cached_property
    def notes(self) -> dict[tuple[str, str | None], tuple[Element, XmlPart]]:
        parts = [(kind, part) for kind in ("footnote", "endnote") if (part := self.document.part(f"{kind}s"))]
        return {(kind, note.get(W.id)): (note, part) for kind, part in parts for note in part.root.iterchildren("*")}

    @cached_property
    def pointed_at(self) -> set[str]:
        """The words of all field codes and link anchors, which may name bookmarks."""
        roots = [part.root for _, part in self.document.stories]
        codes = (code for root in roots for code in codes_in(root))
        anchors = (link.get(W.anchor, "") for root in roots for link in root.iter(W.hyperlink))
        pointers = " ".join([*codes, *anchors])
        return set(re.findall(r"\w+", pointers))

    @cached_property
    def text_width(self) -> int:
        return sections.text_width(sections.main_section(self.document))

    def link_target(self, part: XmlPart, link_id: str) -> str:
        if part.name not in self._links:
            self._links[part.name] = {item.id: item.target for item in self.document.package.relationships(part.name)}
        return self._links[part.name].get(link_id, "")

    def note_losses(self, element: Element) -> None:
        self.losses |= {MARKED_LOSSES[str(mark.tag)] for mark in element.iter(*MARKED_LOSSES)}

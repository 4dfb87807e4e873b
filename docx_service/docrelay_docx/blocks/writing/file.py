"""What the stories of a file share while blocks are written into them."""

from collections.abc import Hashable, Mapping
from typing import Any

from docrelay_docx.blocks import properties
from docrelay_docx.blocks.lists import ListWriter
from docrelay_docx.blocks.losses import Losses
from docrelay_docx.blocks.named_styles import NamedStyles
from docrelay_docx.blocks.objects import Copier
from docrelay_docx.building.properties import new_properties
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, duplicate


class FileWriter:
    """What the stories of one file share."""

    def __init__(self, document: Document, sources: Mapping[str, bytes]) -> None:
        self.document = document
        self.losses: Losses = set()
        self.named_styles, self.lists = NamedStyles(document, self.losses), ListWriter(document)
        self.copier = Copier(document, sources, self.losses)
        self.run_formats: dict[Hashable, Element] = {}
        self._formats: dict[bytes, Element] = {}

    def formatted(self, tag: str, message: Any) -> Element:
        """A new w:pPr or w:tcPr with a message's formatting keys. Most are like an earlier one, and copying is fast."""
        keys = properties.keys_of(message.DESCRIPTOR, tag)
        settings = {name: item for name, item in properties.given(message).items() if name in keys}
        if (key := tag.encode() + type(message)(**settings).SerializeToString()) not in self._formats:
            holder = new_properties(tag)
            properties.write(holder, tag, message.DESCRIPTOR, settings)
            self._formats[key] = holder
        return duplicate(self._formats[key])

"""Links to the web, and to headings."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from urllib.parse import unquote

from docrelay_docx.building import links
from docrelay_docx.building.ids import new_annotation_id
from docrelay_docx.markdown.parsing import Node, plain_text
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W
from docrelay_runtime.warning_codes import WarningCode


class Links:
    def __init__(
        self,
        document: Document,
        nodes: list[Node],
        warn: Callable[[Node, WarningCode, str], None],
    ) -> None:
        """`nodes` are all of the Markdown's: only a heading that a link leads to gets a bookmark."""
        self._document, self._warn = document, warn
        self._headings = _headings_by_slug(nodes)
        self._bookmark_ids: dict[Node, str] = {}
        for address in (str(node.attrs["href"]) for node in nodes if node.type == "link"):
            heading = self._heading_at(address)
            if heading is not None and heading not in self._bookmark_ids:
                self._bookmark_ids[heading] = self._free_bookmark_id()

    def marked(self, heading: Node, content: list[Element]) -> list[Element]:
        """A heading's content, inside its bookmark if it has one."""
        if (bookmark_id := self._bookmark_ids.get(heading)) is None:
            return content
        start, end = links.bookmark(bookmark_id, _bookmark_name(bookmark_id))
        return [start, *content, end]

    def element(self, link: Node, part: XmlPart) -> Element | None:
        """An empty w:hyperlink. None, with a warning, for a link that is unsafe or leads nowhere."""
        address, title = str(link.attrs["href"]), str(link.attrs.get("title", ""))
        if address and not address.startswith("#"):
            element = links.external_link(self._document, part, address, title)
            if element is None:
                message = f"{address[: links.MOST_ADDRESS_CHARS_SHOWN]} is not {links.SAFE_TARGETS}, so it is no link."
                self._warn(link, WarningCode.LINK_NOT_MADE, message)
            return element
        if name := self._bookmark_at(address):
            return links.internal_link(name, title)
        message = f"no heading or bookmark answers to {address!r}, so its text is plain."
        self._warn(link, WarningCode.LINK_NOT_MADE, message)
        return None

    def _free_bookmark_id(self) -> str:
        while True:
            bookmark_id = new_annotation_id(self._document)
            if _bookmark_name(bookmark_id) not in self._taken_names:
                return bookmark_id

    def _heading_at(self, address: str) -> Node | None:
        return self._headings.get(unquote(address[1:]).lower()) if address.startswith("#") else None

    def _bookmark_at(self, address: str) -> str | None:
        if (heading := self._heading_at(address)) is not None and heading in self._bookmark_ids:
            return _bookmark_name(self._bookmark_ids[heading])
        name = unquote(address[1:])
        return name if name in self._taken_names else None

    @property
    def _taken_names(self) -> set[str]:
        return self._document.once(_bookmark_names)


def _bookmark_names(document: Document) -> set[str]:
    return {mark.get(W.name, "") for _, part in document.stories for mark in part.root.iter(W.bookmarkStart)}


def _bookmark_name(bookmark_id: str) -> str:
    return f"_Ref{bookmark_id}"


def _headings_by_slug(nodes: Iterable[Node]) -> dict[str, Node]:
    """As GitHub names them: "Next steps" is next-steps, and a second one next-steps-1."""
    headings = {}
    repeats: Counter[str] = Counter()
    for node in nodes:
        if node.type == "heading":
            slug = re.sub(r"[^\w\- ]", "", plain_text(node).strip().lower()).replace(" ", "-")
            headings[f"{slug}-{repeats[slug]}" if repeats[slug] else slug] = node
            repeats[slug] += 1
    return headings

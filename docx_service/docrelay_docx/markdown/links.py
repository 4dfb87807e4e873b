"""Links to the web, and to headings."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from urllib.parse import unquote

from docrelay_docx.markdown.parsing import Node, plain_text
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, R, W, new

SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):", re.IGNORECASE)
# Any other could run a script or a program when it is clicked.
SAFE_SCHEMES = ("http", "https", "mailto", "tel", "ftp")
MOST_TOOLTIP_CHARS = 255


class Links:
    def __init__(
        self,
        document: Document,
        nodes: Iterable[Node],
        next_id: Callable[[], str],
        warn: Callable[[Node, str, str], None],
    ) -> None:
        """`nodes` are all of the Markdown's: only a heading that a link leads to gets a bookmark."""
        self._document, self._warn = document, warn
        self._relationships: dict[tuple[str, str], str] = {}
        self._headings: dict[str, Node] = {}
        self._bookmarks: dict[Node, tuple[str, str]] = {}
        repeats: Counter[str] = Counter()
        targets = []
        for node in nodes:
            if node.type == "heading":
                slug = re.sub(r"[^\w\- ]", "", plain_text(node).strip().lower()).replace(" ", "-")
                self._headings[f"{slug}-{repeats[slug]}" if repeats[slug] else slug] = node
                repeats[slug] += 1
            elif node.type == "link" and (address := str(node.attrs["href"])).startswith("#"):
                targets.append(unquote(address[1:]).lower())
        for heading in dict.fromkeys(self._headings[slug] for slug in targets if slug in self._headings):
            mark_id = next(free for free in iter(next_id, None) if f"_Ref{free}" not in self._taken_names)
            self._bookmarks[heading] = (mark_id, f"_Ref{mark_id}")

    @cached_property
    def _taken_names(self) -> set[str]:
        return {mark.get(W.name, "") for _, part in self._document.stories for mark in part.root.iter(W.bookmarkStart)}

    def marked(self, heading: Node, content: list[Element]) -> list[Element]:
        if heading not in self._bookmarks:
            return content
        mark_id, name = self._bookmarks[heading]
        return [new(W.bookmarkStart, id=mark_id, name=name), *content, new(W.bookmarkEnd, id=mark_id)]

    def element(self, link: Node, part: XmlPart) -> Element | None:
        """An empty w:hyperlink. None, with a warning, for a link that is unsafe or leads nowhere."""
        address, element = str(link.attrs["href"]), new(W.hyperlink)
        scheme = SCHEME.match(address)
        if address.startswith("#") or not address:
            name = unquote(address[1:])
            if (heading := self._headings.get(name.lower())) in self._bookmarks and heading is not None:
                name = self._bookmarks[heading][1]
            elif not name or name not in self._taken_names:
                self._warn(
                    link, "LINK_NOT_MADE", f"no heading or bookmark answers to {address!r}, so its text is plain."
                )
                return None
            element.set(W.anchor, name)
        elif (scheme and scheme[1].lower() not in SAFE_SCHEMES) or unquote(address).startswith(("//", "\\\\")):
            allowed = ", ".join(SAFE_SCHEMES)
            self._warn(link, "LINK_NOT_MADE", f"{address[:100]} is not {allowed} or a path, so it is no link.")
            return None
        else:
            if (key := (part.name, address)) not in self._relationships:
                self._relationships[key] = self._document.package.relate(part.name, "hyperlink", address, external=True)
            element = element.makeelement(W.hyperlink, {R.id: self._relationships[key]}, {"w": W.URI, "r": R.URI})
        if title := str(link.attrs.get("title", "")):
            element.set(W.tooltip, title[:MOST_TOOLTIP_CHARS])
        return element

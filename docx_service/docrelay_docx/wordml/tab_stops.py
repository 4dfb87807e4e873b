"""The tab stops that are in force in a paragraph."""

from collections.abc import Iterable

from docrelay_docx.wordml.elements import Element, W, duplicate, ensure, new, put, value
from docrelay_docx.wordml.measures import twips
from docrelay_docx.wordml.styles import Styles


def _merged(holders: Iterable[Element]) -> dict[int, Element]:
    stops = {twips(stop, "pos") or 0: stop for item in holders for stop in item.iterfind(f"{W.pPr}/{W.tabs}/{W.tab}")}
    return {position: stop for position, stop in sorted(stops.items()) if stop.get(W.val) != "clear"}


def _chain(paragraph: Element, styles: Styles) -> list[Element]:
    return list(styles.chain(value(paragraph, W.pPr, W.pStyle) or styles.default_id))[::-1]


def in_force(paragraph: Element, styles: Styles) -> list[Element]:
    """Its styles' and its own, from left to right."""
    return list(_merged([*_chain(paragraph, styles), paragraph]).values())


def set_only(paragraph: Element, styles: Styles, stops: Iterable[Element]) -> None:
    """Makes these the paragraph's stops, clearing those that its styles would add."""
    cleared = {position: new(W.tab, val="clear", pos=position) for position in _merged(_chain(paragraph, styles))}
    wanted = cleared | {twips(stop, "pos") or 0: duplicate(stop) for stop in stops}
    if wanted:
        put(ensure(paragraph, W.pPr), new(W.tabs, *(stop for _, stop in sorted(wanted.items()))))

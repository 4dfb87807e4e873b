"""The tab stops that are in force in a paragraph."""

from collections.abc import Iterable

from docrelay_docx.wordml.elements import Element, W, value
from docrelay_docx.wordml.measures import twips
from docrelay_docx.wordml.styles.sheet import Styles


def in_force(paragraph: Element, styles: Styles) -> list[Element]:
    """Its styles' and its own, from left to right."""
    return list(_merged([*_styles_from_the_base(paragraph, styles), paragraph]).values())


def inherited(paragraph: Element, styles: Styles) -> dict[int, Element]:
    """Those that its styles give it, by position."""
    return _merged(_styles_from_the_base(paragraph, styles))


def position_of(stop: Element) -> int:
    return twips(stop, "pos") or 0


def _styles_from_the_base(paragraph: Element, styles: Styles) -> list[Element]:
    chain = styles.chain(value(paragraph, W.pPr, W.pStyle) or styles.default_id)
    return list(chain)[::-1]


def _merged(holders: Iterable[Element]) -> dict[int, Element]:
    stops = {}
    for holder in holders:
        for stop in holder.iterfind(f"{W.pPr}/{W.tabs}/{W.tab}"):
            stops[position_of(stop)] = stop
    return {position: stops[position] for position in sorted(stops) if stops[position].get(W.val) != "clear"}

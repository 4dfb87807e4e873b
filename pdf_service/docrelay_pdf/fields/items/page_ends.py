"""Makes an item whole when a page's end has cut it."""

from docrelay_pdf.fields.items.matching import AskedColumn
from docrelay_pdf.fields.items.rows import Body, Item
from docrelay_pdf.fields.phrases import PhrasePage, Span


def items_over_pages(bodies: list[Body], asked: list[AskedColumn]) -> list[Item]:
    """Words that start a page, ahead of its first item, may finish the last item of the page before."""
    word_columns = [wanted.name for wanted in asked if not wanted.is_numeric]
    items: list[Item] = []
    for body in bodies:
        for item in body.items:
            page = _page_of(item)
            if items and _page_of(items[-1]) is not page:
                figures = [span for name, spans in item.cells.items() if name not in word_columns for span in spans]
                for name in word_columns:
                    ahead = [span for span in body.words_before_the_items(name) if span.phrase.page is page]
                    _share_out(name, items[-1], ahead, item, figures)
            items.append(item)
    return items


def _page_of(item: Item) -> PhrasePage:
    """The one on which it begins."""
    return next(iter(item.cells.values()))[0].phrase.page


def _share_out(name: str, cut: Item, ahead: list[Span], following: Item, figures: list[Span]) -> None:
    """`figures` are those of the following item, and `ahead` the words too far over it to be its own."""
    if name in cut.cells:
        if _carry_on(ahead, cut.cells[name]):
            cut.cells[name].extend(ahead)
        return
    words = following.cells.get(name, [])
    above = [span for span in words if figures and span.phrase.bottom <= figures[0].phrase.top]
    if len(above) < len(words):
        ahead = ahead + above
        following.cells[name] = words[len(above) :]
    if ahead:
        cut.cells[name] = ahead


def _carry_on(words: list[Span], begun: list[Span]) -> bool:
    """Only a cell that already wraps is taken to go on, and only in the type that it ended in."""
    return bool(words) and len(begun) > 1 and words[0].phrase.look == begun[-1].phrase.look

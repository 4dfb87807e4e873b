"""Gives each Markdown list the look of the document's list styles, and a count of its own."""

from typing import NamedTuple

from docrelay_docx.markdown.conversion import Conversion
from docrelay_docx.wordml import new_lists
from docrelay_docx.wordml.elements import Element, W, child, discard, duplicate, new, number, value
from docrelay_docx.wordml.measures import twips

# Word has List Bullet and List Number up to 5.
STYLED_LEVELS = 5
# What ties a definition to its styles, or tells Word that two definitions are one.
IDENTITY = (W.nsid, W.tmpl, W.name, W.styleLink)


class Level(NamedTuple):
    """How the items of one list are marked. Lengths are in twips."""

    style_id: str
    list_id: str
    level: int
    left: int
    hanging: int
    source: Element  # the document's w:abstractNum that it looks like
    is_the_styles: bool  # the style alone gives this list and level


class Lists:
    def __init__(self, conversion: Conversion) -> None:
        self._conversion, self._document = conversion, conversion.document
        self._styled: dict[tuple[bool, int], Level] = {}

    def bullets(self, depth: int) -> Level:
        return self._of_style(False, depth)

    def numbers(self, depth: int, start: int, parent: Level | None) -> Level:
        """`parent` is the numbered list in whose item this is the first sublist, if so.

        Lists that share a definition share a count in Word, so any other gets a copy of the definition. That also
        keeps it from renumbering a list of the document that goes on after it.
        """
        styled = self._of_style(True, depth)
        if parent and start == 1 and parent.source is styled.source and parent.level < styled.level:
            return styled._replace(list_id=parent.list_id, is_the_styles=False)
        copy = duplicate(styled.source)
        discard(copy, *IDENTITY)
        copy.attrib.clear()
        for level in copy.iterchildren(W.lvl):
            discard(level, W.pStyle, W.start)
            is_own = level.get(W.ilvl) == str(styled.level)
            level.insert(0, new(W.start, val=start if is_own else 1))
            if is_own and styled.level and not (parent and start == 1):
                _count_alone(level, styled.level)
        return styled._replace(list_id=new_lists.add(self._document, copy), is_the_styles=False)

    def _of_style(self, numbered: bool, depth: int) -> Level:
        if (numbered, depth) not in self._styled:
            self._styled[numbered, depth] = self._look_up(numbered, depth)
        return self._styled[numbered, depth]

    def _look_up(self, numbered: bool, depth: int) -> Level:
        styles, name = self._document.styles, "List Number" if numbered else "List Bullet"
        style_id = self._conversion.style(f"{name} {min(depth + 1, STYLED_LEVELS)}" if depth else name)
        list_id = value(styles.inherited(style_id, W.pPr, W.numPr, W.numId)) or ""
        source = self._definition(list_id)
        levels = [] if source is None else list(source.iterchildren(W.lvl))
        depth_in_style = str(number(styles.inherited(style_id, W.pPr, W.numPr, W.ilvl)) or 0)
        tied = [item for item in levels if value(item, W.pStyle) == style_id]
        level = next(iter(tied or (item for item in levels if item.get(W.ilvl) == depth_in_style)), None)
        usable = depth < STYLED_LEVELS and level is not None and _marks(level, numbered)
        if not usable or source is None or level is None:
            source = new_lists.definition(self._document, new_lists.NUMBERS if numbered else new_lists.BULLETS)
            list_id = new_lists.first_instance(self._document, source)
            level = list(source.iterchildren(W.lvl))[min(depth, new_lists.LEVELS - 1)]
        indents = [child(styles.by_id[style_id], W.pPr, W.ind)] * usable + [child(level, W.pPr, W.ind)]
        left, hanging = (
            next((size for item in indents if (size := twips(item, *names)) is not None), 0)
            for names in (("left", "start"), ("hanging",))
        )
        return Level(style_id, list_id, twips(level, "ilvl") or 0, left, hanging, source, usable)

    def _definition(self, list_id: str) -> Element | None:
        """The list's w:abstractNum, through a numbering style if it names one."""
        part = self._document.part("numbering")
        if part is None:
            return None
        lists = (item for item in part.root.iterchildren(W.num) if item.get(W.numId) == list_id)
        wanted, definitions = value(next(lists, None), W.abstractNumId), list(part.root.iterchildren(W.abstractNum))
        found = next((item for item in definitions if item.get(W.abstractNumId) == wanted), None)
        if link := value(found, W.numStyleLink):
            return next((item for item in definitions if value(item, W.styleLink) == link), None)
        return found


def _marks(level: Element, numbered: bool) -> bool:
    """Whether a level shows the kind of mark that is wanted."""
    number_format = value(level, W.numFmt)
    return number_format not in ("bullet", "none") if numbered else number_format == "bullet"


def _count_alone(level: Element, depth: int) -> None:
    """With no number above it, a sublist reads 1. 2. 3. as it was typed, not a. or 1.1."""
    for tag, text in ((W.numFmt, "decimal"), (W.lvlText, f"%{depth + 1}.")):
        if (found := child(level, tag)) is not None:
            found.set(W.val, text)

"""Sorts a page's runs into sheets, one for each direction in which it is read."""

from docrelay_pdf.engines.model import Characters, Drawings, Run
from docrelay_pdf.engines.page import PdfPage
from docrelay_pdf.engines.strings import CJK, is_mostly_right_to_left
from docrelay_pdf.geometry import Box
from docrelay_pdf.page.model import Sheet, Word
from docrelay_pdf.page.sheets.overprints import without_overprints
from docrelay_pdf.page.sheets.words import add_askew, upright_word

# Less text than this in a second direction is labels: axis titles, turned column heads, a stamp in the margin.
LEAST_LETTERS_FOR_A_SHEET = 400
DOWNWARDS = 3


def prose_sheets(page: PdfPage, characters: Characters, runs: list[Run]) -> list[Sheet]:
    """One for each direction that much of the text runs in, the main one first. There is always one."""
    directions = _directions(runs)
    main, *others = _main_directions(runs, directions) or [page.rotation]
    views = {direction: page.view(direction - page.rotation) for direction in (main, *others)}
    words: dict[int, list[Word]] = {direction: [] for direction in views}
    attached = _attached_in_mixed_lines(characters)
    for run, direction in zip(runs, directions, strict=True):
        state = run.state
        if direction in views and not state.slanted:
            words[direction].append(upright_word(run, views[direction], direction != state.direction))
            if attached:
                words[direction][-1].attached = run.start in attached
        else:
            add_askew(words[main], run, views[main])
    sheets = []
    for direction, view in views.items():
        sheet = Sheet(view.frame, without_overprints(words[direction]), page.drawings(view.frame.turns))
        sheet.number_words()
        sheets.append(facing_right(sheet))
    _apply_tags(page, [word for sheet in sheets for word in sheet.words if word.mark >= 0])
    return sheets


def _attached_in_mixed_lines(characters: Characters) -> set[int]:
    """The positions that follow another letter. A bracket is printed at the far end of the name that it opens."""
    text, places = characters.text, characters.places
    if isinstance(places, range):
        return set()
    moved = (at for at in range(1, len(text)) if places[at] != at or places[at - 1] != at - 1)
    return {at for at in moved if not text[at - 1].isspace()}


def _directions(runs: list[Run]) -> list[int]:
    """A lone letter shows no direction, so on a page of vertical writing it goes with the rest."""
    down = sum([len(run.text) for run in runs if run.downwards])
    if not down:
        return [run.state.direction for run in runs]
    across = sum(len(run.text) for run in runs if len(run.text) > 1 and not run.downwards and CJK.match(run.text))

    def goes_down(run: Run) -> bool:
        return run.downwards or (down > across and len(run.text) == 1 and not run.state.direction)

    return [DOWNWARDS if goes_down(run) else run.state.direction for run in runs]


def _main_directions(runs: list[Run], directions: list[int]) -> list[int]:
    letters = dict.fromkeys(directions, 0)
    if len(letters) == 1:
        return list(letters)
    for run, direction in zip(runs, directions, strict=True):
        if not run.state.slanted:
            letters[direction] += len(run.text)
    ranked = sorted(letters, key=lambda direction: -letters[direction])
    return ranked[:1] + [direction for direction in ranked[1:] if letters[direction] >= LEAST_LETTERS_FOR_A_SHEET]


def _apply_tags(page: PdfPage, marked: list[Word]) -> None:
    tags = page.tags() if marked else {}
    for word in marked:
        if word.mark in tags:
            word.tagged_level, word.tagged_table = tags[word.mark]


def facing_right(sheet: Sheet) -> Sheet:
    """Mirrors a sheet that is mostly in a right-to-left script."""
    if is_mostly_right_to_left("".join([word.text for word in sheet.words])):
        width = sheet.frame.width
        for word in sheet.words:
            word.x0, word.x1 = width - word.x1, width - word.x0
        sheet.drawings = _mirror_image(sheet.drawings, width)
        sheet.mirrored = True
    return sheet


def _mirror_image(drawings: Drawings, width: float) -> Drawings:
    def mirrored(boxes: list[Box]) -> list[Box]:
        return [Box(width - box.x1, box.top, width - box.x0, box.bottom) for box in boxes]

    return Drawings(
        horizontal=[rule._replace(start=width - rule.end, end=width - rule.start) for rule in drawings.horizontal],
        vertical=[rule._replace(at=width - rule.at) for rule in reversed(drawings.vertical)],
        shades=mirrored(drawings.shades),
        pictures=mirrored(drawings.pictures),
        curves=mirrored(drawings.curves),
        dots=mirrored(drawings.dots),
        has_shapeless_text=drawings.has_shapeless_text,
    )

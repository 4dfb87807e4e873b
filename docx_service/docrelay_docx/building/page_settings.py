"""Writes a section's page, and a document's settings."""

from collections.abc import Iterable

from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, child, discard, new, put
from docrelay_docx.wordml.sections import sections

# The schema's order of w:settings, from the first child up to the last that we write.
ORDER = [
    getattr(W, name)
    for name in """writeProtection view zoom removePersonalInformation removeDateAndTime doNotDisplayPageBoundaries
    displayBackgroundShape printPostScriptOverText printFractionalCharacterWidth printFormsData embedTrueTypeFonts
    embedSystemFonts saveSubsetFonts saveFormsData mirrorMargins alignBordersAndEdges bordersDoNotSurroundHeader
    bordersDoNotSurroundFooter gutterAtTop hideSpellingErrors hideGrammaticalErrors activeWritingStyle proofState
    formsDesign attachedTemplate linkStyles stylePaneFormatFilter stylePaneSortMethod documentType mailMerge
    revisionView trackRevisions doNotTrackMoves doNotTrackFormatting documentProtection autoFormatOverride
    styleLockTheme styleLockQFSet defaultTabStop autoHyphenation consecutiveHyphenLimit hyphenationZone
    doNotHyphenateCaps showEnvelope summaryLength clickAndTypeStyle defaultTableStyle evenAndOddHeaders
    bookFoldRevPrinting bookFoldPrinting bookFoldPrintingSheets drawingGridHorizontalSpacing drawingGridVerticalSpacing
    displayHorizontalDrawingGridEvery displayVerticalDrawingGridEvery doNotUseMarginsForDrawingGridOrigin
    drawingGridHorizontalOrigin drawingGridVerticalOrigin doNotShadeFormData noPunctuationKerning
    characterSpacingControl printTwoOnOne strictFirstAndLastChars noLineBreaksAfter noLineBreaksBefore
    savePreviewPicture doNotValidateAgainstSchema saveInvalidXml ignoreMixedContent alwaysShowPlaceholderText
    doNotDemarcateInvalidXml saveXmlDataOnly useXSLTWhenSaving saveThroughXslt showXMLTags alwaysMergeEmptyNamespace
    updateFields hdrShapeDefaults footnotePr endnotePr""".split()  # noqa: SIM905
]


def set_page_size(section: Element, sides: Iterable[int], landscape: bool) -> None:
    width, height = sorted(sides, reverse=landscape)
    if sections.page_size(section) != (width, height) or child(section, W.pgSz) is None:
        size = put(section, new(W.pgSz, w=width, h=height))
        if landscape:
            size.set(W.orient, "landscape")


def set_margins(section: Element, sizes: dict[str, int]) -> None:
    present = sections.margins(section)
    wanted = present | sizes
    if wanted != present or child(section, W.pgMar) is None:
        put(section, new(W.pgMar, **wanted))


def set_setting(document: Document, tag: str, setting: Element | None) -> None:
    """Replaces a setting, or with None removes it."""
    part = document.part("settings") if setting is None else document.ensure_part("settings")
    if part is None:
        return
    discard(part.root, tag)
    if setting is not None:
        earlier = ORDER[: ORDER.index(tag)]
        position = max((number + 1 for number, item in enumerate(part.root) if item.tag in earlier), default=0)
        part.root.insert(position, setting)

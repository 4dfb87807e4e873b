"""The settings that belong to a document's look."""

from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, discard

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
    doNotHyphenateCaps showEnvelope summaryLength clickAndTypeStyle defaultTableStyle evenAndOddHeaders""".split()  # noqa: SIM905
]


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

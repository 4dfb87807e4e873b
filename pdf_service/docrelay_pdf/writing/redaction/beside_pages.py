"""Goes through every object of a file: scrubs those that can be, and refuses those that would keep a phrase."""

from collections.abc import Collection

from pikepdf import Array, Name, Pdf, Stream

from docrelay.errors import Code, DocrelayError
from docrelay_pdf.writing.objects import Id, data_of
from docrelay_pdf.writing.redaction import metadata
from docrelay_pdf.writing.redaction.attachments import Verdict, verdict
from docrelay_pdf.writing.redaction.holdings import Holding, holdings
from docrelay_pdf.writing.redaction.leftovers import ATTACHED_KEYS
from docrelay_pdf.writing.redaction.phrases import literal, occurs_in_bytes
from docrelay_pdf.writing.redaction.strings import KEYS_OF_TEXT_STREAMS, Scrubber, sort_name_trees

# Streams that say how things look: fonts, colours and functions.
FONT_KEYS = {"/FontFile", "/FontFile2", "/FontFile3", "/ToUnicode", "/Encoding", "/UseCMap", "/CIDToGIDMap", "/CIDSet"}
LOOK_ENTRIES = (Name.N, Name.FunctionType, Name.ShadingType, Name.HalftoneType)
REFUSALS = {
    Verdict.HOLDS: "It would remain in an attachment.",
    Verdict.UNKNOWN: "It could remain in an attachment that cannot be searched.",
}


def scrub(pdf: Pdf, scrubber: Scrubber, drawn: Collection[Id]) -> list[Verdict]:
    """Gives a verdict for each attachment."""
    attachments: dict[Id, Verdict] = {}
    for holding in holdings(pdf):
        item = holding.value
        if not isinstance(item, Stream) or holding.key in KEYS_OF_TEXT_STREAMS:
            scrubber.scrub(holding)
        elif holding.key == "/Metadata":
            metadata.scrub_xmp(holding, scrubber)
        elif holding.key in ATTACHED_KEYS and item.objgen not in drawn:
            if item.objgen not in attachments:
                attachments[item.objgen] = _require_clean_attachment(holding, scrubber)
        elif item.get(Name.Subtype) == Name.Image:
            metadata.scrub_jpeg(item, scrubber)
        elif item.objgen not in drawn and not _says_how_things_look(holding):
            _require_clean_stream(holding, scrubber)
    scrubber.scrub_authors_keys(pdf)
    if scrubber.places:
        sort_name_trees(pdf)
    return list(attachments.values())


def _says_how_things_look(holding: Holding) -> bool:
    is_palette = isinstance(holding.owner, Array) and holding.owner[0] == Name.Indexed
    is_for_a_picture = is_palette or holding.key == "/JBIG2Globals"
    return is_for_a_picture or holding.key in FONT_KEYS or any(key in holding.value for key in LOOK_ENTRIES)


def _require_clean_attachment(holding: Holding, scrubber: Scrubber) -> Verdict:
    """A message must not repeat what a pattern matched, so it gives no file's name."""
    found = verdict(data_of(holding.value), scrubber.phrases) if scrubber.phrases else Verdict.CLEAN
    if found in REFUSALS:
        raise DocrelayError(Code.UNSUPPORTED_EDIT, f"{REFUSALS[found]} Give drop_attachments to remove them all.")
    return found


def _require_clean_stream(holding: Holding, scrubber: Scrubber) -> None:
    if occurs_in_bytes(literal(scrubber.phrases), data_of(holding.value) or b""):
        raise DocrelayError(Code.UNSUPPORTED_EDIT, f"It would remain in some program's own data, under {holding.key}.")

"""redact. A call's redactions are made together, so that each page is read and proved once."""

from collections import defaultdict

from pikepdf import Name

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1.pdf_edit_pb2 import RedactPdf
from docrelay_pdf.geometry import Edges
from docrelay_pdf.page.reader import scanned_pages
from docrelay_pdf.writing import drawn, files
from docrelay_pdf.writing.batch import Batch, Outcome
from docrelay_pdf.writing.protection import is_xfa_only, remove_xfa
from docrelay_pdf.writing.redaction import beside_pages, leftovers, whole_files
from docrelay_pdf.writing.redaction.attachments import Verdict
from docrelay_pdf.writing.redaction.pages import Done, PageRedactor
from docrelay_pdf.writing.redaction.phrases import Phrase, literal
from docrelay_pdf.writing.redaction.proof import prove
from docrelay_pdf.writing.redaction.strings import MARK, Scrubber
from docrelay_runtime.cache import Source
from docrelay_runtime.operations import blamed
from docrelay_runtime.ranges import as_ranges
from docrelay_runtime.search.finding import Query
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import listed

NAME = "redact"


def redact(batch: Batch, edits: dict[int, RedactPdf]) -> dict[int, Outcome]:
    """`edits` and the outcomes are by position in the call."""
    phrases: dict[int, Phrase] = {}
    regions: dict[int, list[Edges]] = defaultdict(list)
    for position, edit in edits.items():
        with blamed(position, NAME):
            _require_one_target(edit)
            if edit.HasField("find"):
                phrases[position] = Phrase(Query(edit.find, edit.regex, edit.match_case, edit.whole_word))
            else:
                regions[edit.page].append(batch.edges(edit.page, edit.region))
    scrubber = Scrubber(list(phrases.values()))
    with blamed(min(phrases or edits), NAME):
        if any(edit.drop_attachments for edit in edits.values()):
            leftovers.remove_attachments(batch.pdf)
        done = _carry_out(batch, scrubber, regions)
    outcomes = {position: Outcome(1, [edit.page]) for position, edit in edits.items()}
    for position, phrase in phrases.items():
        with blamed(position, NAME):
            count = done.counts[phrase] + scrubber.counts[phrase] or _count_in_dropped_parts(batch, phrase)
        outcomes[position] = Outcome(count, done.pages[phrase])
    _report(batch, done, scrubber)
    return outcomes


def _require_one_target(edit: RedactPdf) -> None:
    if edit.HasField("find") == edit.HasField("region") or edit.HasField("page") != edit.HasField("region"):
        raise invalid("Give either find, which goes from the whole file, or page and region.")


def _carry_out(batch: Batch, scrubber: Scrubber, regions: dict[int, list[Edges]]) -> Done:
    pdf = batch.pdf
    if is_xfa_only(pdf):
        raise DocrelayError(Code.UNSUPPORTED_EDIT, "It would remain in the XFA form. Print that to a PDF first.")
    if scrubber.phrases:
        _require_searchable(batch)
    before = _as_edited(batch)
    redactor = PageRedactor(pdf, before, scrubber)
    for number in range(1, len(pdf.pages) + 1) if scrubber.phrases else sorted(regions):
        redactor.redact(number, regions.get(number, []))
    done = redactor.done

    remove_xfa(pdf, batch.warnings)
    leftovers.remove_signatures(pdf)
    streams = drawn.drawn_streams(pdf)
    redactor.require_clean_textures(list(streams.values()))
    removed = {item.objgen for items in done.removed.values() for item in items if item.is_indirect}
    leftovers.remove(pdf, streams, done.copies, removed)
    attachments = beside_pages.scrub(pdf, scrubber, streams)
    if (regions and attachments) or Verdict.HAS_PICTURES in attachments:
        message = "The file keeps its attachments, which may show the same. drop_attachments removes them."
        batch.warnings.add(WarningCode.MAY_REMAIN, message)
    if any(streams[key].get(Name.Subtype) == Name.Image for key in done.copies.keys() & streams.keys()):
        message = "A picture under a box is also drawn in another place, where it stays whole."
        batch.warnings.add(WarningCode.MAY_REMAIN, message)

    batch.must_rewrite = True
    password = before.password
    batch.proofs.append(lambda content: prove(before, files.source_of(content, password), scrubber.phrases, done))
    return done


def _require_searchable(batch: Batch) -> None:
    if not batch.recognised and (unread := scanned_pages(batch.source)):
        message = (
            f"It could remain on page {as_ranges(unread)}: a scan, or text that cannot be decoded. "
            'Add {"op": "ocr"} to this call, or redact by page and region.'
        )
        raise DocrelayError(Code.UNSUPPORTED_EDIT, message)


def _as_edited(batch: Batch) -> Source:
    """The call's other operations may have added text."""
    if not batch.has_changed:
        return batch.source
    batch.typesetter.embed_fonts()
    return files.source_of(files.rewritten(batch.pdf), batch.source.password)


def _count_in_dropped_parts(batch: Batch, phrase: Phrase) -> int:
    if not whole_files.holds(batch.source, literal([phrase])):
        raise DocrelayError(Code.NO_MATCH, "find has no match anywhere in the file. Copy the words from pdf_read.")
    return 1


def _report(batch: Batch, done: Done, scrubber: Scrubber) -> None:
    """No message quotes the file."""
    if scrubber.places:
        message = f"It was also in the file's {listed(scrubber.places)}, where it now reads {MARK}."
        batch.warnings.add(WarningCode.REDACTED_ELSEWHERE, message)
    if done.removed:
        message = (
            f"Links, comments or form fields under a box were removed whole, on page {as_ranges([*done.removed])}."
        )
        batch.warnings.add(WarningCode.REDACTED_ELSEWHERE, message)
    if done.unboxed:
        pages = as_ranges(sorted(set(done.unboxed)))
        message = f"On page {pages} it was in hidden text or a watermark. That is gone, with no box over other words."
        batch.warnings.add(WarningCode.REDACTED_ELSEWHERE, message)
    if scrubber.phrases and done.with_pictures:
        message = (
            f"Page {as_ranges(done.with_pictures)} has pictures. Words in them are found only where OCR read them "
            "rightly, so look at the result."
        )
        batch.warnings.add(WarningCode.MAY_REMAIN, message)

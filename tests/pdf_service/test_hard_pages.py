"""What a call does when a pattern, a page or the whole file is too much for it."""

import asyncio
import zlib

import pytest

from docrelay.v1 import pdf_pb2 as pb
from docrelay_pdf.reading import pages
from docrelay_pdf.rpcs import pacing, reading
from docrelay_runtime.service import Service
from tests.support import pdfs
from tests.support.pages import ocr_of, source_of
from tests.support.pdfs import lines, shown, stream
from tests.support.product import start
from tests.support.programs import require

WORKER_MEMORY_MB = 150


def test_a_runaway_pattern_is_a_timeout_and_the_next_search_works(product, pdf):
    path = pdf(lines("a" * 70 + "!"))
    error = product.refusal("TIMEOUT", "pdf_search", path=path, query="(a|a)+$", regex=True)
    assert "Simplify" in error.message
    assert product.call("pdf_search", path=path, query="a!")["total"] == 1


def test_a_read_that_is_out_of_time_stops_at_a_page_and_says_where_to_go_on(pdf, monkeypatch):
    monkeypatch.setattr(pacing.Pace, "is_late", True)
    document = {"content": pdf(lines("One"), lines("Two"), lines("Three")).read_bytes()}

    async def replies():
        service = Service()
        try:
            return [await reading.read_pdf(service, pb.ReadPdfRequest(document=document, first=n)) for n in (1, 2, 3)]
        finally:
            service.workers.close()

    found = [([page.text for page in r.pages], r.truncated, r.next.first) for r in asyncio.run(replies())]
    assert found == [(["One"], True, 2), (["Two"], True, 3), (["Three"], False, 0)]


def test_a_page_that_kills_its_worker_is_reported_in_place(tmp_path):
    packer = zlib.compressobj(1)
    huge = b"".join(packer.compress(b" " * 2**20) for _ in range(WORKER_MEMORY_MB)) + packer.flush()
    page = "<</Type/Page/Parent 2 0 R/Contents {} 0 R/Resources<</Font<</F 5 0 R>>>>>>"
    packed = stream(huge.decode("latin-1")).replace("<<", "<</Filter/FlateDecode", 1)
    objects = [page.format(7), packed, page.format(9), stream(shown("After"))]
    path = pdfs.raw(tmp_path / "a.pdf", shown("Before"), objects=objects, kids="3 0 R 6 0 R 8 0 R")
    log = tmp_path / "log"
    with log.open("w") as file, start("--root", tmp_path, "--worker-memory-mb", WORKER_MEMORY_MB, log=file) as product:
        reply = product.call("pdf_read", path=path)
    assert [(page["page"], page["text"]) for page in reply["pages"]] == [(1, "Before"), (2, ""), (3, "After")]
    assert [(warning["code"], warning["page"]) for warning in reply["warnings"]] == [("PAGE_UNREADABLE", 2)]
    assert "worker died" in log.read_text()


def test_plain_lines_say_that_struck_words_are_not_marked(tmp_path):
    path = pdfs.raw(tmp_path / "a.pdf", shown("Thirty days") + "60 703.5 m 87 703.5 l S")
    page, (warning,) = pages.read_page_plainly(source_of(path), 1)
    assert page.text == "Thirty days"
    assert "struck-out words" in warning.message and "OCR" not in warning.message


@pytest.mark.parametrize(("stamp", "code"), [(lines("Received"), "LAYOUT_UNKNOWN"), (pdfs.blank, "PAGE_SCANNED")])
def test_plain_lines_say_that_they_lack_what_ocr_read(pdf, monkeypatch, stamp, code):
    require("tesseract")
    monkeypatch.setattr(pages, "_loses_letters", lambda *_: True)
    source = source_of(pdf(pdfs.page(pdfs.scan, stamp)))
    _, (warning,) = pages.read_page(source, 1, False, ocr_of(source, "eng"), (), None)
    assert warning.code == code and "the words read by OCR" in warning.message

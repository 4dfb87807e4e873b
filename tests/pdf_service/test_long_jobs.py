"""OCR keeps its pages, and long jobs say how far they have come. Tesseract is a script that the test controls."""

import asyncio
import json
import os

import pytest

from docrelay.errors import Code, DocrelayError
from docrelay.v1.document_pb2 import Document
from docrelay.v1.fields_pb2 import ExtractFieldsRequest, FieldSchema
from docrelay.v1.pdf_pb2 import ReadPdfRequest
from docrelay.v1.pdf_tables_pb2 import ExtractPdfTablesRequest
from docrelay_pdf.rpcs import fields, reading, recognition, tables
from docrelay_runtime.observability import progress
from docrelay_runtime.service import Service
from docrelay_runtime.workers import Workers
from tests.support import pdfs
from tests.support.product import eventually, start

SCRIPT = r"""#!/bin/sh
[ "$1" = --list-langs ] && exec printf 'Languages:\neng\n'
cat > /dev/null
folder=$(dirname "$0")
while [ -e "$folder/hold" ] && [ -s "$folder/pages" ]; do sleep 0.05; done
printf . >> "$folder/pages"
printf 'level\n5\t1\t1\t1\t1\t1\t300\t300\t200\t40\t95\tTotal:\n5\t1\t1\t1\t1\t2\t520\t300\t200\t40\t95\t$12.00\n'
"""


@pytest.fixture
def pages_recognised(tmp_path, monkeypatch):
    (tmp_path / "pages").touch()
    (tmp_path / "tesseract").write_text(SCRIPT)
    (tmp_path / "tesseract").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return lambda: len((tmp_path / "pages").read_text())


@pytest.fixture
def serve():
    """Runs a handler in this process, always on the same service."""
    service = Service()
    service.workers = Workers(1, 8)
    with asyncio.Runner() as runner:
        yield lambda handler, request: runner.run(handler(service, request))
    service.workers.close()


def test_fields_go_on_where_time_ran_out_and_no_page_is_recognised_twice(pdf, serve, pages_recognised, monkeypatch):
    class TimeForTwoPages:
        def __init__(self, _):
            self.before = pages_recognised()

        is_late = property(lambda self: pages_recognised() - self.before >= 2)

    monkeypatch.setattr(recognition, "Pace", TimeForTwoPages)
    scan = {"document": Document(content=pdf(*[pdfs.scan] * 3).read_bytes()), "ocr_language": "eng"}
    request = ExtractFieldsRequest(schema=FieldSchema(builtin="invoice"), **scan)
    with pytest.raises(DocrelayError, match="Repeat this call") as caught:
        serve(fields.extract_fields, request)
    assert (caught.value.code, caught.value.details) == (Code.TIMEOUT, {"pages_done": 2, "pages": 3})
    assert json.loads(serve(fields.extract_fields, request).data_json)["total_amount"] == 12
    assert [page.text for page in serve(reading.read_pdf, ReadPdfRequest(**scan)).pages] == ["Total: $12.00"] * 3
    assert pages_recognised() == 3


def test_tables_count_their_pages(pdf, serve, monkeypatch):
    reported = []
    monkeypatch.setattr(progress, "report", lambda *state: reported.append(state))
    document = Document(content=pdf(pdfs.lines("a"), pdfs.lines("b")).read_bytes())
    serve(tables.extract_pdf_tables, ExtractPdfTablesRequest(document=document))
    assert reported == [(1, 2), (2, 2)]


def test_pages_done_reach_the_client(pdf, tmp_path, pages_recognised):
    heard = []

    async def listen(done, total, _):
        heard.append((int(done), total))

    (tmp_path / "hold").touch()
    with start("--root", tmp_path, "--tools", "pdf", env={"PATH": os.environ["PATH"]}) as product:
        call = product.begin("pdf_read", {"path": pdf(pdfs.scan, pdfs.scan), "ocr": True}, progress_callback=listen)
        eventually(lambda: (1, 2) in heard)
        (tmp_path / "hold").unlink()
        assert len(call.result(60).structured_content["pages"]) == 2

"""Folders that need more than one call. The services are stand-ins, and time is the event loop's own."""

import asyncio
import csv
import json
import selectors
from collections import Counter

import pytest

from docrelay.errors import Code, DocrelayError
from docrelay.v1.fields_pb2 import ExtractFieldsResponse, ValidateFieldsRequest, ValidateFieldsResponse
from docrelay.v1.pdf_search_pb2 import PdfHit, SearchPdfRequest, SearchPdfResponse
from docrelay_gateway.calls.call import Environment
from docrelay_gateway.calls.dispatch import Dispatcher
from docrelay_gateway.files.fence import Fence
from docrelay_gateway.tools import catalogue
from docrelay_runtime.limits import limits
from tests.support.product import warning_codes

BATCH = {"schema": "invoice", "out_path": "all.csv"}


class SkippingLoop(asyncio.SelectorEventLoop):
    """Jumps to the next timer when nothing is ready. What would run in a thread runs at once."""

    now = 0.0

    def __init__(self):
        loop = self

        class Selector(selectors.DefaultSelector):
            def select(self, timeout=None):
                loop.now += timeout or 0
                return super().select(0)

        super().__init__(Selector())

    def time(self):
        return self.now

    def run_in_executor(self, executor, function, *arguments):
        async def at_once():
            return function(*arguments)

        return self.create_task(at_once())


class Service:
    """A file's content is how many seconds it takes, or else it is a scan."""

    def __init__(self):
        self.running = self.most_running = 0
        self.calls = Counter()

    async def call(self, request, file=None, progress=None):
        if isinstance(request, ValidateFieldsRequest):
            return ValidateFieldsResponse(properties=["name"])
        self.calls[file.path.name] += 1
        self.running += 1
        self.most_running = max(self.most_running, self.running)
        try:
            await (asyncio.sleep(int(file.content)) if file.content.isdigit() else self.scan(file))
        finally:
            self.running -= 1
        if isinstance(request, SearchPdfRequest):
            return SearchPdfResponse(total=1, hits=[PdfHit(page=1, snippet="term")][request.offset :])
        return ExtractFieldsResponse(data_json=json.dumps({"name": file.path.stem}))

    async def scan(self, file):
        """One of three pages a call. A stuck one never gets past the first."""
        done = 1 if file.content == b"stuck" else self.calls[file.path.name]
        if done < 3:
            raise DocrelayError(Code.TIMEOUT, "Repeat this call.", {"pages_done": done, "pages": 3})


@pytest.fixture
def service():
    return Service()


@pytest.fixture
def replies(tmp_path, service):
    environment = Environment(Fence([tmp_path]), service, service, "A", keeps_backups=True)

    async def call(tool, arguments):
        return await Dispatcher(catalogue.offered(["fields"], over_http=False), environment).call(tool, arguments)

    def every(tool, files, *, times=1, **arguments):
        for name, content in files.items():
            (tmp_path / f"{name}.pdf").write_text(str(content))
        found = []
        with asyncio.Runner(loop_factory=SkippingLoop) as runner:
            while not found or found[-1]["truncated"]:
                assert len(found) < 100
                arguments |= found[-1]["next"] if found else {}
                found.append([runner.run(call(tool, arguments)).data for _ in range(times)][-1])
        return found

    return every


def names_in_table(folder):
    with open(folder / "all.csv", encoding="utf-8-sig", newline="") as file:
        return [row["name"] for row in csv.DictReader(file)]


def slow_files(count=100):
    return {f"{number:03}": 7 for number in range(count)}


@pytest.mark.parametrize("budget", [200, 9000])
def test_a_search_goes_on_where_time_ran_out(replies, service, budget):
    pages = replies("search_documents", slow_files(), query="term", max_chars=budget)
    assert [hit["path"] for page in pages for hit in page["hits"]] == [f"{name}.pdf" for name in slow_files()]
    assert warning_codes(pages[0]) == {"TOTAL_INCOMPLETE"} and pages[0]["total"] < 100
    assert (pages[-1]["total"], pages[-1]["warnings"]) == (100, [])
    assert service.most_running == limits().files_at_once


def test_later_replies_do_not_count_the_folder_again(replies, service):
    pages = replies("search_documents", {f"{number:03}": 1 for number in range(200)}, query="term", max_chars=700)
    assert len(pages) > 5 and {page["total"] for page in pages} == {200}
    assert service.calls["199.pdf"] <= 3


@pytest.mark.parametrize("place", ["000", "030"])
def test_a_file_that_never_ends_costs_only_itself(replies, place):
    pages = replies("search_documents", slow_files(50) | {place: 9999}, query="term")
    (given_up,) = [file for page in pages for file in page["unsearched"]]
    assert (given_up["path"], given_up["reason"][:7]) == (f"{place}.pdf", "TIMEOUT")
    assert sum(len(page["hits"]) for page in pages) == 49


@pytest.mark.parametrize("budget", [300, 9000])
def test_the_table_ends_with_each_row_once_though_every_call_is_repeated(replies, tmp_path, budget):
    files = {"-minus": 1} | slow_files()
    pages = replies("extract_fields_batch", files, times=2, max_chars=budget, **BATCH)
    assert "TABLE_INCOMPLETE" in warning_codes(pages[0]) - warning_codes(pages[-1])
    assert [row["data"]["name"] for page in pages for row in page["rows"]] == list(files)
    assert names_in_table(tmp_path) == ["'-minus", *slow_files()]
    assert [path.name for path in tmp_path.glob("*.csv")] == ["all.csv"]


def test_a_long_scan_goes_on_while_it_gains_pages(replies, tmp_path):
    pages = replies("extract_fields_batch", {"a": 1, "b": "long", "c": "stuck", "d": 1}, ocr=True, **BATCH)
    assert [row.get("error", "")[:7] for page in pages for row in page["rows"]] == ["", "", "TIMEOUT", ""]
    assert names_in_table(tmp_path) == ["a", "b", "", "d"]


def test_a_row_too_long_for_the_reply_or_for_excel_says_so(replies, service, tmp_path):
    async def call(request, *_):
        if isinstance(request, ValidateFieldsRequest):
            return ValidateFieldsResponse(properties=["name"])
        return ExtractFieldsResponse(data_json=json.dumps({"name": ["item"] * 5000}))

    service.call = call
    (reply,) = replies("extract_fields_batch", {"a": 1}, **BATCH)
    assert warning_codes(reply) == {"REPLY_SHORTENED", "CELL_TOO_LONG"}
    assert len(json.dumps(reply)) < 18_000
    assert json.loads(*names_in_table(tmp_path)) == ["item"] * 5000

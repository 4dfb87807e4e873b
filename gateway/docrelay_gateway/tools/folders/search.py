"""search_documents."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from docrelay.errors import Code, DocrelayError, invalid
from docrelay.v1 import folders_pb2 as pb
from docrelay.v1.document_pb2 import Warning
from docrelay.v1.docx_search_pb2 import ParagraphHit, SearchDocxRequest
from docrelay.v1.pdf_search_pb2 import SearchPdfRequest
from docrelay_gateway.calls.call import Call
from docrelay_gateway.calls.reply import Reply
from docrelay_gateway.calls.tool import Effect, Tool
from docrelay_gateway.files import kinds
from docrelay_gateway.schema.replies import to_json
from docrelay_gateway.schema.shapes import Json
from docrelay_gateway.services.backend import Backend
from docrelay_gateway.tools import paragraph_hit
from docrelay_gateway.tools.folders.choosing import about, choose
from docrelay_gateway.tools.folders.sweep import Sweep, reason
from docrelay_runtime.paging import Pager
from docrelay_runtime.ranges import as_ranges
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import warning

OLD_FORMAT = "Files of this format are not searched. docx_convert makes a .docx of it."
PDF_ADVICE = {
    Code.SCANNED_PDF: "It is a scan, with no text. Use pdf_search with ocr.",
    Code.PASSWORD_REQUIRED: "It is encrypted. Use pdf_search with its password.",
}
WARNING_OVERHEAD = 40


@dataclass
class _Found:
    """In one file. `hits` are those that one reply could hold."""

    total: int = 0
    hits: list[pb.FolderHit] = field(default_factory=list)
    warnings: list[Warning] = field(default_factory=list)
    unsearched: str = ""


class _Search:
    """Fills one reply. The first also counts the hits that do not fit."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._request: pb.SearchDocumentsRequest = call.request
        self._response = pb.SearchDocumentsResponse()
        self._pager = Pager(self._request, self._response)
        self._unreachable: dict[Backend, _Found] = {}

    async def run(self) -> pb.SearchDocumentsResponse:
        request, response = self._request, self._response
        if not request.query:
            raise invalid("query is empty. Give the words to find.", argument="query")
        if not 0 <= request.skip <= request.offset or (request.offset and not request.start):
            raise invalid("offset needs the rest of next. Pass all the values from the last reply's next.")
        self._pager.skip(request.offset)
        done = 0
        async with Sweep(self._search_file, self._call.progress) as sweep:
            choice = await choose(self._call, kinds.WORD + kinds.PDF + kinds.CONVERTIBLE)
            response.warnings.extend(choice.warnings)
            response.total = request.offset
            async for path, outcome in sweep.outcomes(choice.paths):
                done += 1
                self._add(path, _failed(path, outcome) if isinstance(outcome, DocrelayError) else outcome)
                if response.truncated and request.total:
                    break
        self._close(choice.paths, done)
        return response

    def _given_before(self, path: str) -> int:
        return self._request.skip if path == self._request.start else 0

    async def _search_file(self, path: str) -> _Found:
        if kinds.are_of(kinds.CONVERTIBLE, path):
            return _Found(unsearched=OLD_FORMAT)
        is_pdf = kinds.are_of(kinds.PDF, path)
        service = self._call.environment.pdf if is_pdf else self._call.environment.docx
        if service in self._unreachable:  # each try would take seconds, and the other service's files still count
            return self._unreachable[service]
        asked: Any = SearchPdfRequest(unplaced=True) if is_pdf else SearchDocxRequest()
        for name in ("query", "regex", "match_case", "whole_word"):
            setattr(asked, name, getattr(self._request, name))
        asked.offset = self._given_before(path)
        asked.max_chars = 1 if self._response.truncated else self._pager.budget
        try:
            async with self._call.borrow(path) as file:
                answer = await service.call(asked, file)
        except DocrelayError as error:
            if not error.details.get("unreachable"):
                raise
            return self._unreachable.setdefault(service, _failed(path, error))
        return _found_in_pdf(path, answer) if is_pdf else _found_in_word_file(path, answer)

    def _add(self, path: str, found: _Found) -> None:
        response, given = self._response, self._given_before(path)
        response.total += max(found.total - given, 0)
        if response.truncated:
            return
        for hit in found.hits:
            size = len(hit.path) + len(hit.snippet) + sum(map(len, hit.struck))
            if not self._pager.add(response.hits, hit, None, extra=size):
                break
            given += 1
        if given < found.total or not self._add_notes(path, found):
            self._stop_at(path, given)

    def _add_notes(self, path: str, found: _Found) -> bool:
        """They follow the file's last hit, so that each is given once."""
        warnings = [about(path, item) for item in found.warnings]
        size = sum(len(item.message) + WARNING_OVERHEAD for item in warnings)
        if found.unsearched:
            size += len(path) + len(found.unsearched)
        if size and not self._pager.add([], path, None, extra=size):
            return False
        self._response.warnings.extend(warnings)
        if found.unsearched:
            self._response.unsearched.add(path=path, reason=found.unsearched)
        return True

    def _stop_at(self, path: str, given: int) -> None:
        offset = self._request.offset + len(self._response.hits)
        self._response.truncated = True
        self._response.next.CopyFrom(pb.NextHits(offset=offset, start=path, skip=given))

    def _close(self, paths: list[str], done: int) -> None:
        response, left = self._response, len(paths) - done
        if left and not response.truncated:
            self._stop_at(paths[done], 0)
        if left and not self._request.total:
            message = f"total counts the hits so far: {left:,} files are yet to be searched. Go on with next."
            response.warnings.append(warning(WarningCode.TOTAL_INCOMPLETE, message))
        elif response.truncated:
            response.total = response.next.total = max(response.total, self._request.total if left else 0)


def _failed(path: str, error: DocrelayError) -> _Found:
    return _Found(unsearched=reason(error, PDF_ADVICE if kinds.are_of(kinds.PDF, path) else {}))


def _found_in_word_file(path: str, answer: Any) -> _Found:
    def hit(item: ParagraphHit) -> pb.FolderHit:
        place: Json = {"index": item.index, "clause": item.clause or None, "story": item.story or None}
        return pb.FolderHit(path=path, snippet=item.snippet, struck=item.struck, **place)

    return _Found(answer.total, list(map(hit, answer.hits)), list(answer.warnings))


def _found_in_pdf(path: str, answer: Any) -> _Found:
    hits = [pb.FolderHit(path=path, page=item.page, snippet=item.snippet) for item in answer.hits]
    found = _Found(
        answer.total, hits, [item for item in answer.warnings if item.code != WarningCode.PAGES_NOT_SEARCHED]
    )
    if answer.unsearched_pages:
        pages = as_ranges(answer.unsearched_pages)
        found.unsearched = f"Only in part: pages {pages} have no usable text. Use pdf_search with ocr."
    return found


async def search_documents(call: Call) -> Reply:
    data = to_json(await _Search(call).run())
    lines = [f"{len(data['hits'])} of {data['total']} hits"]
    for path, hits in groupby(data["hits"], lambda hit: hit["path"]):
        lines += [f"--- File {path}", *map(_hit_line, hits)]
    lines += [f"Not searched: {file['path']}: {file['reason']}" for file in data["unsearched"]]
    return Reply.readable(data, lines)


def _hit_line(hit: Json) -> str:
    return f"Page {hit['page']}, {hit['snippet']}" if "page" in hit else paragraph_hit.line(hit)


TOOL = Tool(
    "search_documents",
    "Search a folder",
    "Find words or a pattern in all the Word files and PDFs of a folder and its subfolders. Each hit has its path, "
    "and a page or paragraph index. unsearched names files that could not be read, such as scans.",
    Effect.READS,
    pb.SearchDocumentsRequest,
    search_documents,
    own=(),
)

"""The RPC that compares two Word files."""

from typing import Any

from docrelay.v1.docx_compare_pb2 import CompareDocxRequest, CompareDocxResponse, Difference
from docrelay_docx.comparing.comparison import compare
from docrelay_runtime import cache
from docrelay_runtime.limits import check_file_size
from docrelay_runtime.paging import Pager
from docrelay_runtime.rpc_handlers import Rpc
from docrelay_runtime.service import Service


async def compare_docx(service: Service, request: CompareDocxRequest) -> CompareDocxResponse:
    source = await service.cache.source(request.document)
    request.ClearField("document")
    check_file_size(len(request.revised))
    key = (source.key, compare, await cache.sha256(request.revised))
    wants_redline = request.HasField("output")
    whole: CompareDocxResponse | None = None if wants_redline else service.cache.get(key)
    if whole is None:
        whole = await service.workers.run(compare, source, request)
        service.keep(key, CompareDocxResponse(changes=whole.changes, warnings=whole.warnings))  # for the next page
    response = CompareDocxResponse(total=len(whole.changes), warnings=whole.warnings)
    Pager(request, response).fill(response.changes, whole.changes, _texts, extra=lambda item: len(item.detail))
    if wants_redline:
        response.file.CopyFrom(whole.file)
        await service.deliver(response.file, request.output, source)
    return response


def _texts(difference: Difference) -> list[tuple[Any, str]]:
    return [(difference, "marked"), (difference, "before"), (difference, "after")]


RPCS: list[Rpc] = [compare_docx]

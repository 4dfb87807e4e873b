"""SearchDocx."""

from docrelay.v1.docx_search_pb2 import SearchDocxRequest, SearchDocxResponse
from docrelay_docx.reading import contents
from docrelay_docx.search import hits
from docrelay_runtime.rpc_handlers import Rpc
from docrelay_runtime.service import Service


async def search_docx(service: Service, request: SearchDocxRequest) -> SearchDocxResponse:
    source = await service.cache.source(request.document)
    request.ClearField("document")
    # In a worker, which can be stopped whatever the pattern does.
    response = await service.workers.run(hits.search, await service.cached(contents.read, source), request)
    response.sha256 = source.sha256
    return response


RPCS: list[Rpc] = [search_docx]

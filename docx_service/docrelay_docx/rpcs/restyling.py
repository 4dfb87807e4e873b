"""The RPC that restyles a draft."""

from docrelay.v1.docx_reformat_pb2 import ReformatDocxRequest, ReformatDocxResponse
from docrelay_docx.restyling.restyling import restyle
from docrelay_runtime.limits import check_file_size
from docrelay_runtime.rpc_handlers import Rpc
from docrelay_runtime.service import Service


async def reformat_docx(service: Service, request: ReformatDocxRequest) -> ReformatDocxResponse:
    source = await service.cache.source(request.document)
    request.ClearField("document")
    check_file_size(len(request.template))
    response = await service.workers.run(restyle, source, request)
    await service.deliver(response.file, request.output, source)
    return response


RPCS: list[Rpc] = [reformat_docx]

"""The RPC that joins Word files."""

from docrelay.errors import invalid
from docrelay.v1.docx_assemble_pb2 import AssembleDocxRequest, AssembleDocxResponse
from docrelay_docx.assembling.assembly import assemble
from docrelay_runtime import operations
from docrelay_runtime.rpc_handlers import Rpc
from docrelay_runtime.service import Service


async def assemble_docx(service: Service, request: AssembleDocxRequest) -> AssembleDocxResponse:
    if not request.sources:
        raise invalid("sources is empty. Give at least one file.")
    sources = []
    for position, wanted in enumerate(request.sources):
        with operations.blamed_on_source(position, wanted.path):
            sources.append(await service.cache.source(wanted.document))
        wanted.ClearField("document")
    response = await service.workers.run(assemble, sources, request)
    await service.deliver(response.file, request.output, sources[0])
    return response


RPCS: list[Rpc] = [assemble_docx]

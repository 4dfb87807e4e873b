"""LayOutDocx."""

import tempfile
from pathlib import Path

from docrelay.v1.docx_layout_pb2 import LayOutDocxRequest, LayOutDocxResponse
from docrelay_docx.layout import libreoffice
from docrelay_runtime.rpc_handlers import Rpc
from docrelay_runtime.service import Service


async def lay_out_docx(service: Service, request: LayOutDocxRequest) -> LayOutDocxResponse:
    source = await service.cache.source(request.document)
    key = (source.key, libreoffice.lay_out)
    response: LayOutDocxResponse | None = service.cache.get(key)
    if response is None:
        # Made here, since a worker that is killed at the deadline cannot clear up after itself.
        with tempfile.TemporaryDirectory(prefix="docrelay-layout-", ignore_cleanup_errors=True) as folder:
            response = await service.workers.run(libreoffice.lay_out, source, Path(folder))
        service.cache.put(key, response, response.ByteSize())
    return response


RPCS: list[Rpc] = [lay_out_docx]

"""The RPCs for blocks and styles. A file is read once; its batches come from the cache."""

from docrelay.v1 import docx_blocks_pb2 as pb
from docrelay_docx.blocks import body, profile
from docrelay_docx.blocks.losses import summary
from docrelay_runtime.limits import check_file_size
from docrelay_runtime.paging import Batch
from docrelay_runtime.rpc_handlers import Rpc
from docrelay_runtime.service import Service

DEFAULT_BLOCKS = 10
DEFAULT_STYLES = 25


async def get_contents(service: Service, request: pb.GetContentsRequest) -> pb.GetContentsResponse:
    batch = Batch(request, DEFAULT_BLOCKS)
    whole = await service.cached(body.read, await service.cache.source(request.document))
    response = pb.GetContentsResponse(
        items=map(pb.Block.FromString, whole.blocks[batch.positions]),
        warnings=summary([*([] if request.offset else [whole.overall]), *whole.losses[batch.positions]]),
    )
    batch.describe(response, len(whole.blocks))
    return response


async def get_styles(service: Service, request: pb.GetStylesRequest) -> pb.GetStylesResponse:
    batch = Batch(request, DEFAULT_STYLES)
    whole = await service.cached(profile.read, await service.cache.source(request.document))
    response = pb.GetStylesResponse(
        paragraph_styles=whole.styles[batch.positions],
        section=None if request.offset else whole.section,
        warnings=summary([*([] if request.offset else [whole.overall]), *whole.losses[batch.positions]]),
    )
    batch.describe(response, len(whole.styles))
    return response


async def write_contents(service: Service, request: pb.WriteContentsRequest) -> pb.WriteContentsResponse:
    source = await service.cache.source(request.document) if request.HasField("document") else None
    request.ClearField("document")
    check_file_size(sum(map(len, request.sources.values())))
    response = await service.workers.run(body.write, source, request)
    await service.deliver(response.file, request.output, source)
    return response


async def write_styles(service: Service, request: pb.WriteStylesRequest) -> pb.WriteStylesResponse:
    source = await service.cache.source(request.document)
    request.ClearField("document")
    check_file_size(sum(map(len, request.sources.values())))
    response = await service.workers.run(profile.write, source, request)
    await service.deliver(response.file, request.output, source)
    return response


RPCS: list[Rpc] = [get_contents, get_styles, write_contents, write_styles]

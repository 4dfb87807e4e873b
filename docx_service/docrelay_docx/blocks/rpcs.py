"""The RPCs for blocks and styles. A file is read once; its batches come from the cache."""

from docrelay.errors import invalid
from docrelay.v1 import docx_blocks_pb2 as pb
from docrelay_docx.blocks import body, profile
from docrelay_docx.blocks.losses import summary
from docrelay_docx.delivery import deliver
from docrelay_runtime.limits import check_file_size
from docrelay_runtime.rpc_handlers import Rpc
from docrelay_runtime.service import Service

DEFAULT_BLOCKS, DEFAULT_STYLES, MOST_ITEMS = 10, 25, 200


def _batch(request: pb.GetContentsRequest | pb.GetStylesRequest, default: int) -> slice:
    limit = request.limit if request.HasField("limit") else default
    if not 1 <= limit <= MOST_ITEMS:
        raise invalid(f"limit must be from 1 to {MOST_ITEMS}; got {limit}.", argument="limit")
    if request.offset < 0:
        raise invalid(f"offset must be 0 or more; got {request.offset}.", argument="offset")
    return slice(request.offset, request.offset + limit)


def _describe(response: pb.GetContentsResponse | pb.GetStylesResponse, batch: slice, total: int) -> None:
    response.total, response.offset, response.limit = total, batch.start, batch.stop - batch.start
    response.has_more = batch.stop < total


async def get_contents(service: Service, request: pb.GetContentsRequest) -> pb.GetContentsResponse:
    batch = _batch(request, DEFAULT_BLOCKS)
    whole = await service.cached(body.read, await service.cache.source(request.document))
    response = pb.GetContentsResponse(
        items=map(pb.Block.FromString, whole.blocks[batch]),
        warnings=summary([*([] if request.offset else [whole.overall]), *whole.losses[batch]]),
    )
    _describe(response, batch, len(whole.blocks))
    return response


async def get_styles(service: Service, request: pb.GetStylesRequest) -> pb.GetStylesResponse:
    batch = _batch(request, DEFAULT_STYLES)
    whole = await service.cached(profile.read, await service.cache.source(request.document))
    response = pb.GetStylesResponse(
        paragraph_styles=whole.styles[batch],
        section=None if request.offset else whole.section,
        warnings=summary([*([] if request.offset else [whole.overall]), *whole.losses[batch]]),
    )
    _describe(response, batch, len(whole.styles))
    return response


async def write_contents(service: Service, request: pb.WriteContentsRequest) -> pb.WriteContentsResponse:
    source = await service.cache.source(request.document) if request.HasField("document") else None
    request.ClearField("document")
    check_file_size(sum(map(len, request.sources.values())))
    response = await service.workers.run(body.write, source, request)
    await deliver(service, response.file, request.output, source)
    return response


async def write_styles(service: Service, request: pb.WriteStylesRequest) -> pb.WriteStylesResponse:
    source = await service.cache.source(request.document)
    request.ClearField("document")
    check_file_size(sum(map(len, request.sources.values())))
    response = await service.workers.run(profile.write, source, request)
    await deliver(service, response.file, request.output, source)
    return response


RPCS: list[Rpc] = [get_contents, get_styles, write_contents, write_styles]

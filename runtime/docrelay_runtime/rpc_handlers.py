"""Turns plain async functions into gRPC handlers, each with a span, a deadline and safe errors."""

import io
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing, asynccontextmanager
from typing import Any, NamedTuple

import grpc
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message_factory import GetMessageClass

from docrelay.channels import CALL_HEADER
from docrelay.errors import DocrelayError
from docrelay.status import to_status
from docrelay.v1 import cache_service_pb2, cache_service_pb2_grpc, progress_service_pb2, progress_service_pb2_grpc
from docrelay_runtime.cache import check_secret
from docrelay_runtime.calls import guarded_call
from docrelay_runtime.limits import check_file_size
from docrelay_runtime.memory import heap
from docrelay_runtime.memory.budget import Share
from docrelay_runtime.observability import progress, telemetry
from docrelay_runtime.service import Service

# `async def read_docx(service, request)` serves ReadDocx. For a streaming RPC it is an async generator.
Rpc = Callable[[Service, Any], Any]
Context = grpc.aio.ServicerContext[Any, Any]


class _Received(NamedTuple):
    request: Any
    size: int  # asking the message for it would copy the file


class ProgressServicer(progress_service_pb2_grpc.ProgressServiceServicer):
    """It is asked several times a second, so it leaves no span, metric or log line."""

    async def GetProgress(
        self, request: progress_service_pb2.GetProgressRequest, context: Any
    ) -> progress_service_pb2.GetProgressResponse:
        return progress_service_pb2.GetProgressResponse(progress=progress.of(request.call))


class CacheServicer(cache_service_pb2_grpc.CacheServiceServicer):
    METHOD = cache_service_pb2.DESCRIPTOR.services_by_name["CacheService"].methods_by_name["SendFile"]

    def __init__(self, service: Service) -> None:
        self._service = service

    async def SendFile(
        self, request_iterator: AsyncIterator[cache_service_pb2.SendFileRequest], context: Any
    ) -> cache_service_pb2.SendFileResponse:
        async with _guarded(self.METHOD, context, self._service, 0) as share:
            secret, received = "", io.BytesIO()  # which gives its bytes up without a copy
            async for piece in request_iterator:
                secret, content = secret or piece.cache_secret, piece.content
                check_file_size(received.tell() + len(content))
                share.take_now(len(content))
                received.write(content)
            check_secret(secret)
            digest = await self._service.cache.remember_for_next_call(received.getvalue(), secret)
            return cache_service_pb2.SendFileResponse(sha256=digest)


def handlers(descriptor: ServiceDescriptor, rpcs: Sequence[Rpc], service: Service) -> dict[str, Any]:
    methods = ((descriptor.methods_by_name[rpc.__name__.title().replace("_", "")], rpc) for rpc in rpcs)
    return {method.name: _handler(method, rpc, service) for method, rpc in methods}


def _handler(method: MethodDescriptor, rpc: Rpc, service: Service) -> Any:
    async def unary(received: _Received, context: Context) -> Any:
        async with _guarded(method, context, service, received.size):
            return await rpc(service, received.request)

    async def streaming(received: _Received, context: Context) -> None:
        guarded = _guarded(method, context, service, received.size)
        async with guarded, aclosing(rpc(service, received.request)) as responses:
            async for response in responses:
                await context.write(response)

    def parse(message: bytes) -> _Received:
        request: Any = GetMessageClass(method.input_type).FromString(message)
        sent_ahead = service.cache.size_sent_ahead(request.document) if hasattr(request, "document") else 0
        return _Received(request, len(message) + sent_ahead)

    serialize = GetMessageClass(method.output_type).SerializeToString
    if method.server_streaming:
        return grpc.unary_stream_rpc_method_handler(streaming, parse, serialize)
    return grpc.unary_unary_rpc_method_handler(unary, parse, serialize)


@asynccontextmanager
async def _guarded(method: MethodDescriptor, context: Context, service: Service, size: int) -> AsyncIterator[Share]:
    name = method.containing_service.full_name
    attributes = telemetry.rpc_attributes(name, method.name)
    headers: dict[str, Any] = dict(context.invocation_metadata() or ())
    try:
        with (
            telemetry.span(f"{name}/{method.name}", "SERVER", attributes, headers),
            progress.watched(headers.get(CALL_HEADER)),
            Share(service.budget) as share,
        ):
            async with guarded_call(method.name):
                heap.note_file(size)
                share.take_now(size)
                yield share
    except DocrelayError as error:
        await context.abort(*to_status(error))

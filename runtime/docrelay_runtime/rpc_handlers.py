"""Turns plain async functions into gRPC handlers, each with a span, a deadline and safe errors."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing, asynccontextmanager
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message_factory import GetMessageClass

from docrelay.errors import DocrelayError
from docrelay.status import to_status
from docrelay_runtime import telemetry
from docrelay_runtime.calls import guarded_call
from docrelay_runtime.service import Service

# `async def read_docx(service, request)` serves ReadDocx. For a streaming RPC it is an async generator.
Rpc = Callable[[Service, Any], Any]
Context = grpc.aio.ServicerContext[Any, Any]


def handlers(descriptor: ServiceDescriptor, rpcs: Sequence[Rpc], service: Service) -> dict[str, Any]:
    methods = ((descriptor.methods_by_name[rpc.__name__.title().replace("_", "")], rpc) for rpc in rpcs)
    return {method.name: _handler(method, rpc, service) for method, rpc in methods}


def _handler(method: MethodDescriptor, rpc: Rpc, service: Service) -> Any:
    async def unary(request: Any, context: Context) -> Any:
        async with _guarded(method, context):
            return await rpc(service, request)

    async def streaming(request: Any, context: Context) -> None:
        async with _guarded(method, context), aclosing(rpc(service, request)) as responses:
            async for response in responses:
                await context.write(response)

    parse, serialize = (
        GetMessageClass(method.input_type).FromString,
        GetMessageClass(method.output_type).SerializeToString,
    )
    if method.server_streaming:
        return grpc.unary_stream_rpc_method_handler(streaming, parse, serialize)
    return grpc.unary_unary_rpc_method_handler(unary, parse, serialize)


@asynccontextmanager
async def _guarded(method: MethodDescriptor, context: Context) -> AsyncIterator[None]:
    service = method.containing_service.full_name
    attributes = telemetry.rpc_attributes(service, method.name)
    headers = dict(context.invocation_metadata() or ())
    try:
        with telemetry.span(f"{service}/{method.name}", "SERVER", attributes, headers):
            async with guarded_call(method.name):
                yield
    except DocrelayError as error:
        await context.abort(*to_status(error))

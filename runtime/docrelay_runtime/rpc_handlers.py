"""Turns plain async functions into gRPC handlers, each with a span, a deadline and safe errors."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing, asynccontextmanager
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message_factory import GetMessageClass

from docrelay.errors import Code, DocrelayError
from docrelay.status import TIMED_OUT, to_status
from docrelay_runtime import telemetry
from docrelay_runtime.limits import limits
from docrelay_runtime.logs import trace_without_values
from docrelay_runtime.service import Service
from docrelay_runtime.worker_process import JobFailedError

# `async def read_docx(service, request)` serves ReadDocx. For a streaming RPC it is an async generator.
Rpc = Callable[[Service, Any], Any]
Context = grpc.aio.ServicerContext[Any, Any]
log = logging.getLogger(__name__)


def internal_error(error: Exception) -> DocrelayError:
    """Logs a bug, and gives the message that may cross the wire."""
    stack = str(error) if isinstance(error, JobFailedError) else trace_without_values(error)
    log.error("internal error", extra={"stack": stack})
    return DocrelayError(Code.INTERNAL_ERROR, "Docrelay failed on this call because of a bug; its log has the details.")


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
    try:
        with telemetry.span(
            f"{service}/{method.name}", "SERVER", attributes, dict(context.invocation_metadata() or ())
        ):
            try:
                async with asyncio.timeout(limits().timeout):
                    yield
            except DocrelayError:
                raise
            except TimeoutError:
                raise DocrelayError(Code.TIMEOUT, TIMED_OUT) from None
            except Exception as error:
                raise internal_error(error) from None
    except DocrelayError as error:
        await context.abort(*to_status(error))

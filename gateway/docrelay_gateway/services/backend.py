"""The gateway's end of one gRPC service."""

import asyncio
import hmac
import os
import secrets
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, Protocol

import grpc
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message_factory import GetMessageClass

from docrelay import channels
from docrelay.errors import Code, DocrelayError
from docrelay.status import from_rpc_error
from docrelay.v1.cache_service_pb2 import SendFileRequest
from docrelay.v1.cache_service_pb2_grpc import CacheServiceStub
from docrelay.v1.progress_service_pb2 import GetProgressRequest
from docrelay.v1.progress_service_pb2_grpc import ProgressServiceStub
from docrelay_gateway.services.children import Child
from docrelay_runtime.limits import MB, limits
from docrelay_runtime.observability import telemetry

ReportProgress = Callable[[int, int], Awaitable[None]]
# Below this size, sending the bytes costs less than the round trip that a miss would add.
HASH_FIRST_BYTES = 256 * 1024
# From this size a file goes ahead of its call in pieces, since each side makes several copies of a message.
SEND_AHEAD_BYTES = 8 * MB
# How long to keep trying a service that cannot be reached: enough for a restart, or for another replica.
RETRY_SECONDS = 3.0
RETRY_PAUSE_SECONDS = 0.05
RENEWAL_SECONDS = 1.0
HEALTH_SECONDS = 2.0
PROGRESS_SECONDS = 0.2
LENGTH_DELIMITED = 2  # a protobuf wire type


class File(Protocol):
    """A document to send, and where it came from."""

    @property
    def path(self) -> os.PathLike[str]: ...

    @property
    def content(self) -> bytes: ...

    @property
    def sha256(self) -> str: ...


class Backend:
    def __init__(
        self, descriptor: ServiceDescriptor, target: str | Child, credentials: grpc.ChannelCredentials | None = None
    ) -> None:
        self._name = descriptor.full_name
        self._methods = {method.input_type.name: method for method in descriptor.methods}
        self._child = target if isinstance(target, Child) else None
        self._target = target.target if isinstance(target, Child) else target
        self._credentials = None if self._child else credentials
        self._secret = secrets.token_hex(16)
        self._channel: grpc.aio.Channel | None = None
        self._opened = 0.0

    @property
    def channel(self) -> grpc.aio.Channel:
        """One that has failed is replaced, since a new one looks its name up at once. See `channels.options`."""
        if self._channel is None or self._is_due_for_renewal(self._channel):
            self._opened = time.monotonic()
            # gRPC's own retries would buffer every file; ours also repeat a call that had begun to answer.
            options = channels.options(limits().message_bytes, balanced=not self._child, retries=False)
            if self._credentials:
                self._channel = grpc.aio.secure_channel(self._target, self._credentials, options)
            else:
                self._channel = grpc.aio.insecure_channel(self._target, options)
        return self._channel

    def _is_due_for_renewal(self, channel: grpc.aio.Channel) -> bool:
        has_failed = channel.get_state() is grpc.ChannelConnectivity.TRANSIENT_FAILURE
        return has_failed and time.monotonic() - self._opened > RENEWAL_SECONDS

    async def is_ready(self) -> bool:
        """Whether some replica says that it is serving."""
        from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse

        codec: Any = (HealthCheckRequest.SerializeToString, HealthCheckResponse.FromString)
        check: Any = self.channel.unary_unary("/grpc.health.v1.Health/Check", *codec)
        try:
            headers = ((channels.AFFINITY_HEADER, secrets.token_hex(8)),)
            reply = await check(HealthCheckRequest(service=self._name), timeout=HEALTH_SECONDS, metadata=headers)
        except grpc.aio.AioRpcError:
            return False
        return bool(reply.status == HealthCheckResponse.SERVING)

    async def call(self, request: Any, source: File | None = None, progress: ReportProgress | None = None) -> Any:
        """Calls the RPC that takes this request, with `source` as its document.

        A streaming RPC sends responses that hold only `progress`, then its result.
        """
        method = self._methods[request.DESCRIPTOR.name]
        # By path, not content, so that a file stays with the replica that cached its last edit. The path stays here.
        place = os.fsencode(source.path) if source else secrets.token_bytes(8)
        affinity = hmac.digest(self._secret.encode(), place, "sha256").hex()[:16]
        if source is not None:
            request.document.Clear()
            request.document.cache_secret = self._secret
            if len(source.content) >= HASH_FIRST_BYTES:
                request.document.sha256 = source.sha256
                if (response := await self._call_by_hash(method, request, affinity, progress)) is not None:
                    return response
            if len(source.content) >= SEND_AHEAD_BYTES:
                await _cancellable(self._send_ahead(source.content, affinity))
                if (response := await self._call_by_hash(method, request, affinity, progress)) is not None:
                    return response
        return await self._call(method, _serialized(request, source), affinity, progress)

    async def _call_by_hash(
        self, method: MethodDescriptor, request: Any, affinity: str, progress: ReportProgress | None
    ) -> Any:
        """None if the replica does not hold the file."""
        try:
            return await self._call(method, request.SerializeToString(), affinity, progress)
        except DocrelayError as error:
            if error.code is not Code.NOT_CACHED:
                raise
        return None

    async def _send_ahead(self, content: bytes, affinity: str) -> None:
        """A replica that has gone, or is too old for this, is no failure: the file then travels with its call."""
        pieces = (
            SendFileRequest(content=content[start : start + MB], cache_secret=self._secret)
            for start in range(0, len(content), MB)
        )
        headers = telemetry.headers() | {channels.AFFINITY_HEADER: affinity}
        stub: Any = CacheServiceStub(self.channel)
        try:
            await stub.SendFile(pieces, metadata=tuple(headers.items()), timeout=limits().timeout)
        except grpc.aio.AioRpcError as failure:
            error = from_rpc_error(failure)
            if error.code is not Code.INTERNAL_ERROR and not error.details.get("unreachable"):
                raise error from None

    async def _call(
        self, method: MethodDescriptor, request: bytes, affinity: str, progress: ReportProgress | None
    ) -> Any:
        service = method.containing_service.full_name
        give_up = None
        with telemetry.span(f"{service}/{method.name}", "CLIENT", telemetry.rpc_attributes(service, method.name)):
            while True:
                if self._child:
                    await self._child.ready()
                try:
                    return await _cancellable(self._attempt(method, request, affinity, progress))
                except grpc.aio.AioRpcError as failure:
                    error = from_rpc_error(failure)
                    give_up = give_up or time.monotonic() + RETRY_SECONDS
                    # Services keep no state, so any call may be repeated.
                    if not error.details.get("unreachable") or time.monotonic() > give_up:
                        raise error from None
                await asyncio.sleep(RETRY_PAUSE_SECONDS)

    async def _attempt(
        self, method: MethodDescriptor, request: bytes, affinity: str, progress: ReportProgress | None
    ) -> Any:
        path = f"/{method.containing_service.full_name}/{method.name}"
        codec: Any = (None, GetMessageClass(method.output_type).FromString)
        name = secrets.token_hex(8)
        headers = telemetry.headers() | {channels.AFFINITY_HEADER: affinity, channels.CALL_HEADER: name}
        options: dict[str, Any] = {"metadata": tuple(headers.items()), "timeout": limits().timeout}
        if not method.server_streaming:
            watching = asyncio.create_task(self._pass_on_progress(name, affinity, progress)) if progress else None
            try:
                return await self.channel.unary_unary(path, *codec)(request, **options)
            finally:
                if watching:
                    watching.cancel()
        responses: Any = self.channel.unary_stream(path, *codec)(request, **options)
        try:
            async for response in responses:
                if progress and response.HasField("progress"):
                    await progress(response.progress.done, response.progress.total)
            return response
        finally:
            responses.cancel()

    async def _pass_on_progress(self, name: str, affinity: str, progress: ReportProgress) -> None:
        request, headers = GetProgressRequest(call=name), ((channels.AFFINITY_HEADER, affinity),)
        with suppress(grpc.aio.AioRpcError):  # the call itself reports whatever is wrong with the service
            while True:
                await asyncio.sleep(PROGRESS_SECONDS)
                stub: Any = ProgressServiceStub(self.channel)
                reply = await stub.GetProgress(request, metadata=headers)
                if reply.HasField("progress"):
                    await progress(reply.progress.done, reply.progress.total)

    async def close(self) -> None:
        if self._channel:
            await self._channel.close()


async def _cancellable(call: Coroutine[Any, Any, Any]) -> Any:
    """Awaits a gRPC call so that a cancellation comes out as it went in.

    gRPC raises a CancelledError of its own in its place. The MCP server's anyio would not know it, and would stop.
    """
    task = asyncio.create_task(call)
    try:
        return await asyncio.shield(task)
    finally:
        task.cancel()


def _serialized(request: Any, source: File | None) -> bytes:
    """The request with the file as `document.content`, at one copy of the file where protobuf would make four.

    A message field that comes twice on the wire is merged, so the content can follow the rest.
    """
    if source is None:
        return bytes(request.SerializeToString())
    content = _field_header(request.document, "content", len(source.content))
    document = _field_header(request, "document", len(content) + len(source.content))
    return b"".join((request.SerializeToString(), document, content, source.content))


def _field_header(message: Any, name: str, length: int) -> bytes:
    header = bytearray()
    for number in (message.DESCRIPTOR.fields_by_name[name].number << 3 | LENGTH_DELIMITED, length):
        while number > 0x7F:
            header.append(number & 0x7F | 0x80)
            number >>= 7
        header.append(number)
    return bytes(header)

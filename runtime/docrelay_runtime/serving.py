"""The command line and life cycle of a gRPC service."""

import argparse
import asyncio
import logging
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import grpc
from google.protobuf.descriptor import ServiceDescriptor
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from docrelay.channels import KEEPALIVE_MS
from docrelay.v1 import cache_service_pb2, cache_service_pb2_grpc, progress_service_pb2, progress_service_pb2_grpc
from docrelay_runtime import limits
from docrelay_runtime.flags import Flags, file_bytes
from docrelay_runtime.memory import heap
from docrelay_runtime.observability import logs, telemetry
from docrelay_runtime.rpc_handlers import CacheServicer, ProgressServicer, Rpc, handlers
from docrelay_runtime.service import Service

log = logging.getLogger(__name__)


def run(name: str, port: int, descriptor: ServiceDescriptor, rpcs: Sequence[Rpc]) -> None:
    settings = _read_settings(Flags(name, f"Serves {descriptor.full_name} over gRPC."), port)
    logs.start(name, settings.log_level)
    telemetry.start(name, settings.child)
    heap.start_up_is_over()
    try:
        asyncio.run(_serve(settings, descriptor, rpcs))
    finally:
        telemetry.stop()


def _read_settings(flags: Flags, port: int) -> argparse.Namespace:
    flags.flag("--listen", "HOST:PORT or unix:PATH", default=f"127.0.0.1:{port}", metavar="ADDRESS")
    flags.flag("--health-listen", "also answer health checks here, without TLS, for probes", metavar="ADDRESS")
    flags.flag("--tls-cert", "serve TLS with this certificate chain", metavar="PEM", type=file_bytes)
    flags.flag("--tls-key", "that certificate's key", metavar="PEM", type=file_bytes)
    flags.flag("--tls-client-ca", "require client certificates from this CA", metavar="PEM", type=file_bytes)
    flags.flag(
        "--connection-age", "seconds until clients reconnect, and so find new replicas", 30, type=int, metavar="N"
    )
    flags.add_argument("--child", action="store_true", help=argparse.SUPPRESS)
    limits.add_flags(flags)
    logs.add_flags(flags)
    settings = flags.read()
    limits.adopt(flags, settings)
    wants_tls = settings.tls_cert or settings.tls_key or settings.tls_client_ca
    if wants_tls and not (settings.tls_cert and settings.tls_key):
        flags.error("TLS needs both --tls-cert and --tls-key")
    if settings.connection_age < 1:
        flags.error("--connection-age must be 1 or more")
    return settings


async def _serve(settings: argparse.Namespace, descriptor: ServiceDescriptor, rpcs: Sequence[Rpc]) -> None:
    service = Service()
    status = health.aio.HealthServicer()
    server = _listening_server(settings.listen, _options(settings), _credentials(settings))
    methods = grpc.method_handlers_generic_handler(descriptor.full_name, handlers(descriptor, rpcs, service))
    server.add_generic_rpc_handlers([methods])
    progress_service_pb2_grpc.add_ProgressServiceServicer_to_server(ProgressServicer(), server)
    cache_service_pb2_grpc.add_CacheServiceServicer_to_server(CacheServicer(service), server)
    beside = (progress_service_pb2.DESCRIPTOR, cache_service_pb2.DESCRIPTOR)
    ours = [descriptor, *(each for file in beside for each in file.services_by_name.values())]
    reflection.enable_server_reflection(
        [*(each.full_name for each in ours), health.SERVICE_NAME, reflection.SERVICE_NAME], server
    )
    servers = [server]
    if settings.health_listen:
        servers.append(_listening_server(settings.health_listen, [], None))
    await status.set(descriptor.full_name, health_pb2.HealthCheckResponse.SERVING)
    stopping = asyncio.Event()
    loop = asyncio.get_running_loop()

    def orphaned() -> None:
        loop.remove_reader(sys.stdin)
        stopping.set()

    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, stopping.set)
    if settings.child:
        # The gateway holds the other end of standard input, which closes however the gateway ends.
        loop.add_reader(sys.stdin, orphaned)
    for each in servers:
        health_pb2_grpc.add_HealthServicer_to_server(status, each)
        await each.start()
    log.log(logging.DEBUG if settings.child else logging.INFO, "listening", extra={"address": settings.listen})

    await stopping.wait()
    await status.enter_graceful_shutdown()
    for each in servers:  # calls under way finish, unless the gateway that made them is gone
        await each.stop(None if settings.child else limits.limits().timeout)
    service.workers.close()
    if settings.child:
        with suppress(OSError):  # the last service to leave removes the folder of sockets
            os.rmdir(Path(settings.listen.removeprefix("unix:")).parent)


def _options(settings: argparse.Namespace) -> list[tuple[str, int]]:
    options = [
        ("grpc.max_receive_message_length", limits.limits().message_bytes),
        ("grpc.http2.min_ping_interval_without_data_ms", KEEPALIVE_MS // 2),
    ]
    if not settings.child:
        options.append(("grpc.max_connection_age_ms", 1000 * settings.connection_age))
    return options


def _credentials(settings: argparse.Namespace) -> grpc.ServerCredentials | None:
    if not settings.tls_cert:
        return None
    identity = [(settings.tls_key, settings.tls_cert)]
    return grpc.ssl_server_credentials(identity, settings.tls_client_ca, bool(settings.tls_client_ca))


def _listening_server(
    address: str, options: list[tuple[str, int]], credentials: grpc.ServerCredentials | None
) -> grpc.aio.Server:
    server = grpc.aio.server(options=[*options, ("grpc.so_reuseport", 0)])  # or two servers share a port silently
    try:
        if credentials:
            server.add_secure_port(address, credentials)
        else:
            server.add_insecure_port(address)
    except RuntimeError:
        sys.exit(f"Cannot listen on {address}: it is in use or not HOST:PORT or unix:PATH, or the TLS files are wrong.")
    return server

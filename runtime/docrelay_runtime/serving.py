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

from docrelay_runtime import limits, logs, telemetry
from docrelay_runtime.flags import Flags
from docrelay_runtime.rpc_handlers import Rpc, handlers
from docrelay_runtime.service import Service

log = logging.getLogger(__name__)


def run(name: str, port: int, descriptor: ServiceDescriptor, rpcs: Sequence[Rpc]) -> None:
    flags = Flags(name, f"Serves {descriptor.full_name} over gRPC.")
    flags.flag("--listen", "HOST:PORT or unix:PATH", default=f"127.0.0.1:{port}", metavar="ADDRESS")
    flags.add_argument("--child", action="store_true", help=argparse.SUPPRESS)
    limits.add_flags(flags)
    logs.add_flags(flags)
    settings = flags.read()
    limits.adopt(flags, settings)
    logs.start(name, settings.log_level)
    telemetry.start(name)
    try:
        asyncio.run(_serve(settings, descriptor, rpcs))
    finally:
        telemetry.stop()


async def _serve(settings: argparse.Namespace, descriptor: ServiceDescriptor, rpcs: Sequence[Rpc]) -> None:
    service = Service()
    server = grpc.aio.server(
        handlers=[grpc.method_handlers_generic_handler(descriptor.full_name, handlers(descriptor, rpcs, service))],
        options=[
            ("grpc.max_receive_message_length", limits.limits().message_bytes),
            ("grpc.so_reuseport", 0),  # otherwise two servers share one port without a word
        ],
    )
    try:
        server.add_insecure_port(settings.listen)
    except RuntimeError:
        sys.exit(f"Cannot listen on {settings.listen}. Is it in use, or not HOST:PORT or unix:PATH?")
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, stopping.set)
    orphaned = asyncio.Event()
    if settings.child:
        # The gateway holds the other end of standard input, which closes however the gateway ends.
        def gateway_gone() -> None:
            loop.remove_reader(sys.stdin)
            orphaned.set()
            stopping.set()

        loop.add_reader(sys.stdin, gateway_gone)
    await server.start()
    log.log(logging.DEBUG if settings.child else logging.INFO, "listening", extra={"address": settings.listen})
    await stopping.wait()
    await server.stop(None if settings.child else limits.limits().timeout)
    service.workers.close()
    if orphaned.is_set():
        with suppress(OSError):  # the last service to leave removes the folder of sockets
            os.rmdir(Path(settings.listen.removeprefix("unix:")).parent)

"""Puts the gateway together, and runs it as a server or for one call."""

import argparse
import asyncio

import grpc

from docrelay.v1 import docx_service_pb2, pdf_service_pb2
from docrelay_gateway import terminal, tools
from docrelay_gateway.backend import Backend
from docrelay_gateway.children import Child
from docrelay_gateway.dispatch import Dispatcher
from docrelay_gateway.tool import Environment
from docrelay_runtime import memory

SERVICES = {
    "docx": docx_service_pb2.DESCRIPTOR.services_by_name["DocxService"],
    "pdf": pdf_service_pb2.DESCRIPTOR.services_by_name["PdfService"],
}


async def run(settings: argparse.Namespace, children: dict[str, Child]) -> int:
    """Returns the exit status."""

    tls = (settings.service_ca, settings.service_key, settings.service_cert)
    credentials = grpc.ssl_channel_credentials(*tls) if any(tls) else None

    def backend(name: str) -> Backend:
        return Backend(SERVICES[name], children.get(name) or getattr(settings, f"{name}_service"), credentials)

    environment = Environment(settings.fence, backend("docx"), backend("pdf"), settings.author, not settings.no_backup)
    dispatcher = Dispatcher(tools.offered(settings.tools), environment)
    supervisors = [asyncio.create_task(child.supervise()) for child in children.values()]
    try:
        if settings.tool:
            memory.start_up_is_over()
            return await terminal.call(dispatcher, settings.tool, settings.arguments, settings.json)
        from docrelay_gateway import mcp_server  # the SDK takes most of a second to load, and `call` needs none of it

        server = mcp_server.build(dispatcher, tools.instructions(settings.tools))
        memory.start_up_is_over()
        if settings.http:
            from docrelay_gateway import http_server

            needed = {name: getattr(environment, name) for name in settings.services}
            return await http_server.serve(server, dispatcher, needed, settings.http)
        await mcp_server.serve_stdio(server)
        return 0
    finally:
        for supervisor in supervisors:
            supervisor.cancel()
        await environment.docx.close()
        await environment.pdf.close()

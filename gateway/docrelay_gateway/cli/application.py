"""Puts the gateway together, and runs it as a server or for one call."""

import argparse
import asyncio

import grpc

from docrelay.v1 import docx_service_pb2, pdf_service_pb2
from docrelay_gateway.calls.call import Environment
from docrelay_gateway.calls.dispatch import Dispatcher
from docrelay_gateway.cli import terminal
from docrelay_gateway.files.links import Links
from docrelay_gateway.services.backend import Backend
from docrelay_gateway.services.children import Child, start_children
from docrelay_gateway.tools import catalogue, groups
from docrelay_runtime.memory import heap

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

    links = settings.http and Links(settings.fence, settings.http.link_secret, settings.http.link_minutes)
    keeps_backups = not settings.no_backup
    environment = Environment(settings.fence, backend("docx"), backend("pdf"), settings.author, keeps_backups, links)
    dispatcher = Dispatcher(catalogue.offered(settings.tools, over_http=bool(settings.http)), environment)
    supervisors = [asyncio.create_task(child.supervise()) for child in children.values()]
    try:
        if settings.tool:  # it starts only the service that it needs
            heap.start_up_is_over()
            return await terminal.call(dispatcher, settings.tool, settings.arguments, settings.json)
        # The SDK takes most of a second to load, and `call` needs none of it.
        from docrelay_gateway.serving import mcp_server

        server = mcp_server.build(dispatcher, groups.instructions(settings.tools), settings.replies)
        heap.start_up_is_over()
        start_children(children, settings.services)
        if settings.http:
            from docrelay_gateway.serving.http import server as http_server

            needed = {name: getattr(environment, name) for name in settings.services}
            return await http_server.serve(server, dispatcher, needed, settings.http)
        await mcp_server.serve_stdio(server)
        return 0
    finally:
        for supervisor in supervisors:
            supervisor.cancel()
        await environment.docx.close()
        await environment.pdf.close()

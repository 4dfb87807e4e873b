"""Puts the gateway together, and runs it as a server or for one call."""

import argparse
import asyncio

from docrelay.v1 import docx_service_pb2, pdf_service_pb2
from docrelay_gateway import terminal, tools
from docrelay_gateway.backend import Backend
from docrelay_gateway.children import Child
from docrelay_gateway.dispatch import Dispatcher
from docrelay_gateway.tool import Environment

SERVICES = {
    "docx": docx_service_pb2.DESCRIPTOR.services_by_name["DocxService"],
    "pdf": pdf_service_pb2.DESCRIPTOR.services_by_name["PdfService"],
}


async def run(settings: argparse.Namespace, children: dict[str, Child]) -> int:
    """Returns the exit status."""

    def backend(name: str) -> Backend:
        child = children.get(name)
        return Backend(SERVICES[name], child.target if child else getattr(settings, f"{name}_service"), child)

    environment = Environment(settings.fence, backend("docx"), backend("pdf"), settings.author, not settings.no_backup)
    dispatcher = Dispatcher(tools.offered(settings.tools), environment)
    supervisors = [asyncio.create_task(child.supervise()) for child in children.values()]
    try:
        if settings.tool:
            return await terminal.call(dispatcher, settings.tool, settings.arguments, settings.json)
        from docrelay_gateway import mcp_server  # the SDK takes most of a second to load, and `call` needs none of it

        await mcp_server.serve_stdio(mcp_server.build(dispatcher, tools.instructions(settings.tools)))
        return 0
    finally:
        for supervisor in supervisors:
            supervisor.cancel()
        await environment.docx.close()
        await environment.pdf.close()

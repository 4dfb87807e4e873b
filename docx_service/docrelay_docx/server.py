"""The `docrelay-docx` command."""

from docrelay.v1 import docx_service_pb2
from docrelay_docx import rpcs
from docrelay_docx.blocks import rpcs as blocks
from docrelay_docx.layout import rpcs as layout
from docrelay_docx.reformat import rpcs as reformat
from docrelay_docx.search import rpcs as search
from docrelay_runtime import serving

PORT = 50051
RPCS = [*rpcs.RPCS, *blocks.RPCS, *layout.RPCS, *reformat.RPCS, *search.RPCS]


def main() -> None:
    serving.run("docrelay-docx", PORT, docx_service_pb2.DESCRIPTOR.services_by_name["DocxService"], RPCS)

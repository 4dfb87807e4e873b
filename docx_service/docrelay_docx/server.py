"""The `docrelay-docx` command."""

from docrelay.v1 import docx_service_pb2
from docrelay_docx.rpcs import assembling, blocks, comparing, documents, rendering, restyling, search
from docrelay_runtime import serving

PORT = 50051
RPCS = [
    *documents.RPCS,
    *assembling.RPCS,
    *blocks.RPCS,
    *comparing.RPCS,
    *rendering.RPCS,
    *restyling.RPCS,
    *search.RPCS,
]


def main() -> None:
    serving.run("docrelay-docx", PORT, docx_service_pb2.DESCRIPTOR.services_by_name["DocxService"], RPCS)

"""The `docrelay-docx` command."""

from docrelay.v1 import docx_service_pb2
from docrelay_docx import rpcs
from docrelay_runtime import serving

PORT = 50051


def main() -> None:
    serving.run("docrelay-docx", PORT, docx_service_pb2.DESCRIPTOR.services_by_name["DocxService"], rpcs.RPCS)

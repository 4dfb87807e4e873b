"""The `docrelay-pdf` command."""

from docrelay.v1 import pdf_service_pb2
from docrelay_pdf import rpcs
from docrelay_runtime import serving

PORT = 50052


def main() -> None:
    serving.run("docrelay-pdf", PORT, pdf_service_pb2.DESCRIPTOR.services_by_name["PdfService"], rpcs.RPCS)

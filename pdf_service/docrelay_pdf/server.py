"""The `docrelay-pdf` command."""

from docrelay.v1 import pdf_service_pb2
from docrelay_pdf.rpcs import fields, reading, search, tables, writing
from docrelay_runtime import serving

PORT = 50052
RPCS = [*reading.RPCS, *fields.RPCS, *search.RPCS, *tables.RPCS, *writing.RPCS]


def main() -> None:
    serving.run("docrelay-pdf", PORT, pdf_service_pb2.DESCRIPTOR.services_by_name["PdfService"], RPCS)

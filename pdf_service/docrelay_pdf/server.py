"""The `docrelay-pdf` command."""

from docrelay.v1 import pdf_service_pb2
from docrelay_pdf import rpcs
from docrelay_pdf.fields import rpcs as fields
from docrelay_pdf.search import rpcs as search
from docrelay_pdf.tables import rpcs as tables
from docrelay_runtime import serving

PORT = 50052
RPCS = [*rpcs.RPCS, *fields.RPCS, *search.RPCS, *tables.RPCS]


def main() -> None:
    serving.run("docrelay-pdf", PORT, pdf_service_pb2.DESCRIPTOR.services_by_name["PdfService"], RPCS)

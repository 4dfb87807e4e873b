"""A process starts without the libraries that only some jobs use."""

import subprocess
import sys

import pytest

FOR_SOME_JOBS = {
    "docx",
    "pikepdf",
    "pdfplumber",
    "pdfminer",
    "uharfbuzz",
    "fontTools",
    "PIL",
    "markdown_it",
    "jsonschema",
}


@pytest.mark.parametrize(
    ("module", "also_unused"),
    [
        ("docrelay_docx.server", {"mcp", "opentelemetry"}),
        ("docrelay_pdf.server", {"mcp", "opentelemetry", "lxml"}),
        ("docrelay_gateway.cli.application", {"mcp", "opentelemetry", "jwt"}),
    ],
)
def test_heavy_libraries_wait_for_their_first_use(module, also_unused):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "grpc" in loaded
    assert loaded & (FOR_SOME_JOBS | also_unused) == set()

"""Tools that save over their output. The service is a stand-in, so that a file can change while it works."""

import asyncio
import hashlib

import pytest

from docrelay.v1.docx_assemble_pb2 import AssembleDocxRequest, AssembleDocxResponse
from docrelay.v1.docx_layout_pb2 import ConvertDocxRequest, ConvertDocxResponse
from docrelay.v1.pdf_assemble_pb2 import AssemblePdfResponse
from docrelay_gateway.calls.call import Environment
from docrelay_gateway.calls.dispatch import Dispatcher
from docrelay_gateway.files.fence import Fence
from docrelay_gateway.tools import catalogue

READING_THEIR_OUTPUT = [
    ("docx_assemble", {"sources": [{"path": "./a.docx"}, {"path": "b.docx"}], "output_path": "a.docx"}),
    ("pdf_assemble", {"sources": [{"path": "b.pdf"}, {"path": "a.pdf"}], "output_path": "./a.pdf"}),
    ("docx_convert", {"path": "a.docx", "output_path": "a.docx"}),
]


def sha256(content):
    return hashlib.sha256(content).hexdigest()


class Service:
    def __init__(self, meanwhile):
        self.meanwhile = meanwhile

    async def call(self, request, file=None):
        self.meanwhile()
        if isinstance(request, ConvertDocxRequest):
            return ConvertDocxResponse(content=b"made")
        response = AssembleDocxResponse if isinstance(request, AssembleDocxRequest) else AssemblePdfResponse
        return response(file={"content": b"made", "sha256": sha256(b"made")})


@pytest.fixture
def run(tmp_path):
    """Calls a tool in a folder whose files each hold their own name."""
    for name in ("a.docx", "b.docx", "a.pdf", "b.pdf"):
        (tmp_path / name).write_text(name)

    def call(tool, arguments, meanwhile=lambda: None):
        service = Service(meanwhile)
        environment = Environment(Fence([tmp_path]), service, service, "A", keeps_backups=True)
        return asyncio.run(Dispatcher([tool for _, tool in catalogue.TOOLS], environment).call(tool, arguments))

    return call


@pytest.mark.parametrize(("tool", "arguments"), READING_THEIR_OUTPUT)
def test_an_edit_made_meanwhile_to_a_source_that_is_the_output_is_kept(run, tmp_path, tool, arguments):
    output = tmp_path / arguments["output_path"]
    failure = run(tool, arguments, lambda: output.write_bytes(b"edited")).envelope
    assert (failure["code"], failure["details"]) == ("CONFLICT", {"sha256": sha256(b"edited")})
    assert output.read_bytes() == b"edited"
    assert run(tool, arguments).data["sha256"] == sha256(output.read_bytes()) == sha256(b"made")


def test_an_output_that_is_no_source_is_replaced_whatever_became_of_it(run, tmp_path):
    arguments = {"sources": [{"path": "a.pdf"}], "output_path": "b.pdf"}
    run("pdf_assemble", arguments, lambda: (tmp_path / "b.pdf").write_bytes(b"edited"))
    assert [(tmp_path / name).read_bytes() for name in ("b.pdf", "b.orig.pdf")] == [b"made", b"edited"]


@pytest.mark.parametrize("dry_run", [False, True])
@pytest.mark.parametrize(("tool", "name"), [("docx_assemble", "a.docx"), ("pdf_assemble", "a.pdf")])
def test_joining_says_that_expected_sha256_names_the_output(run, tmp_path, tool, name, dry_run):
    arguments = {"sources": [{"path": name}], "expected_sha256": sha256(name.encode()), "dry_run": dry_run}
    failure = run(tool, arguments | {"output_path": f"new/{name}"}).envelope
    assert failure["code"] == "CONFLICT"
    assert "names the file to replace, but there is none" in failure["message"]
    assert not (tmp_path / "new").exists()
    assert run(tool, arguments | {"output_path": name}).data["sha256"] == sha256(b"made")
    (schema,) = [offered.input_schema for _, offered in catalogue.TOOLS if offered.name == tool]
    assert "output_path" in schema["properties"]["expected_sha256"]["description"]


@pytest.mark.parametrize("output", ["b.pdf", "new.pdf"])
def test_converting_takes_expected_sha256_for_its_source(run, tmp_path, output):
    arguments = {"path": "a.docx", "output_path": output}
    failure = run("docx_convert", arguments | {"expected_sha256": sha256(b"b.pdf")}).envelope
    assert (failure["code"], failure["details"]) == ("CONFLICT", {"sha256": sha256(b"a.docx")})
    run("docx_convert", arguments | {"expected_sha256": sha256(b"a.docx")})
    assert (tmp_path / output).read_bytes() == b"made"

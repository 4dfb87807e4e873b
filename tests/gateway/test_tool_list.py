"""The list of tools fits every client, and still says how to call each operation."""

import json

import pytest

from docrelay.errors import DocrelayError
from docrelay.v1.docx_edit_pb2 import Operation
from docrelay_gateway.tools import catalogue
from docrelay_gateway.tools.word import edit

TOOLS = [tool for _, tool in catalogue.TOOLS]


def size(value):
    return len(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())


def refusal(operation):
    with pytest.raises(DocrelayError) as caught:
        edit.TOOL.read_arguments({"path": "a.docx", "operations": [operation]})
    return caught.value.message


@pytest.mark.parametrize("tool", TOOLS, ids=lambda tool: tool.name)
def test_codex_keeps_the_descriptions_of_a_schema_of_5000_bytes_at_most(tool):
    assert size(tool.input_schema) <= 5000


@pytest.mark.parametrize("tool", TOOLS, ids=lambda tool: tool.name)
def test_a_description_is_short_enough_to_be_shown_whole(tool):
    assert len(tool.full_description) <= 2000


def test_the_whole_list_is_under_34_kb():
    listed = [{"name": t.name, "description": t.full_description, "input_schema": t.input_schema} for t in TOOLS]
    assert size(listed) < 34_000


def test_the_description_has_a_signature_for_each_operation():
    lines = edit.TOOL.full_description.splitlines()
    assert "add_comment {index, text, find?}" in lines
    assert {line.partition(" {")[0] for line in lines} >= set(Operation.DESCRIPTOR.fields_by_name)


def test_a_wrong_operation_is_answered_with_its_full_help():
    message = refusal({"op": "format", "index": 1, "colour": "red"})
    assert "Did you mean color?" in message
    assert "color: RRGGBB" in message
    assert "alignment (left, center, right, justify)" in message


def test_asking_for_help_carries_nothing_out():
    assert "author: Only this author's." in refusal({"op": "accept_changes", "help": True})

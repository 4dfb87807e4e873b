from pathlib import Path

import pytest
from google.api import field_behavior_pb2
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.struct_pb2 import Struct, Value

from docrelay.v1 import options_pb2
from docrelay.v1.docx_edit_pb2 import Operation
from docrelay_runtime import declared

EDITS = [field.message_type for field in Operation.DESCRIPTOR.fields]
BY_PHRASE = Operation(replace_text={"find": "a", "replace": "b"})


@pytest.mark.parametrize(
    ("operation", "replayed"),
    [
        (BY_PHRASE, True),
        (Operation(replace_text={"find": "a", "replace": "b", "index": 2}), False),
        (Operation(insert_paragraph_after={"index": 0, "text": "a"}), True),
        (Operation(insert_paragraph_after={"index": 1, "text": "a"}), False),
        (Operation(accept_changes={"author": "A"}), True),
        (Operation(accept_changes={"ids": {"values": ["1"]}}), False),
        (Operation(delete_comment={"id": "1"}), False),
    ],
)
def test_a_batch_is_replayed_only_if_no_operation_gives_an_address(operation, replayed):
    assert declared.may_replay([BY_PHRASE, operation]) is replayed


def test_an_operation_that_declares_nothing_is_not_replayed():
    assert not declared.may_replay([Value(struct_value=Struct())])


@pytest.mark.parametrize("edit", EDITS, ids=lambda edit: edit.name)
def test_every_operation_declares_its_kind(edit):
    assert declared.option(edit, options_pb2.edit_kind) != options_pb2.EDIT_KIND_UNSPECIFIED


def test_every_whole_number_in_a_replayable_operation_says_whether_it_is_an_address():
    replayable = [edit for edit in EDITS if declared.option(edit, options_pb2.replayable)]
    numbers = [field for edit in replayable for field in edit.fields if field.type == FieldDescriptor.TYPE_INT32]
    assert numbers
    assert [field.full_name for field in numbers if not field.GetOptions().HasExtension(options_pb2.address)] == []


def test_our_declaration_of_field_behavior_agrees_with_googles():
    text = (Path(__file__).parents[2] / "protos/google/api/field_behavior.proto").read_text()
    assert f"field_behavior = {field_behavior_pb2.field_behavior.number} " in text
    assert f"REQUIRED = {field_behavior_pb2.REQUIRED};" in text

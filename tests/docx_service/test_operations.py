"""What every operation of docx_edit declares, and the stages in which operations run."""

from types import SimpleNamespace

import pytest

from docrelay import segments
from docrelay.errors import DocrelayError
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay.v1.options_pb2 import EDIT_KIND_UNSPECIFIED
from docrelay_docx.editing.text import replacements
from docrelay_docx.editing.tracking import tracked_replacements
from docrelay_docx.operations import runner
from docrelay_docx.operations.registry import OPERATIONS
from docrelay_docx.operations.stages import ROUNDS, Stage
from docrelay_runtime import declared
from tests.support import word
from tests.support.edits import accept, comment, replace
from tests.support.product import warning_codes
from tests.support.word import find, inserted, p


def test_every_operation_has_a_row_and_a_kind():
    members = {field.message_type.full_name for field in pb.Operation.DESCRIPTOR.fields}
    assert {message.DESCRIPTOR.full_name for message in OPERATIONS} == members
    assert EDIT_KIND_UNSPECIFIED not in {declared.edit_kind(message()) for message in OPERATIONS}


def test_every_stage_is_in_one_round_in_order():
    assert [stage for stages in ROUNDS for stage in sorted(stages)] == list(Stage)


@pytest.fixture
def replace_late(monkeypatch, tmp_path):
    """Runs replace_text in another stage, on a phrase that only the call's second operation writes."""

    def edit(stage, tracked):
        monkeypatch.setitem(OPERATIONS, pb.ReplaceText, OPERATIONS[pb.ReplaceText]._replace(stage=stage))
        request = pb.EditDocxRequest(track_changes=tracked)
        request.operations.add(replace_text=pb.ReplaceText(find="draft", replace="final"))
        request.operations.add(insert_paragraph_after=pb.InsertParagraphAfter(index=0, text="new draft"))
        content = word.zipped(word.parts(p("old draft")))
        response = runner.edit(SimpleNamespace(content=content), request)
        path = tmp_path / "edited.docx"
        path.write_bytes(segments.join(response.file.segments, content))
        return path, [(result.op, result.count) for result in response.results]

    return edit


@pytest.mark.parametrize(
    ("stage", "tracked", "struck"),
    [(Stage.UPDATE, False, []), (Stage.UPDATE, True, ["draft"]), (Stage.FINISH, True, [])],
)
def test_a_late_stage_sees_what_the_others_wrote(replace_late, stage, tracked, struck):
    path, results = replace_late(stage, tracked)
    assert results == [("replace_text", 2), ("insert_paragraph_after", 1)]
    assert "".join(find(path, "//w:t/text()")) == "new finalold final"
    assert find(path, "//w:delText/text()") == struck


def test_a_late_stage_must_prove_its_redline_too(replace_late, monkeypatch):
    monkeypatch.setattr(tracked_replacements, "apply", lambda _, *arguments: replacements.apply(*arguments))
    with pytest.raises(DocrelayError, match="cannot be tracked"):
        replace_late(Stage.UPDATE, True)


@pytest.mark.parametrize(
    ("restriction", "edit", "tracked", "is_allowed"),
    [
        ("comments", comment(1, "Why?"), False, True),
        ("comments", replace("a", "b"), True, False),
        ("trackedChanges", comment(1, "Why?"), False, True),
        ("trackedChanges", replace("a", "b"), True, True),
        ("trackedChanges", replace("a", "b"), False, False),
        ("trackedChanges", accept(), True, False),
        ("readOnly", comment(1, "Why?"), False, False),
    ],
)
def test_a_restriction_allows_operations_by_their_kind(product, docx, restriction, edit, tracked, is_allowed):
    path = docx(p("a ", inserted("c")), settings=f'<w:documentProtection w:edit="{restriction}" w:enforcement="1"/>')
    reply = product.edit(path, edit, track_changes=tracked)
    assert ("DOCUMENT_PROTECTED" not in warning_codes(reply)) == is_allowed

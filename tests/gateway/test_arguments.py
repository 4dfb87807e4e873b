import jsonschema
import pytest

from tests.support.word import p


@pytest.mark.parametrize(
    ("tool", "arguments", "named"),
    [
        ("docx_edit", {"operations": [], "dryrun": True}, "Did you mean dry_run?"),
        ("docx_edit", {"operations": [], "dry_run": "yes"}, "dry_run must be of type boolean"),
        ("docx_edit", {}, "operations is required"),
        ("docx_edit", {"operations": [{"op": "replace"}]}, "replace_text"),
        ("docx_edit", {"operations": [{"op": "replace_text", "find": "a"}]}, "operations[0].replace is required"),
        ("docx_edit", {"operations": [{"op": "delete_paragraph", "index": 1, "x": 1}]}, "operations[0].x"),
        ("docx_edit", {"operations": [{"op": "delete_paragraph", "index": True}]}, "integer"),
        ("docx_edit", {"operations": [{"op": "delete_paragraph", "index": 2**40}]}, "out of range"),
        ("docx_read", {"mode": "txt"}, "Did you mean text?"),
        ("docx_read", {"max_chars": 200_001}, "200000"),
        ("docx_read", {"offset": 50}, "past the end"),
    ],
)
def test_a_wrong_argument_is_named(product, docx, tool, arguments, named):
    assert named in product.refusal("INVALID_ARGUMENT", tool, path=docx(p("a")), **arguments).message


def test_null_means_absent(product, docx):
    assert product.call("docx_read", path=docx(p("a")), mode=None, to=None)["total"] == 1


def test_every_tool_has_a_valid_schema_and_says_whether_it_writes(product):
    for tool in product.tools():
        jsonschema.Draft202012Validator.check_schema(tool.input_schema)
        writes = any(word in tool.name for word in ("edit", "create", "render", "write", "reformat", "assemble"))
        writes |= not {"out_path", "output_path"}.isdisjoint(tool.input_schema["properties"])
        assert tool.annotations.read_only_hint is not writes, tool.name
        assert tool.annotations.open_world_hint is False


def test_a_change_with_no_paragraph_is_shown_without_an_index(product, docx):
    operations = [{"op": "set_footer", "markdown": "Draft"}, {"op": "replace_text", "find": "old", "replace": "new"}]
    text = product.result("docx_edit", path=docx(p("old")), operations=operations).content[0].text
    assert '\n  "" -> "Draft"' in text and '\n  [1] "old" -> "new"' in text


def test_the_text_block_carries_the_content_and_how_to_go_on(product, docx):
    text = product.result("docx_read", path=docx(p("first"), p("second")), max_chars=10).content[0].text
    assert "[1] first" in text
    assert '{"from": 2, "offset": 0}' in text

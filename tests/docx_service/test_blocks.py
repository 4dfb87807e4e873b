import asyncio
import json
import shutil
import zipfile
from hashlib import sha256
from pathlib import Path

import docx as python_docx
import jsonschema
import pytest
from PIL import Image

from docrelay.v1.docx_blocks_pb2 import GetContentsRequest
from docrelay_docx.rpcs.blocks import get_contents
from docrelay_runtime.service import Service
from tests.support import looks, word
from tests.support.looks import NORMAL, definition, instance, item, labels
from tests.support.product import warning_codes
from tests.support.programs import schema_errors
from tests.support.word import find, p, run, style

EXAMPLES = Path(__file__).parents[2] / "examples"


def paragraph(*runs, **keys):
    return {"block_type": "paragraph", "runs": [{"text": x} if isinstance(x, str) else x for x in runs]} | keys


def table(*rows, **keys):
    return {"block_type": "table", "rows": list(rows)} | keys


def cell(text="", **keys):
    return {"paragraphs": [paragraph(text)]} | keys


@pytest.fixture
def read(product):
    return lambda path: product.call("get_contents_from_docx", file_path=path, limit=200)


@pytest.fixture
def write(product, tmp_path):
    def call(*blocks, path=tmp_path / "out.docx"):
        return path, product.call("write_contents_to_docx", file_path=path, contents=list(blocks))

    return call


@pytest.fixture
def round_trip(read, write):
    return lambda path: write(*read(path)["items"])[0]


def test_a_plain_paragraph_has_exactly_the_contracts_keys(product, docx):
    path = docx(p("One ", "run", run("!", "<w:b/>")), styles=NORMAL)
    result = product.result("get_contents_from_docx", file_path=path)
    plain = {"text": "One run", "bold": None, "italic": None, "font_name": None, "font_size_pt": None}
    block = paragraph(plain, plain | {"text": "!", "bold": True}, style={"name": "Normal", "style_type": "paragraph"})
    paging = {"total": 1, "offset": 0, "limit": 10, "has_more": False, "sha256": sha256(path.read_bytes()).hexdigest()}
    assert result.structured_content == {"items": [block], **paging, "source_path": str(path), "warnings": []}
    assert json.loads(result.content[0].text) == result.structured_content


def test_batches_are_full_until_the_last(product, docx):
    path = docx(*(p(str(number)) for number in range(25)))
    replies = [product.call("get_contents_from_docx", file_path=path, offset=offset) for offset in (0, 10, 20, 30)]
    assert [(len(reply["items"]), reply["has_more"]) for reply in replies] == [
        (10, True),
        (10, True),
        (5, False),
        (0, False),
    ]
    for arguments in ({"limit": 0}, {"limit": 201}, {"offset": -1}):
        product.refusal("INVALID_ARGUMENT", "get_contents_from_docx", file_path=path, **arguments)


def test_later_batches_do_not_parse_the_file_again(docx):
    content, service, parses = docx(p("a"), p("b")).read_bytes(), Service(), []

    async def in_process(function, *arguments):
        parses.append(function)
        return function(*arguments)

    service.workers.run = in_process
    requests = (GetContentsRequest(document={"content": content}, offset=offset, limit=1) for offset in (0, 1))
    replies = [asyncio.run(get_contents(service, request)) for request in requests]
    assert [reply.items[0].paragraph.runs[0].text for reply in replies] == ["a", "b"]
    assert len(parses) == 1


def test_every_kind_of_block_is_valid_and_reads_back_as_written(product, read, write, tmp_path):
    (tmp_path / "chart.png").write_bytes(looks.png().getvalue())
    runs = [
        {"text": "a\tb\nc", "bold": False, "font_name": "Georgia", "font_size_pt": 10.5, "font_color": "112233"},
        {"text": "2", "superscript": True, "underline": True, "highlight": "yellow", "bookmarks": ["mark"]},
        {"text": "site", "link": "https://example.org/a?b=1#c", "character_style": "Hyperlink"},
        {"text": "back", "link": "#mark"},
        {"text": "1", "field": "PAGE"},
        {"text": "", "footnote": [paragraph(" Note")]},
        {"text": "", "endnote": [paragraph(" End")]},
        {"text": "", "picture": {"alt": "Chart", "width_cm": 6, "height_cm": 4}},
        {"text": "", "text_box": {"texts": [[paragraph("Boxed")]]}},
        {"text": "", "page_break": True},
    ]
    merged = [cell("Top", column_span=2, shading="EEEEEE", row_height_cm=1, padding={"top_cm": 0.2}), cell("Tall")]
    lower = [cell("x", tables=[table([cell("Inner")], position=0)]), cell("y"), {"merged_with_above": True}]
    blocks = [
        paragraph(*runs, alignment="center", first_line_indent_cm=-1, tabs=[{"position_cm": 5, "leader": "dot"}]),
        paragraph("Item", list={"level": 2, "format": "lowerLetter", "text": "(%2)"}, borders=[{"side": "top"}]),
        table(merged, lower, header_rows=1, column_widths_cm=[4, 4, 4], new_section={"landscape": True}),
        paragraph("Wide", style={"name": "Heading 1"}),
    ]
    given = json.loads(json.dumps(blocks).replace('"alt"', '"source": "chart.png", "alt"'))
    path, reply = write(*given)
    assert (reply["blocks_written"], reply["created"]) == (4, True)
    found = read(path)["items"]
    assert_includes(found, blocks)
    assert not schema_errors(path)
    (tool,) = (tool for tool in product.tools() if tool.name == "write_contents_to_docx")
    jsonschema.validate({"file_path": "x", "contents": found}, tool.input_schema)
    copy, _ = write(*found, path=tmp_path / "copy.docx")
    assert json.dumps(read(copy)["items"]) == json.dumps(found).replace("out.docx", "copy.docx")
    assert not schema_errors(copy)


def assert_includes(found, wanted):
    if isinstance(wanted, dict):
        for key, value in wanted.items():
            assert_includes(found[key], value)
    elif isinstance(wanted, list):
        for pair in zip(found, wanted, strict=True):
            assert_includes(*pair)
    else:
        assert found == wanted


def test_lists_keep_their_numbers_and_restarts(product, docx, round_trip):
    numbering = definition(1, ("upperRoman", "%1."), ("decimal", "%1.%2")) + definition(2, ("bullet", "–"))
    numbering += instance(1, 1) + instance(2, 2) + instance(3, 1, restart=5)
    path = docx(
        item("a", 1, 1), item("b", 2), item("c", 1), item("d", 3), item("e", 3, 1), item("f", 1), numbering=numbering
    )
    assert labels(product, round_trip(path)) == labels(product, path) == ["I.1", "–", "II.", "V.", "V.1", "VI."]


def test_a_hidden_blank_item_takes_no_number(product, docx, round_trip):
    blank = p(properties=looks.in_list(1) + "<w:rPr><w:vanish/></w:rPr>")
    path = docx(blank, item("a", 1), numbering=definition(1, ("decimal", "%1.")) + instance(1, 1))
    assert labels(product, round_trip(path)) == ["1."]


def test_items_without_an_id_count_with_their_neighbours(product, write):
    step = paragraph("x", list={"format": "decimal"})
    path, _ = write(step, step, paragraph("pause"), step, paragraph("y", list={"level": 2}))
    assert labels(product, path) == ["1.", "2.", None, "1.", "–"]


def test_a_runs_formatting_is_written_under_a_style_that_is_added(write):
    path, reply = write(paragraph({"text": "x", "italic": True, "font_size_pt": 9}, style={"name": "Callout"}))
    (written,) = python_docx.Document(path).paragraphs
    assert (written.style.name, written.runs[0].italic, written.runs[0].font.size.pt) == ("Callout", True, 9)
    assert "STYLES_ADDED" in warning_codes(reply)


def test_a_translated_heading_is_the_heading_and_other_names_are_added_as_given(write):
    path, _ = write(*(paragraph("x", style={"name": name}) for name in ("标题 1", "heading2", "Footnote")))
    assert looks.style_names(path) == ["Heading 1", "Heading 2", "Footnote"]


def test_a_lists_number_is_as_large_as_its_text_and_a_right_tab_stays_on_the_page(write):
    tabs = [{"position_cm": 30, "alignment": "right"}]
    path, _ = write(paragraph({"text": "a\t1", "font_size_pt": 8}, list={"format": "decimal"}, tabs=tabs))
    assert find(path, "//w:pPr/w:rPr/w:sz/@w:val | //w:tab/@w:pos") == ["9026", "16"]


def test_a_picture_travels_by_a_reference_that_outlasts_edits(product, read, write, tmp_path):
    draft = Path(shutil.copy(EXAMPLES / "draft.docx", tmp_path))
    pictures, blocks = looks.pictures(python_docx.Document(draft).part), read(draft)["items"]
    assert len(json.dumps(blocks[3])) < 500
    product.edit(draft, {"op": "insert_paragraph_after", "index": 0, "text": "New"})
    for _ in range(2):
        write(*blocks, path=draft)
    assert looks.pictures(python_docx.Document(draft).part) == pictures != []
    with zipfile.ZipFile(draft) as archive:
        assert sum("media/" in name for name in archive.namelist()) == 1


def test_a_box_keeps_its_shape_and_its_fallback_follows_its_text(docx, read, write):
    (block,) = read(docx(p(word.text_box(p("Old")))))["items"]
    block["runs"][0]["text_box"]["texts"][0][0]["runs"][0]["text"] = "New"
    path, _ = write(block)
    assert find(path, "//wps:txbx//w:t/text()") == find(path, "//v:textbox//w:t/text()") == ["New"]


def test_an_equation_is_copied_unless_its_text_was_changed(docx, read, write):
    (block,) = read(docx(p("<m:oMath><m:r><m:t>x=1</m:t></m:r></m:oMath>")))["items"]
    assert find(write(block)[0], "//m:t/text()") == ["x=1"]
    block["runs"][0]["text"] = "x=2"
    path, reply = write(block)
    assert find(path, "//w:t/text()") == ["x=2"]
    assert "EQUATION_FLATTENED" in warning_codes(reply)


def test_a_field_over_paragraphs_survives_and_half_of_one_is_named(docx, read, write):
    blocks = read(docx(p(word.field_start("TOC"), "One"), p("Two", word.field_mark("end"))))["items"]
    assert find(write(*blocks)[0], "//w:fldChar/@w:fldCharType") == ["begin", "separate", "end"]
    path, reply = write(blocks[0])
    assert not find(path, "//w:fldChar")
    assert "FIELD_REMOVED" in warning_codes(reply)


def test_text_that_a_style_hides_stays_hidden(product, docx, round_trip):
    styles = NORMAL + style("Secret", "Secret", "<w:rPr><w:vanish/></w:rPr>")
    (found,) = product.paragraphs(round_trip(docx(p("note", style="Secret"), styles=styles)))
    assert (found["text"], found["hidden"]) == ("", "note")


def test_what_blocks_cannot_carry_is_named_in_its_own_batch(product, docx):
    marked = p(
        word.inserted("new"), word.deleted("old"), word.control("!"), '<w:r><w:commentReference w:id="0"/></w:r>'
    )
    path = docx(p("Plain"), marked, p(run("x", '<w:spacing w:val="40"/>')))
    assert not product.call("get_contents_from_docx", file_path=path, limit=1)["warnings"]
    reply = product.call("get_contents_from_docx", file_path=path, offset=1)
    assert reply["items"][0]["runs"][0]["text"] == "new!"
    assert warning_codes(reply) == {
        "CHANGES_ACCEPTED",
        "COMMENTS_NOT_CARRIED",
        "CONTROLS_FLATTENED",
        "FORMATTING_NOT_CARRIED",
    }
    assert all("docx_reformat" in warning["message"] for warning in reply["warnings"])


def test_tables_nested_past_the_limit_keep_their_text(product, docx, read, round_trip):
    nested = p("Core")
    for _ in range(40):
        nested = word.table([nested + p()])
    assert "NESTING_FLATTENED" in warning_codes(read(path := docx(nested)))
    assert "Core" in product.texts(round_trip(path))


def test_a_new_body_keeps_the_rest_and_takes_the_old_notes_and_comments_away(product, docx, write):
    comments = f'<w:comment w:id="0" w:author="A">{p("Private")}</w:comment>'
    old = p("Old", word.note_reference(), '<w:r><w:commentReference w:id="0"/></w:r>')
    path = docx(old, header=p("Head"), footnotes=word.footnote("Gone"), comments=comments, styles=NORMAL)
    original = path.read_bytes()
    _, reply = write(paragraph("New"), path=path)
    backup = Path(reply["backup"])
    assert (product.texts(path), reply["created"], backup.read_bytes()) == (["New", "Head"], False, original)
    assert b"Private" not in word.part(path, "word/comments.xml")
    assert all(word.part(path, name) == word.part(backup, name) for name in ("word/header.xml", looks.STYLES))
    assert "REMOVED_WITH_BODY" in warning_codes(reply)


def test_only_pictures_and_notes_that_the_blocks_do_not_bring_back_are_called_lost(product, read, write, tmp_path):
    def illustrated(colour, note):
        Image.new("RGB", (20, 10), colour).save(source := tmp_path / f"{colour}.png")
        return paragraph({"picture": {"source": str(source)}}, {"footnote": [paragraph(note)]})

    def lost(*blocks):
        warnings = write(*blocks, path=path)[1]["warnings"]
        return [warning["message"] for warning in warnings if warning["code"] == "REMOVED_WITH_BODY"]

    path, _ = write(illustrated("red", "First"))
    assert lost(*read(path)["items"]) == []
    assert lost(illustrated("red", "Second")) == ["The old body took with it its footnotes."]
    assert lost(illustrated("blue", "Second")) == ["The old body took with it its pictures and boxes."]


def test_writers_that_leave_another_backup_when_repeated_are_not_called_idempotent(product):
    hints = {tool.name: tool.annotations.idempotent_hint for tool in product.tools()}
    assert not any(hints[name] for name in ("write_contents_to_docx", "write_styles_to_docx", "docx_reformat"))


def deeply_nested():
    block = paragraph("x")
    for _ in range(30):
        block = table([{"paragraphs": [block]}])
    return block


@pytest.mark.parametrize(
    ("block", "code", "named"),
    [
        ({"block_type": "image"}, "INVALID_ARGUMENT", "contents[1].block_type"),
        ({"runs": []}, "INVALID_ARGUMENT", "contents[1].block_type is required"),
        (paragraph({"text": "x", "bolt": True}), "INVALID_ARGUMENT", "contents[1].runs[0].bolt"),
        (paragraph("a\x00"), "INVALID_ARGUMENT", "contents[1].runs[0]: text"),
        (paragraph({"text": "x", "font_size_pt": -1}), "INVALID_ARGUMENT", "contents[1].runs[0]: font_size_pt"),
        (paragraph({"text": "x", "font_color": "red"}), "INVALID_ARGUMENT", "contents[1].runs[0]: font_color"),
        (paragraph("x", list={"level": 10}), "INVALID_ARGUMENT", "contents[1].list: level"),
        (paragraph("x", style={"name": " "}), "INVALID_ARGUMENT", "contents[1].style"),
        (table(), "INVALID_ARGUMENT", "contents[1]: A table"),
        (table([cell(merged_with_above=True)]), "INVALID_ARGUMENT", "contents[1].rows[0][0]"),
        (table([cell("\x01")]), "INVALID_ARGUMENT", "contents[1].rows[0][0].paragraphs[0].runs[0]"),
        (paragraph({"footnote": [paragraph({"footnote": []})]}), "INVALID_ARGUMENT", ".footnote[0].runs[0]"),
        (deeply_nested(), "INVALID_ARGUMENT", "contents[1] is nested too deeply"),
        (paragraph({"picture": {"source": "gone.png"}}), "FILE_NOT_FOUND", "contents[1].runs[0].picture.source"),
        (paragraph({"picture": {"source": "../../outside.png"}}), "PATH_OUTSIDE_ROOTS", "picture.source"),
        (paragraph({"picture": {"source": "file.docx", "ref": "0"}}), "NO_MATCH", "contents[1].runs[0].picture"),
        (paragraph({"picture": {"source": "file.docx"}}), "PARSE_ERROR", "contents[1].runs[0].picture"),
    ],
)
def test_a_bad_block_is_named_and_nothing_is_written(product, docx, tmp_path, block, code, named):
    original = (path := docx(p("Old"))).read_bytes()
    assert (
        named
        in product.refusal(code, "write_contents_to_docx", file_path=path, contents=[paragraph("ok"), block]).message
    )
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [original]


def test_a_file_that_is_not_word_or_not_the_expected_version_is_not_replaced(product, docx, tmp_path):
    (other := tmp_path / "other.docx").write_text("notes")
    product.refusal("PARSE_ERROR", "write_contents_to_docx", file_path=other, contents=[])
    product.refusal("CONFLICT", "write_contents_to_docx", file_path=docx(p()), contents=[], expected_sha256="0" * 64)
    assert other.read_text() == "notes"


DELETED_MARK = f"<w:rPr>{word.mark('del')}</w:rPr>"
JOINED = p("The fee is ", properties=DELETED_MARK) + p("due.", properties='<w:jc w:val="center"/>')
TURNED_BREAK = '<w:sectPr><w:pgSz w:w="16838" w:h="11906" w:orient="landscape"/></w:sectPr>'


@pytest.mark.parametrize(
    "content",
    [
        JOINED,
        p("First. ", properties=DELETED_MARK) + JOINED,
        word.table([JOINED]) + p(),
        p("Before a table", properties=DELETED_MARK) + word.table(["Cell"]) + p(),
        p("Turned ", properties=DELETED_MARK + TURNED_BREAK) + p("no more."),
    ],
    ids=["two", "three", "cell", "table", "section"],
)
def test_a_deleted_paragraph_mark_is_read_as_accepted(product, docx, read, content):
    path = docx(content)
    pending = read(path)["items"]
    product.edit(path, {"op": "accept_changes"})
    assert pending == read(path)["items"]


def test_a_bookmark_that_ends_between_joined_paragraphs_keeps_its_text(docx, read):
    (block,) = read(docx(word.bookmark("fee", p("The fee ", properties=DELETED_MARK)), p("is due.")))["items"]
    assert [(item["text"], item.get("bookmarks")) for item in block["runs"]] == [
        ("The fee ", ["fee"]),
        ("is due.", None),
    ]

"""Whatever the document and the batch, a redline undoes exactly, gives the untracked edit, and is valid."""

import re
from itertools import count
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docrelay import segments
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.operations.runner import edit as run_edit
from docrelay_docx.reading import contents
from docrelay_gateway.schema.arguments import read_message
from tests.support import word
from tests.support.edits import (
    accept,
    comment,
    delete,
    delete_row,
    insert,
    insert_row,
    operation,
    reject,
    replace,
    restyle,
    rewrite,
)
from tests.support.programs import schema_errors
from tests.support.redlines import seen
from tests.support.word import cell, control, deleted, field, footnote, inserted, link, mark, p, run, table, text_box

WORDS = st.sampled_from(["fee", "term", "Acme", "3.2", "a&b", "中文", "שלום", "of", ","])
PHRASES = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)
NEW_TEXTS = st.lists(WORDS | st.sampled_from(["\t", "\n", ""]), max_size=4).map(" ".join)
INLINES = [
    run,
    lambda text: run(text, "<w:b/>"),
    lambda text: run(text, "<w:rtl/>"),
    link,
    control,
    inserted,
    deleted,
    lambda text: link(inserted(text)),
    lambda text: field("REF x", text),
    lambda text: f'<w:fldSimple w:instr="REF y">{run(text)}</w:fldSimple>',
    lambda text: run(text, "<w:i/>" + mark("rPrChange", "<w:rPr/>")),
    lambda text: f'<w:bookmarkStart w:id="0" w:name="b"/>{run(text)}<w:bookmarkEnd w:id="0"/>',
    lambda text: run(text[:1]) + '<w:proofErr w:type="spellEnd"/>' + run(text[1:]),
    lambda text: f"<w:r><w:t>{len(text)}</w:t><w:tab/><w:t>x</w:t></w:r>",
    lambda text: run(text) + word.picture(),
]
PROPERTIES = [
    "",
    word.numbered(1),
    '<w:jc w:val="center"/><w:rPr><w:b/></w:rPr>',
    f"<w:rPr>{mark('ins')}</w:rPr>",
    f"<w:rPr>{mark('del')}</w:rPr>",
    '<w:jc w:val="right"/>' + mark("pPrChange", "<w:pPr/>"),
]


def paragraphs(properties):
    inlines = st.lists(st.builds(lambda wrap, text: wrap(text), st.sampled_from(INLINES), PHRASES), max_size=3)
    return st.builds(lambda items, own: p(*items, properties=own), inlines, st.sampled_from(properties))


# As Word writes them, the last paragraph of a story has no tracked mark.
STORIES = st.builds(
    lambda first, last: "".join(first) + last, st.lists(paragraphs(PROPERTIES), max_size=2), paragraphs(PROPERTIES[:3])
)
BLOCKS = st.one_of(
    STORIES,
    STORIES.map(lambda story: p("host", text_box(story))),
    STORIES.map(lambda story: f"<w:sdt><w:sdtPr/><w:sdtContent>{story}</w:sdtContent></w:sdt>"),
    STORIES.map(lambda story: table([story, "b"], ["c", "d"]) + p()),
    st.just(table([cell("a", '<w:vMerge w:val="restart"/>'), "b"], [cell(p(), "<w:vMerge/>"), "d"]) + p("after")),
)


def document(*blocks):
    ids = count(100)
    body = re.sub(r'(?<=w:id=")9\d\d', lambda _: str(next(ids)), "".join(blocks))
    lists = word.numbering(1, word.level(0, "%1."))
    first = p("noted", word.note_reference())
    return word.zipped(word.parts(first, body, numbering=lists, footnotes=footnote("a note"), header=p("a header")))


def edited(content, *edits, **options):
    request = pb.EditDocxRequest()
    read_message({"operations": list(edits), **options}, request, "request")
    return segments.join(run_edit(SimpleNamespace(content=content), request).file.segments, content)


def draw_batch(data, content):
    """Operations on different paragraphs, so that none contradicts another."""
    every = list(contents.read(SimpleNamespace(content=content)).whole.paragraphs)
    chosen = data.draw(st.lists(st.sampled_from(every), min_size=1, max_size=4, unique_by=lambda item: item.index))
    edits, taken = [], False
    for item in (item for item in chosen if not item.deleted):
        index, text, new = item.index, item.text, data.draw(NEW_TEXTS)
        start, end = sorted(data.draw(st.integers(0, len(text))) for _ in range(2))
        phrase = re.split("[\t\n]", text[start:end])[0]
        choices = [rewrite(index, text[:start] + new + text[end:]), restyle(index, italic=True, alignment="left")]
        choices += [replace(phrase, new, index=index), restyle(index, find=phrase, bold=True)] * bool(phrase)
        choices += [comment(index, "Why?", **{"find": phrase} if phrase else {})] * (not item.story)
        choices += [insert_row(index)] * item.in_table
        holds_others = "host" in text or item.notes or (index < len(every) and every[index].in_text_box)
        choices += [delete(index)] * 3 * (not holds_others or len(chosen) == 1)
        choices += [delete_row(index)] * (item.in_table and len(chosen) == 1)
        edits.append(edit := data.draw(st.sampled_from(choices)))
        taken = edit["op"] == "delete_row"
        if not taken and data.draw(st.booleans()):
            edits.append(insert(index, new, **data.draw(st.sampled_from([{}, {"style": "Quote"}]))))
    return data.draw(st.permutations(edits)) or [insert(0, "start")]


@settings(max_examples=100)
@given(st.lists(BLOCKS, min_size=1, max_size=3), st.data())
def test_reject_all_gives_the_original_and_accept_all_the_untracked_edit(blocks, data):
    content = document(*blocks)
    original = seen(content, "reject")
    for author in ("Me", data.draw(st.sampled_from(["Me", "You"]))):
        edits = draw_batch(data, content)
        untracked = edited(content, *edits)
        content = edited(content, *edits, track_changes=True, author=author)
        assert seen(content, "reject") == original
        assert seen(edited(content, reject())) == original
        assert seen(edited(content, accept())) == seen(edited(untracked, accept()))


@pytest.mark.parametrize("track", [True, False])
def test_no_operation_adds_a_schema_error(tmp_path, track):
    def errors(content):
        (path := tmp_path / "file.docx").write_bytes(content)
        return schema_errors(path)

    equation = "<m:oMath><m:r><m:t>x=1</m:t></m:r></m:oMath>"
    rich = [wrap("Acme fee") for wrap in INLINES[:11]]
    merged = table([cell("a", '<w:vMerge w:val="restart"/>'), "b"], [cell(p(), "<w:vMerge/>"), "d"])
    blocks = p(*rich), p(*rich, equation), p(*rich), p(text_box(p("Acme"), p("spare"))), merged, p("{{x}}"), p("end")
    content = original = document(*blocks)
    content = edited(
        content,
        *(replace("Acme", "Bolt"), delete(1), delete(3), rewrite(4, "All new."), delete(7), insert(6, "in a box")),
        *(
            restyle(2, find="fee", bold=True, underline=True, color="C00000"),
            restyle(2, style="Quote", alignment="center"),
        ),
        *(insert_row(11, "e", "f"), delete_row(9), operation("fill", values={"x": "y"}), comment(2, "One", find="fee")),
        operation(
            "insert_markdown_after", index=13, markdown="# H\n\n- [a](https://example.com)[^1]\n\n|a|\n|-|\n\n[^1]: n"
        ),
        comment(13, "Two"),
        track_changes=track,
    )
    first, second = (item.id for item in contents.read(SimpleNamespace(content=content)).whole.comments)
    content = edited(
        content, operation("resolve_comment", id=first, text="Done"), operation("delete_comment", id=second)
    )
    known = errors(original)
    for result in (content, *(edited(content, edit) for edit in (accept(), reject()) if track)):
        assert not errors(result) - known

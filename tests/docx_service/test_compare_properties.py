"""Whatever was done to a file, the redline rejects to it and accepts to what it became."""

import io
import zipfile

from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from docrelay import segments
from docrelay.errors import Code, DocrelayError
from docrelay.v1.docx_compare_pb2 import CompareDocxRequest
from docrelay_docx.comparing.comparison import compare
from docrelay_docx.reading import contents
from docrelay_runtime.cache import Source
from tests.docx_service.test_redline_properties import BLOCKS, WORDS, document, draw_batch, edited
from tests.support import word
from tests.support.batches import File
from tests.support.edits import accept, delete, delete_column, insert_column, move, operation, reject, restyle
from tests.support.redlines import seen

FILES = st.lists(BLOCKS, min_size=1, max_size=3).map(lambda blocks: edited(document(*blocks), accept()))
NEW_BLOCKS = "# Audit\n\n- [once](https://example.com) a year[^1]\n\n|a|b|\n|-|-|\n|1|2|\n\n[^1]: At most."


def source(content):
    return Source("", "", "", content)


def require_redline(old, new):
    response = compare(source(old), CompareDocxRequest(revised=new, output={}))
    redline = segments.join(response.file.segments, old)
    for view, decision, wanted in (("reject", reject(), old), ("accept", accept(), new)):
        assert seen(redline, view) == seen(wanted)
        decided = edited(redline, decision)
        assert seen(decided) == seen(wanted)
        assert not compare(source(decided), CompareDocxRequest(revised=wanted)).changes
    assert response.changes or seen(old) == seen(new)
    return redline


def larger_edits(count):
    index = st.integers(1, count)
    return st.one_of(
        st.builds(move, index, st.integers(0, count)),
        st.builds(lambda first, after: move(first, after, through=first + 1), index, index),
        index.map(lambda first: delete(first, through=first + 2)),
        index.map(insert_column),
        index.map(delete_column),
        index.map(lambda at: operation("insert_markdown_after", index=at, markdown=NEW_BLOCKS)),
        index.map(lambda at: restyle(at, size_pt=9, space_after_pt=3)),
    )


def with_larger_edits(data, content):
    for _ in range(3):
        count = len(contents.read(source(content)).whole.paragraphs)
        try:
            content = edited(content, data.draw(larger_edits(count)))
        except DocrelayError as error:  # such as a move out of its cell, or a column where there is no table
            assert error.code in (Code.INVALID_ARGUMENT, Code.UNSUPPORTED_EDIT)
    return content


def split(run):
    rest = [run, *run.itersiblings()]
    run.getparent().addnext(second := etree.Element(run.getparent().tag))
    second.extend(rest)


def join(paragraph):
    paragraph.extend(paragraph.getnext().xpath("*[not(self::w:pPr)]", namespaces=word.PREFIXES))
    remove(paragraph.getnext())


def remove(element):
    element.getparent().remove(element)


def swap(element):
    element.getnext().addnext(element)


# What people do in Word and docx_edit cannot, each with where it can be done.
BY_HAND = {
    split: "//w:p[not(.//w:fldChar)]/w:r",
    join: "//w:p[following-sibling::*[1][self::w:p]]",
    remove: "//w:tc[../w:tc[2]]",
    swap: "//w:tr[following-sibling::w:tr] | //w:tc[following-sibling::w:tc]",
}


def with_an_edit_by_hand(data, content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    root, change = etree.fromstring(parts[word.MAIN]), data.draw(st.sampled_from(list(BY_HAND)))
    if places := root.xpath(f"({BY_HAND[change]})[not(ancestor::w:txbxContent)]", namespaces=word.PREFIXES):
        change(places[data.draw(st.integers(0, len(places) - 1))])
    return word.zipped(parts | {word.MAIN: etree.tostring(root)})


@settings(max_examples=100)
@given(FILES, st.data())
def test_a_file_and_its_randomly_edited_copy(old, data):
    new = with_an_edit_by_hand(data, with_larger_edits(data, edited(old, *draw_batch(data, old))))
    require_redline(old, new)
    require_redline(new, old)


@given(st.lists(st.lists(WORDS, min_size=1, max_size=8), min_size=1, max_size=6), st.data())
def test_one_new_word_is_the_only_mark(clauses, data):
    old = document(*(word.p(" ".join(words)) for words in clauses))
    words = data.draw(st.sampled_from(clauses))
    words.insert(data.draw(st.integers(0, len(words))), "not")
    new = document(*(word.p(" ".join(words)) for words in clauses))
    assert [change.text.strip() for change in File(require_redline(old, new)).changes] == ["not"]


@settings(max_examples=50)
@given(FILES, FILES)
def test_any_two_files(old, new):
    require_redline(old, new)

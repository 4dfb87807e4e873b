"""An edit changes only what was asked, byte for byte, however the file was spelled."""

import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import word
from tests.support.word import control, deleted, field, inserted, link, p, run

EDIT = {"op": "replace_text", "find": "alpha", "replace": "é中&"}
WORDS = st.sampled_from(["fee", "term", "Acme", "3.2", "a&b", "<x>", "中文", "of", "😀", ","])
PHRASES = st.lists(WORDS, min_size=1, max_size=4).map(" ".join)
NEW_TEXTS = st.lists(WORDS | st.sampled_from(["\t", "\n", " ", ""]), max_size=6).map(" ".join)
WRAPPERS = [
    run,
    lambda text: run(text, "<w:b/>"),
    link,
    control,
    inserted,
    lambda text: field("REF x", text),
    lambda text: run(text[:1]) + deleted("old") + '<w:proofErr w:type="spellEnd"/>' + run(text[1:]),
]
SPELLINGS = {
    "usual": lambda xml: xml,
    "single quotes": lambda xml: xml.replace('"', "'"),
    "indented with CRLF": lambda xml: xml.replace("<w:p>", "\r\n  <w:p >").replace("/>", " />"),
    "character references": lambda xml: xml.replace("fee", "f&#101;e").replace("<w:b/>", "<w:b></w:b>"),
}


def strict(xml):
    for usual, own in (("wordprocessingml/2006", "wordprocessingml"), ("officeDocument/2006", "officeDocument")):
        xml = xml.replace(f"http://schemas.openxmlformats.org/{usual}", f"http://purl.oclc.org/ooxml/{own}")
    return xml


@pytest.mark.parametrize(
    "spell",
    [
        *(lambda xml, spelling=spelling: spelling(xml).encode() for spelling in SPELLINGS.values()),
        lambda xml: b"\xef\xbb\xbf" + xml.encode() + b"\r\n",
        lambda xml: xml.replace("UTF-8", "UTF-16").encode("utf-16"),
        lambda xml: (
            xml.replace("<w:body>", "<w:body><!-- <w:p> --><?pi x?>").replace("fee", "<![CDATA[<fee>]]>").encode()
        ),
        lambda xml: xml.replace("w:", "ns0:").replace("xmlns:w=", "xmlns:ns0=").encode(),
        lambda xml: strict(xml).encode(),
        lambda xml: xml.replace('"preserve">end', "'preserve'>end").encode(),
        lambda xml: xml.replace("<w:p>", '<w:p w:rsidR="a>b&#xA;">').encode(),
    ],
)
def test_one_word_is_the_only_difference(product, tmp_path, spell):
    parts = word.parts(p(run("fee", "<w:b/>")), p("fee ", "alpha"), p("end"), main="word/Main2.xml")
    xml = parts["word/Main2.xml"]
    (path := tmp_path / "file.docx").write_bytes(word.zipped(parts | {"word/Main2.xml": spell(xml)}))
    assert product.edit(path, EDIT)["changed_parts"] == ["word/Main2.xml"]
    assert word.part(path, "word/Main2.xml") == spell(xml.replace("alpha", "é中&amp;"))


class Unseekable(io.BytesIO):
    """Makes zipfile write data descriptors, as streaming producers do."""

    def seek(self, *_):
        raise OSError


def test_other_entries_are_copied_as_they_lie(product, tmp_path):
    with zipfile.ZipFile(stream := Unseekable(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.comment = b"remark"
        for name, content in (word.parts(p("alpha")) | {"word/media/": "", "word/media/é.bin": "x" * 999}).items():
            with archive.open(name, "w", force_zip64=True) as entry:
                entry.write(content.encode())
    (path := tmp_path / "file.docx").write_bytes(original := stream.getvalue())
    product.edit(path, EDIT)
    main, following = archive.infolist()[2:4]
    assert path.read_bytes().startswith(original[: main.header_offset])
    assert original[following.header_offset : archive.start_dir] in path.read_bytes()
    with zipfile.ZipFile(path) as edited:
        assert (edited.testzip(), edited.namelist(), edited.comment) == (None, archive.namelist(), b"remark")


@settings(max_examples=300)
@given(st.data())
def test_any_batch_gives_the_predicted_text_and_leaves_other_paragraphs_alone(product, tmp_path, data):
    pieces = data.draw(
        st.lists(st.lists(st.tuples(st.sampled_from(WRAPPERS), PHRASES), max_size=4), min_size=1, max_size=5)
    )
    spell = SPELLINGS[data.draw(st.sampled_from(list(SPELLINGS)))]
    blocks = [spell(p(*(wrap(text) for wrap, text in items))) for items in pieces]
    path = word.write(tmp_path / "file.docx", *blocks, p("End"))
    operations, expected, untouched = [], [], []
    for index, (items, block) in enumerate(zip(pieces, blocks, strict=True), 1):
        text, new = "".join(text for _, text in items), data.draw(NEW_TEXTS)
        action = data.draw(st.sampled_from(["keep", "replace", "rewrite", "delete"]))
        if action == "replace" and text:
            start = data.draw(st.integers(0, len(text) - 1))
            phrase = text[start : data.draw(st.integers(start + 1, len(text)))]
            operations.append({"op": "replace_text", "index": index, "find": phrase, "replace": new})
            expected.append(text.replace(phrase, new))
        elif action == "rewrite":
            new = text[: data.draw(st.integers(0, len(text)))] + new + text[data.draw(st.integers(0, len(text))) :]
            operations.append({"op": "replace_paragraph", "index": index, "text": new})
            expected.append(new)
        elif action == "delete":
            operations.append({"op": "delete_paragraph", "index": index})
        else:
            expected.append(text)
            untouched.append(block.strip())
        if data.draw(st.booleans()):
            operations.append({"op": "insert_paragraph_after", "index": index, "text": new})
            expected.append(new)
    product.edit(
        path, {"op": "insert_paragraph_after", "index": 0, "text": "Start"}, *data.draw(st.permutations(operations))
    )

    assert product.texts(path) == ["Start", *expected, "End"]
    rest = word.part(path).decode()
    for block in untouched:
        rest = rest[rest.index(block) + len(block) :]
    marks = word.find(path, "//w:fldChar/@w:fldCharType")
    assert marks == ["begin", "separate", "end"] * (len(marks) // 3)

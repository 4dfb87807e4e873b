import pytest

from tests.support import word
from tests.support.product import warning_codes
from tests.support.word import control, deleted, field, footnote, inserted, link, p, run, style, table, text_box


def test_indices_run_over_the_body_then_the_other_stories(product, docx):
    path = docx(
        p("first", text_box(p("boxed")), word.note_reference()),
        p(),
        table(["cell", table(["nested"]) + p("after nested")]),
        control(p("controlled")),
        header=p("head"),
        footer=p("foot"),
        footnotes='<w:footnote w:type="separator" w:id="0"><w:p/></w:footnote>' + footnote("note"),
    )
    read = product.paragraphs(path)
    assert [(item["index"], item["text"], item.get("story")) for item in read] == [
        *((n, text, None) for n, text in enumerate(["first", "boxed", "", "cell", "nested", "after nested"], 1)),
        (7, "controlled", None),
        (8, "head", "header"),
        (9, "foot", "footer"),
        (10, "note", "footnote"),
    ]
    assert read[0]["notes"] == [10]
    cells = {item["index"]: tuple(item["cell"].values()) for item in product.paragraphs(path, mode="tables")}
    assert cells == {4: (1, 1, 1), 5: (2, 1, 1), 6: (1, 1, 2)}


def test_text_is_what_a_reader_sees(product, docx):
    fraction = "<m:f><m:num><m:r><m:t>a+b</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>"
    path = docx(
        p("a", deleted("gone"), inserted("b"), link("c"), field("PAGE", "7"), "<w:r><w:tab/><w:br/></w:r>"),
        p(f"<m:oMath>{fraction}</m:oMath>", '<w:r><w:sym w:font="Symbol" w:char="F061"/></w:r>', word.picture()),
        p(word.field_mark("begin"), field("REF inner", "code"), word.field_mark("separate"), "result"),
        p(word.field_mark("end")),
    )
    first, second, third, _ = product.paragraphs(path)
    assert (first["text"], first["has_changes"]) == ("abc7\t\n", True)
    assert (second["text"], second["pictures"], second["alt_texts"]) == ("(a+b)/2α", 1, ["A chart"])
    assert third["text"] == "result"


def test_hidden_text_is_given_apart_whether_a_run_or_a_style_hides_it(product, docx):
    hides = "<w:rPr><w:vanish/></w:rPr>"
    path = docx(
        p("seen", run("direct", "<w:vanish/>"), run("styled", '<w:rStyle w:val="Quiet"/>')),
        p("drafting note", run("shown", '<w:vanish w:val="0"/>'), style="Note"),
        styles=style("Quiet", "Quiet", hides, "character") + style("Note", "Note", hides),
    )
    read = [(item["text"], item["hidden"]) for item in product.paragraphs(path)]
    assert read == [("seen", "directstyled"), ("shown", "drafting note")]


def test_old_style_form_fields_show_their_values(product, docx):
    def form_field(data):
        begin = f'<w:r><w:fldChar w:fldCharType="begin"><w:ffData>{data}</w:ffData></w:fldChar></w:r>'
        return begin + word.field_mark("end")

    options = '<w:ddList><w:result w:val="1"/><w:listEntry w:val="Red"/><w:listEntry w:val="Blue"/></w:ddList>'
    (read,) = product.paragraphs(docx(p(form_field("<w:checkBox><w:checked/></w:checkBox>"), form_field(options))))
    assert (read["text"], read["choices"]) == ("☒", ["Blue"])


def test_the_outline_follows_levels_whatever_the_style_is_called(product, docx):
    styles = style("1", "heading 1") + style("Sub", "Kapitel", '<w:pPr><w:outlineLvl w:val="1"/></w:pPr>')
    path = docx(p("One", style="1"), p("body"), p("Two", style="Sub"), styles=styles)
    assert [(item["index"], item["level"]) for item in product.paragraphs(path, mode="outline")] == [(1, 1), (3, 2)]


def test_an_empty_document_reads_as_empty_and_a_range_past_the_end_is_refused(product, docx):
    assert product.call("docx_read", path=docx())["paragraphs"] == []
    path = docx(p("a"), p("b"))
    assert [item["text"] for item in product.paragraphs(path, to=99, **{"from": 2})] == ["b"]
    product.refusal("INVALID_ARGUMENT", "docx_read", path=path, **{"from": 3})


def test_an_imported_chunk_is_named(product, docx):
    path = docx('<w:altChunk r:id="aFChunk"/>', others={"chunk.html": ("aFChunk", "<p>unseen</p>")})
    assert warning_codes(product.call("docx_read", path=path)) == {"ALT_CHUNK_NOT_READ"}


@pytest.mark.parametrize(
    ("content", "code", "named"),
    [
        (b"", "PARSE_ERROR", "empty"),
        (b"%PDF-1.7", "PARSE_ERROR", "a PDF"),
        (b"<!DOCTYPE html><html>", "PARSE_ERROR", "HTML"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "PARSE_ERROR", ".doc"),
        (
            b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "EncryptedPackage".encode("utf-16-le"),
            "PASSWORD_REQUIRED",
            "encrypted",
        ),
        (word.zipped(word.parts(p("x")))[:400], "PARSE_ERROR", "cut off"),
        (word.zipped({"xl/workbook.xml": "<a/>"}), "PARSE_ERROR", "Excel"),
        (word.zipped(word.parts("<w:p>")), "PARSE_ERROR", "well-formed"),
        (word.zipped({str(n): "" for n in range(10_001)}), "LIMIT_EXCEEDED", "--max-zip-entries"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_named_for_what_it_is(product, tmp_path, content, code, named):
    (path := tmp_path / "file.docx").write_bytes(content)
    assert named in product.refusal(code, "docx_read", path=path).message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_entities_are_never_resolved(product, tmp_path, encoding):
    (secret := tmp_path / "secret.txt").write_text("classified")
    parts = word.parts("<w:p><w:r><w:t>&e;</w:t></w:r></w:p>")
    doctype = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{secret.as_uri()}">]><w:document'
    parts[word.MAIN] = parts[word.MAIN].replace("<w:document", doctype).encode(encoding)
    (path := tmp_path / "file.docx").write_bytes(word.zipped(parts))
    assert "DOCTYPE" in product.refusal("PARSE_ERROR", "docx_read", path=path).message


def test_long_hidden_text_and_long_replies_are_paged_too(product, docx):
    long = "word " * 200
    path = docx(p("shown", run(long, "<w:vanish/>")))
    product.edit(path, {"op": "add_comment", "index": 1, "text": "note"})
    product.edit(path, *[{"op": "reply_comment", "id": "1", "text": long}] * 2)

    pieces = product.paragraphs(path, max_chars=300)
    assert max(len(piece["text"] + piece["hidden"]) for piece in pieces) <= 300
    assert ["".join(piece[name] for piece in pieces) for name in ("text", "hidden")] == ["shown", long]

    pieces = product.collect("comments", "docx_read", path=path, mode="comments", max_chars=300)
    assert max(sum(len(reply["text"]) for reply in piece["replies"]) for piece in pieces) <= 300
    assert ["".join(piece["replies"][n]["text"] for piece in pieces) for n in (0, 1)] == [long, long]

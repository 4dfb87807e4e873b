import docx as python_docx
import pytest

from tests.support import word
from tests.support.edits import delete, insert, replace, rewrite
from tests.support.product import warning_codes
from tests.support.programs import schema_errors
from tests.support.word import control, field, find, footnote, link, p, run, style, table, text_box

BOLD = "<w:b/>"


def bold_text(path):
    return "".join(find(path, "//w:r[w:rPr/w:b]/w:t/text()"))


def test_unchanged_words_keep_their_formatting_and_new_ones_take_the_first_replaced(product, docx):
    path = docx(p("pay ", run("Acme", BOLD), " in ", run("thi", BOLD), "rty days"))
    product.edit(path, replace("pay Acme in thirty days", "repay Acme in sixty days"))
    assert (product.texts(path), bold_text(path)) == (["repay Acme in sixty days"], "Acmesixty")


def test_quotes_and_spaces_match_their_variants_and_stay_as_they_were(product, docx):
    path = docx(p("the “Buyer’s\u00a0fee” is due"))
    product.edit(path, replace('"Buyer\'s fee" is due', '"Buyer\'s fee" is waived'))
    assert product.texts(path) == ["the “Buyer’s\u00a0fee” is waived"]


def test_a_text_box_changes_with_its_fallback_and_counts_once(product, docx):
    path = docx(p(text_box(p("Acme"), p("spare"))))
    reply = product.edit(path, replace("Acme", "Bolt"), delete(3), insert(2, "new"))
    assert reply["results"][0]["count"] == 1
    assert find(path, "//w:t/text()") == ["Bolt", "new", "Bolt", "new"]


def test_all_false_takes_the_first_match_and_index_narrows_the_search(product, docx):
    path = docx(p("x x"), p("x y"), p("y"))
    product.edit(path, replace("x", "1", all=False), replace("y", "2", index=3))
    assert product.texts(path) == ["1 x", "x y", "2"]


def test_a_miss_lists_the_nearest_phrases(product, docx):
    error = product.refusal(
        "NO_MATCH", "docx_edit", path=docx(p("other"), p("The Supplier pays.")), operations=[replace("suplier", "x")]
    )
    assert error.details["candidates"][0]["index"] == 2
    assert "Supplier" in error.message


@pytest.mark.parametrize(
    "operations",
    [
        [rewrite(1, "a"), rewrite(1, "b")],
        [rewrite(1, "a"), delete(1)],
        [replace("one", "1"), delete(1)],
        [replace("one two", "1"), replace("two", "2")],
        [replace("", "x")],
        [insert(-1, "x")],
        [insert(1, "\x0b")],
        [{"op": "set_metadata"}],
        [],
    ],
)
def test_a_wrong_batch_is_refused_whole(product, docx, operations):
    path = docx(p("one two"))
    original = path.read_bytes()
    product.refusal("INVALID_ARGUMENT", "docx_edit", path=path, operations=operations)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (original, [path])


def test_a_rename_passes_by_a_paragraph_that_is_rewritten_and_says_where_the_name_remains(product, docx):
    path = docx(p("Acme"), p("Acme pays"), p(run("Acme", "<w:vanish/>")))
    reply = product.edit(path, replace("Acme", "Bolt"), rewrite(2, "Nobody pays"))
    assert product.texts(path) == ["Bolt", "Nobody pays", ""]
    assert warning_codes(reply) == {"MATCH_SKIPPED", "HIDDEN_MATCH"}


def test_a_rewrite_keeps_pictures_notes_and_the_fields_and_links_whose_text_is_still_there(product, docx):
    path = docx(
        p(run("See ", BOLD), field("REF a", "3.2"), " and ", link("the site"), word.picture(), word.note_reference()),
        footnotes=footnote("note"),
    )
    reply = product.edit(path, rewrite(1, "Entirely different words about clause 3.2, now."))
    assert product.texts(path)[0] == "Entirely different words about clause 3.2, now."
    assert bold_text(path).startswith("Entirely")
    assert [len(find(path, f"//w:{tag}")) for tag in ("fldChar", "hyperlink", "drawing", "footnoteReference")] == [
        3,
        0,
        1,
        1,
    ]
    assert warning_codes(reply) == {"LINK_REMOVED"}


def test_a_rewrite_that_changes_a_field_removes_it_so_that_word_cannot_undo_the_edit(product, docx):
    path = docx(p("Signed on ", field("DATE", "1 May 2024"), " by us."))
    reply = product.edit(path, rewrite(1, "Signed on 2 May 2024 by us."))
    assert (product.texts(path), find(path, "//w:fldChar")) == (["Signed on 2 May 2024 by us."], [])
    assert warning_codes(reply) == {"FIELD_REMOVED"}


def test_text_added_after_a_link_stays_out_of_it(product, docx):
    path = docx(p(link("the site")))
    product.edit(path, rewrite(1, "the site is new"))
    assert (product.texts(path), find(path, "//w:hyperlink//w:t/text()")) == (["the site is new"], ["the site"])


def test_an_insertion_continues_its_anchor_but_not_a_heading(product, docx):
    numbered = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="4"/></w:numPr>'
    path = docx(
        p("Head", style="H"),
        p(run("Term. ", BOLD), run("A longer sentence.", "<w:i/>"), style="Clause", properties=numbered),
        styles=style("H", "heading 1", '<w:next w:val="Body"/>') + style("Body", "Body") + style("Clause", "Clause"),
    )
    product.edit(path, insert(1, "after head"), insert(2, "after clause"))
    assert [item["style"] for item in product.paragraphs(path)] == ["H", "Body", "Clause", "Clause"]
    assert find(path, "//w:numId/@w:val") == ["4", "4"]
    assert find(path, "//w:r[w:rPr/w:i]/w:t/text()")[-1] == "after clause"


def test_deleting_keeps_cells_sections_and_ranges_whole(product, docx):
    path = docx(
        p('<w:bookmarkStart w:id="1" w:name="range"/>', "starts"),
        p("ends", '<w:bookmarkEnd w:id="1"/>'),
        p("section", properties="<w:sectPr/>"),
        table(["only"]),
        p("last"),
    )
    product.edit(path, delete(1), delete(3), delete(4))
    assert product.texts(path) == ["ends", "", "", "last"]
    assert [len(find(path, f"//w:{tag}")) for tag in ("bookmarkStart", "sectPr", "tc")] == [1, 2, 1]


@pytest.mark.parametrize(("doomed", "marks_left"), [([1], 3), ([2], 3), ([1, 2], 0)])
def test_a_field_that_spans_paragraphs_goes_whole_or_stays_whole(product, docx, doomed, marks_left):
    path = docx(p(word.field_start("TOC"), "one"), p("two", word.field_mark("end")), p("rest"))
    product.edit(path, *map(delete, doomed))
    assert len(find(path, "//w:fldChar")) == marks_left


def test_what_goes_with_a_deleted_paragraph_is_named(product, docx):
    comment = '<w:commentRangeStart w:id="5"/><w:commentRangeEnd w:id="5"/><w:r><w:commentReference w:id="5"/></w:r>'
    path = docx(
        p("text", word.picture(), word.note_reference(), comment),
        p("stays"),
        footnotes=footnote("note"),
        comments=f'<w:comment w:id="5" w:author="Other">{p("remark")}</w:comment>',
    )
    assert warning_codes(product.edit(path, delete(1))) == {"PICTURE_REMOVED", "NOTE_REMOVED", "COMMENT_REMOVED"}
    assert (product.texts(path), find(path, "//w:comment", "word/comments.xml")) == (["stays"], [])


def test_editing_a_bound_control_updates_the_data_that_word_would_restore_it_from(product, docx):
    bound = '<w:showingPlcHdr/><w:dataBinding w:xpath="/deal[1]/client[1]" w:storeItemID="{1}"/><w:text/>'
    data = {"item1.xml": ("customXml", "<deal><client>Acme</client></deal>")}
    path = docx(p(control("Acme", properties=bound)), others=data)
    product.edit(path, replace("Acme", "R&D"))
    assert word.part(path, "word/item1.xml") == b"<deal><client>R&amp;D</client></deal>"
    assert find(path, "//w:showingPlcHdr") == []


def test_a_signed_and_protected_file_is_edited_with_warnings(product, tmp_path):
    parts = word.parts(p("a"), settings='<w:documentProtection w:edit="readOnly" w:enforcement="1"/>')
    (path := tmp_path / "file.docx").write_bytes(word.zipped(parts | {"_xmlsignatures/sig1.xml": "<Signature/>"}))
    assert warning_codes(product.edit(path, replace("a", "b"))) == {"SIGNATURE_INVALIDATED", "DOCUMENT_PROTECTED"}


def test_a_template_written_as_a_document_becomes_one(product, tmp_path):
    product.call("docx_create", path=tmp_path / "letter.dotx", paragraphs=["Dear X"])
    assert b"template.main" in word.part(tmp_path / "letter.dotx", "[Content_Types].xml")
    product.edit(tmp_path / "letter.dotx", replace("X", "all"), output_path=tmp_path / "letter.docx")
    assert python_docx.Document(tmp_path / "letter.docx").paragraphs[0].text == "Dear all"


def test_created_and_edited_files_are_valid(product, docx, tmp_path):
    names = ["Title", "Subtitle", "Heading 1", "Heading9", "List Bullet", "List Number 2", "Quote", "Caption", "TOC 1"]
    created = tmp_path / "new.docx"
    product.call(
        "docx_create", path=created, title="R&D", paragraphs=["a\tb\nc", *({"text": n, "style": n} for n in names)]
    )
    assert python_docx.Document(created).core_properties.title == "R&D"
    assert not schema_errors(created)

    path = docx(p("See ", field("REF a", "3"), link("x"), text_box(p("box"))), table(["cell"]), p("end"))
    before = schema_errors(path)
    product.edit(
        path,
        rewrite(1, "Gone\tall"),
        delete(3),
        *(insert(index, "new", style=name) for index, name in enumerate(names[1:6])),
        {"op": "set_metadata", "title": "T", "lastModifiedBy": "Me"},
    )
    assert not schema_errors(path) - before


def test_a_clause_that_is_numbered_through_a_heading_style_is_followed_by_the_next_clause(product, docx):
    numbered = f'<w:next w:val="Normal"/><w:pPr>{word.numbered(1)}</w:pPr>'
    path = docx(
        p("Payment", style="H"),
        p("The Buyer pays within thirty days.", style="H"),
        styles=style("H", "heading 2", numbered) + style("Normal", "Normal"),
        numbering=word.numbering(1, word.level(0, "%1.")),
    )
    product.edit(path, insert(1, "Body text."), insert(2, "The Seller delivers."))
    assert [item.get("label") for item in product.paragraphs(path)] == ["1.", None, "2.", "3."]


def test_a_rename_passes_by_the_box_and_note_of_a_deleted_paragraph(product, docx):
    path = docx(p("x", text_box(p("Acme")), word.note_reference()), p("Acme"), footnotes=footnote("Acme"))
    assert "MATCH_SKIPPED" in warning_codes(product.edit(path, replace("Acme", "Bolt"), delete(1)))
    assert product.texts(path) == ["Bolt"]


def test_an_untracked_edit_of_a_pending_insertion_says_whose_it_will_seem(product, docx):
    assert warning_codes(product.edit(docx(p(word.inserted("Acme"))), replace("Acme", "Bolt"))) == {"INSERTION_EDITED"}


@pytest.mark.parametrize(
    "between",
    [
        word.deleted("x"),
        run("x", "<w:vanish/>"),
        run("x", '<w:rStyle w:val="Unseen"/>'),
        field("XE x", ""),
        text_box(p("x")),
    ],
)
def test_a_phrase_is_found_across_what_does_not_show(product, docx, between):
    path = docx(p("Ac", between, "me"), styles=style("Unseen", "Unseen", "<w:rPr><w:vanish/></w:rPr>", "character"))
    product.edit(path, replace("Acme", "Bolt"))
    assert product.texts(path)[0] == "Bolt"


def test_a_rename_names_each_place_where_a_tab_or_line_break_kept_it_out(product, docx):
    path = docx(*(p("Acme", f"<w:r><w:{gap}/></w:r>", "Corp") for gap in ("tab", "br")), p("Acme Corp"))
    reply = product.edit(path, replace("Acme Corp", "Beta"))
    assert [(item["code"], item["index"]) for item in reply["warnings"]] == [("MATCH_SKIPPED", 1), ("MATCH_SKIPPED", 2)]
    assert product.texts(path) == ["Acme\tCorp", "Acme\nCorp", "Beta"]


@pytest.mark.parametrize("typed", ["caf\u00e9", "cafe\u0301"])
def test_an_accent_matches_however_it_is_stored_and_is_never_split_from_its_letter(product, docx, typed):
    path = docx(p("caf\u00e9 noir"), p("cafe\u0301 noir"))
    product.refusal("NO_MATCH", "docx_edit", path=path, operations=[replace("cafe", "bar")])
    assert product.call("docx_search", path=path, query=typed)["total"] == 2
    product.edit(path, replace(f"{typed} noir", f"{typed} au lait"))
    assert product.texts(path) == ["caf\u00e9 au lait", "cafe\u0301 au lait"]


@pytest.mark.parametrize("tracked", [False, True])
def test_a_field_and_a_link_that_move_within_a_rewritten_sentence_stay_live(product, docx, tracked):
    path = docx(
        p("Subject to Section ", field("REF a", "8.3"), " and ", link("our terms"), ", the Supplier pays the Fees.")
    )
    text = "The Supplier pays the Fees, subject to Section 8.3 or our terms."
    assert product.edit(path, rewrite(1, text), track_changes=tracked)["warnings"] == []
    assert product.texts(path) == [text]
    assert (find(path, "//w:instrText/text()"), find(path, "//w:hyperlink//w:t/text()")) == ([" REF a "], ["our terms"])


def test_a_page_break_that_goes_with_its_paragraph_is_named(product, docx):
    path = docx(p('<w:r><w:br w:type="page"/></w:r>'), p("b"))
    assert warning_codes(product.edit(path, delete(1))) == {"BREAK_REMOVED"}

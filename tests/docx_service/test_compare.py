import zipfile

import docx as python_docx
import pytest

from tests.support import looks, word
from tests.support.edits import accept, reject
from tests.support.looks import NORMAL
from tests.support.product import warning_codes
from tests.support.programs import schema_errors
from tests.support.redlines import seen
from tests.support.word import cell, control, field, find, footnote, note_reference, p, run, style, table, text_box

FEES = "The customer shall pay each invoice within thirty days of its date."
TERM = "This agreement lasts for one year, and then renews by itself."
LAW = "The laws of Ruritania govern every dispute under it."
NOTICE = "Each notice must be in writing and sent by courier."
NUMBERS = word.numbering(1, word.level(0, "%1."))


@pytest.fixture
def compare(product, tmp_path):
    """Each side is a file, or the blocks of one. The redline is checked by an independent reader."""

    def call(old, new, old_parts=None, new_parts=None, **options):
        sides = (("old.docx", old, old_parts), ("new.docx", new, new_parts or old_parts))
        old, new = (
            word.write(tmp_path / name, *side, **parts or {}) if isinstance(side, list) else side
            for name, side, parts in sides
        )
        redline = tmp_path / "redline.docx"
        reply = product.call("docx_compare", path=old, revised_path=new, output_path=redline, **options)
        for view, wanted in (("reject", old), ("accept", new)):
            assert seen(redline.read_bytes(), view)[word.MAIN] == seen(wanted.read_bytes())[word.MAIN]
        return reply

    return call


def marks(reply, tag, part=word.MAIN):
    found = find(reply["path"], f"//w:{tag}[w:r][not(ancestor::mc:Fallback)]", part)
    return ["".join(mark.itertext()) for mark in found]


def listed(reply, *keys):
    return [tuple(change.get(key) for key in keys) for change in reply["changes"]]


def clause(*items):
    return p(*items, properties=word.numbered(1))


def test_a_changed_word_is_listed_and_marked_alone(compare):
    revised = FEES.replace("thirty", "sixty")
    reply = compare([p(TERM), p(FEES)], [p(TERM), p(revised)], author="Ana")
    assert listed(reply, "kind", "index", "before", "after") == [("replacement", 2, FEES, revised)]
    assert "within [-thirty-]{+sixty+} days" in reply["changes"][0]["marked"]
    assert (marks(reply, "del"), marks(reply, "ins")) == (["thirty"], ["sixty"])
    assert set(find(reply["path"], "//@w:author")) == {"Ana"}


def test_without_an_output_path_nothing_is_written(product, docx, tmp_path):
    old, new = docx(p(TERM), p(LAW)), docx(p(TERM), p(FEES), p(), name="new.docx")
    result = product.result("docx_compare", path=old, revised_path=new)
    assert "path" not in result.structured_content
    assert sorted(item.name for item in tmp_path.iterdir()) == ["file.docx", "new.docx"]
    assert FEES in result.content[0].text
    assert LAW in result.content[0].text


def test_how_a_file_is_stored_is_no_difference(product, docx):
    heading = '<w:rPr><w:b w:val="{}"/></w:rPr>'
    old = docx(
        p("One ", "two", style="Heading1"),
        clause(FEES),
        styles=NORMAL + style("Heading1", "heading 1", heading.format("true")),
        numbering=NUMBERS,
    )
    new = docx(
        p(run("On", '<w:lang w:val="de-DE"/>'), '<w:proofErr w:type="spellEnd"/>', "e two", style="berschrift1"),
        p(FEES, properties=word.numbered(7)),
        styles=NORMAL + style("berschrift1", "heading 1", heading.format("1")),
        numbering=word.numbering(7, word.level(0, "%1.")),
        name="new.docx",
    )
    reply = product.call("docx_compare", path=old, revised_path=new)
    assert (reply["total"], reply["warnings"]) == (0, [])


def test_insertions_and_deletions_have_the_originals_indices(compare):
    reply = compare([p(TERM), p(LAW), p(NOTICE)], [p("Title"), p(TERM), p(NOTICE), p(FEES)])
    assert listed(reply, "kind", "index", "revised_index") == [
        ("insertion", 0, 1),
        ("deletion", 2, None),
        ("insertion", 3, 4),
    ]


def test_one_short_word_between_two_changes_is_no_island(compare):
    reply = compare(
        [p("Acme shall deliver the goods to its own site.")], [p("Acme shall insure the works to its own site.")]
    )
    assert (marks(reply, "del"), marks(reply, "ins")) == (["deliver the goods"], ["insure the works"])


def test_a_sub_clause_has_its_full_number_and_its_brackets_stay_in_pairs(compare):
    lists = word.numbering(1, word.level(0, "%1."), word.level(1, "(%2)", "lowerLetter"))
    old, new = (
        [clause("Fees"), p(f"Pay within {days} days.", properties=word.numbered(1, 1))]
        for days in ("thirty (30)", "sixty (60)")
    )
    assert listed(compare(old, new, {"numbering": lists}), "label", "marked") == [
        ("1(a)", "Pay within [-thirty-]{+sixty+} ([-30-]{+60+}) days.")
    ]


def test_a_table_with_no_rows_does_not_stand_in_the_way(compare):
    reply = compare([p(TERM), p(LAW), "<w:tbl><w:tblPr/><w:tblGrid/></w:tbl>", p(FEES)], [p(TERM)])
    assert listed(reply, "kind", "before") == [("deletion", LAW), ("deletion", FEES)]


def test_a_telling_word_between_two_changes_stays(compare):
    reply = compare(
        [p("Acme may deliver finished goods at any time.")], [p("Acme may insure finished works at any time.")]
    )
    assert marks(reply, "del") == ["deliver", "goods"]


def test_a_reworded_paragraph_is_paired_past_a_new_one(compare):
    reply = compare([p(FEES), p(LAW)], [p(NOTICE), p(FEES.replace("each", "every")), p(LAW)])
    assert marks(reply, "del") == ["each"]


def test_an_empty_line_does_not_pull_paragraphs_apart(compare):
    reply = compare([p(), p(FEES), p(TERM), p(LAW)], [p(FEES + " Now."), p(TERM + " Now."), p(), p(LAW)])
    assert marks(reply, "del") == []


@pytest.mark.parametrize("backwards", [False, True])
def test_a_split_or_a_join_marks_only_the_break(compare, backwards):
    sides = [[p(f"{FEES} {TERM}"), p(LAW)], [p(FEES + " "), p(TERM), p(LAW)]]
    reply = compare(*sides[:: -1 if backwards else 1])
    assert marks(reply, "del") + marks(reply, "ins") == []
    assert "¶" in reply["changes"][0]["marked"]


def test_a_moved_clause_is_one_move_with_both_numbers(compare, product):
    old = [clause(text) for text in (TERM, FEES, LAW, NOTICE)]
    reply = compare([*old, p("End")], [*old[1:], old[0], p("End")], {"numbering": NUMBERS})
    assert listed(reply, "kind", "index", "label", "revised_label") == [("move", 1, "1.", "4.")]
    changes = product.call("docx_read", path=reply["path"], mode="changes")["changes"]
    assert [change["kind"] for change in changes] == ["move_from", "move_to"]


def test_a_clause_that_moved_and_changed_is_a_move_with_its_new_word(compare):
    rest = [p(TERM), p(LAW), p(NOTICE)]
    reply = compare([p(FEES), *rest, p("End")], [*rest, p(FEES.replace("thirty", "ninety")), p("End")])
    assert listed(reply, "kind") == [("move",)]
    assert (marks(reply, "del"), marks(reply, "ins")) == (["thirty"], ["ninety"])


def test_a_short_line_that_stands_often_is_not_a_move(compare):
    reply = compare([p("Name:"), p(TERM), p("Name:"), p(LAW), p()], [p(TERM), p("Name:"), p(LAW), p("Name:"), p()])
    assert listed(reply, "kind") == [("deletion",), ("insertion",)]


def test_a_moved_table_is_a_move(compare):
    prices, rest = table(["Seats", "10"]), [p(FEES), p(LAW)]
    reply = compare([p(TERM), prices, *rest, p()], [p(TERM), *rest, prices, p()])
    assert listed(reply, "kind", "detail") == [("move", "table")]


def test_formatting_is_tracked_as_formatting(compare):
    centred = '<w:jc w:val="center"/>'
    reply = compare([p("A sole remedy.")], [p("A ", run("sole", "<w:b/>"), " remedy.", properties=centred)])
    assert listed(reply, "kind", "detail") == [("format", "bold of 'sole'; paragraph alignment")]
    assert marks(reply, "ins") == []


def test_differences_of_formatting_alone_come_after_those_of_words(compare):
    reply = compare([p(TERM), p(FEES)], [p(run(TERM, "<w:b/>")), p(FEES.replace("thirty", "sixty"))])
    assert listed(reply, "kind", "index") == [("replacement", 2), ("format", 1)]


def test_raised_figures_are_listed_as_they_look(compare):
    old, new = ([p("A cap of 10", run(power, '<w:vertAlign w:val="superscript"/>'))] for power in "68")
    assert listed(compare(old, new), "after", "marked") == [("A cap of 10⁸", "A cap of [-10⁶-]{+10⁸+}")]


def test_a_change_of_hidden_text_is_shown(compare):
    old, new = ([p("Fee: ", run(text, "<w:vanish/>"))] for text in ("low", "high"))
    assert listed(compare(old, new), "before", "marked") == [("Fee: ", "Fee: [-low-]{+high+}")]


def test_rows_come_and_go_and_cells_change(compare):
    old = table(["Item", "Price"], ["Basic support plan", "10"], ["Seats for all staff", "20"])
    new = table(["Item", "Price"], ["Seats for all staff", "25"], ["Training days", "5"])
    assert listed(compare([old, p()], [new, p()]), "kind", "index", "before", "after") == [
        ("deletion", 3, "Basic support plan | 10", ""),
        ("replacement", 6, "20", "25"),
        ("insertion", 6, "", "Training days | 5"),
    ]


def test_a_new_column_is_new_cells(product, docx, tmp_path):
    old = docx(table(["Item", "Price"], ["Seats", "20"]), p())
    new = docx(table(["Item", "Count", "Price"], ["Seats", "3", "20"]), p(), name="new.docx")
    redline = tmp_path / "redline.docx"
    reply = product.call("docx_compare", path=old, revised_path=new, output_path=redline)
    assert listed(reply, "kind", "after") == [("insertion", "Count"), ("insertion", "3"), ("format", "")]
    product.edit(redline, reject())
    assert product.texts(redline) == product.texts(old)


def test_a_cell_that_goes_without_its_column_replaces_its_row(compare):
    title = [cell("Prices", '<w:gridSpan w:val="2"/>')]
    old = table(title, ["Steel bolts by the box", "2"])
    new = old.replace(f"<w:tc>{p('2')}</w:tc>", "")
    reply = compare([old, p()], [new, p()])
    assert listed(reply, "kind", "detail") == [("deletion", "table row"), ("insertion", "table row")]


def test_a_replaced_row_keeps_its_merge_with_the_row_below(product, docx, tmp_path):
    start, below = cell("Parts", '<w:vMerge w:val="restart"/>'), [cell(p(), "<w:vMerge/>"), "Nuts"]
    old, new = docx(table([start, "Bolts"], below), p()), docx(table([start], below), p(), name="new.docx")
    redline = tmp_path / "redline.docx"
    product.call("docx_compare", path=old, revised_path=new, output_path=redline)
    product.edit(redline, reject())
    assert seen(redline.read_bytes()) == seen(old.read_bytes())


def test_a_change_to_the_first_of_two_twins_is_one_difference(compare):
    reply = compare([p(FEES), p(FEES), p(LAW)], [p(FEES.replace("thirty", "sixty")), p(FEES), p(LAW)])
    assert listed(reply, "kind", "index") == [("replacement", 1)]


def test_notes_boxes_and_headers_are_marked_inside(compare):
    def side(party):
        blocks = [p("See", note_reference(), text_box(p(f"Call {party} now")))]
        return blocks, {"footnotes": footnote(f" As {party} said."), "header": p(f"Draft of {party}")}

    (old, old_parts), (new, new_parts) = side("Acme"), side("Bolt")
    reply = compare(old, new, old_parts, new_parts)
    assert listed(reply, "index", "story") == [(4, "footnote"), (2, None), (3, "header")]
    for part in (word.MAIN, "word/footnotes.xml", "word/header.xml"):
        assert (marks(reply, "del", part), marks(reply, "ins", part)) == (["Acme"], ["Bolt"])


def test_a_first_note_and_a_first_header_come_and_go_with_the_redline(compare, product, tmp_path):
    reply = compare([p(FEES)], [p(FEES, note_reference())], {}, {"footnotes": footnote("Net."), "header": p("Draft")})
    assert "{+⟨footnote: Net.⟩+}" in reply["changes"][0]["marked"]
    for decision, texts in ((accept(), [FEES, "Draft", "Net."]), (reject(), [FEES])):
        decided = product.edit(reply["path"], decision, output_path=tmp_path / "decided.docx")["path"]
        assert list(filter(None, product.texts(decided))) == texts


def test_a_field_keeps_its_code_and_is_replaced_whole_with_another(compare):
    reply = compare([p("See ", field("REF a", "3")), p("On ", field("DATE", "May"))],
                    [p("See ", field("REF a", "4")), p("On ", field("TIME", "May"))])  # fmt: skip
    assert listed(reply, "marked") == [("See [-3-]{+4+}",), ("On [-May⟨field: DATE⟩-]{+May⟨field: TIME⟩+}",)]


def test_a_field_over_paragraphs_is_never_parted(compare):
    start, end = word.field_start("TOC"), word.field_mark("end")
    old = [p(start, TERM), p(FEES, end), p("End")]
    reply = compare(old, [p(word.field_start("TOC \\h"), TERM), p(FEES, end), p("End")])
    assert find(reply["path"], "//w:fldChar[not(ancestor::w:ins or ancestor::w:del)]") == []


def test_another_picture_and_another_address_are_differences(compare, product, tmp_path):
    def side(name, colour, address):
        (tmp_path / "logo.png").write_bytes(looks.png(colour).getvalue())
        markdown = f"![Logo](logo.png)\n\nRead [the terms]({address}) first."
        return product.call("docx_create", path=tmp_path / name, markdown=markdown)["path"]

    old, new = side("a.docx", "navy", "https://a.example"), side("b.docx", "red", "https://b.example")
    reply = product.call("docx_compare", path=old, revised_path=new, output_path=tmp_path / "redline.docx")
    picture, link = (change["marked"] for change in reply["changes"])
    assert picture == "[-⟨picture: Logo⟩-]{+⟨picture: Logo⟩+}"
    assert "{+the terms⟨link: https://b.example⟩+}" in link
    product.edit(reply["path"], accept())
    accepted = python_docx.Document(reply["path"])
    (shown,) = find(reply["path"], "//a:blip/@r:embed")
    assert accepted.part.related_parts[shown].blob == looks.png("red").getvalue()


def test_a_changed_style_is_tracked_and_a_new_one_is_brought(compare):
    def styles(size, more=""):
        return {"styles": NORMAL + style("Big", "Big", f'<w:rPr><w:sz w:val="{size}"/></w:rPr>') + more}

    old = [p(TERM, style="Big")]
    reply = compare(old, [p(FEES, style="Small"), *old], styles(30), styles(40, style("Small", "Small")))
    assert listed(reply, "index", "detail")[-1] == (0, "size of the style Big")
    assert find(reply["path"], "//w:rPrChange//w:sz/@w:val", looks.STYLES) == ["30"]
    assert "Small" in find(reply["path"], "//w:style/@w:styleId", looks.STYLES)


def test_a_new_cross_reference_brings_its_bookmark(compare):
    marked = f'<w:bookmarkStart w:id="1" w:name="_Ref1"/>{run(TERM)}<w:bookmarkEnd w:id="1"/>'
    reply = compare([p(TERM), p("See")], [p(marked), p("See ", field("REF _Ref1", TERM))])
    assert find(reply["path"], "//w:p[1]/w:bookmarkStart/@w:name") == ["_Ref1"]
    assert listed(reply, "index") == [(2,)]


def test_pending_changes_count_as_accepted_and_indices_stay_the_files(product, docx):
    gone = p(word.deleted(LAW), properties=f"<w:rPr>{word.mark('del')}</w:rPr>")
    old, new = docx(gone, p(TERM), p("Pay ", word.inserted("now"))), docx(p(TERM), p("Pay later"), name="new.docx")
    reply = product.call("docx_compare", path=old, revised_path=new)
    assert listed(reply, "index", "before") == [(3, "Pay now")]
    assert warning_codes(reply) == {"CHANGES_ACCEPTED"}


def test_what_word_cannot_track_is_named(product, docx):
    defaults = '<w:docDefaults><w:rPrDefault><w:rPr><w:sz w:val="16"/></w:rPr></w:rPrDefault></w:docDefaults>'
    old, new = docx(p(TERM), styles=NORMAL), docx(p(TERM), styles=defaults + NORMAL, name="new.docx")
    product.edit(new, {"op": "add_comment", "index": 1, "text": "Why?"})
    reply = product.call("docx_compare", path=old, revised_path=new)
    settings, comments = (warning["message"] for warning in reply["warnings"])
    assert "the default font" in settings
    assert "1 only in the revised file" in comments


def test_the_other_sides_renumbering_warns_of_stale_references(compare):
    old = [clause(TERM), clause(FEES), clause("Interest runs on sums that are due under Section 2.")]
    reply = compare(old, [clause(LAW), *old], {"numbering": NUMBERS})
    (warning,) = reply["warnings"]
    assert (warning["code"], warning["index"]) == ("REFERENCES_STALE", 3)
    assert '{"2": "3"}' in warning["message"]
    mended = [clause(LAW), *old[:2], old[2].replace("Section 2", "Section 3")]
    assert compare(old, mended, {"numbering": NUMBERS})["warnings"] == []


def test_the_list_is_paged_and_the_redline_written_once(product, docx, tmp_path):
    old = docx(*(p(f"{FEES} Clause {n} is old.") for n in range(30)))
    new = docx(*(p(f"{FEES} Clause {n} is new.") for n in range(30)), name="new.docx")
    arguments = {"path": old, "revised_path": new, "output_path": tmp_path / "redline.docx", "max_chars": 1000}
    changes = product.collect("changes", "docx_compare", **arguments)
    assert [change["index"] for change in changes] == list(range(1, 31))
    assert sorted(item.name for item in tmp_path.iterdir()) == ["file.docx", "new.docx", "redline.docx"]


def test_the_pieces_of_a_long_difference_join_to_the_whole(product, docx):
    old, new = docx(p(FEES * 20)), docx(p(FEES * 20 + " More."), name="new.docx")
    pieces = product.collect("changes", "docx_compare", path=old, revised_path=new, max_chars=500)
    assert "".join(piece["after"] for piece in pieces) == FEES * 20 + " More."
    assert len(pieces) > 1


def test_untouched_paragraphs_and_parts_keep_their_bytes(compare, tmp_path):
    odd = "<w:p  w:rsidR='00AB'><w:r><w:t>As&#32;stored</w:t></w:r></w:p>"
    reply = compare([odd, p(FEES)], [p("As stored"), p(TERM)], {"header": p("Draft"), "styles": NORMAL})
    assert odd.encode() in word.part(reply["path"])
    for name in ("word/header.xml", looks.STYLES):
        assert word.part(reply["path"], name) == word.part(tmp_path / "old.docx", name)


ENCRYPTED = bytes.fromhex("d0cf11e0a1b11ae1") + "EncryptedPackage".encode("utf-16-le")
BAD_FILES = {
    "encrypted": ("PASSWORD_REQUIRED", ENCRYPTED),
    "empty": ("PARSE_ERROR", b""),
    "a PDF": ("PARSE_ERROR", b"%PDF-1.7\n"),
    "cut off": ("PARSE_ERROR", word.zipped(word.parts(p(TERM)))[:300]),
    "a broken body": ("PARSE_ERROR", word.zipped(word.parts("<w:p>"))),
    "a broken header": ("PARSE_ERROR", word.zipped(word.parts(p(TERM), header="<w:p>"))),
    "broken comments": ("PARSE_ERROR", word.zipped(word.parts(p(TERM), comments="<w:p>"))),
    "a broken theme": ("PARSE_ERROR", word.zipped(word.parts(p(TERM), others={"theme.xml": ("theme", "<a")}))),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_second_file_is_named_and_nothing_is_written(product, docx, tmp_path, name):
    code, content = BAD_FILES[name]
    (bad := tmp_path / "theirs.docx").write_bytes(content)
    error = product.refusal(code, "docx_compare", path=docx(p(TERM)), revised_path=bad, output_path=tmp_path / "r.docx")
    assert "theirs.docx" in error.message
    assert not (tmp_path / "r.docx").exists()


def test_neither_compared_file_can_be_the_output(product, docx):
    old, new = docx(p(TERM)), docx(p(LAW), name="new.docx")
    for output in (old, new):
        product.refusal("INVALID_PATH", "docx_compare", path=old, revised_path=new, output_path=output)


def test_no_redline_has_a_schema_error_that_its_files_lacked(compare, product, tmp_path):
    equation = "<m:oMath><m:r><m:t>{}</m:t></m:r></m:oMath>"
    old = [
        *(p(FEES), p(TERM), p(LAW, word.picture()), p(NOTICE, equation.format("x"))),
        *(table([cell("a", '<w:gridSpan w:val="2"/>')], ["c", "d"]), p(text_box(p("Box")), control("Acme"))),
    ]
    new = [
        *(p(TERM), p(run(LAW, "<w:b/>"), note_reference(), properties=looks.LANDSCAPE)),
        *(p(NOTICE, equation.format("y")), p(FEES), table(["a", "b"], ["c", "d"], ["e", "f"])),
        *(p(text_box(p("Box"), p("More")), control("Bolt")), clause(field("PAGE", "1"), word.link("top"))),
    ]
    old = word.write(tmp_path / "old.docx", *old)
    new = word.write(tmp_path / "new.docx", *new, footnotes=footnote("Note"), numbering=NUMBERS, header=p("Head"))
    redline = tmp_path / "redline.docx"
    product.call("docx_compare", path=old, revised_path=new, output_path=redline)
    assert zipfile.ZipFile(redline).testzip() is None
    assert set(schema_errors(redline)) <= set(schema_errors(old) + schema_errors(new))


def test_a_section_break_before_a_table_can_go(product, docx, tmp_path):
    old = docx(p(TERM), p(properties=looks.LANDSCAPE), table([FEES]), p())
    new, redline = docx(p(TERM), table([FEES]), p(), name="new.docx"), tmp_path / "redline.docx"
    reply = product.call("docx_compare", path=old, revised_path=new, output_path=redline)
    assert listed(reply, "kind", "detail") == [("deletion", "with a section break")]
    product.edit(redline, accept())
    assert product.texts(redline) == product.texts(new)

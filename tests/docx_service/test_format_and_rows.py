import pytest

from tests.support import word
from tests.support.edits import accept, delete_row, insert_row, reject, replace, restyle
from tests.support.product import warning_codes
from tests.support.redlines import seen
from tests.support.word import cell, find, footnote, p, run, style, table

STARTS, GOES_ON = '<w:vMerge w:val="restart"/>', "<w:vMerge/>"


def test_a_phrase_is_formatted_across_runs_and_nothing_else_is(product, docx):
    path = docx(p("The Sup", run("plier pays", "<w:i/>"), " the Supplier."))
    reply = product.edit(path, restyle(1, find="Supplier", bold=True, color="#c00000"), replace("pays", "repays"))
    assert reply["results"][0]["count"] == 2
    assert find(path, "//w:r[w:rPr/w:b][w:rPr/w:color/@w:val='C00000']/w:t/text()") == ["Sup", "plier", "Supplier"]
    assert find(path, "//w:r[w:rPr/w:i]/w:t/text()") == ["plier", " repays"]


def test_a_paragraph_takes_a_style_and_an_alignment(product, docx):
    path = docx(p("a"), p("b", properties="<w:bidi/>"))
    product.edit(path, restyle(1, style="Heading 2", alignment="justify"), restyle(2, alignment="right"))
    assert (product.paragraphs(path)[0]["level"], find(path, "//w:jc/@w:val")) == (2, ["both", "left"])


def test_off_overrides_a_style_and_what_is_so_already_changes_nothing(product, docx):
    path = docx(p("a", style="Loud"), p(run("b c", "<w:b/>")), styles=style("Loud", "Loud", "<w:rPr><w:b/></w:rPr>"))
    assert product.edit(path, restyle(2, find="b", bold=True, italic=False), track_changes=True)["changed_parts"] == []
    product.edit(path, restyle(1, bold=False), restyle(2, bold=False))
    assert [bold.values() for bold in find(path, "//w:r/w:rPr/w:b")] == [["0"]]


@pytest.mark.parametrize(
    ("code", "edits"),
    [
        ("INVALID_ARGUMENT", [restyle(1)]),
        ("INVALID_ARGUMENT", [restyle(1, color="red")]),
        ("INVALID_ARGUMENT", [restyle(1, bold=True), restyle(1, bold=False)]),
        ("INVALID_ARGUMENT", [restyle(1, find="a", style="Loud")]),
        ("STYLE_NOT_FOUND", [restyle(1, style="Absent")]),
        ("NO_MATCH", [restyle(1, find="z", bold=True)]),
        ("INVALID_ARGUMENT", [delete_row(1)]),
        ("INVALID_ARGUMENT", [insert_row(2, "x", "y")]),
        ("INVALID_ARGUMENT", [delete_row(2), replace("b", "x")]),
    ],
)
def test_a_wrong_request_is_refused(product, docx, code, edits):
    path = docx(p("a"), table(["b"]), p(), styles=style("Loud", "Loud"))
    product.refusal(code, "docx_edit", path=path, operations=edits)


@pytest.fixture(params=["outright", "tracked"])
def edit(request, product):
    """An edit made outright, or tracked and then accepted."""

    def make(path, *edits):
        original = seen(path.read_bytes())
        reply = product.edit(path, *edits, track_changes=request.param == "tracked")
        if request.param == "tracked":
            product.edit(path, reject(), output_path=(undone := path.with_name("undone.docx")))
            assert seen(undone.read_bytes()) == original
            product.edit(path, accept())
        return reply

    return make


def grid(path):
    def shown(item):
        merge = item.xpath("w:tcPr/w:vMerge", namespaces=word.PREFIXES)
        return "".join(["+" if found.values() else "^" for found in merge] + list(item.itertext()))

    return [[shown(item) for item in row.iterchildren("{*}tc")] for row in find(path, "//w:tr")]


def test_new_rows_keep_their_order_and_the_formatting_of_the_row_before(docx, edit):
    shaded = cell(p(run("Fee", "<w:b/>"), properties='<w:jc w:val="right"/>'), '<w:gridSpan w:val="2"/>')
    path = docx(
        table([shaded, "10"], ["x", "y", "z"]).replace("<w:tr>", "<w:tr><w:trPr><w:tblHeader/></w:trPr>", 1), p()
    )
    reply = edit(path, insert_row(2, "Tax", "2"), insert_row(1, "Sum"))
    assert (grid(path)[1:3], warning_codes(reply)) == ([["Tax", "2"], ["Sum", ""]], {"CELLS_LEFT_EMPTY"})
    assert find(path, "//w:tc[w:tcPr/w:gridSpan]/w:p[w:pPr/w:jc]/w:r[w:rPr/w:b]/w:t/text()") == ["Fee", "Tax", "Sum"]
    assert len(find(path, "//w:tblHeader")) == 1


@pytest.fixture
def merged(docx):
    return docx(table([cell("Group", STARTS), "a"], [cell(p(), GOES_ON), "b"], [cell(p(), GOES_ON), "c"]), p())


def test_a_row_inside_a_merge_joins_it_and_one_after_it_does_not(product, merged, edit):
    product.refusal("INVALID_ARGUMENT", "docx_edit", path=merged, operations=[insert_row(2, "unseen", "x")])
    edit(merged, insert_row(2, "", "a2"), insert_row(4, "b2"), insert_row(6, "Next", "d"))
    assert grid(merged) == [["+Group", "a"], ["^", "a2"], ["^", "b"], ["^", "b2"], ["^", "c"], ["Next", "d"]]


def test_a_merged_cell_keeps_its_text_when_its_first_rows_go(merged, edit):
    edit(merged, delete_row(2), delete_row(4))
    assert (grid(merged), len(find(merged, "//w:tc/w:p"))) == ([["+Group", "c"]], 2)


def test_a_row_can_be_replaced_in_one_call(merged, edit):
    edit(merged, delete_row(2), insert_row(2, "new"))
    assert grid(merged) == [["+Group", "new"], ["^", "b"], ["^", "c"]]


def test_a_table_goes_with_its_last_row_and_what_goes_with_that_is_named(product, docx, edit):
    path = docx(table([p("x", word.picture(), word.note_reference())]), p("end"), footnotes=footnote("note"))
    assert warning_codes(edit(path, delete_row(1))) == {"PICTURE_REMOVED", "NOTE_REMOVED"}
    assert (product.texts(path), find(path, "//w:tbl")) == (["end"], [])

"""Redlines: writing, listing, accepting and rejecting them."""

from types import SimpleNamespace

import pytest

from docrelay.errors import DocrelayError
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.editing.tracking import tracked_replacements
from docrelay_docx.editing.tracking.tracker import Tracker
from docrelay_docx.operations.runner import edit as run_edit
from tests.support import word
from tests.support.batches import File
from tests.support.edits import accept, delete, insert, operation, reject, replace, restyle, rewrite
from tests.support.product import warning_codes
from tests.support.redlines import seen
from tests.support.word import control, deleted, field, find, footnote, inserted, link, mark, p, run, table, text_box

LIST = word.numbering(1, word.level(0, "%1."))


def item(*content):
    return p(*content, properties=word.numbered(1))


@pytest.fixture
def redline(product):
    """Makes a tracked edit, and requires that rejecting every change would still give the same."""

    def edit(path, *edits, author="Me"):
        original = seen(path.read_bytes(), "reject")
        reply = product.edit(path, *edits, track_changes=True, author=author)
        assert reply["tracked"]
        assert seen(path.read_bytes(), "reject") == original
        return reply

    return edit


@pytest.fixture
def changes(product):
    def listed(path, *keys):
        found = product.collect("changes", "docx_read", path=path, mode="changes")
        return [tuple(change.get(key) for key in keys or ("kind", "text")) for change in found]

    return listed


def test_only_the_words_that_change_are_marked_whatever_the_order_of_the_edits(product, docx, redline, changes):
    path = docx(p("Pay in thirty days. Deliver in ten days."))
    redline(path, replace("Deliver in ten days", "Deliver in five days"), replace("Pay in thirty", "Pay in sixty"))
    assert product.texts(path) == ["Pay in sixty days. Deliver in five days."]
    assert changes(path) == [("deletion", "thirty"), ("insertion", "sixty"), ("deletion", "ten"), ("insertion", "five")]
    assert all(author == "Me" and date.endswith("Z") for author, date in changes(path, "author", "date"))


@pytest.mark.parametrize("track", [True, False])
def test_one_rename_reaches_all_eleven_places(product, docx, track):
    path = docx(
        p("Acme ", "Ac", run("me", "<w:b/>"), " ", link("Acme"), " ", control("Acme"), " ", inserted("Acme")),
        table(["Acme", table(["Acme"]) + p()]),
        p(text_box(p("Acme")), word.note_reference()),
        header=p("Acme"),
        footer=p("Acme"),
        footnotes=footnote("Acme"),
    )
    assert product.edit(path, replace("Acme", "Bolt"), track_changes=track)["results"][0]["count"] == 11
    assert "".join(product.texts(path)).replace(" ", "") == "Bolt" * 11
    ids = find(path, "//w:ins/@w:id | //w:del/@w:id")
    assert len(ids) == len(set(ids))


def test_the_files_own_setting_is_the_default(product, docx, changes):
    path = docx(p("a b"), settings="<w:trackRevisions/>")
    product.edit(path, replace("a", "x"), track_changes=False)
    assert product.edit(path, replace("b", "y"))["changed_parts"] == [word.MAIN]
    assert changes(path, "text", "author") == [("b", "Docrelay"), ("y", "Docrelay")]


def test_a_phrase_across_a_cross_reference_leaves_the_field_live(product, docx, redline, changes):
    path = docx(p("under Section ", field("REF a", "8.3.2"), " hereof"))
    assert not redline(path, replace("under Section 8.3.2 hereof", "per Section 8.3.2 above"))["warnings"]
    assert [text for _, text in changes(path)] == ["under", "per", "hereof", "above"]
    assert len(find(path, "/w:document/w:body/w:p/w:r/w:fldChar")) == 3


@pytest.mark.parametrize("reference", [field("REF a", "8"), f'<w:fldSimple w:instr=" REF a ">{run("8")}</w:fldSimple>'])
def test_a_field_that_cannot_stay_is_named_and_goes_whole(product, docx, redline, reference):
    path = docx(p("under Section ", reference, " hereof"))
    assert warning_codes(redline(path, replace("Section 8 hereof", "the law"))) == {"FIELD_REMOVED"}
    assert find(path, "//w:del//w:delInstrText/text()") == [" REF a "]
    product.edit(path, accept())
    assert (product.texts(path), find(path, "//w:fldChar | //w:fldSimple")) == (["under the law"], [])


def test_an_edit_inside_another_authors_insertion_leaves_it_theirs(product, docx, redline, changes):
    path = docx(p("Pay ", inserted("in ten days"), deleted(" now")))
    redline(path, replace("ten", "five"))
    assert changes(path, "author", "text") == [
        ("Other", "in ten"),
        ("Me", "ten"),
        ("Me", "five"),
        ("Other", " days"),
        ("Other", " now"),
    ]
    product.edit(path, reject(author="Me"))
    assert changes(path) == [("insertion", "in ten days"), ("deletion", " now")]


def test_changing_ones_own_insertion_leaves_no_trace_of_the_first_draft(product, docx, redline, changes):
    path = docx(p("Pay ten."), p("End"))
    redline(path, replace("ten", "five"), insert(1, "A draft."))
    redline(path, replace("five", "six"), delete(2))
    assert (changes(path), product.texts(path)) == ([("deletion", "ten"), ("insertion", "six")], ["Pay six.", "End"])


def test_list_items_come_and_go_with_their_numbers(product, docx, redline, changes):
    path = docx(item("one"), item("two"), item("three"), p(), numbering=LIST)
    redline(path, insert(1, "new"), delete(2))
    shown = [(found.get("label"), found["text"], "deleted" in found) for found in product.paragraphs(path)[:4]]
    assert shown == [("1.", "one", False), ("2.", "new", False), (None, "", True), ("3.", "three", False)]
    assert changes(path) == [("insertion", "new\n"), ("deletion", "two\n")]


@pytest.mark.parametrize("edit", [delete(2), insert(2, "new", style="Heading 1")])
@pytest.mark.parametrize("enclose", [lambda *blocks: "".join(blocks), lambda *blocks: table(["".join(blocks)]) + p()])
def test_the_last_paragraph_mark_is_never_the_one_that_is_tracked(product, docx, redline, changes, enclose, edit):
    path, plain = (docx(enclose(p("intro"), item("last")), name=n, numbering=LIST) for n in ("a.docx", "b.docx"))
    original = seen(path.read_bytes())
    product.edit(plain, edit)
    redline(path, edit)
    assert seen(path.read_bytes()) == seen(plain.read_bytes())
    assert find(path, "//w:p[not(following-sibling::w:p)]/w:pPr/w:rPr/*") == []
    [(change_id,)] = changes(path, "id")
    product.edit(path, reject(ids=[change_id]))
    assert (seen(path.read_bytes()), changes(path)) == (original, [])


def test_what_follows_a_paragraph_with_a_pending_join_does_not_get_between(product, docx, redline):
    path = docx(p("one"), p("two"))
    redline(path, delete(2))
    product.refusal("UNSUPPORTED_EDIT", "docx_edit", path=path, operations=[rewrite(2, "x")])
    redline(path, insert(1, "new"), author="You")
    product.edit(path, accept())
    assert product.texts(path) == ["one", "new"]


def test_a_deleted_paragraph_takes_its_note_box_and_bookmark_as_one_change(product, docx, redline, changes):
    bookmarked = '<w:bookmarkStart w:id="1" w:name="_Ref1"/>', "gone", '<w:bookmarkEnd w:id="1"/>'
    content = *bookmarked, link("x"), control("y"), word.note_reference(), text_box(p("box"))
    path = docx(p(*content), p("stays"), footnotes=footnote("note"))
    redline(path, delete(1))
    [(change_id,)] = changes(path, "id")
    assert warning_codes(product.edit(path, accept(ids=[change_id]))) == {"BOOKMARK_REMOVED"}
    assert (product.texts(path), len(find(path, "//w:body/w:p/*"))) == (["stays"], 1)


def test_markdown_and_filled_values_are_tracked(product, docx, redline):
    path = docx(p("Dear {{name}}"), table(["{{items.what}}"]), p("End"))
    original = seen(path.read_bytes())
    markdown = "# Head\n\n- a [link](https://example.com)[^1]\n\n|a|\n|-|\n|1|\n\n[^1]: note"
    values = {"name": "Ann", "items": [{"what": "x"}, {"what": "y"}]}
    redline(path, operation("insert_markdown_after", index=3, markdown=markdown), operation("fill", values=values))
    assert product.texts(path)[:5] == ["Dear Ann", "x", "y", "End", "Head"]
    product.edit(path, reject())
    assert (seen(path.read_bytes()), find(path, "//w:hyperlink")) == (original, [])


def test_rejecting_puts_back_what_a_control_stores(product, docx, redline):
    prompt = '<w:placeholder><w:docPart w:val="x"/></w:placeholder><w:showingPlcHdr/>'
    bound = '<w:dataBinding w:xpath="/deal[1]/client[1]" w:storeItemID="{1}"/><w:text/>'
    box = '<w:tag w:val="agreed"/><w14:checkbox><w14:checked w14:val="0"/></w14:checkbox>'
    path = docx(
        p(control(run("Your name", '<w:rStyle w:val="PlaceholderText"/>'), properties=prompt + bound)),
        p(control("☐", properties=box)),
        others={"item1.xml": ("customXml", "<deal><client></client></deal>")},
    )
    redline(path, replace("name", "firm"), operation("fill", values={"agreed": True}))
    assert find(path, "string(/deal)", "word/item1.xml") == "Your firm"
    product.edit(path, reject())
    assert (find(path, "string(/deal)", "word/item1.xml"), find(path, "//w14:checked/@w14:val")) == ("", ["0"])
    assert len(find(path, "//w:showingPlcHdr")) == 1


def moved(kind, id, *content):
    start = f'<w:{kind}RangeStart w:id="{id}" w:author="Other" w:date="2024-01-01T00:00:00Z" w:name="move1"/>'
    return start + mark(kind, run("moved"), id=id + 1) + f'<w:{kind}RangeEnd w:id="{id}"/>'


@pytest.fixture
def reviewed(docx):
    """A file with one of each kind of change that Word writes."""
    bold = run("bold", "<w:b/>" + mark("rPrChange", "<w:rPr><w:i/></w:rPr>", id=1))
    centred = '<w:jc w:val="center"/>' + mark("pPrChange", "<w:pPr/>", id=2)
    rows = "".join(
        f"<w:tr><w:trPr>{mark(kind, id=id)}</w:trPr><w:tc>{p(content)}</w:tc></w:tr>"
        for kind, id, content in (("ins", 3, inserted("new row", id=4)), ("del", 5, deleted("old row", id=6)))
    )
    return docx(
        p(bold, " ", moved("moveFrom", 10)),
        p("one ", properties=f"<w:rPr>{mark('del', author='Third', id=7)}</w:rPr>"),
        p("two ", moved("moveTo", 20), properties=centred),
        f'<w:tbl><w:tblPr/><w:tblGrid><w:gridCol w:w="9"/></w:tblGrid>{rows}</w:tbl>',
        p("end"),
        header=p(inserted("draft", id=1)),
    )


def test_changes_are_listed_as_a_reviewer_counts_them(product, reviewed, changes):
    assert changes(reviewed, "id", "index", "kind", "text", "detail") == [
        ("1", 1, "format", "bold", "italic, bold"),
        ("11", 1, "move_from", "moved", "goes with 21"),
        ("7", 2, "deletion", "\n", None),
        ("2", 3, "format", "two moved", "alignment"),
        ("21", 3, "move_to", "moved", "goes with 11"),
        ("3", 4, "row_insertion", "new row", None),
        ("5", 5, "row_deletion", "old row", None),
        ("1-2", 7, "insertion", "draft", None),
    ]
    paged = product.collect("changes", "docx_read", path=reviewed, mode="changes", max_chars=70, to=3, **{"from": 2})
    assert [change["id"] for change in paged] == ["7", "2", "21"]


@pytest.mark.parametrize(
    ("view", "texts"),
    [
        ("accept", ["bold ", "one two moved", "new row", "end", "draft"]),
        ("reject", ["bold moved", "one ", "two ", "old row", "end", ""]),
    ],
)
def test_every_kind_of_change_is_resolved(product, reviewed, view, texts):
    expected = seen(reviewed.read_bytes(), view)
    assert product.edit(reviewed, operation(f"{view}_changes"))["results"][0]["count"] == 8
    assert (product.texts(reviewed), seen(reviewed.read_bytes())) == (texts, expected)
    assert find(reviewed, "//*[@w:author or @w:id]") == []


def test_one_call_accepts_some_rejects_others_and_adds_its_own(product, reviewed, changes):
    edits = (
        accept(author="Third"),
        reject(ids=["21", "1-2"]),
        restyle(1, find="ol", underline=True),
        replace("end", "x"),
    )
    reply = product.edit(reviewed, *edits, accept(ids=["1"]), track_changes=True, author="Me")
    assert product.texts(reviewed) == ["bold moved", "one two ", "new row", "", "x", ""]
    assert [kind for kind, author in changes(reviewed, "kind", "author") if author == "Me"] == [
        "format",
        "deletion",
        "insertion",
    ]
    assert b"decision" not in word.part(reviewed)
    assert [result["count"] for result in reply["results"]] == [1, 3, 1, 1, 1]


@pytest.mark.parametrize(
    ("code", "edits"),
    [
        ("NO_MATCH", [accept(ids=["99"])]),
        ("NO_MATCH", [accept(author="Nobody")]),
        ("INVALID_ARGUMENT", [accept(ids=[])]),
        ("INVALID_ARGUMENT", [accept(ids=["11"]), reject(ids=["21"])]),
        ("INVALID_ARGUMENT", [reject(), replace("draft", "final")]),
    ],
)
def test_a_wrong_choice_of_changes_is_refused(product, reviewed, code, edits):
    product.refusal(code, "docx_edit", path=reviewed, operations=edits)


def test_with_nothing_to_accept_nothing_is_written(product, docx):
    reply = product.edit(docx(p("x")), accept())
    assert (reply["changed_parts"], warning_codes(reply)) == ([], {"NO_TRACKED_CHANGES"})


@pytest.mark.parametrize(
    ("owner", "step", "problem"),
    [
        (Tracker, "insert_run", "rejecting"),
        (Tracker, "mark_content", "accepting"),
        (tracked_replacements, "apply", "show"),
    ],
)
def test_a_faulty_redline_is_never_written(monkeypatch, owner, step, problem):
    monkeypatch.setattr(owner, step, lambda *_: None)
    request = pb.EditDocxRequest(track_changes=True)
    request.operations.add(replace_text=pb.ReplaceText(find="a", replace="x"))
    request.operations.add(delete_paragraph=pb.DeleteParagraph(index=2))
    with pytest.raises(DocrelayError, match=problem):
        run_edit(SimpleNamespace(content=word.zipped(word.parts(p("a"), p("b"), p("c")))), request)


def test_a_bookmark_that_ends_between_two_joined_paragraphs_keeps_its_text():
    first = p('<w:bookmarkStart w:id="1" w:name="fee"/>', "The fee ", properties=f"<w:rPr>{word.mark('del')}</w:rPr>")
    joined = File.of(first, '<w:bookmarkEnd w:id="1"/>', p("is due.")).edit(accept())
    assert joined.texts == ["The fee is due."]
    assert joined.find("//w:t[preceding::w:bookmarkStart and following::w:bookmarkEnd]/text()") == ["The fee "]

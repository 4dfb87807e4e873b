import pytest

from tests.support import word
from tests.support.edits import accept, comment, delete, delete_row, operation, replace
from tests.support.product import warning_codes
from tests.support.word import control, field, find, footnote, p, table, text_box

THREADS = "word/commentsExtended.xml"


@pytest.fixture
def threads(product):
    return lambda path: product.collect("comments", "docx_read", path=path, mode="comments")


def add(product, path, *arguments, **options):
    return product.edit(path, comment(*arguments, **options), author="Ann Lee")["results"][0]["comment_id"]


def test_a_thread_is_started_answered_resolved_and_deleted(product, docx, threads):
    path = docx(p("Pay in ", "thirty days."))
    first = add(product, path, 1, "Too long?\nR&D <thinks> so.", find="in thirty")
    product.edit(path, operation("reply_comment", id=first, text="Yes."), author="Bo")
    reply = threads(path)[0]["replies"][0]["id"]
    product.edit(path, operation("resolve_comment", id=reply, text="Done."))
    [thread] = threads(path)
    assert (thread["author"], thread["text"]) == ("Ann Lee", "Too long?\nR&D <thinks> so.")
    assert (thread["index"], thread["quoted_text"], thread["resolved"]) == (1, "in thirty", True)
    assert [(item["author"], item["text"]) for item in thread["replies"]] == [("Bo", "Yes."), ("Docrelay", "Done.")]
    last_paragraphs = find(path, "//w:comment/w:p[last()]/@w14:paraId", "word/comments.xml")
    assert find(path, "//@w15:paraId", THREADS) == last_paragraphs
    assert find(path, "//@w15:paraIdParent", THREADS) == last_paragraphs[:1] * 2
    for anchor in ("commentRangeStart", "commentRangeEnd", "commentReference"):
        assert find(path, f"//w:{anchor}/@w:id") == find(path, "//w:comment/@w:id", "word/comments.xml")

    product.edit(path, operation("delete_comment", id=reply), operation("resolve_comment", id=first, resolved=False))
    assert [(len(item["replies"]), item["resolved"]) for item in threads(path)] == [(1, False)]
    assert product.edit(path, operation("delete_comment", id=first))["results"][0]["count"] == 2
    assert (threads(path), find(path, "//*[@w:id]"), find(path, "/*/*", THREADS)) == ([], [], [])


def test_a_comment_from_an_old_version_of_word_takes_a_reply(product, docx, threads):
    anchors = '<w:commentRangeEnd w:id="0"/><w:r><w:commentReference w:id="0"/></w:r>'
    path = docx(
        p("not this ", '<w:commentRangeStart w:id="0"/>', "one"),
        p("two", anchors, " nor this"),
        comments=f'<w:comment w:id="0" w:author="Old">{p("Why?")}</w:comment>',
    )
    product.edit(path, operation("reply_comment", id="0", text="Because."))
    assert [(item["quoted_text"], len(item["replies"])) for item in threads(path)] == [("one\ntwo", 1)]


@pytest.mark.parametrize("track", [True, False])
def test_a_comment_stays_on_a_phrase_that_the_same_call_replaces(product, docx, threads, track):
    path = docx(p("A b c. Pay in thirty days."))
    product.edit(
        path, replace("thirty", "sixty"), replace("A b", "X"), comment(1, "Why", find="thirty"), track_changes=track
    )
    assert threads(path)[0]["quoted_text"] == "sixty"


@pytest.mark.parametrize(("index", "removal"), [(1, delete(1)), (3, delete_row(3)), (5, delete(1))])
def test_accepting_a_deletion_keeps_the_thread_on_it(product, docx, threads, index, removal):
    path = docx(p("gone", word.note_reference()), p("stays"), table(["gone"]), p("end"), footnotes=footnote("gone"))
    product.edit(path, operation("reply_comment", id=add(product, path, index, "Drop it?"), text="Yes."))
    product.edit(path, removal, track_changes=True)
    assert threads(path)[0]["quoted_text"] == "gone"
    assert "COMMENT_KEPT" in warning_codes(product.edit(path, accept()))
    assert [(item["index"] > 0, len(item["replies"])) for item in threads(path)] == [(True, 1)]
    assert len(find(path, "//w:p/w:r/w:commentReference")) == 2


def test_a_comments_reference_lies_outside_controls_and_fields(product, docx, threads):
    path = docx(p(control("Acme Ltd", properties="<w:text/>"), " see ", field("REF a", "3.2"), "."))
    product.edit(path, comment(1, "Who?", find="Acme"), comment(1, "Where?", find="see 3"))
    assert [item["quoted_text"] for item in threads(path)] == ["Acme", "see 3.2"]
    assert len(find(path, "//w:p/w:r/w:commentReference")) == 2


def test_a_comment_goes_where_word_can_show_it_or_says_why_not(product, docx, threads):
    path = docx(p("host", text_box(p("box"))), p("x x"), header=p("head"))
    reply = product.edit(path, comment(2, "On the box"), comment(3, "On x", find="x"))
    assert warning_codes(reply) == {"COMMENT_MOVED", "FIRST_MATCH_TAKEN"}
    assert [item["index"] for item in threads(path)] == [1, 3]
    first = threads(path)[0]["id"]
    for code, *edits in [
        ("UNSUPPORTED_EDIT", comment(4, "x")),
        ("NO_MATCH", comment(1, "x", find="absent")),
        ("NO_MATCH", operation("delete_comment", id="99")),
        ("INVALID_ARGUMENT", comment(1, " ")),
        ("INVALID_ARGUMENT", comment(3, "x"), delete(3)),
        ("INVALID_ARGUMENT", operation("reply_comment", id=first, text="x"), operation("delete_comment", id=first)),
    ]:
        product.refusal(code, "docx_edit", path=path, operations=edits)

import pytest

from tests.support import word
from tests.support.product import start, warning_codes
from tests.support.word import field, footnote, level, numbered, numbering, p, run, table, text_box


@pytest.fixture
def contract(docx):
    def clause(list_id, depth, *items):
        return p(*items, properties=numbered(list_id, depth))

    return docx(
        clause(1, 0, "Services"),
        clause(1, 1, "Subject to Section ", field("REF a", "2.1(a)"), " hereof."),
        clause(1, 0, "Fees"),
        clause(1, 1, "The Buyer’s\u00a0duties:"),
        clause(2, 0, "to pay;"),
        clause(2, 0, "to wait."),
        numbering=numbering(1, level(0, "Article %1", "upperRoman"), level(1, "%1.%2", extra="<w:isLgl/>"))
        + numbering(2, level(0, "(%1)", "lowerLetter")),
    )


def found(product, path, query, **options):
    return [hit["index"] for hit in product.collect("hits", "docx_search", path=path, query=query, **options)]


def test_a_clause_comes_before_the_references_to_it(product, contract):
    first, second = product.call("docx_search", path=contract, query="2.1(a)")["hits"]
    assert (first["index"], first["label"], first["heading"], first["snippet"]) == (
        5,
        "(a)",
        "Article II Fees",
        "to pay;",
    )
    assert second["snippet"] == "Subject to Section 2.1(a) hereof."


@pytest.mark.parametrize(
    ("query", "indices"),
    {
        "clause 2.1 (b)": [6],
        "§ 2.1.b": [6],
        "Article 2": [3],
        "article II": [3],
        "1.1.": [2],
        "9.9": [],
        "buyer's duties": [4],
        "Section 2.1(a) hereof": [2],
    }.items(),
)
def test_numbers_and_words_are_found_however_they_are_punctuated(product, contract, query, indices):
    assert found(product, contract, query) == indices


def test_case_and_patterns(product, contract):
    assert found(product, contract, "fees", match_case=True) == []
    assert found(product, contract, r"to \w+[;.]$", regex=True) == [5, 6]
    assert found(product, contract, "’|\\u00a0", regex=True) == [4, 4]
    for query in ("(", ""):
        product.refusal("INVALID_ARGUMENT", "docx_search", path=contract, query=query, regex=True)


def test_every_story_is_searched_and_other_places_are_named(product, docx):
    path = docx(
        p("Ac", "me", text_box(p("Acme")), word.note_reference(), run("Acme", "<w:vanish/>"), word.deleted("Acme")),
        table(["Acme"]),
        header=p("Acme"),
        footnotes=footnote("Acme"),
        comments=f'<w:comment w:id="1" w:author="A">{p("Acme?")}</w:comment>',
    )
    reply = product.call("docx_search", path=path, query="acme")
    assert [hit.get("story") for hit in reply["hits"]] == [None, None, None, "header", "footnote"]
    assert warning_codes(reply) == {"HIDDEN_MATCH", "COMMENT_MATCH"}


def test_pages_join_to_every_hit(product, docx):
    path = docx(*[p("fee " + "word " * 60 + "fee")] * 12)
    reply = product.call("docx_search", path=path, query="fee", max_chars=300)
    assert (reply["total"], reply["truncated"]) == (24, True)
    assert found(product, path, "fee", max_chars=300) == sorted([*range(1, 13)] * 2)


def test_a_runaway_pattern_ends_at_the_deadline_and_the_next_call_works(docx, tmp_path):
    path = docx(p("a" * 60 + "!"))
    with start("--root", tmp_path, "--timeout", 5) as product:
        product.refusal("TIMEOUT", "docx_search", path=path, query=r"^(a|aa)+\1$", regex=True)
        assert found(product, path, "!") == [1]

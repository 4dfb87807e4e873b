"""One search core serves searching and editing, in both formats."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docrelay_docx.editing.matching import occurrences, spelled_as
from docrelay_runtime.search.finding import Query, finder
from docrelay_runtime.search.folding import fold
from docrelay_runtime.search.words import whole_words
from tests.support import pdfs
from tests.support.word import p


@pytest.mark.parametrize(("stored", "typed"), [("pages 3–5", "3-5"), ("pages 3-5", "3–5"), ("the buyer’s", "buyer's")])
def test_a_phrase_is_found_alike_in_both_formats_and_by_an_edit(product, docx, tmp_path, stored, typed):
    path = docx(p(stored))
    pdf = pdfs.write(tmp_path / "a.pdf", pdfs.lines(stored))
    assert product.call("pdf_search", path=pdf, query=typed)["total"] == 1
    assert product.call("docx_search", path=path, query=typed)["total"] == 1
    assert product.edit(path, {"op": "replace_text", "find": typed, "replace": "x"})["results"][0]["count"] == 1


@pytest.mark.parametrize(
    ("stored", "find", "replace", "result"),
    [
        ("Pay.  The Buyer pays.", "Pay. The Buyer", "Pay. The Seller", "Pay.  The Seller pays."),
        ("Acme  Corp pays.", "Acme Corp", "Initech", "Initech pays."),
        ("a   b", "a  b", "a b", "a b"),
        ("one  two one two", "one  two one", "one two one", "one two one two"),
        ("pages 3–5", "pages 3-5", "pages 3-6", "pages 3–6"),
        ("well-known – so", "–", "—", "well-known — so"),
        ("agree\xadment", "agreement", "contract", "contract"),
    ],
)
def test_an_edit_replaces_what_a_search_finds_and_keeps_the_rest(product, docx, stored, find, replace, result):
    path = docx(p(stored))
    assert product.call("docx_search", path=path, query=find)["total"] == 1
    product.edit(path, {"op": "replace_text", "find": find, "replace": replace})
    assert product.texts(path) == [result]


texts = st.lists(st.sampled_from(["a", "b", " ", "\xa0", "-", "–", "é", "e\u0301", "\xad"]), max_size=8).map("".join)


@given(texts, texts.filter(bool), texts)
def test_a_match_is_spelled_character_for_character(text, phrase, replacement):
    for start, end in occurrences(phrase, text + phrase):
        old, _ = spelled_as((text + phrase)[start:end], phrase, replacement)
        assert len(old) == end - start


@pytest.mark.parametrize("is_pattern", [False, True])
@pytest.mark.parametrize(
    ("word", "text", "starts"),
    [
        ("Term", "Termination of the Term's long-term Term¹", [19, 31, 36]),
        ("caf", "café cafe\u0301 caf", [11]),
        ("срок", "срока срок", [6]),
        ("कम", "कमी कम", [4]),
        ("500", "1,500 500.25 5000 $500.", [19]),
        ("10", "10⁶ 10", [4]),
        ("name", "first_name Name____", [11]),
        ("合同", "本合同的", [1]),
        ("API", "使用API时", [2]),
        ("a a", "ba a a", [3]),
    ],
)
def test_a_whole_word_is_not_part_of_a_longer_one(word, text, starts, is_pattern):
    spans = finder(Query(word, is_pattern, whole_word=True), fold).spans(text)
    assert [start for start, _ in spans] == starts


def test_a_whole_word_pattern_tries_its_longer_choices():
    assert list(finder(Query("term|terms", is_pattern=True, whole_word=True), fold).spans("Terms")) == [(0, 5)]


def test_a_word_goes_on_past_a_soft_hyphen():
    assert whole_words("On Term\xadination.", 3, 7) == "Term\xadination"

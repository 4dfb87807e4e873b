from hypothesis import given
from hypothesis import strategies as st

from docrelay.v1.docx_read_pb2 import Paragraph, ReadDocxRequest, ReadDocxResponse
from docrelay.v1.pdf_search_pb2 import SearchPdfRequest, SearchPdfResponse
from docrelay.v1.pdf_tables_pb2 import ExtractPdfTablesRequest, ExtractPdfTablesResponse
from docrelay_runtime.paging import ITEM_OVERHEAD, Pager
from tests.support import pdfs, word

TEXTS = st.lists(st.text("ab 中😀", max_size=60), max_size=8)


def rejoined(pieces):
    texts = {}
    for index, text in pieces:
        texts[index] = texts.get(index, "") + text
    return list(texts.values())


@given(TEXTS, st.integers(1, 150))
def test_paging_through_the_product_at_any_budget_loses_nothing(product, tmp_path, texts, budget):
    read = product.paragraphs(word.write(tmp_path / "file.docx", *map(word.p, texts)), max_chars=budget)
    assert rejoined((item["index"], item["text"]) for item in read) == texts
    for item in read:
        assert len(item["text"]) <= budget
        assert item.get("partial", False) == (len(texts[item["index"] - 1]) > budget)


@given(TEXTS, st.integers(1, 150))
def test_paging_by_offset_alone_loses_nothing(texts, budget):
    items = [Paragraph(index=index, text=text) for index, text in enumerate(texts)]
    request, pieces = ReadDocxRequest(max_chars=budget), []
    while True:
        response = ReadDocxResponse()
        Pager(request, response).fill(response.paragraphs, items)
        pieces += [(item.index, item.text) for item in response.paragraphs]
        if not response.truncated:
            break
        assert response.next.offset > request.offset
        request.offset = response.next.offset
    assert rejoined(pieces) == texts


@given(st.lists(st.lists(st.integers(1, 40), min_size=1, max_size=5), max_size=6), st.integers(1, 150))
def test_paging_by_rows_gives_each_once_and_cuts_only_a_first_table(tables, budget):
    request, given_rows = ExtractPdfTablesRequest(max_chars=budget), []
    while True:
        response, above, pieces = ExtractPdfTablesResponse(), 0, []
        pager = Pager(request, response)
        for number, costs in enumerate(tables):
            if rows := pager.take_rows(costs, at=1, above=above, extra=10):
                assert not pieces or len(rows) == len(costs)
                pieces += [(number, row) for row in rows]
            above += len(costs)
            if response.truncated:
                break
        given_rows += pieces
        if not response.truncated:
            break
        assert response.next.offset > request.offset
        request.offset = response.next.offset
    assert given_rows == [(number, row) for number, costs in enumerate(tables) for row in range(len(costs))]


@given(st.lists(st.integers(0, 6), max_size=5), st.integers(1, 150))
def test_a_search_that_makes_only_the_hits_it_is_asked_for_loses_none(counts, budget):
    jobs = [[(job, hit) for hit in range(count)] for job, count in enumerate(counts)]
    request, kept = SearchPdfRequest(max_chars=budget), []
    while True:
        response = SearchPdfResponse()
        pager = Pager(request, response)
        for hits in jobs:
            made = hits[pager.to_skip :][: pager.most_items(ITEM_OVERHEAD)]
            pager.skip(len(hits))
            for hit in made:
                if not pager.add(kept, hit, None):
                    break
        if not response.truncated:
            break
        assert response.next.offset == len(kept) > request.offset
        request.offset = response.next.offset
    assert kept == [hit for hits in jobs for hit in hits]


def test_an_offset_may_reach_the_end_of_a_search_but_not_pass_it(product, docx, tmp_path):
    files = {"docx_search": docx(word.p("a b a")), "pdf_search": pdfs.write(tmp_path / "a.pdf", pdfs.lines("a b a"))}
    for tool, path in files.items():
        reply = product.call(tool, path=path, query="a", offset=2)
        assert (reply["total"], reply["hits"], reply["truncated"]) == (2, [], False)
        assert "past the end" in product.refusal("INVALID_ARGUMENT", tool, path=path, query="a", offset=3).message


def test_a_long_item_is_cut_between_words(product, docx):
    read = product.paragraphs(docx(word.p("alpha beta gamma")), max_chars=8)
    assert [item["text"] for item in read] == ["alpha ", "beta ", "gamma"]

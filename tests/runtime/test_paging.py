from hypothesis import given
from hypothesis import strategies as st

from docrelay.v1.docx_read_pb2 import Paragraph, ReadDocxRequest, ReadDocxResponse
from docrelay_runtime.paging import Pager
from tests.support import word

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


def test_a_long_item_is_cut_between_words(product, docx):
    read = product.paragraphs(docx(word.p("alpha beta gamma")), max_chars=8)
    assert [item["text"] for item in read] == ["alpha ", "beta ", "gamma"]

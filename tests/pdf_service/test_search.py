import base64
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from docrelay_pdf.page.folding import folded, sources
from tests.support import pdfs
from tests.support.pdfs import PROSE, bold, bookmark, lines, page, shown, text
from tests.support.product import warning_codes


@pytest.fixture
def hits(product):
    return lambda path, query, **options: product.collect("hits", "pdf_search", path=path, query=query, **options)


@pytest.mark.parametrize(
    ("query", "options", "count"),
    [
        ("FINAL AGREEMENT WITH", {}, 1),
        ("FINAL", {"match_case": True}, 0),
        ("well-known in the   town", {}, 1),
        ('buyer\'s "office"', {}, 1),
        ("(a+b)", {}, 1),
        (r"agreement \w+", {"regex": True}, 1),
        ("well-kn.wn", {"regex": True}, 1),
        ("z*", {"regex": True}, 0),
    ],
)
def test_a_query_matches_across_lines_hyphens_ligatures_and_kinds_of_quote(tmp_path, hits, query, options, count):
    said = ["The final agree-", "ment with a well-", "known in the", "town buyerQs LoXceR \\(a+b\\)"]
    content = "".join(shown(line, y=700 - 13 * n) for n, line in enumerate(said))
    path = pdfs.mapped(tmp_path / "a.pdf", content, {"X": "ﬃ", "Q": "’", "L": "“", "R": "”"})
    assert len(hits(path, query, **options)) == count


@pytest.mark.parametrize(
    "entries", ["", "/Rotate 90", "/Rotate 180/CropBox[40 300 500 780]", "/Rotate 270/CropBox[50 60 400 750]"]
)
def test_a_hits_region_crops_to_the_match_and_nothing_else(product, tmp_path, hits, entries):
    content = shown("Before it", y=720) + "BT /F 12 Tf 60 690 Td (one ) Tj 1 0 0 rg ( needle ) Tj 0 g ( two) Tj ET"
    path = pdfs.raw(tmp_path / "a.pdf", content, entries=entries)

    def ink(**options):
        blocks = product.result("pdf_render_page", path=path, page=1, scale=3, **options).content
        picture = Image.open(io.BytesIO(base64.b64decode(next(b for b in blocks if b.type == "image").data)))
        colours = picture.getcolors(100_000)
        return [sum(n for n, (r, g, _) in colours if g < 60 and (r > 200) == red) for red in (True, False)]

    (hit,) = hits(path, "needle")
    (red, black), (all_red, _) = ink(region=hit["region"]), ink()
    assert (black, red) == (0, pytest.approx(all_red, rel=0.02)) and red > 100


def test_a_hit_falls_under_the_last_bookmark_before_it(pdf, hits):
    second = page(text("A needle."), bookmark("Payment", top=280), text("Payment", top=300), text("A needle.", top=330))
    path = pdf(lines("A needle."), page(bookmark("Goods"), lines("A needle.")), second)
    assert [hit.get("section") for hit in hits(path, "needle")] == [None, "Goods", "Goods", "Payment"]


def test_without_bookmarks_a_hit_falls_under_a_heading(pdf, hits):
    path = pdf(page(bold("Delivery", 120, 16), text(PROSE, top=150)), text(PROSE))
    assert [(hit["page"], hit["section"]) for hit in hits(path, "fault")] == [(1, "Delivery"), (2, "Delivery")]


def test_hits_in_pieces_join_to_the_whole_within_a_range(product, pdf, hits):
    path = pdf(*(lines(f"needle {n}a", f"needle {n}b") for n in range(1, 61)))
    span = {"from": 20, "to": 50}
    whole = hits(path, "needle", max_chars=200_000, **span)
    assert [hit["page"] for hit in whole] == sorted([*range(20, 51)] * 2)
    assert hits(path, "needle", max_chars=700, **span) == whole
    assert product.call("pdf_search", path=path, query="needle", max_chars=1)["total"] == 120


def test_a_first_search_reports_its_progress(product, pdf):
    seen = []

    async def progress(done, total, _):
        seen.append((done, total))

    path = pdf(*(lines(f"Leaf {n}") for n in range(100)))
    product.begin("pdf_search", {"path": path, "query": "leaf 99"}, progress_callback=progress).result(60)
    assert seen and seen == sorted(seen) and all(0 < done <= total == 100 for done, total in seen)


def test_pages_that_could_not_be_searched_are_named_and_a_scan_is_refused(product, pdf):
    reply = product.call("pdf_search", path=pdf(lines("Words"), pdfs.scan, pdfs.blank), query="scanned")
    assert (reply["total"], reply["unsearched_pages"], warning_codes(reply)) == (0, [2], {"PAGES_NOT_SEARCHED"})
    product.refusal("SCANNED_PDF", "pdf_search", path=pdf(pdfs.scan), query="scanned")


@pytest.mark.parametrize(
    "options", [{"query": " "}, {"query": "(", "regex": True}, {"query": "a", "offset": 9}, {"query": "a", "from": 2}]
)
def test_a_search_that_makes_no_sense_is_refused(product, pdf, options):
    product.refusal("INVALID_ARGUMENT", "pdf_search", path=pdf(lines("a")), **options)


@given(
    st.lists(st.sampled_from(["a", "b", " ", "\r\n", "-", "-\r\n", "\ufffe", "ﬁ", "e\u0301", "日", "\xa0", "\u200b"]))
)
def test_each_folded_letter_maps_back_to_the_one_that_it_came_from(pieces):
    raw = "".join(pieces)
    result = folded(raw)
    origins = sources(raw, result)
    assert len(origins) == len(result)
    assert [at for at, char in zip(origins, result, strict=True) if char in "ab日"] == [
        at for at, char in enumerate(raw) if char in "ab日"
    ]


def test_a_scan_under_a_typed_stamp_is_named(product, pdf, edit):
    path = pdf(lines("Few words"), page(pdfs.scan, text("ABC-000123", top=780)), page(pdfs.scan, text(PROSE)))
    reply = product.call("pdf_search", path=path, query="scanned")
    assert [(warning["code"], warning["message"][:7]) for warning in reply["warnings"]] == [
        ("PAGE_MOSTLY_PICTURE", "Page 2:")
    ]
    assert warning_codes(edit(path, {"op": "highlight", "find": "words"})) == {"PAGE_MOSTLY_PICTURE"}

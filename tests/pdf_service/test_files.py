import base64
import io

import pytest
from PIL import Image

from tests.support import pdfs
from tests.support.pdfs import blank, lines, scan


def picture(product, path, **options):
    (block,) = (b for b in product.result("pdf_render_page", path=path, **options).content if b.type == "image")
    return Image.open(io.BytesIO(base64.b64decode(block.data)))


def test_each_page_of_a_mixed_file_says_what_it_is(product, tmp_path):
    path = pdfs.write(tmp_path / "a.pdf", lines("Plain words."), scan, blank)
    info = product.call("pdf_info", path=path)
    assert (info["hasTextLayer"], info["scanned"], info["pages_without_text"]) == (True, False, [2, 3])
    reply = product.call("pdf_read", path=path)
    assert [page["kind"] for page in reply["pages"]] == ["text", "scan", "blank"]
    assert [warning["page"] for warning in reply["warnings"]] == [2]


def test_a_scan_is_refused_and_points_to_the_render(product, tmp_path):
    path = pdfs.write(tmp_path / "a.pdf", scan, blank)
    assert product.call("pdf_info", path=path)["scanned"]
    assert "pdf_render_page" in product.refusal("SCANNED_PDF", "pdf_read", path=path).message


def test_paragraphs_join_the_lines_that_lines_mode_keeps(product, tmp_path):
    texts = ["The supplier shall deliver the goods to the address that the", "buyer gives in writing."]
    path = pdfs.write(tmp_path / "a.pdf", lines(*texts))
    assert product.call("pdf_read", path=path)["pages"][0]["text"].strip() == " ".join(texts)
    assert product.call("pdf_read", path=path, mode="lines")["pages"][0]["text"] == "\n".join(texts)


def test_pages_read_in_pieces_join_to_the_whole(product, tmp_path):
    path = pdfs.write(tmp_path / "a.pdf", *(lines(f"Page {n} has some words on it.") for n in range(3)))
    whole, pieces = (product.collect("pages", "pdf_read", path=path, max_chars=n) for n in (9000, 11))
    assert "".join(page["text"] for page in pieces) == "".join(page["text"] for page in whole)
    assert all(page["partial"] for page in pieces)


def test_the_outline_has_depths_and_pages(product, tmp_path):
    def chapter(name):
        def draw(canvas):
            canvas.drawString(60, 700, name)
            for level, key in enumerate((name, name + ".1")):
                canvas.bookmarkPage(key)
                canvas.addOutlineEntry(key, key, level)

        return draw

    path = pdfs.write(tmp_path / "a.pdf", chapter("A"), chapter("B"))
    entries = product.collect("entries", "pdf_outline", path=path, max_chars=30)
    assert [tuple(entry.values()) for entry in entries] == [
        (1, 1, "A", 1),
        (2, 2, "A.1", 1),
        (3, 1, "B", 2),
        (4, 2, "B.1", 2),
    ]
    assert product.call("pdf_outline", path=path, max_depth=1)["total"] == 2
    assert product.call("pdf_info", path=path, toc_limit=1)["toc"] == [{"title": "A", "page": 1}]


def test_the_cache_never_stands_in_for_a_password(product, tmp_path):
    path = pdfs.write(tmp_path / "a.pdf", lines("Locked words."), encrypt=" pw ")
    assert "Locked" in product.call("pdf_read", path=path, password=" pw ")["pages"][0]["text"]
    for password in (None, "pw"):
        product.refusal("PASSWORD_REQUIRED", "pdf_read", path=path, password=password)


def test_a_region_is_cropped_from_the_top_left(product, tmp_path):
    def top_right_red(canvas):
        canvas.setFillColorRGB(1, 0, 0)
        canvas.rect(300, 600, 300, 200, stroke=0, fill=1)

    path = pdfs.write(tmp_path / "a.pdf", top_right_red)
    assert picture(product, path, page=1).size == (1200, 1600)
    part = picture(product, path, page=1, scale=1, region={"x": 0.5, "y": 0, "w": 0.5, "h": 0.25})
    assert (part.size, part.getcolors()) == ((300, 200), [(60_000, (255, 0, 0))])


def test_only_a_page_with_nothing_on_it_is_blank(product, tmp_path):
    path = pdfs.write(tmp_path / "a.pdf", blank, lines("a", size=4))
    product.refusal("BLANK_PAGE", "pdf_render_page", path=path, page=1)
    assert picture(product, path, page=2).convert("L").getextrema()[0] < 200


@pytest.mark.parametrize(
    ("code", "options"),
    [
        ("INVALID_ARGUMENT", {"page": 2}),
        ("INVALID_ARGUMENT", {"page": 1, "scale": 0}),
        ("INVALID_ARGUMENT", {"page": 1, "region": {"x": 0.5, "y": 0, "w": 0.9, "h": 1}}),
        ("LIMIT_EXCEEDED", {"page": 1, "scale": 100}),
        ("INVALID_PATH", {"page": 1, "out_path": "page.jpg"}),
    ],
)
def test_a_render_that_makes_no_sense_is_refused(product, tmp_path, code, options):
    product.refusal(code, "pdf_render_page", path=pdfs.write(tmp_path / "a.pdf", lines("a")), **options)


def test_a_saved_picture_keeps_the_one_that_it_replaces(product, tmp_path):
    (target := tmp_path / "page.png").write_bytes(b"earlier")
    reply = product.call("pdf_render_page", path=pdfs.write(tmp_path / "a.pdf", lines("a")), page=1, out_path=target)
    assert (Image.open(target).width, (tmp_path / "page.orig.png").read_bytes()) == (reply["width"], b"earlier")


def test_a_bookmark_into_another_file_names_no_page(product, tmp_path):
    bookmark = "<</Title(Annex)/Parent 6 0 R/A<</S/GoToR/F(annex.pdf)/D[0/Fit]>>>>"
    objects = ["<</First 7 0 R/Last 7 0 R>>", bookmark]
    path = pdfs.raw(tmp_path / "a.pdf", pdfs.shown("Terms"), catalogue="/Outlines 6 0 R", objects=objects)
    assert product.call("pdf_outline", path=path)["entries"][0].get("page") is None
    assert "section" not in product.call("pdf_search", path=path, query="terms")["hits"][0]

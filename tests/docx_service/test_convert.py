"""docx_convert, and docx_render_page's index and view."""

import http.server
import os
import re
import subprocess
import threading
import zipfile
from contextlib import contextmanager
from functools import partial

import pikepdf
import pypdfium2
import pytest
from PIL import Image

from docrelay_docx.package.parts import Package
from docrelay_docx.rendering.mending import mend
from docrelay_docx.wordml.document import Document
from tests.docx_service.test_layout import linking
from tests.support import word
from tests.support.edits import comment, delete, insert, replace
from tests.support.product import PROGRAMS, start, warning_codes
from tests.support.programs import require, schema_errors
from tests.support.word import bookmark, field, p

NEW_PAGE = "<w:pageBreakBefore/>"
ODF = "urn:oasis:names:tc:opendocument:xmlns"
ODT_NAMESPACES = (
    f'xmlns:office="{ODF}:office:1.0" xmlns:text="{ODF}:text:1.0" xmlns:draw="{ODF}:drawing:1.0" '
    f'xmlns:svg="{ODF}:svg-compatible:1.0" xmlns:xlink="http://www.w3.org/1999/xlink"'
)


def odt(body, manifest=""):
    kind = "application/vnd.oasis.opendocument.text"
    entries = f'<m:file-entry m:full-path="/" m:media-type="{kind}"/>'
    entries += f'<m:file-entry m:full-path="content.xml" m:media-type="text/xml">{manifest}</m:file-entry>'
    content = f"<office:body><office:text>{body}</office:text></office:body>"
    return word.zipped(
        {
            "mimetype": kind,
            "META-INF/manifest.xml": f'<m:manifest xmlns:m="{ODF}:manifest:1.0">{entries}</m:manifest>',
            "content.xml": f"<office:document-content {ODT_NAMESPACES}>{content}</office:document-content>",
        }
    )


def saved_as(kind, path):
    """By a LibreOffice with its usual settings."""
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = [require("soffice"), profile, "--headless", "--convert-to", kind, "--outdir", path.parent, path]
    subprocess.run(command, check=True, capture_output=True, env={"PATH": os.environ["PATH"], "HOME": path.parent})
    return path.with_suffix(f".{kind}")


@contextmanager
def listening(folder):
    """Serves a folder on loopback. Gives its address, and the requests that it has had."""
    requests = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            requests.append(self.requestline)

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", requests
        server.shutdown()


def printed(product, path, **options):
    require("soffice")
    reply = product.call("docx_convert", path=path, output_path=path.with_suffix(".pdf"), **options)
    pages = pypdfium2.PdfDocument(path.with_suffix(".pdf").read_bytes())
    assert reply["page_count"] == len(pages)
    return [page.get_textpage().get_text_bounded() for page in pages]


def test_a_pdf_has_bookmarks_and_links(product, tmp_path):
    markdown = "# Aims\n\n[Ours](https://example.com/a) and [costs](#costs).\n\n<!-- pagebreak -->\n\n# Costs"
    product.call("docx_create", path=tmp_path / "a.docx", markdown=markdown)
    assert len(printed(product, tmp_path / "a.docx")) == 2
    with pikepdf.open(tmp_path / "a.pdf") as pdf, pdf.open_outline() as outline:
        assert [item.title for item in outline.root] == ["Aims", "Costs"]
        links = {str(link.A.URI) if "/A" in link else "inside" for link in pdf.pages[0].Annots}
        assert links == {"https://example.com/a", "inside"}


def test_markup_shows_changes_and_comments_and_final_does_not(product, docx):
    path = docx(p("Pay in thirty days."))
    product.edit(path, replace("thirty", "sixty"), comment(1, "Too long?"), track_changes=True)
    (markup,), (final,) = printed(product, path), printed(product, path, view="final")
    assert "thirty" in markup and "Too long?" in markup
    assert final == "Pay in sixty days."
    printed(product, path)
    with pikepdf.open(path.with_suffix(".pdf")) as pdf:
        assert not pdf.pages[0].get("/Annots")  # whose icons would cover the text


def test_a_redline_s_clauses_have_their_right_numbers(product, docx):
    lists = word.numbering(1, word.level(0, "%1."), word.level(1, "%1.%2"))
    clauses = [("Fees", 0), ("Old", 1), ("In thirty days", 1), ("Late", 1), ("Law", 0), ("Courts", 1)]
    path = docx(*(p(text, properties=word.numbered(1, depth)) for text, depth in clauses), numbering=lists)
    product.edit(path, delete(2), replace("thirty", "sixty"), insert(4, "Audit", like=1), track_changes=True)
    lines = [" ".join(line.split()) for line in printed(product, path)[0].splitlines()]
    assert lines == ["1. Fees", "1.1 Old", "1.1 In thirtysixty days", "1.2 Late", "2. Audit", "3. Law", "3.1 Courts"]


def test_a_run_in_heading_and_legal_numbers_print_as_in_word(product, docx):
    lists = word.numbering(1, word.level(0, "Article %1", "upperRoman"), word.level(1, "%1.%2", extra="<w:isLgl/>"))
    article = p("Fees", properties=word.numbered(1))
    plain = docx(article, p("Due", properties=word.numbered(1, 1)), numbering=lists)
    assert printed(product, plain)[0].split() == ["Article", "I", "Fees", "1.1", "Due"]
    heading = p("Due", properties=word.numbered(1, 1) + "<w:rPr><w:vanish/><w:specVanish/></w:rPr>")
    run_in = docx(article, heading, p(". At once."), numbering=lists)
    assert printed(product, run_in, view="final")[0].splitlines()[1] == "1.1 Due. At once."


def test_a_pdf_shows_references_as_stored_and_contents_with_its_own_pages(product, docx):
    entry = p(word.field_start("TOC"), "Costs", "<w:r><w:tab/></w:r>", field(r"PAGEREF costs \h", "9"))
    reference = p(word.field_mark("end"), "See ", field(r"REF costs \h", "Fees"))
    path = docx(entry, reference, p(bookmark("costs", "Costs"), properties=NEW_PAGE))
    assert printed(product, path)[0].split() == ["Costs", "2", "See", "Fees"]


def test_a_paragraph_s_page_is_drawn_in_either_view(product, docx):
    require("soffice")
    struck = word.deleted("Many words. " * 600)
    last = p("Last", word.note_reference(), word.text_box(p("Boxed")))
    path = docx(p("First", struck), last, footnotes=word.footnote("Note"), header=p("Top"))
    pages = [product.call("docx_render_page", path=path, index=index)["page"] for index in range(1, 6)]
    assert pages == [1, pages[1], pages[1], 1, pages[1]] and pages[1] > 1
    assert product.call("docx_render_page", path=path, index=2, view="final")["page"] == 1
    for wrong in ({}, {"index": 1, "page": 1}, {"index": 6}, {"page": 1, "view": "clean"}):
        product.refusal("INVALID_ARGUMENT", "docx_render_page", path=path, **wrong)


@pytest.mark.parametrize("kind", ["doc", "odt", "rtf"])
def test_another_format_is_converted_and_nothing_that_it_links_to_is_fetched(product, tmp_path, kind):
    Image.new("RGB", (50, 50), "red").save(tmp_path / "secret.png")
    (tmp_path / "secret.txt").write_text("Hidden words")
    path, output = tmp_path / "old.odt", tmp_path / "new.docx"
    with listening(tmp_path) as (address, requests):
        body = "<text:p>Café</text:p>"
        rtf = r"{\rtf1\ansi Caf\'e9\par "
        for base in (address, tmp_path.as_uri()):
            image = f'<draw:image xlink:href="{base}/secret.png"/>'
            body += f'<text:p><draw:frame svg:width="2cm" svg:height="2cm">{image}</draw:frame></text:p>'
            source = f'<text:section-source xlink:href="{base}/secret.txt" text:filter-name="Text"/>'
            body += f'<text:section text:name="{len(body)}">{source}<text:p>Stored</text:p></text:section>'
            for code in (f'INCLUDEPICTURE "{base}/secret.png"', f'INCLUDETEXT "{base}/secret.txt"'):
                rtf += rf"{{\field{{\*\fldinst {code}}}{{\fldrslt Stored}}}}\par "
        path.write_bytes(odt(body))
        if kind == "doc":
            path = saved_as("doc", path)
            assert requests  # so the listener would notice
            requests.clear()
        elif kind == "rtf":
            (path := tmp_path / "old.rtf").write_text(rtf + "}")
        assert "docx_convert" in product.refusal("PARSE_ERROR", "docx_read", path=path).message
        reply = product.call("docx_convert", path=path, output_path=output)
        assert "Café" in printed(product, output)[0]
        assert not requests
    assert warning_codes(reply) == {"CONVERTED", "LINKED_CONTENT_NOT_DRAWN"}
    assert "Hidden words" not in product.texts(output)
    assert not [name for name in zipfile.ZipFile(output).namelist() if "media" in name]


def test_nothing_that_a_word_file_links_to_is_fetched_for_its_pdf(product, tmp_path):
    Image.new("RGB", (50, 50), "red").save(tmp_path / "secret.png")
    with listening(tmp_path) as (address, requests):
        assert "Stored" in printed(product, linking(tmp_path / "file.docx", f"{address}/secret.png"))[0]
        assert not requests


def test_what_libreoffice_writes_against_the_schema_is_mended(docx):
    text = word.run("a", '<w:sz w:val="20"/><w:b/><w:b/><w:rFonts w:ascii="Liberation Serif;Times New Roman"/>')
    table = word.table(["b"]).replace("<w:tr>", '<w:tr><w:trPr><w:cantSplit w:val="true"/></w:trPr>')
    shapes = '<w:r><w:pict><v:rect id="shape_0" ID="a" path="m"/></w:pict></w:r>' * 2
    level = '<w:lvl w:ilvl="0"><w:pStyle w:val="a"/><w:numFmt w:val="none"/></w:lvl>'
    path = docx(table, p(text, shapes, properties='<w:shd w:fill="FF0000"/>'), numbering=word.numbering(1, level))
    assert schema_errors(path)
    package = Package(path.read_bytes())
    mend(Document(package))
    path.write_bytes(package.content())
    assert not schema_errors(path)


@pytest.mark.parametrize(
    ("content", "output", "code", "words"),
    [
        (word.zipped(word.parts(p("a"))), "new.docx", "INVALID_ARGUMENT", "already"),
        (word.zipped(word.parts(p("a"))), "new.txt", "INVALID_PATH", ".pdf .docx"),
        (rb"{\rtf1 a}", "new.pdf", "PARSE_ERROR", "makes a .docx"),
        (b"<html></html>", "new.docx", "PARSE_ERROR", "HTML"),
        (odt("")[:200], "new.docx", "PARSE_ERROR", "cut off"),
        (odt("", "<m:encryption-data/>"), "new.docx", "PASSWORD_REQUIRED", "encrypted"),
    ],
    ids=["docx to docx", "suffix", "rtf to pdf", "html", "cut off", "encrypted"],
)
def test_what_cannot_be_converted_is_refused(product, tmp_path, content, output, code, words):
    (path := tmp_path / "old.doc").write_bytes(content)
    assert words in product.refusal(code, "docx_convert", path=path, output_path=tmp_path / output).message
    assert list(tmp_path.iterdir()) == [path]


def test_listing_points_to_the_tool_which_needs_libreoffice(tmp_path):
    (tmp_path / "old.rtf").write_text(r"{\rtf1 a}")
    with start("--root", tmp_path, env={"PATH": str(PROGRAMS)}) as product:
        listing = product.call("list_documents")
        error = product.refusal("UNAVAILABLE", "docx_convert", path="old.rtf", output_path="new.docx")
    assert len(listing["files"]) == 1 and "docx_convert" in listing["warnings"][0]["message"]
    assert "apt install libreoffice-writer" in error.message


def test_each_note_is_printed_with_its_own_text(product, docx):
    notes = word.footnote("Old", id=1) + word.footnote("Stray", id=2) + word.footnote("Last", id=3)
    path = docx(p("One"), p("Two", word.note_reference(1)), p("Three", word.note_reference(3)), footnotes=notes)
    product.edit(path, replace("One", "One^[New]", as_markdown=True))
    assert re.findall("New|Old|Stray|Last", printed(product, path)[0]) == ["New", "Old", "Last"]


@pytest.mark.parametrize(("settings", "pages"), [("", ["Hi", "Hi"]), ("<w:evenAndOddHeaders/>", ["Hi", "", "Hi"])])
def test_only_two_sided_letters_are_printed_with_a_blank_page_between(product, docx, tmp_path, settings, pages):
    letter, merged = {"path": str(docx(p("Hi"), settings=settings))}, tmp_path / "merged.docx"
    product.call("docx_assemble", sources=[letter, letter], output_path=merged)
    assert printed(product, merged) == pages
    assert product.call("docx_render_page", path=merged, index=2)["page"] == len(pages)

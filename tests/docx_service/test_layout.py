import base64
import io
import zipfile

import psutil
import pytest
from PIL import Image

from docrelay_docx.package.parts import Package
from docrelay_docx.rendering import libreoffice
from docrelay_docx.rendering.sealing import seal
from docrelay_docx.wordml.document import Document
from tests.support import word
from tests.support.product import PROGRAMS, eventually, start, warning_codes
from tests.support.programs import require
from tests.support.word import p, run

PAGE_BREAK = '<w:r><w:br w:type="page"/></w:r>'
RED = (255, 0, 0)


def colours(result):
    picture = Image.open(
        io.BytesIO(base64.b64decode(next(item.data for item in result.content if item.type == "image")))
    )
    return {colour for _, colour in picture.convert("RGB").getcolors(1 << 24)}


def linking(path, target):
    """A file that names `target` in each way that could make LibreOffice read it."""
    linked = word.picture().replace("<pic:blipFill/>", '<pic:blipFill><a:blip r:link="far"/></pic:blipFill>')
    drawn = word.picture(id=3).replace("<pic:blipFill/>", '<pic:blipFill><a:blip r:embed="image"/></pic:blipFill>')
    split = "".join(f"<w:r><w:instrText>{code}</w:instrText></w:r>" for code in ("INCLUDE", f'PICTURE "{target}" \\d'))
    svg = f'<svg xmlns="http://www.w3.org/2000/svg"><image href="{target}" width="9" height="9"/></svg>'
    parts = word.parts(
        p("Text", linked, drawn, word.field("PAGE", "1")),
        p(word.field_mark("begin"), split, word.field_mark("separate"), "Stored", word.field_mark("end")),
        p(word.field_mark("begin"), f"INCLUDEPICTURE {target}", word.field_mark("end")),
        p(f'<w:fldSimple w:instr="INCLUDETEXT {target}">{run("Stored")}</w:fldSimple>'),
        p(f'<w:r><w:pict><v:shape style="width:9pt;height:9pt"><v:imagedata src="{target}"/></v:shape></w:pict></w:r>'),
        '<w:altChunk r:id="aFChunk"/>',
        others={
            "drawing.png": ("image", svg),
            "chunk.html": ("aFChunk", f'<img src="{target}">'),
            "vbaProject.bin": ("vbaProject", target),
        },
    )
    far = f'<Relationship Id="far" Type="{word.RELATIONSHIP}/image" Target="{target}" TargetMode="External"/>'
    listing = "word/_rels/document.xml.rels"
    parts[listing] = parts[listing].replace("</Relationships>", far + "</Relationships>")
    path.write_bytes(word.zipped(parts))
    return path


@pytest.fixture
def stand_in(tmp_path):
    """Starts a gateway whose only LibreOffice is this shell script, or that has none."""
    (programs := tmp_path / "bin").mkdir()
    (temporary := tmp_path / "t").mkdir()

    def gateway(script=None, *flags):
        if script:
            (programs / "soffice").write_text(f"#!/bin/sh\nPATH=/usr/bin:/bin\n{script}\n")
            (programs / "soffice").chmod(0o755)
        return start("--root", tmp_path, *flags, env={"PATH": f"{programs}:{PROGRAMS}", "TMPDIR": str(temporary)})

    return gateway


def test_pages_are_drawn_from_one_layout_until_the_file_changes(stand_in, docx, tmp_path):
    shaded = p("Two", properties='<w:shd w:val="clear" w:fill="FF0000"/>')
    path, runs = docx(p("One", PAGE_BREAK), shaded), tmp_path / "runs"
    with stand_in(f'echo run >> {runs}; exec {require("soffice")} "$@"') as product:
        assert RED not in colours(product.result("docx_render_page", path=path, page=1))
        result = product.result("docx_render_page", path=path, page=2, scale=1, out_path=tmp_path / "page.png")
        assert RED in colours(result)
        facts = result.structured_content
        assert (facts["page_count"], facts["scale"], facts["warnings"]) == (2, 1, [])
        assert Image.open(tmp_path / "page.png").size == (facts["width"], facts["height"])
        assert "from 1 to 2" in product.refusal("INVALID_ARGUMENT", "docx_render_page", path=path, page=3).message
        assert runs.read_text() == "run\n"

        docx(shaded)
        assert RED in colours(product.result("docx_render_page", path=path, page=1))


def test_a_linked_picture_is_named_and_not_drawn(product, tmp_path):
    require("soffice")
    Image.new("RGB", (50, 50), RED).save(secret := tmp_path / "secret.png")
    result = product.result("docx_render_page", path=linking(tmp_path / "file.docx", secret.as_uri()), page=1)
    assert RED not in colours(result)
    expected = {"LINKED_CONTENT_NOT_DRAWN", "PICTURE_NOT_DRAWN", "ALT_CHUNK_NOT_DRAWN"}
    assert warning_codes(result.structured_content) == expected


def test_the_copy_for_libreoffice_names_nothing_outside_itself(tmp_path):
    sealed = seal(Document(Package(linking(tmp_path / "file.docx", (tmp_path / "secret.png").as_uri()).read_bytes())))
    with zipfile.ZipFile(io.BytesIO(sealed.content)) as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
    assert b"secret.png" not in everything
    assert everything.count(b"Stored") == 2 and b" PAGE " in everything


def test_without_libreoffice_the_error_says_how_to_install_it(stand_in, docx):
    with stand_in() as product:
        error = product.refusal("UNAVAILABLE", "docx_render_page", path=docx(p("a")), page=1)
    assert "apt install libreoffice-writer" in error.message


def test_a_failed_layout_and_a_file_of_another_kind_get_clear_errors(stand_in, docx, tmp_path):
    (tmp_path / "page.docx").write_text("<html></html>")
    with stand_in("exit 1") as product:
        assert "LibreOffice" in product.refusal("PARSE_ERROR", "docx_render_page", path=docx(p("a")), page=1).message
        assert "HTML" in product.refusal("PARSE_ERROR", "docx_render_page", path="page.docx", page=1).message


def test_a_cancelled_layout_leaves_no_process_and_no_file(stand_in, docx, tmp_path):
    noted = tmp_path / "pid"
    with stand_in(f"sleep 600 & echo $! > {noted}; wait") as product:
        call = product.begin("docx_render_page", {"path": docx(p("a")), "page": 1})
        grandchild = psutil.Process(int(eventually(lambda: noted.exists() and noted.read_text())))
        assert list(tmp_path.glob("t/docrelay-layout-*"))
        call.cancel()
        eventually(lambda: not grandchild.is_running() or grandchild.status() == psutil.STATUS_ZOMBIE)
        eventually(lambda: not list(tmp_path.glob("t/docrelay-layout-*")))


def test_a_cancelled_libreoffice_leaves_no_socket(stand_in, docx, tmp_path):
    with stand_in(f'exec {require("soffice")} "$@"') as product:
        call = product.begin("docx_render_page", {"path": docx(*[p("a", PAGE_BREAK)] * 3000), "page": 1})
        (folder,) = eventually(lambda: list(tmp_path.glob("t/docrelay-layout-*")))
        (socket,) = eventually(lambda: [path for path in libreoffice.sockets(folder) if path.exists()])
        call.cancel()
        eventually(lambda: not socket.exists() and not folder.exists())


@pytest.mark.parametrize("death", ["exit 134", "kill -KILL $$"], ids=["under the cap", "in a full container"])
def test_libreoffice_running_out_of_memory_is_not_blamed_on_the_file(stand_in, docx, death):
    with stand_in(death) as product:
        error = product.refusal("LIMIT_EXCEEDED", "docx_render_page", path=docx(p("a")), page=1)
    assert "--worker-memory-mb" in error.message

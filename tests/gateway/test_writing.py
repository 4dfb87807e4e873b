import fcntl
import hashlib
import os
import stat
import threading
from contextlib import contextmanager

import pytest

from tests.support import pdfs, word
from tests.support.product import ToolError, start, warning_codes
from tests.support.word import p


def replace(find, replace):
    return {"op": "replace_text", "find": find, "replace": replace}


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_only_the_first_edit_leaves_a_backup_and_the_mode_is_kept(product, docx, tmp_path):
    path = docx(p("a"))
    path.chmod(0o640)
    original = path.read_bytes()
    first, second = product.edit(path, replace("a", "b")), product.edit(path, replace("b", "c"))
    assert (first["backup"], second.get("backup")) == (str(tmp_path / "file.orig.docx"), None)
    assert (tmp_path / "file.orig.docx").read_bytes() == original
    assert second["sha256"] == hashlib.sha256(path.read_bytes()).hexdigest()
    assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()} == {0o640}
    assert names(tmp_path) == ["file.docx", "file.orig.docx"]


def test_extended_attributes_are_kept(product, docx):
    path = docx(p("a"))
    try:
        os.setxattr(path, "user.tag", b"signed off")
    except (AttributeError, OSError):
        pytest.skip("this system has no extended attributes")
    product.edit(path, replace("a", "b"))
    assert os.getxattr(path, "user.tag") == b"signed off"


def test_replacing_another_file_keeps_each_different_version(product, docx, tmp_path):
    path, output = docx(p("a")), tmp_path / "out.docx"
    for text in ("b", "c", "c", "d"):
        product.edit(path, replace("a", text), output_path=output)
    assert [product.texts(tmp_path / f"out{n}.docx") for n in (".orig", ".orig2", "")] == [["b"], ["c"], ["d"]]
    assert len(names(tmp_path)) == 4
    backup = tmp_path / "out.orig.docx"
    product.refusal("FILE_NOT_WRITABLE", "docx_edit", path=path, operations=[replace("a", "x")], output_path=backup)


def test_a_dry_run_and_an_edit_that_changes_nothing_write_nothing(product, docx, tmp_path):
    path = docx(p("a"))
    before = path.stat()
    predicted = product.edit(path, replace("a", "b"), dry_run=True, output_path=tmp_path / "new/out.docx")
    assert product.edit(path, replace("a", "a"))["changed_parts"] == []
    assert (names(tmp_path), path.stat().st_ino) == (["file.docx"], before.st_ino)
    assert product.edit(path, replace("a", "b"))["sha256"] == predicted["sha256"]


def test_no_backup_leaves_none(docx, tmp_path):
    with start("--root", tmp_path, "--no-backup") as product:
        product.edit(docx(p("a")), replace("a", "b"))
    assert names(tmp_path) == ["file.docx"]


def test_a_read_only_file_and_a_stale_hash_are_refused(product, docx):
    path, edit = docx(p("a")), [replace("a", "b")]
    product.refusal("CONFLICT", "docx_edit", path=path, operations=edit, expected_sha256="0" * 64)
    product.refusal("FILE_EXISTS", "docx_create", path=path)
    path.chmod(0o444)
    product.refusal("FILE_NOT_WRITABLE", "docx_edit", path=path, operations=edit)


def test_a_file_that_word_has_open_is_edited_with_a_warning(product, docx, tmp_path):
    (tmp_path / "~$file.docx").touch()
    assert warning_codes(product.edit(docx(p("a")), replace("a", "b"))) == {"FILE_OPEN_ELSEWHERE"}


def test_a_new_file_and_a_picture_get_that_warning_too(product, tmp_path):
    for owner_file in ("~$new.docx", "~$blocks.docx", ".~lock.page.png#"):
        (tmp_path / owner_file).touch()
    pdf = pdfs.write(tmp_path / "a.pdf", pdfs.lines("a"))
    results = [
        product.result("docx_create", path=tmp_path / "new.docx", markdown="a"),
        product.result("write_contents_to_docx", file_path=tmp_path / "blocks.docx", contents=[]),
        product.result("pdf_render_page", path=pdf, page=1, out_path=tmp_path / "page.png"),
    ]
    for result in results:
        assert "FILE_OPEN_ELSEWHERE" in warning_codes(result.structured_content)
        assert "FILE_OPEN_ELSEWHERE" in result.content[-1].text


def test_two_gateways_racing_lose_no_edit(product, docx, tmp_path):
    path = docx(*(p(f"slot{n:02}") for n in range(16)))
    with start("--root", tmp_path) as other:
        calls = [
            (product, other)[n % 2].begin("docx_edit", {"path": path, "operations": [replace(f"slot{n:02}", "done")]})
            for n in range(16)
        ]
        for call in calls:
            call.result(120)
    assert product.texts(path) == ["done"] * 16


@contextmanager
def locked(folder):
    descriptor = os.open(folder, os.O_RDONLY)
    fcntl.flock(descriptor, fcntl.LOCK_EX)
    yield
    os.close(descriptor)


def waiting_edit(product, path):
    """Starts an edit by index, and returns once the gateway reports that it is still waiting."""
    waiting = threading.Event()

    async def on_progress(*_):
        waiting.set()

    arguments = {"path": path, "operations": [{"op": "delete_paragraph", "index": 1}]}
    call = product.begin("docx_edit", arguments, progress_callback=on_progress)
    assert waiting.wait(30)
    return call


def test_an_edit_by_index_conflicts_if_the_file_changed_while_it_waited(product, docx, tmp_path):
    path = docx(p("a"), p("b"))
    with locked(tmp_path):
        call = waiting_edit(product, path)
        word.write(path, p("new"), p("a"), p("b"))
    with pytest.raises(ToolError, match="CONFLICT"):
        call.result(30)
    assert product.texts(path) == ["new", "a", "b"]


def test_a_cancelled_edit_writes_nothing(product, docx, tmp_path):
    path = docx(p("a"), p("b"))
    with locked(tmp_path):
        waiting_edit(product, path).cancel()
        product.texts(path)  # a round trip, so that the cancellation has arrived
    product.edit(path, replace("b", "c"))
    assert product.texts(path) == ["a", "c"]

import asyncio
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docrelay.errors import DocrelayError
from docrelay_gateway.files import reading, writing
from docrelay_gateway.files.fence import Fence
from tests.support import word
from tests.support.product import start
from tests.support.word import p

EDIT = [{"op": "replace_text", "find": "inside", "replace": "edited"}]


@pytest.fixture
def root(tmp_path):
    """A root with a folder in it, links that lead in and out, and a sibling whose name starts like its own."""
    root, outside = tmp_path / "root", tmp_path / "root2"
    for folder, text in ((root, "inside"), (root / "sub", "inside"), (outside, "outside")):
        folder.mkdir()
        word.write(folder / "a.docx", p(text))
    (root / "door").symlink_to(outside)
    (root / "alias").symlink_to(root / "sub")
    (root / "out.docx").symlink_to(outside / "a.docx")
    (root / "loop").symlink_to(root / "loop")
    return root


@given(st.lists(st.sampled_from(["..", ".", "sub", "door", "alias", "root", "root2", "loop", "none"]), max_size=5))
def test_no_path_reads_outside_the_root(root, steps):
    fence = Fence([root])
    for name in ("a.docx", "out.docx"):
        try:
            content = reading.read(fence, fence.resolve("/".join([*steps, name]))).content
        except DocrelayError as error:
            assert error.code in ("PATH_OUTSIDE_ROOTS", "FILE_NOT_FOUND")
        else:
            assert content == (root / "a.docx").read_bytes()


@pytest.mark.parametrize("swapped", ["sub", "sub/a.docx"])
def test_a_link_swapped_in_after_the_check_is_refused(root, swapped):
    async def write():
        async with writing.turn(fence, path) as turn:
            await turn.current()

    fence = Fence([root])
    path = fence.resolve("sub/a.docx")
    (root / swapped).rename(root / "moved")
    (root / swapped).symlink_to(root.with_name("root2") / swapped.removeprefix("sub").lstrip("/"))
    for attempt in (lambda: reading.read(fence, path), lambda: asyncio.run(write())):
        with pytest.raises(DocrelayError, match="PATH_OUTSIDE_ROOTS"):
            attempt()


def test_paths_are_understood_as_people_give_them(root):
    word.write(root / "my #1.docx", p("inside"))
    os.mkfifo(root / "pipe.docx")
    with start(cwd=root, env={"HOME": str(root)}) as product:
        for path in ("a.docx", "~/a.docx", "alias/a.docx", (root / "my #1.docx").as_uri()):
            assert product.texts(path) == ["inside"]
        for path in ("", "a\0.docx", "sub", ".", "pipe.docx", "https://example.org/a.docx"):
            product.refusal("INVALID_PATH", "docx_read", path=path)
        assert "--root" in product.refusal("PATH_OUTSIDE_ROOTS", "docx_read", path="out.docx").message
        assert "a.docx" in product.refusal("FILE_NOT_FOUND", "docx_read", path="A.doc").details["near"]
        product.refusal("PATH_OUTSIDE_ROOTS", "docx_create", path="door/new.docx")
        product.refusal("PATH_OUTSIDE_ROOTS", "list_documents", folder="door")
        listed = product.collect("files", "list_documents", max_chars=1)
        assert [file["path"] for file in listed] == ["a.docx", "my #1.docx", "sub/a.docx"]
        assert [file["path"] for file in product.call("list_documents", pattern="SUB/*")["files"]] == ["sub/a.docx"]


def test_started_in_the_top_folder_with_no_root_every_path_is_refused(root):
    with start(cwd="/") as product:
        assert "--root" in product.refusal("PATH_OUTSIDE_ROOTS", "docx_read", path=root / "a.docx").message


def test_the_write_fence_holds_and_a_dry_run_needs_no_leave(root):
    with start("--root", root, "--allow-write", root / "sub") as product:
        product.refusal("FILE_NOT_WRITABLE", "docx_edit", path="a.docx", operations=EDIT)
        product.refusal("FILE_NOT_WRITABLE", "docx_create", path="sub/../new/b.docx")
        assert product.edit("a.docx", *EDIT, dry_run=True)["results"][0]["count"] == 1
        product.edit("a.docx", *EDIT, output_path="sub/new/b.docx")
    assert (root / "sub/new/b.docx").exists()
    assert not (root / "new").exists()


def test_variables_stand_in_for_flags(root):
    with start(env={"DOCRELAY_ROOT": str(root), "DOCRELAY_READ_ONLY": "1", "DOCRELAY_TOOLS": "docx"}) as product:
        assert {tool.name.partition("_")[0] for tool in product.tools()} == {"docx", "list", "search"}
        product.refusal("FILE_NOT_WRITABLE", "docx_edit", path="a.docx", operations=EDIT)
        product.refusal("INVALID_ARGUMENT", "pdf_info", path="a.pdf")

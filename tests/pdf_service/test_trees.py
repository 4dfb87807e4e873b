"""Trees of fields and tags are walked no further, and no more often, than they must be."""

from unittest.mock import Mock

import pikepdf
from pikepdf import Dictionary, Name

from docrelay.v1.pdf_edit_pb2 import EditPdfRequest
from docrelay_pdf.writing import runner
from docrelay_pdf.writing.objects import DEEPEST_TREE, ancestors, inherited
from docrelay_pdf.writing.redaction.content import tags
from tests.support.pages import source_of
from tests.support.pdfs import lines


def test_ancestors_end_at_the_root_and_a_loop_ends_too():
    with pikepdf.new() as document:
        root = document.make_indirect(Dictionary(T="root", Ff=1))
        leaf = document.make_indirect(Dictionary(T="leaf", Parent=root))
        assert [str(node.T) for node in ancestors(leaf)] == ["leaf", "root"]
        assert (inherited(leaf, Name.Ff), inherited(leaf, Name.V)) == (1, None)
        root.Parent = leaf
        assert len(list(ancestors(leaf))) == DEEPEST_TREE


def test_a_redaction_goes_through_unlisted_tags_once(pdf, monkeypatch):
    path = pdf(*[lines("Jane Roe pays")] * 3)
    with pikepdf.open(path, allow_overwriting_input=True) as document:
        for page in document.pages:
            page.contents_add(b"/P<</MCID 0>>BDC ", prepend=True)
            page.contents_add(b" EMC")
        kids = [Dictionary(S=Name.P, Pg=page.obj, K=0, Alt="The tenant") for page in document.pages]
        document.Root.StructTreeRoot = Dictionary(K=kids)
        document.save()
    monkeypatch.setattr(tags, "_tags_by_mark", walk := Mock(wraps=tags._tags_by_mark))
    reply = runner.edit(source_of(path), EditPdfRequest(operations=[{"redact": {"find": "Jane Roe"}}]), {})
    assert (reply.results[0].count, walk.call_count) == (3, 1)

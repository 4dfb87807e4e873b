"""Runs docx_edit's operations in this process, on a file's bytes."""

import io
import zipfile
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from lxml import etree

from docrelay import segments
from docrelay.errors import DocrelayError
from docrelay.v1 import docx_edit_pb2 as pb
from docrelay_docx.operations import runner
from docrelay_docx.package.parts import Package
from docrelay_docx.reading import contents
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.review.changes import tracked_changes
from docrelay_gateway.schema.arguments import read_message
from tests.support import word
from tests.support.edits import accept, reject
from tests.support.redlines import seen


class File(NamedTuple):
    content: bytes
    reply: pb.EditDocxResponse | None = None

    @classmethod
    def of(cls, *blocks, **options):
        return cls(word.zipped(word.parts(*blocks, **options)))

    def edit(self, *edits, pictures=None, **options):
        request = pb.EditDocxRequest(pictures=pictures)
        read_message({"operations": list(edits), **options}, request, "request")
        reply = runner.edit(SimpleNamespace(content=self.content), request)
        return File(segments.join(reply.file.segments, self.content), reply)

    def edit_both_ways(self, *edits, **options):
        """The outright edit, once the tracked one is seen to accept to the same and to reject to the original."""
        outright, tracked = self.edit(*edits, **options), self.edit(*edits, track_changes=True, **options)
        assert seen(tracked.content, "reject") == seen(self.content, "reject")
        assert seen(tracked.edit(reject()).content) == seen(self.content, "reject")
        assert seen(tracked.edit(accept()).content) == seen(outright.content)
        return outright

    def refusal(self, *edits, **options):
        with pytest.raises(DocrelayError) as caught:
            self.edit(*edits, **options)
        return caught.value

    def read(self):
        return contents.read(SimpleNamespace(content=self.content)).whole

    def part(self, name=word.MAIN):
        with zipfile.ZipFile(io.BytesIO(self.content)) as archive:
            return archive.read(name)

    def find(self, xpath, name=word.MAIN):
        return etree.fromstring(self.part(name)).xpath(xpath, namespaces={"w": word.W})

    @property
    def texts(self):
        return [paragraph.text for paragraph in self.read().paragraphs]

    @property
    def labels(self):
        return [paragraph.label for paragraph in self.read().paragraphs]

    @property
    def warnings(self):
        return {warning.code: warning.message for warning in self.reply.warnings}

    @property
    def changes(self):
        return [change.message() for change in tracked_changes(Document(Package(self.content)))]

"""Saving, apart from any tool or kind of file."""

import asyncio
import hashlib

import pytest

from docrelay.errors import DocrelayError
from docrelay.v1.docx_file_pb2 import OutputFile
from docrelay_gateway.calls.call import Environment
from docrelay_gateway.calls.saving import Destination, NewFile
from docrelay_gateway.files.fence import Fence

OLD = hashlib.sha256(b"old").hexdigest()
NEW = NewFile([b"new"], hashlib.sha256(b"new").hexdigest())


def destination(path, *, read_only=False, **terms):
    environment = Environment(Fence([path.parent], read_only=read_only), None, None, "A", keeps_backups=True)
    return Destination(environment, path, "test", **terms)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "table.csv"
    path.write_bytes(b"old")
    return path


def test_replacing_the_expected_version_keeps_it(table, tmp_path):
    saved = asyncio.run(destination(table, expected_sha256=OLD.upper()).replace(NEW))
    assert (saved.sha256, saved.backup.name) == (NEW.sha256, "table.orig.csv")
    assert contents(tmp_path) == {"table.csv": b"new", "table.orig.csv": b"old"}


@pytest.mark.parametrize("dry_run", [False, True])
def test_another_version_or_a_taken_name_is_refused(table, tmp_path, dry_run):
    with pytest.raises(DocrelayError, match="CONFLICT"):
        asyncio.run(destination(table, dry_run=dry_run, expected_sha256=NEW.sha256).replace(NEW))
    with pytest.raises(DocrelayError, match="FILE_EXISTS"):
        asyncio.run(destination(table, dry_run=dry_run).create(NEW))
    assert contents(tmp_path) == {"table.csv": b"old"}


def test_only_a_dry_run_gets_past_the_fence_and_it_writes_nothing(table, tmp_path):
    with pytest.raises(DocrelayError, match="FILE_NOT_WRITABLE"):
        destination(table, read_only=True)
    assert asyncio.run(destination(table, read_only=True, dry_run=True).replace(NEW)).sha256 == NEW.sha256
    assert asyncio.run(destination(tmp_path / "b.csv", read_only=True, dry_run=True).create(NEW)).sha256 == NEW.sha256
    assert contents(tmp_path) == {"table.csv": b"old"}


def test_a_file_that_arrived_damaged_is_refused():
    with pytest.raises(DocrelayError, match="INTERNAL_ERROR"):
        asyncio.run(NewFile.received(OutputFile(content=b"ne", sha256=NEW.sha256)))

"""Writes changes as an incremental update (ISO 32000, 7.5.6), so that the old bytes, and any signature, stay.

What changed is found by comparing with the file as stored, so no operation can forget to say.
"""

import hashlib
import re
from collections.abc import Iterator

import pikepdf
from pikepdf import Array, Dictionary, Name, Object, Stream

from docrelay_pdf.writing import files
from docrelay_runtime.cache import Source

ObjectId = tuple[int, int]  # its number and generation
START_OF_INDEX = re.compile(rb"startxref\s+(\d+)")
INDEX_TABLE = re.compile(rb"\s*xref")
INDEX_STREAM = re.compile(rb"\s*\d+\s+\d+\s+obj")
# These hold other objects, or index them, and mean nothing in another place.
CONTAINERS = (Name.ObjStm, Name.XRef)
OFFSET_BYTES, GENERATION_BYTES = 5, 2
FILE_ID_BYTES = 16


def update(source: Source, pdf: pikepdf.Pdf) -> bytes:
    """The bytes to append to the source, which `pdf` was opened from. There are none if nothing changed."""
    with files.as_stored(source) as stored:
        was_repaired = bool(stored.get_warnings())
        changed = list(_changed_objects(stored, pdf))
    if not changed:
        return b""
    # Offsets count from the header, which some files have junk before.
    header = source.content.find(b"%PDF")
    previous = None if was_repaired else _last_index(source.content, header)
    if previous is None:  # a broken index cannot be built on, so the update holds everything
        changed = [item for item in pdf.objects if isinstance(item, Object) and not _is_container(item)]
    start = len(source.content) - header
    body = bytearray(b"\n")
    offsets = {}
    for item in changed:
        offsets[item.objgen] = start + len(body)
        body += _indirect(item.objgen, item)
    trailer = _trailer(pdf, body, max(offsets)[0] + 1, previous)
    index_offset = start + len(body)
    if previous is not None and INDEX_STREAM.match(source.content, header + previous):
        body += _index_stream(offsets, trailer, index_offset)
    else:
        body += _index_table(offsets, trailer)
    return bytes(body) + b"startxref\n%d\n%%%%EOF\n" % index_offset


def _changed_objects(stored: pikepdf.Pdf, pdf: pikepdf.Pdf) -> Iterator[Object]:
    with pikepdf.explicit_conversion():  # so that a number or a boolean keeps its object's id
        old_ids = set(stored.get_xref_table())
        for item in pdf.objects:
            if item is None or _is_container(item):
                continue
            if item.objgen not in old_ids or not _is_same(item, stored.get_object(item.objgen)):
                yield item


def _is_container(item: Object) -> bool:
    return isinstance(item, Stream) and item.get(Name.Type) in CONTAINERS


def _is_same(new: Object, old: Object | None) -> bool:
    """Operations add streams, and never rewrite one's data, so a large picture is not read."""
    if isinstance(new, Stream) and isinstance(old, Stream):
        return new.stream_dict.unparse() == old.stream_dict.unparse()
    return old is not None and new.unparse(resolved=True) == old.unparse(resolved=True)


def _last_index(content: bytes, header: int) -> int | None:
    found = START_OF_INDEX.match(content, max(content.rfind(b"startxref"), 0))
    if not found:
        return None
    offset = int(found[1])
    is_sound = INDEX_TABLE.match(content, header + offset) or INDEX_STREAM.match(content, header + offset)
    return offset if is_sound else None


def _indirect(object_id: ObjectId, item: Object) -> bytes:
    if isinstance(item, Stream):
        return _stream(object_id, item.stream_dict, item.read_raw_bytes())
    return b"%d %d obj\n%s\nendobj\n" % (*object_id, item.unparse(resolved=True))


def _stream(object_id: ObjectId, entries: Object, data: bytes) -> bytes:
    entries.Length = len(data)
    return b"%d %d obj\n%s\nstream\n%s\nendstream\nendobj\n" % (*object_id, entries.unparse(), data)


def _trailer(pdf: pikepdf.Pdf, body: bytearray, least_size: int, previous: int | None) -> Dictionary:
    trailer = Dictionary(Root=pdf.Root, Size=max(least_size, int(pdf.trailer.get(Name.Size, 0))))
    if Name.Info in pdf.trailer:
        trailer.Info = pdf.trailer.Info
    if previous is not None:
        trailer.Prev = previous
    # The first id names the document for good, and the second this version of it.
    version = pikepdf.String(hashlib.sha256(body).digest()[:FILE_ID_BYTES])
    old_ids = pdf.trailer.get(Name.ID)
    trailer.ID = Array([old_ids[0] if isinstance(old_ids, Array) and len(old_ids) else version, version])
    return trailer


def _index_table(offsets: dict[ObjectId, int], trailer: Dictionary) -> bytes:
    lines = [b"xref\n0 1\n0000000000 65535 f \n"]
    for (number, generation), offset in sorted(offsets.items()):
        lines.append(b"%d 1\n%010d %05d n \n" % (number, offset, generation))
    return b"".join(lines) + b"trailer\n%s\n" % trailer.unparse()


def _index_stream(offsets: dict[ObjectId, int], trailer: Dictionary, own_offset: int) -> bytes:
    """Some readers take no table after an index that is a stream."""
    own_id = (int(trailer.Size), 0)
    rows = bytearray()
    sections = []
    for (number, generation), offset in sorted((offsets | {own_id: own_offset}).items()):
        sections += [number, 1]
        rows += b"\1" + offset.to_bytes(OFFSET_BYTES) + generation.to_bytes(GENERATION_BYTES)
    trailer.Type = Name.XRef
    trailer.Size = own_id[0] + 1
    trailer.W = Array([1, OFFSET_BYTES, GENERATION_BYTES])
    trailer.Index = Array(sections)
    return _stream(own_id, trailer, bytes(rows))

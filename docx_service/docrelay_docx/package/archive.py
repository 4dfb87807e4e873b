"""Reads a ZIP file, and writes it again with the untouched entries copied as they lie, still compressed."""

import io
import struct
import zipfile
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote

from isal import isal_zlib
from isal.igzip_lib import IsalError

from docrelay.errors import Code, DocrelayError
from docrelay.v1.docx_file_pb2 import Segment
from docrelay_runtime.limits import MB, exceeded, limits

LOCAL = struct.Struct("<4s5H3I2H")
CENTRAL = struct.Struct("<4s6H3I5H2I")
END = struct.Struct("<4s4H2IH")
LOCAL_SIGNATURE, CENTRAL_SIGNATURE, END_SIGNATURE = b"PK\3\4", b"PK\1\2", b"PK\5\6"
ENCRYPTED_FLAG, UTF8_FLAG = 0x1, 0x800
ZIP64_EXTRA, ZIP64_COUNT = 1, 0xFFFF
DEFLATE_VERSION, RAW_DEFLATE = 20, -15
EARLIEST_DATE = 0x21  # 1980-01-01, as Word writes: the same edit always gives the same bytes
NAMES_REMEMBERED = 256
EMPTY_ARCHIVE = END.pack(END_SIGNATURE, 0, 0, 0, 0, 0, 0, 0)


class Header(NamedTuple):
    """The fixed part of an entry's record in the central directory."""

    signature: bytes = CENTRAL_SIGNATURE
    made_by: int = DEFLATE_VERSION
    needs: int = DEFLATE_VERSION
    flags: int = 0
    method: int = zipfile.ZIP_DEFLATED
    time: int = 0
    date: int = EARLIEST_DATE
    crc: int = 0
    packed_size: int = 0
    size: int = 0
    name_length: int = 0
    extra_length: int = 0
    comment_length: int = 0
    disk: int = 0
    internal: int = 0
    external: int = 0
    offset: int = 0


class Record(NamedTuple):
    header: Header
    name: bytes
    extra: bytes = b""
    comment: bytes = b""

    def at(self, offset: int) -> bytes:
        header = self.header._replace(
            name_length=len(self.name), extra_length=len(self.extra), comment_length=len(self.comment), offset=offset
        )
        return CENTRAL.pack(*header) + self.name + self.extra + self.comment


def damaged(problem: str) -> DocrelayError:
    return DocrelayError(
        Code.PARSE_ERROR, f"This Word file is damaged: {problem}. Get another copy, or repair it in Word."
    )


@lru_cache(maxsize=NAMES_REMEMBERED)
def key_of(name: str) -> str:
    """Part names are equal whatever their case, slashes or percent-encoding."""
    return unquote(name).replace("\\", "/").lstrip("/").lower()


class Archive:
    def __init__(self, content: bytes) -> None:
        self._content = content
        self._refuse_many_entries(self._declared_count())
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                self._entries, self._directory, self._comment = archive.infolist(), archive.start_dir, archive.comment
        except (zipfile.BadZipFile, ValueError, NotImplementedError, struct.error):
            raise damaged("it is cut off, or its ZIP directory is broken") from None
        self._refuse_many_entries(len(self._entries))
        if (unpacked := sum(entry.file_size for entry in self._entries)) > limits().max_unpacked_mb * MB:
            raise exceeded(f"The file unpacks to {unpacked // MB} MB", "max_unpacked_mb")
        self._by_key: dict[str, list[zipfile.ZipInfo]] = {}
        for entry in self._entries:
            self._by_key.setdefault(key_of(entry.filename), []).append(entry)

    def _declared_count(self) -> int:
        end = self._content.rfind(END_SIGNATURE, -END.size - 0xFFFF, len(self._content) - END.size + 4)
        count: int = END.unpack_from(self._content, end)[4] if end >= 0 else 0
        return count if count != ZIP64_COUNT else self._content.count(CENTRAL_SIGNATURE)

    @staticmethod
    def _refuse_many_entries(count: int) -> None:
        if count > min(limits().max_zip_entries, ZIP64_COUNT - 1):
            raise exceeded(f"The file has {count} ZIP entries", "max_zip_entries")

    def names(self) -> list[str]:
        return [entry.filename for entry in self._entries if not entry.is_dir()]

    def stored_name(self, name: str) -> str | None:
        entries = self._by_key.get(key_of(name))
        return entries[0].filename if entries else None

    def read(self, name: str) -> bytes:
        entry, *others = self._by_key[key_of(name)]
        if any(other.CRC != entry.CRC for other in others):
            raise damaged(f"it holds two different parts named {name}")
        if entry.file_size > limits().max_part_mb * MB:
            raise exceeded(f"The part {name} unpacks to {entry.file_size // MB} MB", "max_part_mb")
        if entry.flag_bits & ENCRYPTED_FLAG:
            raise DocrelayError(Code.PASSWORD_REQUIRED, "This is a ZIP archive with a password. Get a copy without.")
        try:
            start = entry.header_offset + LOCAL.size + sum(LOCAL.unpack_from(self._content, entry.header_offset)[-2:])
            data = self._content[start : start + entry.compress_size]
            if entry.compress_type != zipfile.ZIP_STORED:
                # The declared size caps the output, so an entry that lies about it costs nothing.
                data = isal_zlib.decompressobj(RAW_DEFLATE).decompress(data, entry.file_size + 1)
        except (struct.error, IsalError):  # type: ignore[misc]  # isal declares its class as an instance
            raise damaged(f"{name} cannot be unpacked") from None
        if len(data) != entry.file_size or isal_zlib.crc32(data) != entry.CRC:
            raise damaged(f"{name} does not match its checksum")
        return data

    def rewritten(self, changes: Mapping[str, bytes | None]) -> list[Segment]:
        """The archive with these entries replaced, added, or removed if None, as pieces of the old one."""
        if not changes:
            return [Segment(length=len(self._content))]
        by_key = {key_of(name): content for name, content in changes.items()}
        offsets = sorted({0, self._directory, *(entry.header_offset for entry in self._entries)})
        ends = dict(pairwise(offsets))
        writer = _Writer()
        writer.copy(0, min((entry.header_offset for entry in self._entries), default=0))
        for entry, record in zip(self._entries, self._records(), strict=True):
            if (key := key_of(entry.filename)) not in by_key:
                if not 0 <= entry.header_offset < self._directory:
                    raise damaged(f"{entry.filename} lies outside the archive")
                writer.enlist(record)
                writer.copy(entry.header_offset, ends[entry.header_offset])
            elif (content := by_key[key]) is not None:
                writer.add(record, content)
        for name, content in changes.items():
            if content is not None and key_of(name) not in self._by_key:
                writer.add(Record(Header(flags=0 if name.isascii() else UTF8_FLAG), name.encode()), content)
        return writer.finish(self._comment)

    def _records(self) -> Iterator[Record]:
        stream = io.BytesIO(self._content)
        stream.seek(self._directory)
        for entry in self._entries:
            header = Header(*CENTRAL.unpack(stream.read(CENTRAL.size)))
            name, extra, comment = map(stream.read, (header.name_length, header.extra_length, header.comment_length))
            header = header._replace(packed_size=entry.compress_size, size=entry.file_size)
            yield Record(header, name, _without_zip64(extra), comment)


class _Writer:
    def __init__(self) -> None:
        self._segments: list[Segment] = []
        self._directory: list[bytes] = []
        self._size = 0

    def enlist(self, record: Record) -> None:
        self._directory.append(record.at(self._size))

    def copy(self, start: int, end: int) -> None:
        last = self._segments[-1] if self._segments else None
        if last and not last.content and last.start + last.length == start:
            last.length += end - start
        elif end > start:
            self._segments.append(Segment(start=start, length=end - start))
        self._size += end - start

    def add(self, old: Record, content: bytes) -> None:
        packed = isal_zlib.compress(content, 2, RAW_DEFLATE)
        header = old.header._replace(
            needs=DEFLATE_VERSION,
            flags=old.header.flags & UTF8_FLAG,
            method=zipfile.ZIP_DEFLATED,
            crc=isal_zlib.crc32(content),
            packed_size=len(packed),
            size=len(content),
        )
        self.enlist(Record(header, old.name, comment=old.comment))
        entry = LOCAL.pack(LOCAL_SIGNATURE, *header[2:10], len(old.name), 0) + old.name + packed
        self._segments.append(Segment(content=entry))
        self._size += len(entry)

    def finish(self, comment: bytes) -> list[Segment]:
        directory, count = b"".join(self._directory), len(self._directory)
        end = END.pack(END_SIGNATURE, 0, 0, count, count, len(directory), self._size, len(comment))
        return [*self._segments, Segment(content=directory + end + comment)]


def _without_zip64(extra: bytes) -> bytes:
    """Within our limits, sizes and offsets fit the ordinary fields, where they are written."""
    kept = b""
    while len(extra) >= 4:
        kind, length = struct.unpack_from("<HH", extra)
        kept += extra[: 4 + length] if kind != ZIP64_EXTRA else b""
        extra = extra[4 + length :]
    return kept

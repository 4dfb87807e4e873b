"""Puts a picture into a story, in line with the text."""

import io
import posixpath
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from lxml import etree

from docrelay.errors import Code, DocrelayError
from docrelay_docx.building.ids import DRAWING_PROPERTIES, new_drawing_id
from docrelay_docx.building.runs import run_of, writable
from docrelay_docx.package.xml_part import XmlPart, parse
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, new

if TYPE_CHECKING:
    from PIL.Image import Image

EMU_PER_INCH = 914_400
SCREEN_DPI = 96
# Outside this range the stored resolution is a placeholder, such as a bare aspect ratio of 1.
CREDIBLE_DPI = (30, 2400)
EXIF_ORIENTATION = 0x0112
# Pillow's name for each format that Word shows as it is, and its suffix.
SUFFIXES = {"PNG": "png", "JPEG": "jpeg", "MPO": "jpeg", "GIF": "gif", "BMP": "bmp", "TIFF": "tiff", "WMF": "wmf"}
OPENED_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WMF", "WEBP", "AVIF")
JPEG_QUALITY = 95
# Where an EMF file says what it is, which tells it from a WMF one.
EMF_SIGNATURE = slice(40, 44)
SNIFFED_BYTES = 2048


class Picture(NamedTuple):
    """A file that Word can show, and the size to show it at, in EMU."""

    content: bytes
    suffix: str
    width: int
    height: int

    def within(self, width: int, height: int) -> "Picture":
        """Shrunk to fit, in proportion. It is never enlarged."""
        scale = min(1.0, width / self.width, height / self.height)
        return self._replace(width=max(1, int(self.width * scale)), height=max(1, int(self.height * scale)))

    @property
    def content_type(self) -> str:
        return f"image/x-{self.suffix}" if self.suffix in ("emf", "wmf") else f"image/{self.suffix}"


@dataclass
class _Added:
    """What a document has been given so far, which may not be in its trees yet."""

    parts: dict[bytes, str] = field(default_factory=dict)
    relationships: dict[tuple[str, str], str] = field(default_factory=dict)


_ADDED: WeakKeyDictionary[Document, _Added] = WeakKeyDictionary()


def load(content: bytes, name: str) -> Picture:
    """A picture at its natural size; `name` is for errors. WebP, AVIF and photos taken sideways are encoded anew."""
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(content), formats=OPENED_FORMATS) as image:
            suffix, dpi = SUFFIXES.get(image.format or ""), _resolution(image)
            if suffix == "wmf":
                return _sized(content, "emf" if content[EMF_SIGNATURE] == b" EMF" else suffix, image.size, dpi)
            image.load()
            if suffix and image.getexif().get(EXIF_ORIENTATION, 1) in (0, 1):
                return _sized(content, suffix, image.size, dpi)
            upright, encoded = ImageOps.exif_transpose(image), io.BytesIO()
            suffix = "jpeg" if suffix == "jpeg" else "png"
            upright.save(encoded, suffix, quality=JPEG_QUALITY)
            return _sized(encoded.getvalue(), suffix, upright.size, dpi)
    except Image.DecompressionBombError:
        raise DocrelayError(Code.LIMIT_EXCEEDED, f"The picture {name} has too many pixels. Scale it down.") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        problem = "is an SVG drawing" if b"<svg" in content[:SNIFFED_BYTES] else "is damaged, or is not a picture"
        message = f"The picture {name} {problem}. Use PNG, JPEG, GIF, BMP, TIFF, WebP, AVIF, EMF or WMF."
        raise DocrelayError(Code.PARSE_ERROR, message, {"picture": name}) from None


def inline_run(document: Document, part: XmlPart, picture: Picture, alt: str = "", title: str = "") -> Element:
    """A w:r for the story in `part`. The same bytes are stored once, however often they are shown."""
    added, package = _ADDED.setdefault(document, _Added()), document.package
    if picture.content not in added.parts:
        name = posixpath.join(posixpath.dirname(document.main.name), "media", f"image1.{picture.suffix}")
        added.parts[picture.content] = package.add(name, picture.content, picture.content_type)
    if (link := (part.name, added.parts[picture.content])) not in added.relationships:
        added.relationships[link] = package.relate(part.name, "image", link[1])
    inline = _inline(picture, int(new_drawing_id(document)), added.relationships[link])
    description = next(inline.iter(DRAWING_PROPERTIES))
    if alt:
        description.set("descr", writable(alt, "The alt text"))
    if title:
        description.set("title", writable(title, "The picture's title"))
    return run_of([new(W.drawing, inline)])


def _inline(picture: Picture, drawing_id: int, relationship_id: str) -> Element:
    """python-docx gives only the markup: its own picture loader refuses WebP."""
    from docx.oxml.shape import CT_Inline
    from docx.shared import Emu

    name, size = f"Picture {drawing_id}", (Emu(picture.width), Emu(picture.height))
    markup = CT_Inline.new_pic_inline(drawing_id, relationship_id, name, *size)
    inline = parse(etree.tostring(markup))  # as plain elements, without python-docx's classes
    for side in ("distT", "distB", "distL", "distR"):
        inline.set(side, "0")  # LibreOffice leaves a gap where these are missing
    return inline


def _resolution(image: "Image") -> tuple[float, float]:
    stored = image.info.get("dpi", SCREEN_DPI)
    across, down = map(float, stored if isinstance(stored, tuple) else (stored, stored))
    credible = all(CREDIBLE_DPI[0] <= dpi <= CREDIBLE_DPI[1] for dpi in (across, down)) or image.format == "WMF"
    return (across, down) if credible else (SCREEN_DPI, SCREEN_DPI)


def _sized(content: bytes, suffix: str, pixels: tuple[int, int], dpi: tuple[float, float]) -> Picture:
    width, height = (max(1, round(side / dots * EMU_PER_INCH)) for side, dots in zip(pixels, dpi, strict=True))
    return Picture(content, suffix, width, height)

"""Puts a picture into a story, in line with the text."""

import io
import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary
from xml.sax.saxutils import quoteattr

from docrelay.errors import Code, DocrelayError
from docrelay_docx.package.xml_part import XmlPart, parse
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, R, W
from docrelay_docx.wordml.runs import writable

if TYPE_CHECKING:
    from PIL.Image import Image

EMU_PER_INCH, EMU_PER_TWIP = 914_400, 635
SCREEN_DPI = 96
# Outside this range the stored resolution is a placeholder, such as a bare aspect ratio of 1.
CREDIBLE_DPI = (30, 2400)
EXIF_ORIENTATION = 0x0112
# Pillow's name for each format that Word shows as it is, and its suffix.
SUFFIXES = {"PNG": "png", "JPEG": "jpeg", "MPO": "jpeg", "GIF": "gif", "BMP": "bmp", "TIFF": "tiff", "WMF": "wmf"}
OPENED_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WMF", "WEBP", "AVIF")
DRAWING_ML = "http://schemas.openxmlformats.org/drawingml/2006"
INLINE = f"""<w:r xmlns:w="{W.URI}"><w:drawing><wp:inline xmlns:wp="{DRAWING_ML}/wordprocessingDrawing" \
xmlns:a="{DRAWING_ML}/main" distT="0" distB="0" distL="0" distR="0"><wp:extent cx="{{width}}" cy="{{height}}"/>\
<wp:docPr id="{{id}}" name="Picture {{id}}"{{words}}/><wp:cNvGraphicFramePr><a:graphicFrameLocks noChangeAspect="1"/>\
</wp:cNvGraphicFramePr><a:graphic><a:graphicData uri="{DRAWING_ML}/picture"><pic:pic xmlns:pic="{DRAWING_ML}/picture">\
<pic:nvPicPr><pic:cNvPr id="{{id}}" name="Picture {{id}}"/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill>\
<a:blip xmlns:r="{R.URI}" r:embed="{{embed}}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill><pic:spPr><a:xfrm>\
<a:off x="0" y="0"/><a:ext cx="{{width}}" cy="{{height}}"/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>\
</pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"""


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
        return f"image/{'x-' * (self.suffix in ('emf', 'wmf'))}{self.suffix}"


@dataclass
class _Added:
    """What a document has been given so far, which may not be in its trees yet."""

    ids: Iterator[int]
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
                return _sized(content, "emf" if content[40:44] == b" EMF" else suffix, image.size, dpi)
            image.load()
            if suffix and image.getexif().get(EXIF_ORIENTATION, 1) in (0, 1):
                return _sized(content, suffix, image.size, dpi)
            upright, encoded = ImageOps.exif_transpose(image), io.BytesIO()
            suffix = "jpeg" if suffix == "jpeg" else "png"
            upright.save(encoded, suffix, quality=95)
            return _sized(encoded.getvalue(), suffix, upright.size, dpi)
    except Image.DecompressionBombError:
        raise DocrelayError(Code.LIMIT_EXCEEDED, f"The picture {name} has too many pixels. Scale it down.") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        problem = "is an SVG drawing" if b"<svg" in content[:2048] else "is damaged, or is not a picture"
        message = f"The picture {name} {problem}. Use PNG, JPEG, GIF, BMP, TIFF, WebP, AVIF, EMF or WMF."
        raise DocrelayError(Code.PARSE_ERROR, message, {"picture": name}) from None


def inline_run(document: Document, part: XmlPart, picture: Picture, alt: str = "", title: str = "") -> Element:
    """A w:r for the story in `part`. The same bytes are stored once, however often they are shown."""
    added, package = _added(document), document.package
    if picture.content not in added.parts:
        name = posixpath.join(posixpath.dirname(document.main.name), "media", f"image1.{picture.suffix}")
        added.parts[picture.content] = package.add(name, picture.content, picture.content_type)
    if (link := (part.name, added.parts[picture.content])) not in added.relationships:
        added.relationships[link] = package.relate(part.name, "image", link[1])
    described = {"descr": writable(alt, "The alt text"), "title": writable(title, "The picture's title")}
    return parse(
        INLINE.format(
            id=next(added.ids),
            width=picture.width,
            height=picture.height,
            embed=added.relationships[link],
            words="".join(f" {name}={quoteattr(text)}" for name, text in described.items() if text),
        )
    )


def new_drawing_id(document: Document) -> int:
    """An id for a wp:docPr, which must be unique over all stories."""
    return next(_added(document).ids)


def _added(document: Document) -> _Added:
    if document not in _ADDED:
        taken = {item.get("id") for _, part in document.stories for item in part.root.iter("{*}docPr")}
        _ADDED[document] = _Added(number for number in count(1) if str(number) not in taken)
    return _ADDED[document]


def _resolution(image: "Image") -> tuple[float, float]:
    stored = image.info.get("dpi", SCREEN_DPI)
    across, down = map(float, stored if isinstance(stored, tuple) else (stored, stored))
    credible = all(CREDIBLE_DPI[0] <= dpi <= CREDIBLE_DPI[1] for dpi in (across, down)) or image.format == "WMF"
    return (across, down) if credible else (SCREEN_DPI, SCREEN_DPI)


def _sized(content: bytes, suffix: str, pixels: tuple[int, int], dpi: tuple[float, float]) -> Picture:
    width, height = (max(1, round(side / dots * EMU_PER_INCH)) for side, dots in zip(pixels, dpi, strict=True))
    return Picture(content, suffix, width, height)

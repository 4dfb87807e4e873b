"""A picture's samples, out of whatever compression it has, and back."""

import io
import zlib
from dataclasses import dataclass

import pikepdf
from pikepdf import Array, Dictionary, Name, Object, Pdf, Stream
from PIL import Image, JpegImagePlugin

from docrelay.errors import Code, DocrelayError
from docrelay_pdf.engines.page import open_page
from docrelay_pdf.writing.drawing import copy_of
from docrelay_pdf.writing.files import source_of
from docrelay_pdf.writing.objects import discard
from docrelay_runtime.limits import exceeded, limits

COMPONENTS = {"/DeviceRGB": 3, "/CalRGB": 3, "/Lab": 3, "/DeviceCMYK": 4}
PLAIN_SPACES = {"L": Name.DeviceGray, "RGB": Name.DeviceRGB}
FAX_FILTERS = {"/CCITTFaxDecode", "/JBIG2Decode"}
UNREADABLE = "A picture under the box is stored in a way that cannot be edited, so its pixels would remain."


@dataclass
class Samples:
    data: bytearray
    width: int
    height: int
    bits: int  # of one pixel
    photo: Image.Image | None = None  # as Pillow opened it, for a JPEG or JPEG 2000

    @property
    def row_bytes(self) -> int:
        return (self.width * self.bits + 7) // 8


def filters_of(stream: Object) -> list[str]:
    named = stream.get(Name.Filter)
    return [str(name) for name in (named if isinstance(named, Array) else [named]) if isinstance(name, Name)]


def samples_of(image: Object) -> Samples:
    try:
        samples = _decoded(image)
    except (pikepdf.PikepdfError, OSError, ValueError, TypeError, AttributeError, KeyError):
        raise DocrelayError(Code.UNSUPPORTED_EDIT, UNREADABLE) from None
    size = samples.row_bytes * samples.height
    samples.data = samples.data[:size].ljust(size, b"\0")
    return samples


def _decoded(image: Object) -> Samples:
    width, height = int(image.Width), int(image.Height)
    if width * height > limits().max_megapixels * 1e6:
        raise exceeded(f"A picture under the box has {width * height / 1e6:.0f} megapixels", "max_megapixels")
    filters = filters_of(image)
    if FAX_FILTERS.intersection(filters):
        return Samples(_drawn_by_pdfium(image, width, height), width, height, 1)
    if filters[-1:] in (["/DCTDecode"], ["/JPXDecode"]):
        photo = Image.open(io.BytesIO(photo_file(image)), formats=["JPEG", "JPEG2000"])
        if photo.mode in PLAIN_SPACES:
            return Samples(bytearray(photo.tobytes()), *photo.size, 8 * len(photo.mode), photo)
    bits = int(image.get(Name.BitsPerComponent, 1)) * _components(image.get(Name.ColorSpace))
    return Samples(bytearray(image.read_bytes(pikepdf.StreamDecodeLevel.all)), width, height, bits)


def photo_file(image: Object) -> bytes:
    """The JPEG or JPEG 2000, out of any further compression around it."""
    outer = [Name(name) for name in filters_of(image)[:-1]]
    with Pdf.new() as scratch:
        wrapped = scratch.make_stream(image.read_raw_bytes(), Filter=Array(outer))
        return wrapped.read_bytes(pikepdf.StreamDecodeLevel.specialized)


def _components(space: Object | None) -> int:
    if not isinstance(space, Array):
        return COMPONENTS.get(str(space), 1)
    if space[0] == Name.ICCBased:
        return int(space[1].N)
    if space[0] == Name.DeviceN:
        return len(space[1])
    return _components(space[0])


def _drawn_by_pdfium(image: Object, width: int, height: int) -> bytearray:
    """qpdf cannot decode a fax. On a page of its own size, each sample is one pixel."""
    with Pdf.new() as scratch:
        plain = scratch.copy_foreign(image)
        for key in (Name.ImageMask, Name.Decode, Name.Mask, Name.SMask, Name.OC, Name.Interpolate):
            discard(plain, key)
        plain.ColorSpace = Name.DeviceGray
        plain.BitsPerComponent = 1
        page = scratch.add_blank_page().obj
        page.MediaBox = Array([0, 0, width, height])
        page.Resources = Dictionary(XObject=Dictionary(Fax=plain))
        page.Contents = scratch.make_stream(b"%d 0 0 %d 0 0 cm /Fax Do" % (width, height))
        scratch.save(saved := io.BytesIO())
    with open_page(source_of(saved.getvalue()), 1) as drawn:
        return bytearray(drawn.grey_picture(1).convert("1", dither=Image.Dither.NONE).tobytes())


def stored(pdf: Pdf, image: Object, samples: Samples) -> Stream:
    """A copy of the picture with these samples. Only a JPEG is compressed with loss again, at its own quality."""
    photo = samples.photo
    if isinstance(photo, JpegImagePlugin.JpegImageFile):
        encoded = io.BytesIO()
        changed = Image.frombytes(photo.mode, photo.size, samples.data)
        changed.save(encoded, "JPEG", qtables=photo.quantization, subsampling=JpegImagePlugin.get_sampling(photo))
        new = copy_of(pdf, image, encoded.getvalue(), Name.DCTDecode)
    else:
        new = copy_of(pdf, image, zlib.compress(samples.data), Name.FlateDecode)
    new.Width, new.Height = samples.width, samples.height
    if photo:  # a JPEG 2000 may leave these to its own header
        new.BitsPerComponent = 8
        new.ColorSpace = image.get(Name.ColorSpace, PLAIN_SPACES[photo.mode])
    return new

"""Takes phrases and previews out of XMP packets, and out of the headers of JPEG pictures."""

import io
from contextlib import suppress

from lxml import etree
from pikepdf import Array, Dictionary, Name, Object, PikepdfError
from PIL import JpegImagePlugin

from docrelay_pdf.writing.redaction.content.samples import filters_of, photo_file
from docrelay_pdf.writing.redaction.holdings import Holding
from docrelay_pdf.writing.redaction.phrases import literal, occurs_in_bytes
from docrelay_pdf.writing.redaction.strings import Scrubber

PLACE = "metadata"
PREVIEWS = ("{*}Thumbnails", "{*}PageInfo")
# How the names of dates, ids and claims of conformance end.
FOR_MACHINES = ("Date", "when", "ID", "about", "lang", "parseType", "part", "conformance")
JPEG_NOTES = ("APP1", "APP13", "COM")  # Exif and XMP, Photoshop's captions, and comments


def scrub_xmp(holding: Holding, scrubber: Scrubber) -> None:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True)
    try:
        packet = etree.fromstring(holding.value.read_bytes().strip(), parser).getroottree()
    except etree.XMLSyntaxError:  # no viewer reads it, and it cannot be searched
        holding.remove()
        return
    before = etree.tostring(packet, encoding="utf-8")
    etree.strip_elements(packet, *PREVIEWS)
    for element in packet.iter("{*}*"):
        if element.text and not str(element.tag).endswith(FOR_MACHINES):
            element.text = scrubber.scrubbed(element.text, PLACE) or element.text
        for name, value in element.items():
            if not name.endswith(FOR_MACHINES):
                element.set(name, scrubber.scrubbed(value, PLACE) or value)
    after = etree.tostring(packet, encoding="utf-8")
    if after != before or occurs_in_bytes(literal(scrubber.phrases), holding.value.read_bytes()):
        holding.value.write(after)


def scrub_jpeg(image: Object, scrubber: Scrubber) -> None:
    if filters_of(image)[-1:] != ["/DCTDecode"] or not literal(scrubber.phrases):
        return
    stored = scrubbed = b""
    with suppress(OSError, SyntaxError, PikepdfError):  # then no viewer finds its header either
        stored = scrubbed = photo_file(image)
        for marker, note in JpegImagePlugin.JpegImageFile(io.BytesIO(stored)).applist:
            if marker in JPEG_NOTES and occurs_in_bytes(literal(scrubber.phrases), note):
                scrubbed = scrubbed.replace(note, bytes(len(note)))
    if scrubbed != stored:
        scrubber.places[PLACE] = None
        options = image.get(Name.DecodeParms)
        options = options[-1] if isinstance(options, Array) else options
        image.write(scrubbed, filter=Name.DCTDecode, decode_parms=options if isinstance(options, Dictionary) else None)

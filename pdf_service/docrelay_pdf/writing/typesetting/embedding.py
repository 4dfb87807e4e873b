"""An installed font in a PDF: it shapes text, and embeds the glyphs that were used."""

import hashlib
import zlib
from itertools import groupby
from string import ascii_uppercase

import uharfbuzz
from pikepdf import Array, Dictionary, Name, Object, Pdf, String

from docrelay_pdf.writing.typesetting.installed import Typeface
from docrelay_pdf.writing.typesetting.meanings import to_unicode
from docrelay_pdf.writing.typesetting.model import Cluster, Glyph, Line

EM = 1000
SYMBOLIC = 4
USUAL_STEM = 80
SUBSET_TAG_LETTERS = 6
SHAPING_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"MATH", b"vhea", b"vmtx", b"VORG")
NO_OPTIONAL_LIGATURES = {"liga": False}


class EmbeddedFont:
    """A glyph's code is its number in the font file."""

    def __init__(self, pdf: Pdf, typeface: Typeface) -> None:
        self._pdf = pdf
        self._typeface = typeface
        self._widths: dict[bytes, float] = {}
        self._meanings: dict[bytes, str] = {}
        self.dictionary: Object = pdf.make_indirect(Dictionary(Type=Name.Font, Subtype=Name.Type0))

    def shaped(self, text: str, *, right_to_left: bool) -> Line:
        buffer = uharfbuzz.Buffer()
        buffer.add_str(text)
        buffer.direction = "rtl" if right_to_left else "ltr"
        buffer.guess_segment_properties()
        uharfbuzz.shape(self._typeface.font, buffer, NO_OPTIONAL_LIGATURES)
        starts = sorted({info.cluster for info in buffer.glyph_infos})
        ends = dict(zip(starts, [*starts[1:], len(text)], strict=True))
        placed = zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
        return [
            Cluster(self, text[start : ends[start]], [self._glyph(info.codepoint, place) for info, place in glyphs])
            for start, glyphs in groupby(placed, lambda pair: pair[0].cluster)
        ]

    def _glyph(self, number: int, place: uharfbuzz.GlyphPosition) -> Glyph:
        em = self._typeface.face.upem
        # Some viewers take only whole thousandths from a font's widths.
        width = round(self._typeface.font.get_glyph_h_advance(number) * EM / em) / EM
        return Glyph(number.to_bytes(2), width, place.x_advance / em, place.x_offset / em, place.y_offset / em)

    def use(self, cluster: Cluster) -> bool:
        for glyph in cluster.glyphs:
            self._widths[glyph.code] = glyph.width
        letters = list(cluster.text) if len(cluster.text) == len(cluster.glyphs) else [cluster.text]
        for glyph, letter in zip(cluster.glyphs, letters, strict=False):
            self._meanings.setdefault(glyph.code, letter)
        return len(cluster.glyphs) == 1 and self._meanings[cluster.glyphs[0].code] == cluster.text

    def embed(self) -> None:
        if not self._widths:
            return
        digest = hashlib.sha256(b"".join(sorted(self._widths))).digest()
        tag = "".join(ascii_uppercase[byte % len(ascii_uppercase)] for byte in digest[:SUBSET_TAG_LETTERS])
        name = Name(f"/{tag}+{self._typeface.name}")
        glyphs = Dictionary(
            Type=Name.Font,
            BaseFont=name,
            CIDSystemInfo=Dictionary(Registry=String("Adobe"), Ordering=String("Identity"), Supplement=0),
            FontDescriptor=self._descriptor(name),
        )
        widths: list[object] = []
        for code, width in sorted(self._widths.items()):
            widths += [int.from_bytes(code), Array([round(width * EM)])]
        glyphs.W = Array(widths)
        self._add_file(glyphs)
        self.dictionary.BaseFont = name
        self.dictionary.Encoding = Name("/Identity-H")
        self.dictionary.DescendantFonts = Array([self._pdf.make_indirect(glyphs)])
        self.dictionary.ToUnicode = to_unicode(self._pdf, self._meanings)

    def _descriptor(self, name: Name) -> Object:
        extents = self._typeface.font.get_font_extents("ltr")
        ascent = round(extents.ascender * EM / self._typeface.face.upem)
        descent = round(extents.descender * EM / self._typeface.face.upem)
        descriptor = Dictionary(
            Type=Name.FontDescriptor,
            FontName=name,
            Flags=SYMBOLIC,
            FontBBox=Array([-EM, descent, 2 * EM, ascent]),
            ItalicAngle=0,
            Ascent=ascent,
            Descent=descent,
            CapHeight=ascent,
            StemV=USUAL_STEM,
        )
        return self._pdf.make_indirect(descriptor)

    def _add_file(self, glyphs: Object) -> None:
        wanted = uharfbuzz.SubsetInput()
        wanted.flags = uharfbuzz.SubsetFlags.RETAIN_GIDS | uharfbuzz.SubsetFlags.CFF_IDENTITY_CHARSET
        wanted.glyph_set.update(map(int.from_bytes, self._widths))
        wanted.drop_table_tag_set.update(map(int.from_bytes, SHAPING_TABLES))
        subset = wanted.subset(self._typeface.face)
        if "glyf" in self._typeface.face.table_tags:
            data = subset.blob.data
            glyphs.Subtype = Name.CIDFontType2
            glyphs.CIDToGIDMap = Name.Identity
            key, entries = Name.FontFile2, Dictionary(Length1=len(data))
        else:
            data = uharfbuzz.Face(subset.blob).reference_table("CFF ").data
            glyphs.Subtype = Name.CIDFontType0
            key, entries = Name.FontFile3, Dictionary(Subtype=Name.CIDFontType0C)
        entries.Filter = Name.FlateDecode
        glyphs.FontDescriptor[key] = self._pdf.make_stream(zlib.compress(data), entries)

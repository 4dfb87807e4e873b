"""A font's ToUnicode map, by which its text is searched and copied."""

from pikepdf import Pdf, Stream

MOST_IN_A_BLOCK = 100


def to_unicode(pdf: Pdf, meanings: dict[bytes, str]) -> Stream:
    """The codes are all of one length."""
    length = max(map(len, meanings), default=1)
    pairs = [f"<{code.hex()}> <{text.encode('utf-16-be').hex()}>" for code, text in sorted(meanings.items())]
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Meanings def /CMapType 2 def",
        f"1 begincodespacerange <{'00' * length}> <{'ff' * length}> endcodespacerange",
    ]
    for start in range(0, len(pairs), MOST_IN_A_BLOCK):
        block = pairs[start : start + MOST_IN_A_BLOCK]
        lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
    lines.append("endcmap CMapName currentdict /CMap defineresource pop end end")
    return pdf.make_stream("\n".join(lines).encode())

"""Writes draft.docx and template.docx beside this script. The company and the figures are made up."""

import io
from pathlib import Path

import docx
from docx.enum.text import WD_TAB_ALIGNMENT
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Pt, RGBColor
from PIL import Image, ImageDraw

HERE = Path(__file__).parent
W = nsdecls("w")
TEAL, INK, AMBER = "0B6E75", "24323A", "F2A541"
FAULTS = {"Q1": 41, "Q2": 33, "Q3": 23}
SITES = [("Site", "Faults", "Hours to repair"), ("North", "12", "5.5"), ("South", "7", "3.0"), ("West", "4", "6.5")]
HEADING_LIST_ID = 90


def png(size, draw):
    image, content = Image.new("RGB", size, "white"), io.BytesIO()
    draw(ImageDraw.Draw(image))
    image.save(content, "png", optimize=True)
    return content


def chart(pen):
    for position, (quarter, faults) in enumerate(FAULTS.items()):
        top = 12 + 68 * position
        pen.text((0, top + 6), quarter, fill="#555555", font_size=32)
        pen.rectangle((70, top, 70 + faults * 22, top + 48), fill="#8899A6")
        pen.text((84 + faults * 22, top + 6), str(faults), fill="#555555", font_size=32)


def logo(pen):
    pen.ellipse((0, 0, 119, 119), fill=f"#{TEAL}")
    pen.polygon([(28, 86), (60, 26), (92, 86)], fill=f"#{AMBER}")
    pen.text((140, 18), "Example Ltd", fill=f"#{TEAL}", font_size=72)


def blank():
    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    return document


def draft():
    """Typed in haste: pasted fonts and colours, and Word's stock styles."""
    document = blank()

    def paragraph(text, style=None, font=None, size=None, colour=None):
        added = document.add_paragraph(style=style)
        for position, piece in enumerate(text.split("*")):
            run = added.add_run(piece)
            run.bold, run.font.name, run.font.size = position % 2 == 1 or None, font, size and Pt(size)
            run.font.color.rgb = colour and RGBColor.from_string(colour)

    document.sections[0].header.paragraphs[0].text = "draft 3, do not send"
    paragraph("Service report, third quarter", "Title")
    paragraph("Summary", "Heading 1", "Courier New", 17, "C00000")
    paragraph("Scanner faults fell for the *third quarter in a row*. Most came from worn batteries.", font="Arial")
    document.add_picture(png((1060, 210), chart), width=Cm(13))._inline.docPr.set("descr", "Faults by quarter")
    paragraph("Faults by site", "Heading 1")
    paragraph("North has the oldest scanners, and the most faults.", font="Times New Roman", size=14, colour="7030A0")
    table = document.add_table(0, 3, style="Light List Accent 1")
    for row in SITES:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    paragraph("Next steps", "Heading 1", "Arial", 12)
    paragraph("This year", "Heading 2")
    paragraph("Replace batteries on a schedule, *before* they fail.", "List Number", "Courier New", 10)
    paragraph("Keep two spare scanners at each site.", "List Number")
    paragraph("Next year", "Heading 2")
    paragraph("Retire the scanners at North.", "List Bullet", "Times New Roman", 13)
    paragraph("Review the help desk’s hours.", "List Bullet")
    document.save(HERE / "draft.docx")


def restyle(style, size, colour, before, after, bold=None):
    style.element.remove(style.element.get_or_add_rPr())
    style.font.name, style.font.size, style.font.bold = "Arial", Pt(size), bold
    style.font.color.rgb = RGBColor.from_string(colour)
    style.paragraph_format.space_before, style.paragraph_format.space_after = Pt(before), Pt(after)


def number_headings(document):
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:pStyle w:val="Heading{depth + 1}"/>'
        f'<w:lvlText w:val="{text}"/><w:pPr><w:ind w:left="567" w:hanging="567"/></w:pPr></w:lvl>'
        for depth, text in enumerate(("%1", "%1.%2"))
    )
    numbering = document.part.numbering_part.element
    numbering.insert(0, parse_xml(f'<w:abstractNum {W} w:abstractNumId="{HEADING_LIST_ID}">{levels}</w:abstractNum>'))
    list_id = numbering.add_num(HEADING_LIST_ID).numId
    for depth in range(2):
        number = document.styles[f"Heading {depth + 1}"].element.pPr.get_or_add_numPr()
        number.get_or_add_ilvl().val, number.get_or_add_numId().val = depth, list_id


def recolour(element, colour):
    """Replaces the theme's first accent colour."""
    for item in element.iter():
        for themed, plain in (("themeColor", "color"), ("themeFill", "fill")):
            if item.get(qn(f"w:{themed}")) == "accent1":
                del item.attrib[qn(f"w:{themed}")]
                item.set(qn(f"w:{plain}"), colour)


def template():
    document = blank()
    styles, page = document.styles, document.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.bottom_margin = Cm(2.2)
    page.top_margin = Cm(3.2)
    restyle(styles["Title"], 27, INK, 6, 14, bold=True)
    restyle(styles["Heading 1"], 16, TEAL, 20, 6, bold=True)
    restyle(styles["Heading 2"], 12, TEAL, 12, 4, bold=True)
    styles["Normal"].font.name = "Arial"
    recolour(styles["Title"].element, AMBER)
    recolour(styles["Light List Accent 1"].element, TEAL)
    number_headings(document)

    picture = page.header.paragraphs[0].add_run().add_picture(png((560, 120), logo), width=Cm(4.6))
    picture._inline.set("distL", "0")
    footer = styles["Footer"]
    restyle(footer, 9, TEAL, 0, 0)
    footer.paragraph_format.tab_stops.clear_all()
    footer.paragraph_format.tab_stops.add_tab_stop(Cm(16.6), WD_TAB_ALIGNMENT.RIGHT)
    page.footer.paragraphs[0].text = "Example Ltd, field services\tPage "
    page_number = f'<w:fldSimple {W} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
    page.footer.paragraphs[0]._p.append(parse_xml(page_number))

    document.add_paragraph("Title of the report", "Title")
    document.add_paragraph("First-level heading", "Heading 1")
    document.add_paragraph("Body text is set in Arial, on A4.")
    document.add_paragraph("Second-level heading", "Heading 2")
    document.add_paragraph("A point in a list", "List Bullet")
    table = document.add_table(2, 2, style="Light List Accent 1")
    for cell, text in zip(table._cells, ("Column", "Column", "Row", "Value"), strict=True):
        cell.text = text
    document.save(HERE / "template.docx")


if __name__ == "__main__":
    draft()
    template()

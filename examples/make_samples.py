"""Writes agreement.docx and report.pdf beside this script. The companies and figures are made up."""

from pathlib import Path

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer, Table

HERE = Path(__file__).parent
CLAUSES = [
    (0, "Services"),
    (1, "Example Supplier Ltd shall maintain the Customer’s warehouse scanners."),
    (1, "Example Supplier Ltd shall answer each fault report within one working day."),
    (0, "Term"),
    (1, "This agreement runs for twelve months, and renews for the same period."),
    (0, "Payment"),
    (1, "The Customer shall pay the fees in the schedule."),
    (1, "Each invoice:"),
    (2, "is due within *thirty* (30) days of its date; and"),
    (2, "bears interest at four percent a year once overdue."),
]
LIST_ID = 90


def clause_numbering(document):
    shapes = [("decimal", "%1.", 720), ("decimal", "%1.%2", 720), ("lowerLetter", "(%3)", 1440)]
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/><w:lvlText w:val="{text}"/>'
        f'<w:pPr><w:ind w:left="{indent}" w:hanging="720"/></w:pPr></w:lvl>'
        for depth, (kind, text, indent) in enumerate(shapes)
    )
    numbering = document.part.numbering_part.element
    numbering.insert(
        0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="{LIST_ID}">{levels}</w:abstractNum>')
    )
    return numbering.add_num(LIST_ID).numId


def agreement():
    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    document.sections[0].header.paragraphs[0].text = "Example Supplier Ltd: services agreement"
    document.add_heading("Services agreement", 0)
    list_id = clause_numbering(document)
    for depth, text in CLAUSES:
        paragraph = document.add_paragraph(style="Normal" if depth else "Heading 1")
        number = paragraph._p.get_or_add_pPr().get_or_add_numPr()
        number.get_or_add_ilvl().val, number.get_or_add_numId().val = depth, list_id
        for position, piece in enumerate(text.split("*")):
            paragraph.add_run(piece).bold = position == 1 or None
    document.add_heading("Schedule", 1)
    table = document.add_table(0, 2, style="Table Grid")
    for row in (("Service", "Monthly fee"), ("Maintenance", "1,200.00"), ("Help desk", "450.00")):
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.save(HERE / "agreement.docx")


def report():
    styles = getSampleStyleSheet()
    rows = [("Site", "Faults", "Hours to repair"), ("North", "12", "5.5"), ("South", "7", "3.0"), ("West", "4", "6.5")]
    summary = "Faults fell for the third quarter in a row. Most came from worn batteries, which are now replaced on a "
    story = [
        Paragraph("Service report", styles["Title"]),
        Paragraph("Summary", styles["Heading2"]),
        Paragraph(summary + "schedule instead of when they fail.", styles["BodyText"]),
        Paragraph("Faults by site", styles["Heading2"]),
        Spacer(0, 6),
        Table(rows, colWidths=120, hAlign="LEFT", style=[("GRID", (0, 0), (-1, -1), 0.5, "grey")]),
    ]
    SimpleDocTemplate(str(HERE / "report.pdf"), pagesize=A4, title="Service report", invariant=True).build(story)


if __name__ == "__main__":
    agreement()
    report()

"""Writes two invoices, a purchase order and a resume beside this script. Everyone and everything in them is made up."""

from contextlib import contextmanager
from pathlib import Path

from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

HERE = Path(__file__).parent
WIDTH, HEIGHT = A4
LEFT, MIDDLE, RIGHT = 56, 340, WIDTH - 56
SUPPLIER = ["Example Supplier Ltd", "1 Invented Street", "Leeds LS1 0ZZ"]
CUSTOMER = ["Sample Warehouses plc", "20 Imaginary Road", "York YO1 0ZZ"]
ITEMS = [("Scanner service", "10", "150.00", "1,500.00"), ("Spare battery", "5", "50.00", "250.00")]
SUMS = [("Subtotal", "1,750.00"), ("VAT 20%", "350.00"), ("Total", "£2,100.00")]


@contextmanager
def sheet(name):
    canvas = Canvas(str(HERE / name), pagesize=A4, invariant=True)
    yield canvas
    write(canvas, LEFT, 800, "A made-up example. No such company or person exists.", size=8)
    canvas.save()


def write(canvas, x, top, *lines, size=10, bold=False, right=False):
    canvas.setFont("Helvetica-Bold" if bold else "Helvetica", size)
    for number, line in enumerate(lines):
        (canvas.drawRightString if right else canvas.drawString)(x, HEIGHT - top - 15 * number, line)


def trade_document(name, title, issuer, heading, recipient, facts, sums):
    with sheet(name) as canvas:
        write(canvas, LEFT, 70, issuer[0], size=16, bold=True)
        write(canvas, LEFT, 88, *issuer[1:])
        write(canvas, RIGHT, 70, title, size=20, bold=True, right=True)
        write(canvas, LEFT, 145, heading, bold=True)
        write(canvas, LEFT, 160, *recipient)
        write(canvas, MIDDLE, 145, *facts, bold=True)
        write(canvas, RIGHT, 145, *facts.values(), right=True)
        headings = ("Description", "Quantity", "Unit price", "Amount")
        for x, label, cells in zip((LEFT, 380, 460, RIGHT), headings, zip(*ITEMS, strict=True), strict=True):
            write(canvas, x, 235, label, bold=True, right=x != LEFT)
            write(canvas, x, 256, *cells, right=x != LEFT)
        for top in (241, 280):
            canvas.line(LEFT, HEIGHT - top, RIGHT, HEIGHT - top)
        for number, (label, amount) in enumerate(sums):
            write(canvas, 460, 298 + 17 * number, label, bold=label == "Total", right=True)
            write(canvas, RIGHT, 298 + 17 * number, amount, bold=label == "Total", right=True)


def resume():
    with sheet("resume.pdf") as canvas:
        write(canvas, 210, 60, "Curriculum vitae")
        write(canvas, 210, 90, "Robin Sample", size=24, bold=True)
        write(canvas, 210, 110, "Logistics analyst")
        for x, top, heading, lines in [
            (LEFT, 160, "Contact", ["robin@sample.example", "+44 20 7946 0958"]),
            (LEFT, 230, "Skills", ["Python", "SQL", "Stock control", "Route planning"]),
            (LEFT, 330, "Languages", ["English", "Polish"]),
            (
                210,
                160,
                "Experience",
                ["Analyst, Sample Warehouses plc, 2026-2030", "Planned routes, stock and shifts."],
            ),
            (210, 230, "Education", ["BSc Mathematics, Imaginary University, 2022-2025"]),
        ]:
            write(canvas, x, top, heading, size=13, bold=True)
            write(canvas, x, top + 20, *lines)


if __name__ == "__main__":
    dated = {"Invoice date": "5 March 2030", "Your order": "PO-4410"}
    facts = {"Invoice number": "INV-2030-017", **dated, "Due date": "4 April 2030"}
    part_paid = [*SUMS, ("Deposit paid", "500.00"), ("Balance due", "£1,600.00")]
    trade_document("invoice.pdf", "Invoice", SUPPLIER, "Bill to", CUSTOMER, facts, part_paid)
    trade_document(
        "invoice-incomplete.pdf", "Invoice", SUPPLIER, "Bill to", CUSTOMER, dated | {"Terms": "Net 30"}, SUMS
    )
    ordered = {"Order number": "PO-4410", "Order date": "18 February 2030", "Deliver by": "4 March 2030"}
    trade_document("purchase-order.pdf", "Purchase order", CUSTOMER, "To", SUPPLIER, ordered, SUMS)
    resume()

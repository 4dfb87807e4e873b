import pytest

from tests.pdf_service.fields.sketches import fields_of, summary

ORDERS = {
    "the letterhead is the buyer": (
        """
        ^Hilltop Electronics                              ^PURCHASE ORDER
        3800 Sample Ave                                  DATE      7/27/2030
        Redmond, WA 98052                                PO #      190122

        *VENDOR                          *SHIP TO
        Valley Parts Corporation         Adel Sample
        3333 Bristol Street              21930 SE 51st St

        ITEM       DESCRIPTION           QTY      UNIT PRICE      TOTAL
        M-4        Motor                 10       62.00           620.00
                                                  TAX             62.00
                                                  *TOTAL          *$682.00
        """,
        ("Hilltop Electronics", "Valley Parts Corporation", "190122", "2030-07-27", 682.0),
    ),
    "the addressee is the vendor": (
        """
        ~Tannen Bau GmbH · Waldweg 1 · 79098 Freiburg
        Fichte Holzhandel KG
        Sägestraße 4
        77652 Offenburg

        ^Bestellung Nr. 4500012
        Bestelldatum: 03.06.2030            Liefertermin: 17.06.2030
        Ihr Angebot Nr. 778 vom 28.05.2030

        Gesamtnettowert ohne MwSt. EUR      2.400,00
        """,
        ("Tannen Bau GmbH", "Fichte Holzhandel KG", "4500012", "2030-06-03", 2400.0),
    ),
    "to is the vendor, and invoices go to the buyer": (
        """
        ^Purchase Order                     P.O. Number: PO-88
                                           Order Date: 14 May 2030
        To:                                Send invoices to:
        Ink Supplies Ltd                   Eastgate College
        1 Mill Road                        2 School Lane

        Order Total (GBP)                  96.00
        The order number must appear on every invoice.
        """,
        ("Eastgate College", "Ink Supplies Ltd", "PO-88", "2030-05-14", 96.0),
    ),
}
RESUMES = {
    "a title above the name": (
        """
        ^Curriculum Vitae

        ^Ada van der Probe
        Senior Data Engineer
        ada.probe@mail.example | +44 20 7946 0958 | London

        *EXPERIENCE
        Example Ltd                                      2021 - 2029
        *SKILLS
        Languages: Python, C++, C#, SQL
        Cloud: AWS (S3, Lambda), Terraform
        *EDUCATION
        Sample University, Physics
        """,
        (
            "Ada van der Probe",
            "ada.probe@mail.example",
            "+44 20 7946 0958",
            ["Python", "C++", "C#", "SQL", "AWS (S3, Lambda)", "Terraform"],
        ),
    ),
    "a sidebar, and a name on two lines": (
        """
        *CONTACT                     ^NOOR
        (415) 555-0134
        noor@mail.example            ^EXAMPLE
                                     Product Designer
        *SKILLS
        • Figma                      *EXPERIENCE
        • User research              Lead designer, Sample Inc, 2024-2029
        • Prototyping                Ran workshops, interviews, reviews

        *LANGUAGES                   *REFERENCES
        English                      Kim Referee, kim@other.example, (415) 555-0199
        """,
        ("NOOR EXAMPLE", "noor@mail.example", "(415) 555-0134", ["Figma", "User research", "Prototyping"]),
    ),
    "headings in the margin": (
        """
        ^Jo Sample, PhD
        Email: jo@mail.example

        *Education       Sample University                       2018 - 2022

        *Skills          R, Stan, Bayesian statistics,
                        survey design

        *Interests       Rowing, chess
        """,
        ("Jo Sample", "jo@mail.example", None, ["R", "Stan", "Bayesian statistics", "survey design"]),
    ),
    "categories in a column, and levels": (
        """
        ^Li Example
        Mobile: 0151 23456789                    li@mail.example

        ^Technical Skills

        *Programming       Go, Rust
        *Databases         PostgreSQL
        *Tools             Git, CI/CD

        ^Open Source

        Maintainer, reviewer
        """,
        ("Li Example", "li@mail.example", "0151 23456789", ["Go", "Rust", "PostgreSQL", "Git", "CI/CD"]),
    ),
    "a grid of skills": (
        """
        Riley Sample
        12 Elm Street, Dayton, OH 45402-1234
        937.555.0100 - riley@mail.example

        KEY SKILLS
        • Budgeting            • Payroll             • Excel
        • Auditing             • Tax returns

        WORK HISTORY
        Clerk, Sample LLC
        """,
        (
            "Riley Sample",
            "riley@mail.example",
            "937.555.0100",
            ["Budgeting", "Payroll", "Excel", "Auditing", "Tax returns"],
        ),
    ),
    "plain labelled lines": (
        """
        Resume
        Name: Kai Example
        Email: kai@mail.example
        Phone: 555-0100
        Skills: Python, gRPC, Docker
        """,
        ("Kai Example", "kai@mail.example", "555-0100", ["Python", "gRPC", "Docker"]),
    ),
    "categories in capitals, and bullets between skills": (
        """
                              ^Dev Example
                   dev@mail.example | 607.555.0133 | github.com/dev

        ^SKILLS                               ^EXPERIENCE
        *PROGRAMMING                          *SAMPLE CO | Software Engineer
        Over 5000 lines:                      Jan 2028 - Present | New York, NY
        Java • Shell • Python                 • Built things, shipped things
        Familiar:
        Android • MySQL
        """,
        ("Dev Example", "dev@mail.example", "607.555.0133", ["Java", "Shell", "Python", "Android", "MySQL"]),
    ),
    "a level beside each skill": (
        """
        ^Sam Probe
        *Email                 *Phone
        sam@mail.example      (912) 555-4321

        ^Skills
        Python              Expert
        Kotlin              80%
        Docker (advanced)
        Rust - Beginner

        ^Languages
        English             Native
        """,
        ("Sam Probe", "sam@mail.example", "(912) 555-4321", ["Python", "Kotlin", "Docker", "Rust"]),
    ),
    "a smaller name than the headings, and an unknown section after the skills": (
        """
        Frontend Developer
        *Alex Q. Sample
        alex.sample@mail.example

        ^Toolbox and skills
        React, Vue and Svelte

        ^Things I like
        Hiking, bread
        """,
        ("Alex Q. Sample", "alex.sample@mail.example", None, ["React", "Vue", "Svelte"]),
    ),
    "rated skills under sub-headings": (
        """
        ^Max Muster
        max@mail.example

        ^Kenntnisse

        *Webentwicklung
        Experte
        HTML, CSS

        *Datenbanken
        Fortgeschritten
        MySQL, Redis

        ^Sprachen

        Deutsch, Englisch
        """,
        ("Max Muster", "max@mail.example", None, ["HTML", "CSS", "MySQL", "Redis"]),
    ),
}


@pytest.mark.parametrize("name", ORDERS)
def test_a_purchase_order_is_read_from_its_layout(name):
    sketch, expected = ORDERS[name]
    reply = fields_of(sketch, "purchase_order")
    assert summary(reply, "customer_name", "vendor_name", "po_number", "issue_date", "total_amount") == expected


@pytest.mark.parametrize("name", RESUMES)
def test_a_resume_is_read_from_its_layout(name):
    sketch, expected = RESUMES[name]
    assert summary(fields_of(sketch, "resume"), "name", "email", "phone", "skills") == expected


def test_a_phone_number_stays_as_printed_and_is_normalized_when_it_names_its_country():
    reply = fields_of(RESUMES["a title above the name"][0], "resume")
    assert reply["fields"]["phone"]["normalized"] == "+442079460958"


def test_the_letterhead_of_an_order_confirmation_is_the_vendor():
    sketch = "^Alder Ltd\n1 High Street\n\n^Order confirmation\n\nTo: Birch plc\nOrder no: 17"
    reply = fields_of(sketch, "purchase_order")
    assert summary(reply, "vendor_name", "customer_name", "po_number") == ("Alder Ltd", "Birch plc", "17")

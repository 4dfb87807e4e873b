"""Reads small PDFs in the test's own process."""

import hashlib

from docrelay_pdf.page.model import Purpose
from docrelay_pdf.page.reader import read_content, recognise_page
from docrelay_pdf.reading.pages import read_page
from docrelay_runtime.cache import Source


def source_of(path):
    content = path.read_bytes()
    return Source(hashlib.sha256(content).hexdigest(), "", "", content)


def ocr_of(source, language, number=1):
    return recognise_page(source, number, language) if language else None


def content_of(path, language="", purpose=Purpose.PROSE):
    source = source_of(path)
    return read_content(source, 1, ocr_of(source, language), purpose)


def words_of(path, language=""):
    return [word for sheet in content_of(path, language).sheets for word in sheet.words]


def text_of(path, *, lines=False, language=""):
    source = source_of(path)
    return read_page(source, 1, lines, ocr_of(source, language), (), None)[0].text

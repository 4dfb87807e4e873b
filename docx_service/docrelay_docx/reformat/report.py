"""Tells the caller what restyling changed beyond the look, and what it could not do."""

import re
from collections import Counter
from collections.abc import Iterable

from docrelay.v1.docx_reformat_pb2 import ReformatDocxResponse
from docrelay_docx.editing.protection import protection_warnings
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.reformat.definitions import StyleSheet
from docrelay_docx.reformat.lookalikes import heading_lookalikes
from docrelay_docx.reformat.matching import Matcher
from docrelay_docx.wordml import sections
from docrelay_docx.wordml.content import Content
from docrelay_docx.wordml.document import BODY, Document
from docrelay_docx.wordml.elements import Element, W, switch
from docrelay_docx.wordml.numbering import Numbering

MOST_EXAMPLES = 5
EXCERPT_CHARS = 60
TYPED_NUMBER = re.compile(
    r"\s*(\d{1,2}([.)、]\d{0,2})+|\d{1,2}\s|[IVX]+\.\s|第.{1,4}[章节条]|[一二三四五六七八九十]+、)"
)
PAGE_FIELD = re.compile(r"^\s*(TOC|PAGEREF|INDEX)\b")
STYLE_FIELD = re.compile(r"^\s*(TOC|STYLEREF)\b")


class Report:
    """Make it before anything changes."""

    def __init__(self, draft: Document) -> None:
        self._draft = draft
        self._body = [paragraph for paragraph in draft.paragraphs if paragraph.story == BODY]
        self._labels = Numbering(draft).labels()
        self._large = heading_lookalikes(draft, self._body)
        root = draft.main.root
        self._codes = [code.text or "" for code in root.iter(W.instrText)]
        self._codes += [field.get(W.instr, "") for field in root.iter(W.fldSimple)]
        self.response = ReformatDocxResponse(warnings=protection_warnings(draft, ["reformat"], tracked=False))
        if switch(draft.setting(W.trackRevisions)):
            self._warn("NOT_TRACKED", "The draft tracks changes. Those pending are kept; the restyling is not tracked.")
        if next(root.iter(W.altChunk), None) is not None:
            message = (
                "Imported chunks (altChunk) keep their own look. Open and save the draft in Word, then restyle it."
            )
            self._warn("ALT_CHUNK_NOT_RESTYLED", message)
        if any(map(PAGE_FIELD.match, self._codes)):
            message = "Pages may have moved. Update the contents and page references in Word: Ctrl+A, then F9."
            self._warn("FIELDS_STALE", message)

    def template(self, template: Document) -> None:
        if len(every := sections.sections(template)) > 1:
            chosen = every.index(sections.main_section(template)) + 1
            self._warn("TEMPLATE_SECTIONS", f"The template has {len(every)} sections. Number {chosen} gave the page.")

    def layout(self) -> None:
        """Call once the styles have changed."""
        if plain := [item for item in self._large if item.style_id == self._draft.styles.default_id]:
            named = _some(f'[{item.index}] "{item.text[:EXCERPT_CHARS]}"' for item in plain)
            message = f"These were large but had no heading style, so they are now body text: {named}."
            self._warn("HEADINGS_UNSTYLED", f"{message} Give them one with docx_edit's format.", plain[0].index)
        if floating := [item for item in self._body if next(item.element.iter("{*}anchor"), None) is not None]:
            message = "Floating pictures and boxes keep their offsets while the text reflows. See docx_render_page."
            self._warn("FLOATS_MAY_HAVE_MOVED", message, floating[0].index)

    def _warn(self, code: str, message: str, index: int | None = None) -> None:
        self.response.warnings.add(code=code, message=message, index=index)

    def styles(self, matcher: Matcher, sheet: StyleSheet) -> None:
        defaulted, kept, nearest, gone = [], [], [], []
        for key, match in sorted(sheet.matches.items()):
            if not sheet.new_id(key):
                continue
            old, new = matcher.name(key), sheet.new_name(key)
            self.response.style_map[old] = new
            if match.target is None:
                kept.append(old)
            elif not match.is_exact:
                defaulted.append(old)
            elif key not in matcher.chosen and not matcher.namesake(key):
                nearest.append(f"{old} became {new}")
            if old != new and any(STYLE_FIELD.match(code) and old in code for code in self._codes):
                gone.append(old)
            if key.kind == "paragraph" and not match.is_exact:
                self.response.unmapped_styles.append(old)
        if defaulted:
            message = f"The template has nothing like {', '.join(defaulted)}, so they became its default style."
            self._warn("STYLES_UNMAPPED", f"{message} Choose others with style_map.")
        if nearest:
            self._warn("NEAREST_HEADING", f"Matched by heading level, not by name: {'; '.join(nearest)}.")
        if kept:
            message = f"The template lacks {', '.join(kept)}. They stay as in the draft, in the template's fonts."
            self._warn("STYLES_KEPT", message)
        if gone:
            message = f"A contents or STYLEREF field names {', '.join(gone)}, now replaced. Edit it before updating it."
            self._warn("FIELD_NAMES_OLD_STYLE", message)

    def formatting_removed(self, counts: Counter[str]) -> None:
        if counts:
            kinds = ", ".join(f"{kind} ({count})" for kind, count in sorted(counts.items()))
            self._warn("DIRECT_FORMATTING_REMOVED", f"Removed so that the template shows, by paragraphs: {kinds}.")

    def resized(self, count: int) -> None:
        if count:
            self._warn("RESIZED_TO_FIT", f"Tables and pictures resized to the template's text width: {count}.")

    def headers_replaced(self, old: Iterable[XmlPart]) -> None:
        if roots := [part.root for part in old if sections.has_content(part.root)]:
            texts = map(_words, roots)
            quoted = [f'"{text[:EXCERPT_CHARS]}"' if text else "one without text" for text in dict.fromkeys(texts)]
            self._warn("HEADERS_REPLACED", f"The template's headers and footers replaced the draft's: {_some(quoted)}.")

    def missing(self, targets: list[str]) -> None:
        if targets:
            self._warn("PART_MISSING", f"The template names parts that it does not hold: {_some(targets)}.")

    def numbers(self) -> None:
        """Call last. Typed cross-references to a number that changed are now wrong, and we cannot find those."""
        labels, changed, doubled = Numbering(self._draft).labels(), {}, {}
        for paragraph in self._body:
            before, after = self._labels.get(paragraph.element), labels.get(paragraph.element)
            old, new = (label.text if label else "" for label in (before, after))
            if before and not before.is_bullet and old and old.rstrip(".") != new.rstrip("."):
                changed[paragraph.index] = f"{old} is now {new or 'unnumbered'}"
            elif new and not old and TYPED_NUMBER.match(paragraph.text):
                doubled[paragraph.index] = f'"{new} {paragraph.text[:EXCERPT_CHARS]}"'
        if changed:
            message = f"The template's numbering changed: {_some(changed.values())}. Check the cross-references."
            self._warn("NUMBERS_CHANGED", message, min(changed))
        if doubled:
            message = f"A typed number now follows the template's: {_some(doubled.values())}. Remove it with docx_edit."
            self._warn("NUMBER_DOUBLED", message, min(doubled))


def _words(story: Element) -> str:
    """A watermark's words come first: they may be what matters most."""
    marks = (mark.get("string", "") for mark in story.iter("{*}textpath"))
    pieces = dict.fromkeys([*marks, *(Content(paragraph).text for paragraph in story.iter(W.p))])
    return " ".join(" ".join(pieces).split())


def _some(examples: Iterable[str]) -> str:
    every = list(examples)
    more = len(every) - MOST_EXAMPLES
    return "; ".join(every[:MOST_EXAMPLES]) + (f"; and {more} more" if more > 0 else "")

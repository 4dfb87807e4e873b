"""Tells the caller what restyling changed beyond the look, and what it could not do."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from docrelay.v1.docx_reformat_pb2 import ReformatDocxResponse
from docrelay_docx.building.copying.field_codes import codes_in
from docrelay_docx.building.widths.tables import Notice
from docrelay_docx.editing.protection import protection_warnings
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.references.staleness import Survey, outdated_warnings
from docrelay_docx.restyling.definitions import StyleSheet
from docrelay_docx.restyling.placing import Placer
from docrelay_docx.restyling.roles.matching import StyleKey, StyleMap
from docrelay_docx.restyling.roles.outline import TYPED_NUMBER
from docrelay_docx.restyling.roles.usage import Role
from docrelay_docx.wordml.document import BODY, Document, Paragraph
from docrelay_docx.wordml.elements import Element, W, switch
from docrelay_docx.wordml.lists.numbering import Numbering
from docrelay_docx.wordml.sections import covers, sections
from docrelay_docx.wordml.text.content import Content
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings, listed, shortened

MOST_EXAMPLES = 5
RUNNING_WORDS_CHARS = 300
PAGE_FIELD = re.compile(r"^\s*(TOC|PAGEREF|INDEX)\b")
STYLE_MESSAGES = {
    WarningCode.STYLES_UNMAPPED: "The template has nothing like {}, so they became its plain text. "
    "Choose others with style_map.",
    WarningCode.MATCHED_BY_ROLE: "Matched by the job that they do, not by name: {}.",
    WarningCode.NEAREST_HEADING: "Matched by heading level, not by name: {}.",
    WarningCode.STYLES_KEPT: "The template lacks {}. They keep their emphasis and layout, in the template's fonts.",
}


class Report:
    """Make it before anything changes."""

    def __init__(self, draft: Document) -> None:
        self._draft = draft
        self._body = [paragraph for paragraph in draft.paragraphs if paragraph.story == BODY]
        self._labels = Numbering(draft).labels()
        self._references = Survey(draft)
        root = draft.main.root
        self.response = ReformatDocxResponse()
        self.warnings = Warnings()
        self.warnings.extend(protection_warnings(draft))
        if switch(draft.setting(W.trackRevisions)):
            message = "The draft tracks changes. Those pending are kept; the restyling is not tracked."
            self.warnings.add(WarningCode.NOT_TRACKED, message)
        if next(root.iter(W.altChunk), None) is not None:
            message = (
                "Imported chunks (altChunk) keep their own look. Open and save the draft in Word, then restyle it."
            )
            self.warnings.add(WarningCode.ALT_CHUNK_NOT_RESTYLED, message)
        if any(map(PAGE_FIELD.match, codes_in(root))):
            index = next((paragraph.index for paragraph in self._references.paged_tables), None)
            what = f"the table of contents at paragraph {index} is" if index else "page references may be"
            message = f"Pages have moved, so {what} stale. Send update_fields in docx_edit, or press F9 in Word."
            self.warnings.add(WarningCode.FIELDS_STALE, message, index=index)

    def template(self, template: Document) -> None:
        every = sections.sections(template)
        if len(every) > 1:
            chosen = every.index(sections.main_section(template)) + 1
            message = f"The template has {len(every)} sections. Number {chosen} gave the page."
            self.warnings.add(WarningCode.TEMPLATE_SECTIONS, message)
        if covers.has_cover(template):
            self.warnings.add(WarningCode.COVER_LEFT_OUT, covers.LEFT_OUT)

    def paragraphs(self, style_map: StyleMap, placer: Placer) -> None:
        placed = ((item, placer.place(item.element)) for item in style_map.lookalikes.others)
        if plain := [item for item, to in placed if to.style_id == style_map.prose and to.role is not Role.COVER_LINE]:
            message = f"These were large but had no heading style, so they are now body text: {_quoted(plain)}."
            message += " Give them one with docx_edit's format."
            self.warnings.add(WarningCode.HEADINGS_UNSTYLED, message, index=plain[0].index)
        if floating := [item for item in self._body if next(item.element.iter("{*}anchor"), None) is not None]:
            message = "Floating pictures and boxes keep their offsets while the text reflows. See docx_render_page."
            self.warnings.add(WarningCode.FLOATS_MAY_HAVE_MOVED, message, index=floating[0].index)

    def styles(self, style_map: StyleMap, sheet: StyleSheet, placer: Placer) -> None:
        groups: dict[WarningCode, list[str]] = {code: [] for code in STYLE_MESSAGES}
        for key, match in sorted(sheet.matches.items()):
            if not sheet.new_id(key):
                continue
            old = style_map.name(key)
            new = sheet.name_of(placer.usual_style(key))
            self.response.style_map[old] = new
            if key.kind == "paragraph" and not match.is_exact:
                self.response.unmapped_styles.append(old)
            if match.target is None:
                groups[WarningCode.STYLES_KEPT].append(old)
            elif not match.is_exact:
                groups[WarningCode.STYLES_UNMAPPED].append(old)
            elif key not in style_map.chosen and match.target != style_map.counterpart(key):
                code = WarningCode.MATCHED_BY_ROLE if match.role else WarningCode.NEAREST_HEADING
                groups[code].append(f"{old} became {new}")
        for code, names in groups.items():
            if names:
                self.warnings.add(code, STYLE_MESSAGES[code].format(", ".join(names)))

    def headings(self, style_map: StyleMap, sheet: StyleSheet, placer: Placer) -> None:
        headings = placer.outline.headings
        if moved := [heading for heading in headings if heading.is_moved and heading.style_id]:
            olds = (style_map.name(StyleKey("paragraph", heading.old_style_id)) for heading in moved)
            news = (sheet.name_of(heading.style_id or "") for heading in moved)
            moves = dict.fromkeys(f"{old} became {new}" for old, new in zip(olds, news, strict=True))
            message = f"Headings changed level, so that the template's numbers skip none: {listed(moves)}."
            message += " A style that is named in style_map stays where it is put."
            self.warnings.add(WarningCode.HEADING_LEVELS_CLOSED, message, index=moved[0].paragraph.index)
        if inferred := [heading.paragraph for heading in headings if heading.is_inferred]:
            message = (
                f"These were headings or a title by their size alone, and now have the style: {_quoted(inferred)}."
            )
            self.warnings.add(WarningCode.HEADINGS_INFERRED, message, index=inferred[0].index)
        if typed := [heading.paragraph for heading in headings if heading.is_unnumbered and heading.has_typed_number]:
            message = f"These headings keep their typed numbers, in place of the template's: {_quoted(typed)}."
            self.warnings.add(WarningCode.TYPED_NUMBERS_KEPT, message, index=typed[0].index)

    def fields_naming(self, lost_styles: list[str]) -> None:
        if names := ", ".join(dict.fromkeys(lost_styles)):
            message = f"A contents or STYLEREF field names {names}, now replaced. Edit it before updating it."
            self.warnings.add(WarningCode.FIELD_NAMES_OLD_STYLE, message)

    def tables(self, notices: Mapping[Element, Notice | None]) -> None:
        by_notice: dict[Notice, list[int]] = defaultdict(list)
        for table, notice in notices.items():
            if notice and (first := self._draft.by_element.get(next(table.iter(W.p), table))):
                by_notice[notice].append(first.index)
        for (code, message), indices in by_notice.items():
            self.warnings.add(code, f"At paragraph {listed(indices)}: {message}", index=indices[0])

    def formatting_removed(self, counts: Counter[str]) -> None:
        if counts:
            kinds = ", ".join(f"{kind} ({count})" for kind, count in sorted(counts.items()))
            message = f"Removed so that the template shows, by paragraphs: {kinds}."
            self.warnings.add(WarningCode.DIRECT_FORMATTING_REMOVED, message)

    def resized(self, count: int) -> None:
        if count:
            message = f"Tables and pictures resized to the template's text width: {count}."
            self.warnings.add(WarningCode.RESIZED_TO_FIT, message)

    def headers_replaced(self, old: Iterable[XmlPart]) -> None:
        if roots := [part.root for part in old if sections.has_content(part.root)]:
            texts = map(_words, roots)
            quoted = [f'"{shortened(text)}"' if text else "one without text" for text in dict.fromkeys(texts)]
            message = f"The template's headers and footers replaced the draft's: {_some(quoted)}."
            self.warnings.add(WarningCode.HEADERS_REPLACED, message)

    def template_words(self, new: Iterable[XmlPart]) -> None:
        texts = dict.fromkeys(_words(part.root) for part in new)
        if quoted := [f'"{text[:RUNNING_WORDS_CHARS]}"' for text in texts if any(map(str.isalpha, text))]:
            message = f"The template's headers and footers read {_some(quoted)}. If that is untrue of the draft,"
            self.warnings.add(WarningCode.TEMPLATE_WORDS, f"{message} change it with docx_edit.")

    def missing(self, targets: list[str]) -> None:
        if targets:
            message = f"The template names parts that it does not hold: {_some(targets)}."
            self.warnings.add(WarningCode.PART_MISSING, message)

    def references(self) -> None:
        """Call last. Names the contents and cross-references, live or typed, that new numbers have made wrong."""
        if self._references.has_references:
            self.warnings.extend(outdated_warnings(self._references, Survey(Document(self._draft.package))))

    def numbers(self) -> None:
        labels = Numbering(self._draft).labels()
        changed = {}
        doubled = {}
        for paragraph in self._body:
            before = self._labels.get(paragraph.element)
            after = labels.get(paragraph.element)
            old = before.text if before else ""
            new = after.text if after else ""
            if before and not before.is_bullet and old and old.rstrip(".") != new.rstrip("."):
                changed[paragraph.index] = f"{old} is now {new or 'unnumbered'}"
            elif new and not old and TYPED_NUMBER.match(paragraph.text):
                doubled[paragraph.index] = f'"{new} {shortened(paragraph.text)}"'
        if changed:
            message = f"The template's numbering changed: {_some(changed.values())}. Check the cross-references."
            self.warnings.add(WarningCode.NUMBERS_CHANGED, message, index=min(changed))
        if doubled:
            message = f"A typed number now follows the template's: {_some(doubled.values())}. Remove it with docx_edit."
            self.warnings.add(WarningCode.NUMBER_DOUBLED, message, index=min(doubled))


def _words(story: Element) -> str:
    """A watermark's words come first: they may be what matters most."""
    marks = (mark.get("string", "") for mark in story.iter("{*}textpath"))
    pieces = dict.fromkeys([*marks, *(Content(paragraph).text for paragraph in story.iter(W.p))])
    return " ".join(" ".join(pieces).split())


def _some(examples: Iterable[str]) -> str:
    return listed(examples, MOST_EXAMPLES, separator="; ")


def _quoted(paragraphs: Iterable[Paragraph]) -> str:
    return _some(f'[{item.index}] "{shortened(item.text.strip())}"' for item in paragraphs)

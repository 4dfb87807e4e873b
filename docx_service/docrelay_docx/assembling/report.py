"""Tells the caller what the joined files could not each keep. One warning of a kind, however many files there are."""

from collections import defaultdict

from docrelay_docx.assembling.page_counts import can_count_own_pages
from docrelay_docx.building.copying.field_codes import codes_in
from docrelay_docx.editing.protection import protection_warnings
from docrelay_docx.editing.tracking.note_keys import uncited_notes
from docrelay_docx.wordml import codes
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import W
from docrelay_docx.wordml.sections import sections
from docrelay_docx.wordml.settings import whole_file_settings
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings, listed

MOST_FILES_NAMED = 3
CONTENTS_FIELDS = {"TOC", "PAGEREF", "INDEX"}


class Report:
    def __init__(self, first: Document, continue_page_numbers: bool) -> None:
        self._warnings = protection_warnings(first)
        self._continue_page_numbers = continue_page_numbers
        self._settings = whole_file_settings(first)
        self._first_counts_pages = self._counts_pages(first)
        self._overruled: dict[str, list[str]] = defaultdict(list)  # files, by what they lose
        self._styles: dict[str, str] = {}
        self._bookmarks: dict[str, str] = {}
        self._unbound: list[str] = []
        self._stale: list[str] = []
        self._missing: list[str] = []
        self._unused: list[str] = []

    def compare_settings(self, source: Document, name: str) -> None:
        for what, setting in whole_file_settings(source).items():
            if setting != self._settings[what]:
                self._overruled[what].append(name)
        if source.package.related(source.main.name, "vbaProject"):
            self._overruled["macros"].append(name)
        if any(part.lower().startswith("_xmlsignatures/") for part in source.package.names()):
            self._overruled["a digital signature"].append(name)
        if self._first_counts_pages or self._counts_pages(source):
            message = (
                "A count of pages (NUMPAGES) in a file whose page numbers restart now counts those of all the files."
            )
            self._warnings.add(WarningCode.FIELDS_STALE, message)
        if self._continue_page_numbers and CONTENTS_FIELDS & _field_kinds(source):
            self._stale.append(name)

    def _counts_pages(self, document: Document) -> bool:
        if self._continue_page_numbers or can_count_own_pages(document):
            return False
        return "NUMPAGES" in _field_kinds(document)

    def blank_pages(self, result: Document) -> None:
        if sections.has_facing_pages(result) and not self._continue_page_numbers:
            message = "Odd and even pages differ, so a blank page follows each file that ends on an odd one."
            self._warnings.add(WarningCode.BLANK_PAGES, f"{message} continue_page_numbers avoids that.")

    def other_theme(self, source: Document, name: str) -> None:
        if source.package.related(source.main.name, "chart", "diagramData"):
            self._overruled["the theme of charts and SmartArt"].append(name)

    def styles_renamed(self, old_by_new: dict[str, str]) -> None:
        self._styles |= old_by_new

    def bookmarks_renamed(self, new_by_old: dict[str, str]) -> None:
        """Word's own, whose names start with an underscore, are nobody's concern."""
        for old, new in new_by_old.items():
            if not old.startswith("_"):
                self._bookmarks.setdefault(old, new)

    def unbound(self, name: str, was_bound: bool) -> None:
        if was_bound:
            self._unbound.append(name)

    def missing(self, name: str, targets: list[str]) -> None:
        self._missing += [f"{target} in {name}" for target in targets]

    def unused_text(self, source: Document, name: str) -> None:
        """docx_read lists such text, though no page shows it."""
        roots = source.story_roots()
        used = {part for parts in sections.named_parts(source) for part in parts.values()}
        running = source.package.related(source.main.name, "header", "footer")
        unused = [source.package.xml(part).root for part in running if part not in used]
        unused += [note for note in uncited_notes(roots) if note.get(W.type, "normal") == "normal"]
        if any((text.text or "").strip() for holder in unused for text in holder.iter(W.t)):
            self._unused.append(name)

    def warnings(self) -> Warnings:
        add = self._warnings.add
        if self._styles:
            message = f"The files define these styles differently: {listed(dict.fromkeys(self._styles.values()))}."
            message += f" Each part keeps its look, in copies such as {next(iter(self._styles))}."
            add(WarningCode.STYLES_DIFFER, f"{message} For one look, use docx_reformat on the result.")
        if self._bookmarks:
            names = listed(f"{old} to {new}" for old, new in self._bookmarks.items())
            add(WarningCode.BOOKMARKS_RENAMED, f"Repeated names were changed, with the references to them: {names}.")
        if self._unbound:
            message = f"Controls and fields in {_files(self._unbound)} keep their text"
            add(WarningCode.CONTROLS_UNBOUND, f"{message}, but no longer follow their file's properties or data.")
        if self._overruled:
            lost = "; ".join(f"{what} ({_files(names)})" for what, names in self._overruled.items())
            add(WarningCode.FIRST_FILE_DECIDES, f"These hold for a whole file, so only the first's apply: {lost}.")
        if self._stale:
            message = f"Page numbers in the contents and references of {_files(self._stale)} have moved."
            add(WarningCode.FIELDS_STALE, f"{message} update_fields in docx_edit mends them.")
        if self._unused:
            message = f"Notes, headers or footers that nothing refers to in {_files(self._unused)} were left out."
            add(WarningCode.UNUSED_TEXT_DROPPED, f"{message} No page showed them.")
        if self._missing:
            add(WarningCode.PART_MISSING, f"These parts are named but not held: {listed(self._missing)}.")
        return self._warnings


def _field_kinds(document: Document) -> set[str]:
    return {codes.parse(code).kind for root in document.story_roots() for code in codes_in(root)}


def _files(names: list[str]) -> str:
    return listed(names, MOST_FILES_NAMED)

"""Joins Word files. The first one's package becomes the result, and the others are copied into it one at a time."""

from docrelay.v1.docx_assemble_pb2 import AssembleDocxRequest, AssembleDocxResponse
from docrelay_docx.assembling import defaults, page_counts, themes
from docrelay_docx.assembling.lists import JoinedLists, ListCopier
from docrelay_docx.assembling.pages import JoinedPages
from docrelay_docx.assembling.report import Report
from docrelay_docx.assembling.styles import JoinedStyles, StyleCopier
from docrelay_docx.assembling.ties import Ties
from docrelay_docx.building.copying.annotations import AnnotationCopier
from docrelay_docx.building.copying.bookmarks import BookmarkNames
from docrelay_docx.building.copying.copies import FreshIds
from docrelay_docx.building.copying.fonts import import_fonts
from docrelay_docx.building.copying.transplant import Transplant
from docrelay_docx.package.parts import Package
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W
from docrelay_docx.wordml.sections import sections
from docrelay_runtime.cache import Source
from docrelay_runtime.operations import blamed_on_source, source_name


def assemble(sources: list[Source], request: AssembleDocxRequest) -> AssembleDocxResponse:
    paths = [wanted.path for wanted in request.sources]
    with blamed_on_source(0, paths[0]):
        assembly = _Assembly(Document(Package(sources[0].content)), request.continue_page_numbers)
    for position in range(1, len(sources)):
        with blamed_on_source(position, paths[position]):
            source = Document(Package(sources[position].content, editable=False))
            assembly.add(source, source_name(position, paths[position]))
    if len(sources) > 1:
        assembly.pages.finish()
        assembly.report.blank_pages(assembly.result)
    file, _ = assembly.result.package.save(request.output.kind)
    return AssembleDocxResponse(file=file, warnings=assembly.report.warnings())


class _Assembly:
    def __init__(self, first: Document, continue_page_numbers: bool) -> None:
        self.result = first
        self.report = Report(first, continue_page_numbers)
        self.pages = JoinedPages(first, continue_page_numbers)
        self._bookmarks = BookmarkNames(first)
        self._styles = JoinedStyles(first)
        self._lists = JoinedLists(first)
        self._ties = Ties(first)
        self._continue_page_numbers = continue_page_numbers
        self._uncounted = [first]  # until it is known not to stay alone
        self._theme = themes.read(first)

    def add(self, source: Document, name: str) -> None:
        """The source's own trees are changed to suit the result, and then copied."""
        result = self.result
        sections.sections(source)  # gives the body its last section, if it lacks one
        transplant = Transplant(source.package, result.package)
        roots = _content_roots(source)
        self.report.compare_settings(source, name)
        self.report.unused_text(source, name)
        self._keep_look(source, name, roots, transplant)
        self.report.unbound(name, self._ties.cut(roots))
        self.report.bookmarks_renamed(self._bookmarks.separate(roots))
        if not self._continue_page_numbers:
            for document in (*self._uncounted, source):
                page_counts.count_own_pages(document, self._bookmarks)
            self._uncounted = []
        self.pages.prepare(source)

        fresh_ids = FreshIds(result)
        blocks = [transplant.element(block, source.main, result.main) for block in source.body.iterchildren("*")]
        annotations = AnnotationCopier(source, result, transplant, fresh_ids)
        notes = []
        for block in blocks:
            fresh_ids.give(block)
            notes += annotations.copy_notes(block)
        annotations.copy_comments([*blocks, *notes])
        self.pages.append(source, blocks, transplant, fresh_ids)
        import_fonts(result, source, transplant)
        self.report.missing(name, transplant.missing)

    def _keep_look(self, source: Document, name: str, roots: list[Element], transplant: Transplant) -> None:
        theme = themes.read(source)
        if theme != self._theme:
            definitions = [part.root for part in map(source.part, ("styles", "numbering")) if part]
            themes.spell_out([*roots, *definitions], theme, self._theme)
            self.report.other_theme(source, name)
        defaults.move_into_styles(source, self.result, roots)
        lists = ListCopier(source, self._lists, transplant)
        styles = StyleCopier(source, self._styles, lists, transplant)
        for root in roots:
            lists.name_in_paragraphs(root)
            styles.rename_in(root)
            lists.rename_in(root)
        for definition in lists.copies:
            styles.rename_in(definition)
        self.report.styles_renamed(styles.renamed)


def _content_roots(source: Document) -> list[Element]:
    """Its stories and comments. The rules above the notes stay behind, and so must their styles."""
    roots = source.story_roots()
    for root in roots[1:]:
        for note in root.findall(f"*[@{W.type}]"):
            if note.get(W.type) != "normal":
                root.remove(note)
    comments = source.part("comments")
    return [*roots, comments.root] if comments else roots

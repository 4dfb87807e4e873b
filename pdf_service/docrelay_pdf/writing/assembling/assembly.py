"""Makes one PDF of pages of others."""

from collections.abc import Iterator
from contextlib import ExitStack

from pikepdf import Array, Dictionary, Name, Pdf

from docrelay.errors import Code, DocrelayError
from docrelay.v1 import pdf_assemble_pb2 as pb
from docrelay_pdf.writing import files
from docrelay_pdf.writing.assembling import forms, pruning
from docrelay_pdf.writing.objects import dictionary
from docrelay_pdf.writing.protection import is_xfa_only, protection_warnings
from docrelay_runtime import operations
from docrelay_runtime.cache import Source
from docrelay_runtime.ranges import from_ranges
from docrelay_runtime.warning_codes import WarningCode
from docrelay_runtime.warnings import Warnings, listed

PROPERTIES = (Name.Title, Name.Author, Name.Subject, Name.Keywords)
# Entries of the catalogue that belong to the whole of a file, and cannot follow its pages.
NOT_CARRIED = {
    (Name.StructTreeRoot,): "tags for screen readers",
    (Name.Names, Name.EmbeddedFiles): "attachments",
    (Name.Names, Name.JavaScript): "scripts",
    (Name.AcroForm, Name.XFA): "XFA form data",
    (Name.Threads,): "article threads",
    (Name.OutputIntents,): "colour profile for printing and archiving (PDF/A, PDF/X)",
}


def assemble(sources: list[Source], request: pb.AssemblePdfRequest) -> pb.AssemblePdfResponse:
    # Pages' content is copied only on saving, so the sources stay open until then.
    with Pdf.new() as pdf, ExitStack() as open_files:
        assembly = _Assembly(pdf, open_files)
        for position, (source, wanted) in enumerate(zip(sources, request.sources, strict=True)):
            with operations.blamed_on_source(position, wanted.path):
                assembly.add(source, wanted, operations.source_name(position, wanted.path))
        response = pb.AssemblePdfResponse(page_count=len(pdf.pages), warnings=assembly.warnings)
        response.file.segments.add(content=assembly.saved())
    return response


class _Assembly:
    def __init__(self, pdf: Pdf, open_files: ExitStack) -> None:
        self._pdf = pdf
        self._open_files = open_files
        self._form = forms.JoinedForm(pdf)
        self._labels: dict[int, str] = {}  # by the new page's position
        self._version = pdf.pdf_version
        self.warnings = Warnings()

    def add(self, source: Source, wanted: pb.PdfSource, name: str) -> None:
        with files.opened(source) as pdf:
            if is_xfa_only(pdf):
                message = "This is an XFA form, whose pages are only a stand-in. Print it to PDF from Adobe Reader."
                raise DocrelayError(Code.UNSUPPORTED_EDIT, message)
            count = len(pdf.pages)
            numbers = from_ranges(wanted.pages, count) if wanted.HasField("pages") else list(range(1, count + 1))
            self._version = max(self._version, pdf.pdf_version)
            self._name_losses(pdf, name)
        for distinct in _without_repeats(numbers):
            self._copy(self._open_files.enter_context(files.opened(source)), distinct, name)

    def saved(self) -> bytes:
        if self._labels:
            entries: list[object] = []
            for position in range(len(self._pdf.pages)):
                label = self._labels.get(position)
                entries.extend([position, Dictionary(P=label) if label else Dictionary(S=Name.D, St=position + 1)])
            self._pdf.Root.PageLabels = Dictionary(Nums=Array(entries))
        return files.rewritten(self._pdf, self._version)

    def _copy(self, source: Pdf, numbers: list[int], name: str) -> None:
        start = len(self._pdf.pages)
        if not start:
            self._take_properties(source)
        if Name.PageLabels in source.Root:
            self._labels |= {start + offset: source.pages[number - 1].label for offset, number in enumerate(numbers)}
        lost_links = pruning.keep_only(source, numbers)
        form = forms.detach(source)
        copied = self._pdf.add_pages_from(source, [number - 1 for number in numbers])
        if renamed := self._form.add(source, form):
            pairs = listed(f"{old} is now {new}" for old, new in renamed.items())
            self.warnings.add(WarningCode.FIELDS_RENAMED, f"{name}: so that fields do not share a value, {pairs}.")
        if lost_links:
            self.warnings.add(WarningCode.LINK_REMOVED, f"{name}: {lost_links} links led to pages that were left out.")
        if copied.outline_items_dropped:
            message = f"{name}: {copied.outline_items_dropped} bookmarks led to none of the pages taken."
            self.warnings.add(WarningCode.BOOKMARK_REMOVED, message)

    def _take_properties(self, source: Pdf) -> None:
        properties = dictionary(source.trailer, Name.Info)
        for key in PROPERTIES:
            if key in properties:
                self._pdf.docinfo[key] = str(properties[key])
        if Name.Lang in source.Root:
            self._pdf.Root.Lang = str(source.Root.Lang)

    def _name_losses(self, source: Pdf, name: str) -> None:
        lost = [what for path, what in NOT_CARRIED.items() if _has(source, path)]
        if len(self._pdf.pages) and self._has_other_properties(source):
            lost.append("title and author, since the first file's stand")
        if lost:
            self.warnings.add(WarningCode.CONTENT_NOT_CARRIED, f"{name}: left out its {'; '.join(lost)}.")
        if source.is_encrypted:
            self.warnings.add(WarningCode.ENCRYPTION_REMOVED, f"{name} is encrypted, and the new file is not.")
        for item in protection_warnings(source, ["modify_assembly"], rewritten=True):
            self.warnings.add(WarningCode(item.code), f"{name}: {item.message}")

    def _has_other_properties(self, source: Pdf) -> bool:
        theirs = dictionary(source.trailer, Name.Info)
        ours = dictionary(self._pdf.trailer, Name.Info)
        return any(str(theirs.get(key, "")) not in ("", str(ours.get(key, ""))) for key in PROPERTIES)


def _has(pdf: Pdf, path: tuple[Name, ...]) -> bool:
    owner = pdf.Root
    for key in path[:-1]:
        owner = dictionary(owner, key)
    return path[-1] in owner


def _without_repeats(numbers: list[int]) -> Iterator[list[int]]:
    """A page that comes again is taken from the file anew, so that the two do not share annotations or fields."""
    taken: dict[int, None] = {}
    for number in numbers:
        if number in taken:
            yield list(taken)
            taken = {}
        taken[number] = None
    yield list(taken)

"""Removes what no page shows, but could hold a copy of what one showed."""

from collections.abc import Collection, Mapping

from pikepdf import Array, Dictionary, Name, Object, Pdf, Stream

from docrelay_pdf.writing.objects import Id, dictionaries, dictionary, discard, field_nodes, inherited
from docrelay_pdf.writing.redaction.holdings import holdings

# Page previews, the private data of the program that made the file (an index, or the whole original), and spares.
COPIES = {"/Thumb", "/PieceInfo", "/Alternates"}
TAGGED_OBJECTS = {"/Stm", "/Obj"}
ATTACHED_KEYS = {"/F", "/UF", "/DOS", "/Mac", "/Unix", "/Sound", "/3DD"}
LISTS_OF_ATTACHMENTS = {"/EmbeddedFiles", "/AF", "/Collection"}


def remove(pdf: Pdf, drawn: Collection[Id], copies: Mapping[Id, Object | None], removed: Collection[Id]) -> None:
    """`copies` are what took the place of changed forms and pictures. `removed` are annotations."""
    pages = {page.obj.objgen for page in pdf.pages}
    for holding in holdings(pdf):
        item = holding.value
        if holding.key in COPIES and isinstance(item, Dictionary | Array | Stream):
            holding.remove()
        elif isinstance(item, Stream) and _is_drawing(item) and item.objgen not in drawn:
            if holding.key in TAGGED_OBJECTS and copies.get(item.objgen) is not None:
                holding.put(copies[item.objgen])
            else:
                holding.remove()
        elif isinstance(item, Dictionary) and (item.objgen in removed or _is_lost_page(item, pages)):
            holding.remove()


def _is_drawing(stream: Object) -> bool:
    """Patterns, and some appearances, have no subtype."""
    has_edges = Name.BBox in stream and Name.ShadingType not in stream
    return has_edges or stream.get(Name.Subtype) in (Name.Form, Name.Image)


def _is_lost_page(item: Object, pages: set[Id]) -> bool:
    """A deleted page lives on for as long as a bookmark or a tag refers to it."""
    return item.get(Name.Type) in (Name.Page, Name.Template) and item.objgen not in pages


def remove_signatures(pdf: Pdf) -> None:
    """They cannot be valid any more, and their certificates name people."""
    for node in field_nodes(pdf):
        if inherited(node, Name.FT) == Name.Sig:
            discard(node, Name.V)
    discard(dictionary(pdf.Root, Name.AcroForm), Name.SigFlags)
    discard(pdf.Root, Name.Perms)
    discard(pdf.Root, Name.DSS)


def remove_attachments(pdf: Pdf) -> None:
    for page in pdf.pages:
        annotations = dictionaries(page.obj, Name.Annots)
        if any(item.get(Name.Subtype) == Name.FileAttachment for item in annotations):
            page.obj.Annots = Array([item for item in annotations if item.get(Name.Subtype) != Name.FileAttachment])
    for holding in holdings(pdf):
        is_attached = holding.key in ATTACHED_KEYS and isinstance(holding.value, Stream)
        if holding.key in LISTS_OF_ATTACHMENTS or (is_attached and not _is_drawing(holding.value)):
            holding.remove()

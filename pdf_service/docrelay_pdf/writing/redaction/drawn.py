"""Which of a file's streams some page or annotation really draws."""

from collections.abc import Iterator

from pikepdf import Dictionary, Name, Object, Pdf, Stream, parse_content_stream

from docrelay_pdf.writing.objects import Id, dictionaries, dictionary, page_resources, page_streams

RESOURCE_KINDS = {"Do": Name.XObject, "scn": Name.Pattern, "SCN": Name.Pattern, "gs": Name.ExtGState, "Tf": Name.Font}
ICONS = (Name.I, Name.RI, Name.IX)


def appearances(pdf: Pdf, page: Object) -> Iterator[tuple[Object, Object]]:
    """Every drawing of the page's annotations, in every state, with its resources."""
    form_resources = dictionary(dictionary(pdf.Root, Name.AcroForm), Name.DR)
    for annotation in dictionaries(page, Name.Annots):
        found = [dictionary(annotation, Name.MK).get(key) for key in ICONS]
        for _, entry in dictionary(annotation, Name.AP).items():
            found += [state for _, state in entry.items()] if isinstance(entry, Dictionary) else [entry]
        for stream in found:
            if isinstance(stream, Stream):
                yield stream, _resources(stream, form_resources)


def drawn_streams(pdf: Pdf) -> dict[Id, Object]:
    found: dict[Id, Object] = {}
    waiting: list[tuple[Object, Object]] = []
    for page in pdf.pages:
        found |= {stream.objgen: stream for stream in page_streams(page.obj)}
        waiting += _drawn_by(page.obj, page_resources(page.obj))
        waiting += appearances(pdf, page.obj)
    while waiting:
        stream, resources = waiting.pop()
        if stream.objgen in found:
            continue
        found[stream.objgen] = stream
        if stream.get(Name.Subtype) == Name.Image:
            masks = (stream.get(Name.SMask), stream.get(Name.Mask))
            found |= {mask.objgen: mask for mask in masks if isinstance(mask, Stream)}
        else:
            waiting += _drawn_by(stream, resources)
    return found


def _resources(owner: Object, inherited_resources: Object) -> Object:
    return dictionary(owner, Name.Resources) if Name.Resources in owner else inherited_resources


def _drawn_by(content: Object, resources: Object) -> Iterator[tuple[Object, Object]]:
    used = set()
    for item in parse_content_stream(content, " ".join(RESOURCE_KINDS)):
        kind = RESOURCE_KINDS.get(str(item.operator))
        used |= {(kind, operand) for operand in item.operands if kind is not None and isinstance(operand, Name)}
    for kind, name in used:
        resource = dictionary(resources, kind).get(name)
        if isinstance(resource, Stream):
            yield resource, _resources(resource, resources)
        elif isinstance(resource, Dictionary):
            # A soft mask, or the glyphs of a Type 3 font.
            glyphs = [glyph for _, glyph in dictionary(resource, Name.CharProcs).items()]
            for stream in (dictionary(resource, Name.SMask).get(Name.G), *glyphs):
                if isinstance(stream, Stream):
                    yield stream, _resources(stream, _resources(resource, resources))

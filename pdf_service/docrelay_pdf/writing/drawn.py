"""Which of a file's streams and resources some page or annotation really draws."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pikepdf import Dictionary, Name, Object, Pdf, Stream, parse_content_stream

from docrelay_pdf.writing.objects import Id, dictionaries, dictionary, page_resources, page_streams

RESOURCE_KINDS = {
    "Do": Name.XObject,
    "scn": Name.Pattern,
    "SCN": Name.Pattern,
    "gs": Name.ExtGState,
    "Tf": Name.Font,
    "sh": Name.Shading,
    "BDC": Name.Properties,
    "DP": Name.Properties,
}
ICONS = (Name.I, Name.RI, Name.IX)
Use = tuple[Name, Name]  # a resource's kind and name


@dataclass
class Scope:
    """What is drawn with the resources of one page, stream or Type 3 font, by it or by those that have none."""

    owner: Object
    resources: Object
    used: set[Use] = field(default_factory=set)
    streams: dict[Id, Object] = field(default_factory=dict)


class _Drawer(NamedTuple):
    """A page, a stream or a Type 3 font."""

    identity: object
    owner: Object
    contents: list[Object]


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
    pages = [page.obj for page in pdf.pages]
    found = {stream.objgen: stream for page in pages for stream in page_streams(page)}
    for scope in scopes(pdf, pages):
        found |= scope.streams
    masks = [stream.get(key) for stream in found.values() if _is_image(stream) for key in (Name.SMask, Name.Mask)]
    return found | {mask.objgen: mask for mask in masks if isinstance(mask, Stream)}


def scopes(pdf: Pdf, pages: Iterable[Object]) -> list[Scope]:
    """Of these pages and all that they draw. Each comes after one that draws it."""
    waiting = []
    for page in pages:
        waiting.append((_drawer(page), page_resources(page)))
        waiting += [(_drawer(stream), resources) for stream, resources in appearances(pdf, page)]
    found: dict[object, Scope] = {}
    while waiting:
        drawer, resources = waiting.pop()
        if drawer.identity not in found:
            scope = found[drawer.identity] = Scope(drawer.owner, resources)
            waiting += [(inner, dictionary(inner.owner, Name.Resources)) for inner in _fill(scope, drawer.contents)]
    return list(found.values())


def _fill(scope: Scope, contents: list[Object]) -> list[_Drawer]:
    """Returns what the contents draw that has resources of its own."""
    independent = []
    waiting = list(contents)
    while waiting:
        content = waiting.pop()
        if isinstance(content, Stream):
            if content.objgen in scope.streams:
                continue
            scope.streams[content.objgen] = content
        new_uses = _uses(content) - scope.used
        scope.used |= new_uses
        for drawer in _drawn_by(content, new_uses, scope.resources):
            if Name.Resources in drawer.owner:
                independent.append(drawer)
            else:
                waiting += drawer.contents
    return independent


def _resources(owner: Object, inherited_resources: Object) -> Object:
    return dictionary(owner, Name.Resources) if Name.Resources in owner else inherited_resources


def _drawer(content: Object) -> _Drawer:
    return _Drawer(content.objgen, content, [content])


def _is_image(stream: Object) -> bool:
    return stream.get(Name.Subtype) == Name.Image


def _uses(content: Object) -> set[Use]:
    used: set[Use] = set()
    for item in [] if _is_image(content) else parse_content_stream(content, " ".join(RESOURCE_KINDS)):
        kind = RESOURCE_KINDS.get(str(item.operator))
        used |= {(kind, operand) for operand in item.operands if kind is not None and isinstance(operand, Name)}
    return used


def _drawn_by(content: Object, uses: set[Use], resources: Object) -> Iterator[_Drawer]:
    for kind, name in uses:
        resource = dictionary(resources, kind).get(name)
        if isinstance(resource, Stream) and kind in (Name.XObject, Name.Pattern):
            yield _drawer(resource)
        elif isinstance(resource, Dictionary):
            if isinstance(mask := dictionary(resource, Name.SMask).get(Name.G), Stream):
                yield _drawer(mask)
            if glyphs := [item for _, item in dictionary(resource, Name.CharProcs).items() if isinstance(item, Stream)]:
                identity = resource.objgen if resource.is_indirect else (content.objgen, name)
                yield _Drawer(identity, resource, [glyph for glyph in glyphs if Name.Resources not in glyph])
                yield from (_drawer(glyph) for glyph in glyphs if Name.Resources in glyph)

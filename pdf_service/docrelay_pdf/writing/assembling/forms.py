"""Joins the sources' form fields. pikepdf would copy a whole tree of fields for each page, other pages' values too."""

import re
from itertools import count

from pikepdf import Array, Dictionary, Name, Object, Pdf

from docrelay_pdf.writing.objects import DEEPEST_TREE, dictionaries, dictionary, discard, empty, is_set

DEFAULTS = (Name.DA, Name.Q)
FONT_IN_APPEARANCE = re.compile(r"/[^\s/]+(?=\s+\S+\s+Tf)")


def detach(source: Pdf) -> Object:
    """Takes the form out of a pruned source, keeping only the fields that still have a widget on a page."""
    form = dictionary(source.Root, Name.AcroForm)
    discard(source.Root, Name.AcroForm)
    shown = {item.objgen for page in source.pages for item in dictionaries(page.obj, Name.Annots)}
    form.Fields = Array([field for field in dictionaries(form, Name.Fields) if _prune(field, shown, DEEPEST_TREE)])
    return form


def _prune(node: Object, shown: set[tuple[int, int]], depth: int) -> bool:
    """Whether any of it is left."""
    kids = [kid for kid in dictionaries(node, Name.Kids) if depth and _prune(kid, shown, depth - 1)]
    if kids:
        _keep_export_values(node, kids)
        node.Kids = Array(kids)
    elif not (len(node) and node.is_indirect and node.objgen in shown):
        empty(node)
    return bool(len(node))


def _keep_export_values(node: Object, kept: list[Object]) -> None:
    """A group of buttons lists one for each of its kids, by position."""
    values = node.get(Name.Opt)
    if node.get(Name.FT) == Name.Btn and isinstance(values, Array):
        kept_ids = {kid.objgen for kid in kept}
        pairs = zip(values, dictionaries(node, Name.Kids), strict=False)
        node.Opt = Array([value for value, kid in pairs if kid.objgen in kept_ids])


class JoinedForm:
    def __init__(self, pdf: Pdf) -> None:
        self._pdf = pdf
        self._names: set[str] = set()

    def add(self, source: Pdf, form: Object) -> dict[str, str]:
        """Call once the source's pages are copied. Returns the top-level fields that were renamed."""
        if not len(form.Fields):
            return {}
        copy = self._pdf.copy_foreign(source.make_indirect(_carried_entries(form)))
        if Name.AcroForm not in self._pdf.Root:
            self._pdf.Root.AcroForm = Dictionary(Fields=Array(), CO=Array(), DR=Dictionary(Font=Dictionary()))
        joined = self._pdf.Root.AcroForm
        fields = dictionaries(copy, Name.Fields)
        fonts = _add_fonts(joined.DR.Font, dictionary(dictionary(copy, Name.DR), Name.Font))
        for field in fields:
            for key in DEFAULTS:
                if key in copy and key not in field:
                    field[key] = copy[key]
            _rename_fonts(field, fonts)
        joined.Fields.extend(fields)
        joined.CO.extend(field for field in dictionaries(copy, Name.CO) if len(field))
        if is_set(copy, Name.NeedAppearances):
            joined.NeedAppearances = True
        return self._make_names_unique(_named(fields))

    def _make_names_unique(self, fields: list[Object]) -> dict[str, str]:
        own_names = {str(field.T) for field in fields}
        taken = self._names | own_names
        renamed = {}
        for name in sorted(own_names & self._names):
            renamed[name] = next(f"{name}_{number}" for number in count(2) if f"{name}_{number}" not in taken)
        for field in fields:
            if str(field.T) in renamed:
                field.T = renamed[str(field.T)]
        self._names = taken | set(renamed.values())
        return renamed


def _carried_entries(form: Object) -> Dictionary:
    keys = (Name.Fields, Name.CO, Name.DR, Name.NeedAppearances, *DEFAULTS)
    return Dictionary({str(key): form[key] for key in keys if key in form})


def _named(nodes: list[Object]) -> list[Object]:
    """The topmost of them, or of their kids, that have a name."""
    found = []
    for node in nodes:
        found += [node] if Name.T in node else _named(dictionaries(node, Name.Kids))
    return found


def _add_fonts(joined: Object, fonts: Object) -> dict[str, str]:
    """Returns the new names of those whose name another source's font has."""
    renamed = {}
    for name, font in fonts.items():
        if name in joined and joined[name] != font:
            renamed[name] = next(f"{name}_{number}" for number in count(2) if f"{name}_{number}" not in joined)
        joined[renamed.get(name, name)] = font
    return renamed


def _rename_fonts(node: Object, renamed: dict[str, str]) -> None:
    if renamed and Name.DA in node:
        node.DA = FONT_IN_APPEARANCE.sub(lambda name: renamed.get(name[0], name[0]), str(node.DA))
    for kid in dictionaries(node, Name.Kids):
        _rename_fonts(kid, renamed)

"""A form's fields: their names, kinds, options and widgets."""

from dataclasses import dataclass, field
from enum import Enum, IntFlag, auto
from typing import NamedTuple

from pikepdf import Array, Dictionary, Name, Object, Pdf, Stream, String

from docrelay_pdf.writing.objects import ancestors, dictionaries, dictionary, field_nodes, inherited, text_of


class Flag(IntFlag):
    READ_ONLY = 1
    MULTILINE = 1 << 12
    PASSWORD = 1 << 13
    RADIO = 1 << 15
    PUSH_BUTTON = 1 << 16
    COMBO = 1 << 17
    EDITABLE = 1 << 18
    MULTIPLE = 1 << 21
    COMB = 1 << 24


class Kind(Enum):
    TEXT = auto()
    CHECKBOX = auto()
    RADIO = auto()
    CHOICE = auto()
    SIGNATURE = auto()
    PUSH_BUTTON = auto()


class Option(NamedTuple):
    stored: str
    shown: str


@dataclass
class Field:
    name: str
    node: Object
    widgets: list[Object] = field(default_factory=list)
    pages: set[int] = field(default_factory=set)

    def has(self, flag: Flag) -> bool:
        flags = inherited(self.node, Name.Ff)
        return isinstance(flags, int) and bool(flags & flag)

    @property
    def kind(self) -> Kind:
        declared = inherited(self.node, Name.FT)
        if declared == Name.Btn:
            if self.has(Flag.PUSH_BUTTON):
                return Kind.PUSH_BUTTON
            return Kind.RADIO if self.has(Flag.RADIO) else Kind.CHECKBOX
        if declared == Name.Sig:
            return Kind.SIGNATURE
        return Kind.CHOICE if declared == Name.Ch else Kind.TEXT

    @property
    def values(self) -> list[str]:
        """As stored, in a text or choice field."""
        stored = inherited(self.node, Name.V)
        items = list(stored) if isinstance(stored, Array) else [stored]
        return [text_of(item) for item in items if isinstance(item, String | Stream) and text_of(item)]

    @property
    def options(self) -> list[Option]:
        listed = inherited(self.node, Name.Opt)
        items = list(listed) if isinstance(listed, Array) else []
        pairs = [item if isinstance(item, Array) and len(item) else [item] for item in items]
        return [Option(text_of(pair[0]), text_of(pair[-1])) for pair in pairs]

    @property
    def most_letters(self) -> int:
        """0 where there is no limit."""
        most = inherited(self.node, Name.MaxLen)
        return max(most, 0) if isinstance(most, int) else 0

    def has_script(self, trigger: Name) -> bool:
        return any(trigger in dictionary(owner, Name.AA) for owner in (self.node, *self.widgets))


def fields_of(pdf: Pdf) -> list[Field]:
    """Also those that are on a page and not in the form's list. Two may have one name."""
    page_of = {}
    widgets = {}
    for number, page in enumerate(pdf.pages, 1):
        for widget in widgets_on(page.obj):
            page_of[_identity(widget)] = number
            widgets[_identity(widget)] = widget
    listed = {_identity(node): node for node in field_nodes(pdf) if not dictionaries(node, Name.Kids)}
    found: dict[object, Field] = {}
    for identity, leaf in (listed | widgets).items():
        node = _named_node(leaf)
        entry = found.setdefault(_identity(node), Field(_full_name(node), node))
        if Name.Rect in leaf:
            entry.widgets.append(leaf)
        if identity in page_of:
            entry.pages.add(page_of[identity])
    return list(found.values())


def widgets_on(page: Object) -> list[Object]:
    return [item for item in dictionaries(page, Name.Annots) if item.get(Name.Subtype) == Name.Widget]


def on_state(widget: Object) -> Name | None:
    """The name that a button has when it is chosen."""
    for kind in (Name.N, Name.D):
        states = [key for key in dictionary(dictionary(widget, Name.AP), kind).keys() if key != "/Off"]  # noqa: SIM118
        if states:
            return _name(min(states))
    return None


def _name(key: str) -> Name:
    """A name need not be UTF-8, and pikepdf's Name takes nothing else."""
    escaped = "".join(f"#{byte:02x}" for byte in key[1:].encode(errors="surrogateescape"))
    return Object.parse(f"/{escaped}".encode())  # type: ignore[return-value]


def _identity(item: Object) -> object:
    return item.objgen if item.is_indirect else item.unparse()


def _named_node(leaf: Object) -> Object:
    """A widget with no name of its own shows its parent."""
    parent = leaf.get(Name.Parent)
    return parent if Name.T not in leaf and isinstance(parent, Dictionary) else leaf


def _full_name(node: Object) -> str:
    parts = [text_of(owner.get(Name.T)) for owner in ancestors(node)]
    return ".".join(filter(None, reversed(parts)))

"""Reads a document that has no pending changes as blocks and pieces."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

from lxml import etree

from docrelay_docx.comparing.fingerprints import UNCHOSEN, Fingerprints
from docrelay_docx.comparing.model import BOOKMARK, FORMATTING, NO_LOOK, OBJECT, Block, Look, Piece, with_inner
from docrelay_docx.editing.tracking.note_keys import NoteKey, note_key
from docrelay_docx.package.references import references
from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml import objects
from docrelay_docx.wordml.document import NOTE_OF_REFERENCE, Document
from docrelay_docx.wordml.elements import MC, Element, R, W, child, local_name, value
from docrelay_docx.wordml.text import equations
from docrelay_docx.wordml.text.content import CHARACTERS, EQUATIONS
from docrelay_docx.wordml.walk import members

BLOCKS = W.all("p tbl sdt customXml")
NOT_CONTENT = UNCHOSEN | W.all("commentReference annotationRef")
# What these hold is compared as if they were not there.
TRANSPARENT = W.all("smartTag customXml")
HOLDERS = {W.hyperlink: "link", W.fldSimple: "field", W.sdt: "content control", W.dir: "direction", W.bdo: "direction"}
CHARACTER_NAMES = {W.tab: "tab", W.ptab: "tab", W.br: "break", W.cr: "break", W.sym: "symbol"}
FIELD_NODES = W.all("fldChar instrText")
TEXT, RUN, RUN_PROPERTIES = W.t, W.r, W.rPr


class Reader:
    """Of the bookmarks, only the starts and ends in `bookmarks` are read.

    The paragraphs in `apart` are akin to nothing in another file. `known` has paragraphs by the hash of their XML.
    Readers with one vocabulary share it, so that what is spelt alike is read once.
    """

    def __init__(
        self,
        document: Document,
        vocabulary: Document,
        known: dict[int, Block],
        bookmarks: Collection[Element] = (),
        apart: Collection[Element] = (),
    ) -> None:
        self.document = document
        self.known = known
        self.fingerprints = Fingerprints(document.package, vocabulary)
        self.loose_marks: set[Element] = set()  # of the fields that run over paragraphs, such as a table of contents
        self._bookmarks = bookmarks
        self._bookmarked = {paragraph for mark in bookmarks for paragraph in mark.iterancestors(W.p)}
        self._apart = apart
        self._stories: dict[Element, Block] = {}

    def body(self) -> Block:
        return self.story(self.document.body, self.document.main.name)

    def running_part(self, part: XmlPart) -> Block:
        return self.story(part.root, part.name)

    def story(self, element: Element, part: str) -> Block:
        if element not in self._stories:
            self._stories[element] = Block(element, None, 0, 0, ())  # in case that a note refers to itself
            self._stories[element] = self._block(element, part)
        return self._stories[element]

    def _looks(self, element: Element) -> tuple[Look, ...]:
        return tuple([self.fingerprints.look(child(element, *path)) for path in FORMATTING.get(element.tag, ())])

    def _paragraph(self, element: Element, part: str) -> Block:
        if element in self._apart or element in self._bookmarked:
            return self._read_paragraph(element, part)
        spelling = hash(etree.tostring(element, encoding="utf-8", with_tail=False))
        if identical := self.known.get(spelling):
            return replace(identical, element=element, read_pieces=partial(self._pieces, element, part))
        block = self._read_paragraph(element, part)
        if block.is_self_contained and not references(element):
            self.known[spelling] = block
        return block

    def _read_paragraph(self, element: Element, part: str) -> Block:
        looks, pieces = self._looks(element), self._pieces(element, part)
        key, exact = _fingerprints(pieces)
        ends_section = child(element, W.pPr, W.sectPr) is not None
        block = Block(element, W.p, hash((key, ends_section)), hash((exact, ends_section, looks)), looks)
        block.pieces, block.text = pieces, "".join([piece.text for piece in pieces])
        block.is_self_contained = not any(map(_reaches_out, with_inner(pieces)))
        if element in self._apart:
            block.kin = block.key = id(block)
        return block

    def _block(self, element: Element, part: str) -> Block:
        if element.tag == W.p:
            return self._paragraph(element, part)
        looks = self._looks(element)
        children = [self._block(item, part) for item in _blocks_in(element)]
        children = [block for block in children if block.is_paragraph or block.children]
        kin = self._control_kin(element, part) if element.tag == W.sdt else str(element.tag)
        key = hash((kin, *(block.key for block in children)))
        exact = hash((kin, looks, *(block.exact for block in _without_filler(children))))
        return Block(element, kin, key, exact, looks, children=children)

    def _control_kin(self, control: Element, part: str) -> Hashable:
        properties = child(control, W.sdtPr)
        settings = () if properties is None else properties.iterchildren("*")
        compared = (item for item in settings if item.tag not in (W.id, W.placeholder, W.rPr))
        return frozenset(self.fingerprints.markup(item, part) for item in compared)

    def _pieces(self, holder: Element, part: str) -> list[Piece]:
        pieces = list(self._flat_pieces(holder, part))
        if any(piece.node.tag in FIELD_NODES for piece in pieces):
            return self._with_fields(pieces, part)
        return pieces

    def _flat_pieces(self, holder: Element, part: str) -> Iterator[Piece]:
        for element in holder:
            tag = element.tag
            if tag == RUN:
                yield from self._run_pieces(element, part)
            elif tag in HOLDERS:
                piece = self._holder(element, part)
                if piece.inner or tag in (W.sdt, W.fldSimple):
                    yield piece
            elif tag in TRANSPARENT:
                yield from self._flat_pieces(element, part)
            elif tag in EQUATIONS:
                yield _thing(element, "equation", self.fingerprints.markup(element, part), equations.linear(element))
            elif tag == MC.AlternateContent and next(element.iter(RUN), None) is not None:
                yield self._object(element, NO_LOOK, part)
            elif element in self._bookmarks:
                yield _thing(element, BOOKMARK, (str(tag), element.get(W.id)), "")

    def _run_pieces(self, run: Element, part: str) -> Iterator[Piece]:
        look = NO_LOOK
        for node in run.iterchildren("*"):
            tag = node.tag
            if tag == RUN_PROPERTIES:
                look = self.fingerprints.look(node)
            elif tag == TEXT:
                if node.text:
                    yield Piece(node, node.text, look)
            elif tag in FIELD_NODES:
                yield Piece(node, "", name="field")
            elif tag in NOTE_OF_REFERENCE:
                yield self._note_reference(node, look)
            elif tag not in NOT_CONTENT:
                yield self._object(node, look, part)

    def _holder(self, element: Element, part: str) -> Piece:
        content = child(element, W.sdtContent) if element.tag == W.sdt else element
        inner = [] if content is None else self._pieces(content, part)
        kin: Hashable
        if element.tag == W.sdt:
            kin = self._control_kin(element, part)
            about = value(element, W.sdtPr, W.alias) or value(element, W.sdtPr, W.tag)
        elif element.tag == W.fldSimple:
            kin = (_code_words(element.get(W.instr, "")), True)
            about = element.get(W.instr)
        else:
            address = self.fingerprints.target(part, element.get(R.id, ""))
            kin = (address, *(element.get(name) for name in (W.anchor, W.tooltip, W.val)))
            about = address if isinstance(address, str) else element.get(W.anchor)
        piece = _holding(element, HOLDERS[str(element.tag)], kin, inner)
        piece.about = (about or "").strip()
        return piece

    def _note_reference(self, node: Element, look: Look) -> Piece:
        note = self._notes.get(note_key(node))
        stories = () if note is None else (self.story(*note),)
        kin = (bool(stories), node.get(W.customMarkFollows) is not None)
        return _thing(node, local_name(node).removesuffix("Reference"), kin, OBJECT, look, stories)

    @cached_property
    def _notes(self) -> dict[NoteKey, tuple[Element, str]]:
        parts = filter(None, map(self.document.part, ("footnotes", "endnotes")))
        return {note_key(note): (note, part.name) for part in parts for note in part.root.iterchildren("*")}

    def _object(self, node: Element, look: Look, part: str) -> Piece:
        if not len(node) and not node.attrib:
            kin: Hashable = str(node.tag)
        else:
            kin = self.fingerprints.markup(node, part)
        host = next(node.iterancestors(W.txbxContent), None)
        boxes = [box for box in node.iter(W.txbxContent) if next(box.iterancestors(W.txbxContent), None) is host]
        stories = tuple(self.story(box, part) for box in boxes)
        text = CHARACTERS.get(str(node.tag), OBJECT)
        piece = _thing(node, _name_of(node), (kin, len(stories)), text, look, stories)
        piece.about = objects.alt_text(node) if len(node) else node.get(W.type, "")
        return piece

    def _with_fields(self, flat: list[Piece], part: str) -> list[Piece]:
        """Makes one piece of each field that starts and ends here."""
        levels: list[list[Piece]] = [[]]
        for piece in flat:
            kind = piece.node.get(W.fldCharType)
            if kind == "begin":
                levels.append([])
            if kind == "end" and len(levels) > 1:
                field = self._field(levels.pop(), piece.node, part)
                levels[-1].append(field)
            else:
                levels[-1].append(piece)
        for row in levels[1:]:
            head = _head_of(row)
            if head[-1].node.get(W.fldCharType) == "separate":
                row[: len(head)] = [self._loose(head, part)]
        pieces = [piece for row in levels for piece in row]
        return [self._loose([piece], part) if piece.kin is None and piece.name else piece for piece in pieces]

    def _field(self, pieces: list[Piece], end: Element, part: str) -> Piece:
        head = _head_of(pieces)
        first, *code = (node for piece in head for node in nodes_of(piece))
        kin = self._field_kin([first, *code], part)
        field = _holding(first, "field", kin, self._with_fields(pieces[len(head) :], part))
        field.code, field.end, field.about = tuple(code), end, _code_of(code)
        return field

    def _field_kin(self, nodes: list[Element], part: str) -> Hashable:
        """The same for a field that is made of runs as for a w:fldSimple."""
        kin = (_code_words(_code_of(nodes)), nodes[-1].get(W.fldCharType) == "separate")
        form = child(nodes[0], W.ffData)
        return kin if form is None else (kin, self.fingerprints.markup(form, part))

    def _loose(self, pieces: list[Piece], part: str) -> Piece:
        """The start, the end or some of the code of a field that runs over paragraphs."""
        first, *code = nodes = [node for piece in pieces for node in nodes_of(piece)]
        if first.tag == W.fldChar:
            self.loose_marks.add(first)
        piece = _thing(first, "field", (first.get(W.fldCharType), self._field_kin(nodes, part)), "")
        if next(first.iterancestors(W.p)) in self._apart:
            piece.kin = piece.key = id(piece)
        piece.code, piece.about = tuple(code), _code_of(nodes)
        return piece


def _reaches_out(piece: Piece) -> bool:
    return bool(piece.stories) or piece.is_loose_mark or piece.node.tag in NOTE_OF_REFERENCE


def _head_of(field: list[Piece]) -> list[Piece]:
    """Its pieces up to what it shows."""
    separator = next((n for n, piece in enumerate(field) if piece.node.get(W.fldCharType) == "separate"), len(field))
    return field[: separator + 1]


def nodes_of(piece: Piece) -> Iterator[Element]:
    """The runs' children, and the elements among runs, that it is made of."""
    yield piece.node
    yield from piece.code
    if piece.end is not None:
        for inner in piece.inner or ():
            yield from nodes_of(inner)
        yield piece.end


def _blocks_in(element: Element) -> Iterator[Element]:
    if element.tag == W.tbl:
        return members(element, W.tr)
    if element.tag == W.tr:
        return members(element, W.tc)
    content = child(element, W.sdtContent) if element.tag == W.sdt else element
    return iter(()) if content is None else content.iterchildren(*BLOCKS)


def _without_filler(blocks: list[Block]) -> list[Block]:
    """Word ends every story with a paragraph. Where a file has none after its last table, Word adds an empty one."""
    if len(blocks) < 2 or not blocks[-1].is_paragraph or any(piece.name != BOOKMARK for piece in blocks[-1].pieces):
        return blocks
    return blocks[:-1] if blocks[-2].element.tag == W.tbl and blocks[-1].section is None else blocks


def _name_of(node: Element) -> str:
    if node.tag not in objects.DRAWINGS:
        return CHARACTER_NAMES.get(str(node.tag), "character")
    if objects.is_text_box(node):
        return "text box"
    return "picture" if objects.is_picture(node) else "shape"


def _code_of(nodes: list[Element]) -> str:
    """With the code and the text of any field inside it, whichever way that is stored."""
    return "".join(node.get(W.instr, "") + _text_in(node) for node in nodes).strip()


def _text_in(node: Element) -> str:
    return "".join(item.text or "" for item in node.iter(W.t, W.instrText))


def _code_words(code: str) -> tuple[str, ...]:
    return tuple(code.split())


def _thing(
    node: Element, name: str, kin: Hashable, text: str, look: Look = NO_LOOK, stories: tuple[Block, ...] = ()
) -> Piece:
    kin = (name, kin)
    key = hash((kin, *(story.key for story in stories)))
    exact = hash((kin, look, *(story.exact for story in stories)))
    return Piece(node, text, look, name=name, kin=kin, key=key, exact=exact, stories=stories)


def _holding(node: Element, name: str, kin: Hashable, inner: list[Piece]) -> Piece:
    kin = (name, kin)
    key, exact = _fingerprints(inner)
    text = "".join(piece.text for piece in inner)
    return Piece(node, text, name=name, kin=kin, key=hash((kin, key)), exact=hash((kin, exact)), inner=inner)


def _fingerprints(pieces: Sequence[Piece]) -> tuple[int, int]:
    """The `key` and the `exact` of a row of pieces, however its text is cut into runs."""
    key = "".join([f"\0{piece.key}\0" if piece.name else piece.text for piece in pieces])
    exact: list[str] = []
    look: Look | None = None
    for piece in pieces:
        if piece.name == BOOKMARK:
            continue
        if piece.name:
            exact.append(f"\0{piece.exact}\0")
            continue
        if piece.look != look:
            look = piece.look
            exact.append(f"\1{hash(look)}\1")
        exact.append(piece.text)
    return hash(key), hash("".join(exact))

"""Takes phrases out of the text that a file holds beside its pages: fields, notes, bookmarks, links and tags."""

from collections import Counter
from collections.abc import Iterable, Sequence
from urllib.parse import unquote, unquote_plus

from pikepdf import Array, Dictionary, Name, Object, Pdf, Stream, String

from docrelay_pdf.writing.objects import DEEPEST_TREE, dictionaries, dictionary, empty
from docrelay_pdf.writing.redaction.holdings import Holding
from docrelay_pdf.writing.redaction.phrases import Phrase, matches, occurs, without_markup

MARK = "[***]"
# Viewers need these as they are, and nobody wrote them.
MACHINE_KEYS = {"/DA", "/DS", "/Lang", "/Registry", "/Ordering", "/CharSet", "/FontFamily", "/Panose", "/CheckSum"}
DATE_KEYS = {"/CreationDate", "/ModDate", "/M", "/LastModified"}
# Things are found by these, so two that differ must still differ.
IDENTIFYING_KEYS = {"/Names", "/Limits", "/Dest", "/D", "/T", "/ID", "/NM", "/Headers", "/Fields"}
KEYS_OF_NAMES = {"/AS", "/V", "/DV", "/Dest", "/D"}  # a button's state or a place, named by the author
KEYS_OF_TEXT_STREAMS = {"/JS", "/V", "/DV", "/RC", "/RV"}
RICH_TEXT_KEYS = {"/RC", "/RV"}  # the same text is also stored plain, under another key
STANDARD_INFO = {"/Title", "/Author", "/Subject", "/Keywords", "/Creator", "/Producer", "/Trapped", *DATE_KEYS}


class Scrubber:
    def __init__(self, phrases: Sequence[Phrase]) -> None:
        self.phrases = phrases
        self.counts: Counter[Phrase] = Counter()
        self.places: dict[str, None] = {}  # in the order met
        self._distinct_marks: dict[str, str] = {}

    def scrubbed(self, text: str, place: str, *, is_identifying: bool = False) -> str | None:
        """None if it holds no phrase."""
        found = sorted(matches(self.phrases, text), key=lambda match: (match.start, -match.end))
        if not found:
            return None
        self.places[place] = None
        self.counts.update(match.phrase for match in found)
        pieces = []
        done = 0
        for _, start, end in found:
            if start >= done:
                pieces += [text[done:start], self._distinct_mark(text[start:end]) if is_identifying else MARK]
            done = max(done, end)
        return "".join(pieces) + text[done:]

    def _distinct_mark(self, secret: str) -> str:
        """They are counted without letters or digits, which a pattern might match."""
        tally = f"{len(self._distinct_marks):b}".lstrip("0").translate(str.maketrans("01", "-+"))
        return self._distinct_marks.setdefault(secret, MARK + tally)

    def scrub(self, holding: Holding) -> None:
        item, key = holding.value, holding.key
        if isinstance(item, String) and not _is_for_machines(holding):
            self._scrub_string(holding, item)
        elif isinstance(item, Stream) and key in KEYS_OF_TEXT_STREAMS:
            self._scrub_string(holding, String(item.read_bytes()))
        elif isinstance(item, Name) and key in KEYS_OF_NAMES:
            if (name := self._scrubbed_name(item.unparse().decode("latin-1"), holding.place)) is not None:
                holding.put(name)
        elif isinstance(item, Dictionary) and key == "/AP":
            for _, states in item.items():
                self._scrub_keys(states, holding.place)

    def scrub_authors_keys(self, pdf: Pdf) -> None:
        self._scrub_keys(dictionary(pdf.Root, Name.Dests), "links")
        self._scrub_keys(dictionary(pdf.trailer, Name.Info), "metadata", STANDARD_INFO)

    def _scrub_string(self, holding: Holding, string: String) -> None:
        text = _text(string)
        if holding.key in RICH_TEXT_KEYS:
            if any(occurs(self.phrases, spelling) for spelling in (text, *without_markup(text))):
                self.places[holding.place] = None
                holding.remove()
            return
        is_identifying = holding.key in IDENTIFYING_KEYS
        result = None
        for decode in (str, unquote, unquote_plus) if "%" in text or "+" in text else (str,):  # as a link holds it
            result = self.scrubbed(decode(result or text), holding.place, is_identifying=is_identifying) or result
        if result is not None:
            holding.put(String(result))

    def _scrubbed_name(self, stored: str, place: str) -> Name | None:
        if stored == "/Off":
            return None
        text = self.scrubbed(unquote(stored[1:].replace("#", "%")), place, is_identifying=True)
        return None if text is None else Name(f"/{text}")

    def _scrub_keys(self, owner: Object, place: str, kept: Iterable[str] = ()) -> None:
        if not isinstance(owner, Dictionary):
            return
        for key in owner.keys() - set(kept):
            stored = key.encode(errors="surrogateescape").decode(errors="replace")
            if (name := self._scrubbed_name(stored, place)) is not None:
                owner[name] = owner[key]
                del owner[key]


def _text(string: String) -> str:
    """Many programs store UTF-8 without saying so."""
    try:
        return bytes(string).decode("utf-8-sig")
    except UnicodeDecodeError:
        return str(string)


def _is_for_machines(holding: Holding) -> bool:
    is_palette = isinstance(holding.owner, Array) and holding.owner[0] == Name.Indexed
    return is_palette or holding.key in MACHINE_KEYS or holding.key in DATE_KEYS


def sort_name_trees(pdf: Pdf) -> None:
    """Viewers look a name up by its order, which scrubbing may have changed."""
    trees = [tree for _, tree in dictionary(pdf.Root, Name.Names).items() if isinstance(tree, Dictionary)]
    for tree in (*trees, dictionary(dictionary(pdf.Root, Name.StructTreeRoot), Name.IDTree)):
        pairs = _pairs(tree, DEEPEST_TREE)
        in_order = sorted(pairs, key=lambda pair: bytes(pair[0]))
        if [name for name, _ in in_order] != [name for name, _ in pairs]:
            empty(tree)
            tree.Names = Array([item for pair in in_order for item in pair])


def _pairs(node: Object, depth: int) -> list[tuple[Object, Object]]:
    names = node.get(Name.Names)
    items = list(names) if isinstance(names, Array) else []
    pairs = [pair for pair in zip(items[::2], items[1::2], strict=False) if isinstance(pair[0], String)]
    for kid in dictionaries(node, Name.Kids) if depth else []:
        pairs += _pairs(kid, depth - 1)
    return pairs

"""Makes the revised file name styles and lists by the original's ids, and gives the original those that it lacks.

Word renumbers lists whenever it saves, and spells a style's id in the user's language, so ids alone say nothing.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterator
from itertools import count
from typing import NamedTuple

from docrelay_docx.building.copying.lists import import_lists, renumber_lists
from docrelay_docx.building.copying.transplant import Transplant
from docrelay_docx.building.styles.adding import add_style
from docrelay_docx.comparing.fingerprints import STYLE_REFERENCES, Fingerprints
from docrelay_docx.wordml.document import Document
from docrelay_docx.wordml.elements import Element, W, detach, discard, integer
from docrelay_docx.wordml.lists.definitions import ListDefinition, ListDefinitions
from docrelay_docx.wordml.styles.sheet import is_default, shown_name, style_type

STYLE_LINKS = W.all("basedOn next link")
LIST_STYLE_LINKS = W.all("styleLink numStyleLink")


class StylePair(NamedTuple):
    old: Element
    new: Element

    @property
    def is_for_tables(self) -> bool:
        return style_type(self.old) == "table"


def unify(old: Document, revised: Document, transplant: Transplant) -> list[StylePair]:
    """Returns the two definitions of each style that the revised file uses and the original has."""
    _take_style_ids(old, revised)
    revised = Document(revised.package)  # it knew its styles by their former ids
    used = _used_styles(revised)
    _take_list_ids(old, revised, used, transplant)
    shared = [StylePair(old.styles.by_id[key], style) for key, style in used.items() if key in old.styles.by_id]
    missing = [style for key, style in used.items() if key not in old.styles.by_id]
    if missing and (origin := revised.part("styles")):
        defined = {*old.styles.by_id, *used}
        for style in missing:
            copy = transplant.element(style, origin, old.ensure_part("styles"))
            copy.attrib.pop(W.default, None)
            for link in list(copy.iterchildren(*STYLE_LINKS)):
                if link.get(W.val) not in defined:
                    detach(link)
            add_style(old, copy)
    return shared


def _roots(document: Document, *kinds: str) -> list[Element]:
    return [*document.story_roots(), *(part.root for part in map(document.part, kinds) if part)]


def _take_style_ids(old: Document, revised: Document) -> None:
    taken = {style_id.lower() for style_id in old.styles.by_id}
    new_ids = {}
    for style_id, style in revised.styles.by_id.items():
        found = _counterpart(old, style)
        if found is None:
            candidates = (f"{style_id}{number or ''}" for number in count())
            found = next(candidate for candidate in candidates if candidate.lower() not in taken)
            taken.add(found.lower())
        new_ids[style_id] = found
    for style_id, style in revised.styles.by_id.items():
        style.set(W.styleId, new_ids[style_id])
    for root in _roots(revised, "styles", "numbering"):
        for reference in list(root.iter(*STYLE_REFERENCES, *STYLE_LINKS, *LIST_STYLE_LINKS)):
            if (style_id := reference.get(W.val, "")) in new_ids:
                reference.set(W.val, new_ids[style_id])
            else:
                detach(reference)


def _counterpart(old: Document, style: Element) -> str | None:
    kind = style_type(style)
    if kind == "paragraph" and is_default(style) and old.styles.default_id in old.styles.by_id:
        return old.styles.default_id
    namesake = old.styles.by_id.get(style.get(W.styleId, ""))
    if namesake is not None and (style_type(namesake), shown_name(namesake)) == (kind, shown_name(style)):
        return style.get(W.styleId)
    return old.styles.named(shown_name(style), kind)


def _used_styles(document: Document) -> dict[str, Element]:
    named = [reference.get(W.val) for root in _roots(document) for reference in root.iter(*STYLE_REFERENCES)]
    chains = map(document.styles.chain, dict.fromkeys([document.styles.default_id, *named]))
    return {style.get(W.styleId, ""): style for chain in chains for style in chain}


def _take_list_ids(old: Document, revised: Document, styles: dict[str, Element], transplant: Transplant) -> None:
    holders = [*revised.story_roots(), *styles.values()]
    lists = ListDefinitions(revised)
    named = dict.fromkeys(reference.get(W.val, "") for holder in holders for reference in holder.iter(W.numId))
    used = {text: found for text in named if (found := lists.definition(integer(text) or 0))}
    same = _same_lists(old, revised, list(used.values())) if used else {}
    imported = _import(
        [item for item in dict.fromkeys(used.values()) if item not in same], same, old, revised, transplant
    )
    new_ids = {text: str(same[item].id) if item in same else imported[item] for text, item in used.items()}
    for holder in holders:
        renumber_lists(holder, new_ids)


def _same_lists(old: Document, revised: Document, used: list[ListDefinition]) -> dict[ListDefinition, ListDefinition]:
    """The original's list for each that has one: it looks the same, and counts together with the same others."""
    old_lists = ListDefinitions(old)
    waiting: dict[str, deque[ListDefinition]] = defaultdict(deque)
    for text, definition, _ in _items(old, old_lists):
        waiting[text].append(definition)
    by_id = {item.id: item for item in used}
    votes: Counter[tuple[ListDefinition, ListDefinition | None]] = Counter()
    depths: dict[Element, int] = defaultdict(int)
    for text, definition, depth in _items(revised, ListDefinitions(revised)):
        depths[definition.abstract] = max(depth, depths[definition.abstract])
        if waiting[text] and definition.id in by_id:
            votes[by_id[definition.id], waiting[text].popleft()] += 1
    votes.update({(item, old_lists.definition(item.id)): 0 for item in used})
    old_prints, new_prints = Fingerprints(old.package, old), Fingerprints(revised.package, revised)
    same: dict[ListDefinition, ListDefinition] = {}
    taken: set[ListDefinition] = set()
    partners: dict[Element, Element] = {}  # of the definitions on both sides
    for (item, other), _ in votes.most_common():
        if other is None or item in same or other in taken:
            continue
        ends = ((item.abstract, other.abstract), (other.abstract, item.abstract))
        depth = depths[item.abstract]
        is_free = all(partners.get(one, partner) is partner for one, partner in ends)
        if is_free and _look(item, depth, new_prints) == _look(other, depth, old_prints):
            same[item] = other
            taken.add(other)
            partners.update(ends)
    return same


def _items(document: Document, lists: ListDefinitions) -> Iterator[tuple[str, ListDefinition, int]]:
    for root in document.story_roots():
        for paragraph in root.iter(W.p):
            if position := lists.of_paragraph(paragraph):
                yield "".join(text.text or "" for text in paragraph.iter(W.t)), *position


def _look(definition: ListDefinition, deepest: int, fingerprints: Fingerprints) -> Hashable:
    levels = ((depth, level) for depth, level in definition.levels.items() if depth <= deepest)
    return tuple((fingerprints.markup(level.element), definition.restarts.get(depth)) for depth, level in levels)


def _import(
    wanted: list[ListDefinition],
    same: dict[ListDefinition, ListDefinition],
    old: Document,
    revised: Document,
    transplant: Transplant,
) -> dict[ListDefinition, str]:
    """Uses up the revised file's definitions. Returns the lists' new ids."""
    part = revised.part("numbering")
    if part is None or not wanted:
        return {}
    shared = {item.abstract: other.abstract for item, other in same.items()}
    abstracts = [item for item in dict.fromkeys(item.abstract for item in wanted) if item not in shared]
    for item in wanted:
        _base_on(item.instance, item.abstract)  # it may have reached it through a list style
    for abstract in abstracts:
        discard(abstract, *LIST_STYLE_LINKS)  # the list style stays with the original's definition
    bullets = {reference.get(W.val) for abstract in abstracts for reference in abstract.iter(W.lvlPicBulletId)}
    pictures = [item for item in part.root.iterchildren(W.numPicBullet) if item.get(W.numPicBulletId) in bullets]
    part.root[:] = [*pictures, *abstracts, *(item.instance for item in wanted)]
    new_ids = import_lists(old, revised, transplant)
    found = {item: new_ids[item.instance.get(W.numId, "")] for item in wanted}
    instances = {item.get(W.numId): item for item in old.ensure_part("numbering").root.iterchildren(W.num)}
    for item in wanted:
        if item.abstract in shared:
            _base_on(instances[found[item]], shared[item.abstract])
    return found


def _base_on(instance: Element, abstract: Element) -> None:
    for reference in instance.iterchildren(W.abstractNumId):
        reference.set(W.val, abstract.get(W.abstractNumId, ""))

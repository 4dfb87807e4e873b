"""Removes the parts that nothing in a file leads to any more."""

import posixpath
from collections.abc import Callable

from docrelay_docx.package.archive import key_of
from docrelay_docx.package.parts import CONTENT_TYPES, ROOT, Package


def remove_unreachable_parts(package: Package, following: Callable[[str], bool] = lambda _: True) -> None:
    """A part that `following` says no to stays, but loses its relationships, unless they lead to data properties."""
    reached, waiting = {ROOT}, [ROOT]
    kept = {key_of(CONTENT_TYPES)}
    while waiting:
        source = waiting.pop()
        relationships = package.relationships(source)
        kept.add(key_of(source))
        if following(source) or all(item.kind == "customXmlProps" and item.part for item in relationships):
            folder, name = posixpath.split(source)
            kept.add(key_of(posixpath.join(folder, "_rels", f"{name}.rels")))
            waiting += (found := {item.part for item in relationships if item.part} - reached)
            reached |= found
    for name in package.names():
        if key_of(name) not in kept:
            package.remove(name)

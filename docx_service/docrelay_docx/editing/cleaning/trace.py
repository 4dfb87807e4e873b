"""One thing that a file stores besides what its pages show."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from docrelay_docx.package.parts import ROOT, Package
from docrelay_docx.package.references import drop_parts


@dataclass(frozen=True)
class Trace:
    name: str
    value: str
    remove: Callable[[], object] | None = None  # None for what is the author's to remove


def remove_parts(package: Package, parts: Iterable[str]) -> None:
    """With every relationship that leads to them, and the parts that only they led to."""
    names = set(parts)
    links = (item for source in (ROOT, *package.names()) for item in package.relationships(source, False))
    drop_parts(package, [item for item in links if item.part in names])
    for name in names:  # one that nothing led to is still there
        package.remove(name)

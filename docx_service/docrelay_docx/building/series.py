"""Adds notes or lists under the next free id, in a time that does not grow with how many there are."""

from weakref import WeakKeyDictionary

from docrelay_docx.package.xml_part import XmlPart
from docrelay_docx.wordml.elements import CHILD_ORDER, Element, place

_NEWEST: WeakKeyDictionary[XmlPart, dict[object, Element]] = WeakKeyDictionary()


def next_id(root: Element, tag: str, attribute: str) -> int:
    ids = (item.get(attribute, "") for item in root.iterchildren(tag))
    return 1 + max((int(text) for text in ids if text.isdecimal()), default=0)


def append(part: XmlPart, element: Element, attribute: str) -> str:
    """Puts the element after the others of its name, and returns the id that it gets in `attribute`."""
    newest = _NEWEST.setdefault(part, {})
    tag = str(element.tag)
    last = newest.get(tag)
    if last is not None and last.getparent() is part.root and getattr(last.getnext(), "tag", None) != tag:
        element.set(attribute, str(int(last.get(attribute, "")) + 1))
        last.addnext(element)
    else:
        element.set(attribute, str(next_id(part.root, tag, attribute)))
        if part.root.tag in CHILD_ORDER:
            place(part.root, element)
        else:
            part.root.append(element)
    newest[tag] = element
    return element.get(attribute, "")

"""An independent reading of a redline: what it shows once every tracked change is accepted, or rejected."""

import io
import re
import zipfile
from itertools import groupby

from lxml import etree

from tests.support.word import W

GONE = {"accept": {"del", "moveFrom"}, "reject": {"ins", "moveTo"}}
HISTORY = {"ins", "del", "moveFrom", "moveTo", "rPr", "sectPr", "cellIns", "cellDel"}
UNSEEN = {"rPr", "lastRenderedPageBreak", "commentReference"}
STORIES = re.compile(r"word/(document|header|footer|footnotes|endnotes)\d*\.xml")


def name(element):
    return etree.QName(element).localname


def _children(element, *names):
    return (
        [] if element is None else [item for item in element.iterchildren("{*}*") if not names or name(item) in names]
    )


def _child(element, *path):
    for step in path:
        element = next(iter(_children(element, step)), None)
    return element


def _spelled(element):
    attributes = sorted((etree.QName(key).localname, text) for key, text in element.items())
    return f"{name(element)}{attributes or ''}{[_spelled(item) for item in _children(element)] or ''}"


def _formatting(properties, view):
    if properties is not None and view == "reject":
        old = _child(properties, f"{name(properties)}Change", name(properties))
        properties = properties if old is None else old
    kept = (item for item in _children(properties) if name(item) not in HISTORY and not name(item).endswith("Change"))
    return " ".join(map(_spelled, kept))


def _is_marked(properties, view):
    return bool(_children(properties, *GONE[view]))


def _inline(holder, view):
    """Each character or object, with its formatting."""
    for item in _children(holder):
        if name(item) in {"pPr", "sdtPr", "sdtEndPr"} | GONE[view]:
            continue
        if name(item) == "fldSimple":
            if shown := list(_inline(item, view)):
                yield from [("<begin>", ""), *((c, "") for c in item.get(f"{{{W}}}instr")), ("<separate>", "")]
                yield from [*shown, ("<end>", "")]
        elif name(item) != "r":
            yield from _inline(item, view)
        for node in _children(item) if name(item) == "r" else ():
            look = _formatting(_child(item, "rPr"), view)
            if name(node) in ("t", "delText"):
                yield from ((character, look) for character in node.text or "")
            elif name(node) in ("instrText", "delInstrText"):
                yield from ((character, "") for character in node.text or "")
            elif name(node) == "fldChar":
                yield f"<{node.get(f'{{{W}}}fldCharType')}>", ""
            elif name(node) not in UNSEEN and name(node) not in GONE[view]:
                boxes = [_blocks(box, view) for box in node.iter("{*}txbxContent")]
                yield f"<{name(node)}{boxes or ''}>", look


def _through_controls(holder):
    for item in _children(holder):
        yield from _through_controls(item) if name(item) in ("sdt", "sdtContent", "customXml") else [item]


def _is_a_cell(item, view):
    return name(item) == "tc" and _child(item, "tcPr", "cellDel" if view == "accept" else "cellIns") is None


def _blocks(holder, view):
    blocks, waiting = [], []
    for block in _through_controls(holder):
        if name(block) == "p":
            waiting += _inline(block, view)
            if not _is_marked(_child(block, "pPr", "rPr"), view):
                stretches = [("".join(c for c, _ in group), look) for look, group in groupby(waiting, lambda x: x[1])]
                looks = [_formatting(_child(block, *path), view) for path in (["pPr"], ["pPr", "rPr"])]
                blocks.append((stretches, *looks))
                waiting = []
        elif name(block) == "tbl":
            rows = [r for r in _through_controls(block) if name(r) == "tr" and not _is_marked(_child(r, "trPr"), view)]
            cells = [[cell for cell in _through_controls(row) if _is_a_cell(cell, view)] for row in rows]
            table = [[(_formatting(_child(c, "tcPr"), view), _blocks(c, view)) for c in row] for row in cells]
            blocks += [table] if table else []
    return blocks + ([("unended", waiting)] if waiting else [])


def seen(content, view="accept"):
    """Text and formatting by part. The notes' separators, and a note whose every paragraph goes, are left out."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        roots = {n: etree.fromstring(archive.read(n)) for n in archive.namelist() if STORIES.fullmatch(n)}
    holders = {n: _children(root, "body", "footnote", "endnote") or [root] for n, root in roots.items()}
    holders = {n: [item for item in every if not item.get(f"{{{W}}}type")] for n, every in holders.items()}
    found = {n: [blocks for holder in every if (blocks := _blocks(holder, view))] for n, every in holders.items()}
    return {part: blocks for part, blocks in found.items() if blocks}

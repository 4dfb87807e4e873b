"""What a paragraph style says of its text, which must outlast the style's look."""

from docrelay_docx.restyling.roles.usage import LARGER, Usage
from docrelay_docx.wordml.elements import OFF, Element, W, child, duplicate, ensure, new, put, switch, value
from docrelay_docx.wordml.fonts import FIXED_PITCH
from docrelay_docx.wordml.measures import twips
from docrelay_docx.wordml.styles.sheet import Styles

EMPHASIS = (W.b, W.bCs, W.i, W.iCs, W.caps, W.smallCaps, W.strike, W.dstrike)
SETTING_OFF = (W.pBdr, W.shd, W.framePr)
# These do not make a style worth keeping, but go along with one that is.
FOLLOWING = (W.keepNext, W.keepLines, W.tabs, W.contextualSpacing)


def meaning_of(usage: Usage, style_id: str, prose_id: str | None, keeps_indent: bool) -> Element | None:
    """A w:style with only the emphasis, fixed pitch, size, place and frame that set this one apart from the prose."""
    styles = usage.document.styles
    prose_id = prose_id or styles.default_id
    own_font, own_layout = (_differences(styles, style_id, prose_id, holder) for holder in (W.rPr, W.pPr))
    font = [tag for tag in (*EMPHASIS, W.u) if _is_on(own_font.get(tag))]
    if set(font) <= {W.bCs, W.iCs}:
        font = []
    if W.rFonts in own_font and FIXED_PITCH.search(own_font[W.rFonts].get(W.ascii, "")):
        font += [W.rFonts, W.sz]
    elif usage.usual_size(style_id) >= LARGER * usage.body_font.half_points:
        font.append(W.sz)
    layout = [tag for tag in SETTING_OFF if _is_drawn(own_layout.get(tag))]
    if layout:
        font.append(W.color)  # it may be white on the fill
    if value(own_layout.get(W.jc)) in ("center", "right", "end"):
        layout.append(W.jc)
    if keeps_indent and (twips(own_layout.get(W.ind), "left", "start") or 0) > 0:
        layout.append(W.ind)
    if not font and not layout:
        return None
    style = new(W.style, type="paragraph", customStyle=1)
    _copy(own_layout, [*layout, *FOLLOWING], style, W.pPr)
    _copy(own_font, font, style, W.rPr)
    return style


def _differences(styles: Styles, style_id: str, prose_id: str, holder: str) -> dict[str, Element]:
    """By tag, the paragraph or run properties that the style has and the prose has not."""
    own, usual = (_settings(styles, item, holder) for item in (style_id, prose_id))
    return {tag: item for tag, item in own.items() if tag not in usual or dict(usual[tag].attrib) != dict(item.attrib)}


def _settings(styles: Styles, style_id: str, holder: str) -> dict[str, Element]:
    from_base = reversed(list(styles.chain(style_id)))
    return {str(item.tag): item for style in from_base for item in style.iterfind(f"{holder}/*")}


def _copy(settings: dict[str, Element], tags: list[str], style: Element, holder: str) -> None:
    for tag in tags:
        if tag in settings:
            put(ensure(style, holder), duplicate(settings[tag]))


def _is_on(setting: Element | None) -> bool:
    return setting is not None and setting.get(W.val) not in (*OFF, "none")


def _is_drawn(setting: Element | None) -> bool:
    if setting is None or setting.tag == W.framePr:
        return setting is not None
    if setting.tag == W.shd:
        return (setting.get(W.fill) or "auto").upper() not in ("AUTO", "FFFFFF")
    return any(side.get(W.val) not in ("nil", "none") for side in setting)


def is_all_in(meaning: Element, styles: Styles, style_id: str) -> bool:
    """Whether the template's style says as much: only emphasis, all of which it has."""
    if child(meaning, W.pPr) is not None and any(item.tag not in FOLLOWING for item in meaning[0]):
        return False
    font = (item for item in meaning.iterfind(f"{W.rPr}/*") if item.tag not in (W.bCs, W.iCs))
    return all(item.tag in EMPHASIS and switch(styles.inherited(style_id, W.rPr, str(item.tag))) for item in font)

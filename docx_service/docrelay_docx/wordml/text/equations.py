"""Writes an equation on one line, much as Word's linear format does."""

from collections.abc import Callable

from docrelay_docx.wordml.elements import OFF, Element, M, W, child, local_name

NOT_SHOWN = W.all("del moveFrom")


def linear(element: Element | None) -> str:
    if element is None or element.tag in NOT_SHOWN or local_name(element).endswith("Pr"):
        return ""
    if element.tag in (M.t, W.t):
        return element.text or ""
    if element.tag in FORMS:
        return FORMS[element.tag](element)
    return "".join(map(linear, element.iterchildren("*")))


def _part(element: Element, tag: str) -> str:
    return linear(child(element, tag))


def _grouped(element: Element, tag: str) -> str:
    """Brackets anything but one number, one word or one bracketed group."""
    text, part = _part(element, tag), child(element, tag)
    contents = [] if part is None else [item.tag for item in part if not local_name(item).endswith("Pr")]
    return text if len(text) <= 1 or text.isdigit() or text.isalpha() or contents == [M.d] else f"({text})"


def _script(element: Element, tag: str, sign: str) -> str:
    text = _grouped(element, tag)
    return sign + text if text else ""


def _setting(element: Element, name: str, default: str) -> str:
    found = child(element, f"{element.tag!s}Pr", getattr(M, name))
    return default if found is None else found.get(M.val, "")


def _scripts(element: Element) -> str:
    return _script(element, M.sub, "_") + _script(element, M.sup, "^")


def _each(element: Element, tag: str, separator: str) -> str:
    return separator.join(map(linear, element.iterchildren(tag)))


def _radical(element: Element) -> str:
    degree = _part(element, M.deg)
    return f"√({degree}&{_part(element, M.e)})" if degree else "√" + _grouped(element, M.e)


def _function(element: Element) -> str:
    argument = _grouped(element, M.e)
    return _part(element, M.fName) + ("" if argument.startswith(("(", "[")) else " ") + argument


FORMS: dict[object, Callable[[Element], str]] = {
    M.oMathPara: lambda e: _each(e, M.oMath, "\n"),
    M.f: lambda e: _grouped(e, M.num) + ("¦" if _setting(e, "type", "") == "noBar" else "/") + _grouped(e, M.den),
    M.sSup: lambda e: _grouped(e, M.e) + _scripts(e),
    M.sSub: lambda e: _grouped(e, M.e) + _scripts(e),
    M.sSubSup: lambda e: _grouped(e, M.e) + _scripts(e),
    M.sPre: lambda e: f"({_scripts(e)}){_grouped(e, M.e)}",
    M.rad: _radical,
    M.nary: lambda e: f"{_setting(e, 'chr', '∫')}{_scripts(e)} {_part(e, M.e)}",
    M.d: lambda e: _setting(e, "begChr", "(") + _each(e, M.e, _setting(e, "sepChr", "|")) + _setting(e, "endChr", ")"),
    M.func: _function,
    M.limLow: lambda e: _part(e, M.e) + _script(e, M.lim, "_"),
    M.limUpp: lambda e: _part(e, M.e) + _script(e, M.lim, "^"),
    M.acc: lambda e: _grouped(e, M.e) + _setting(e, "chr", "\u0302"),
    M.bar: lambda e: ("¯" if _setting(e, "pos", "bot") == "top" else "▁") + _grouped(e, M.e),
    M.groupChr: lambda e: _setting(e, "chr", "⏟") + _grouped(e, M.e),
    M.m: lambda e: f"■({_each(e, M.mr, '@')})",
    M.mr: lambda e: _each(e, M.e, "&"),
    M.eqArr: lambda e: f"█({_each(e, M.e, '@')})",
    M.phant: lambda e: "" if _setting(e, "show", "1") in OFF else _part(e, M.e),
}

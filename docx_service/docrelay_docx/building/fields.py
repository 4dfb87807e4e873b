"""Builds fields, such as a page number or a cross-reference."""

from typing import Literal

from docrelay.errors import invalid
from docrelay_docx.building import runs
from docrelay_docx.wordml.elements import Element, W, new


def field_start(code: str, font: Element | None = None) -> list[Element]:
    """The runs that come before a field's result. Each gets a copy of `font`, a w:rPr."""
    if not runs.writable(code, "A field's code").strip():
        raise invalid("A field needs a code, such as PAGE.")
    instruction = new(W.instrText)
    runs.set_text(instruction, f" {code} ")
    return [field_mark("begin", font), runs.run_of([instruction], font), field_mark("separate", font)]


def field(code: str, result: str, font: Element | None = None) -> list[Element]:
    return [*field_start(code, font), runs.new_run(result, font), field_mark("end", font)]


def field_mark(kind: Literal["begin", "separate", "end"], font: Element | None = None) -> Element:
    return runs.run_of([new(W.fldChar, fldCharType=kind)], font)


def simple_field(code: str, result: str) -> Element:
    """A field in one element, which cannot be tracked."""
    return new(W.fldSimple, *runs.text_runs(result), instr=f" {code} ")

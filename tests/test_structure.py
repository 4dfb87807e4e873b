"""The rules of docs/architecture.md that no linter holds."""

import ast
import re
from collections import Counter
from pathlib import Path

from docrelay_runtime.warning_codes import WarningCode

PROJECT = Path(__file__).parents[1]
SOURCES = {
    path.relative_to(PROJECT): path.read_text()
    for folder in ("runtime", "gateway", "docx_service", "pdf_service")
    for path in sorted((PROJECT / folder).rglob("*.py"))
}
MOST_BRANCHES = 20
MOST_MODULES = 18
CHOICES = (ast.If, ast.IfExp, ast.For, ast.AsyncFor, ast.While, ast.ExceptHandler, ast.match_case, ast.Assert)


def branches(function):
    """The cyclomatic complexity. Ruff's own count leaves out `and`, `or` and conditional expressions."""
    count = 1
    for node in ast.walk(function):
        if isinstance(node, CHOICES):
            count += 1
        elif isinstance(node, ast.BoolOp):
            count += len(node.values) - 1
        elif isinstance(node, ast.comprehension):
            count += 1 + len(node.ifs)
    return count


def test_no_function_has_too_many_branches():
    tangled = [
        f"{path}: {node.name}"
        for path, text in SOURCES.items()
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and branches(node) > MOST_BRANCHES
    ]
    assert tangled == []


def test_no_folder_has_too_many_modules():
    sizes = Counter(path.parent for path in SOURCES if not path.stem.startswith("__"))
    assert [folder for folder, size in sizes.items() if size > MOST_MODULES] == []


def test_importing_a_package_loads_nothing():
    packages = {path: ast.parse(text) for path, text in SOURCES.items() if path.name == "__init__.py"}
    assert [path for path, tree in packages.items() if len(tree.body) > bool(ast.get_docstring(tree))] == []


def test_warnings_are_made_in_one_place():
    makers = [path for path, text in SOURCES.items() if re.search(r"\bWarning\(|warnings\.add\(\s*code=", text)]
    assert makers == [Path("runtime/docrelay_runtime/warnings.py")]


def test_every_warning_code_is_given_somewhere():
    named = set(re.findall(r"WarningCode\.([A-Z_]+)", "".join(SOURCES.values())))
    assert named == set(WarningCode)

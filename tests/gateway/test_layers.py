import ast
from pathlib import Path

import docrelay_gateway

PACKAGE = Path(docrelay_gateway.__file__).parent
MODULES = {"os", "shutil", "tempfile", "glob", "fcntl"}
# Less the names that the fence and a Destination use too, such as resolve, exists and replace.
CALLS = {"open", "read_bytes", "read_text", "write_bytes", "write_text", "iterdir", "glob", "rglob", "stat", "is_dir"}
CALLS |= {"is_file", "mkdir", "rename", "unlink", "touch"}


def file_system_uses(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names=names):
                yield from MODULES & {alias.name.partition(".")[0] for alias in names}
            case ast.ImportFrom(module=module) if module in MODULES:
                yield module
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name in CALLS:
                yield name


def test_a_tool_reaches_the_file_system_only_through_the_files_layer():
    modules = [path for layer in ("tools", "calls") for path in (PACKAGE / layer).rglob("*.py")]
    assert list(file_system_uses((PACKAGE / "files/reading.py").read_text()))
    assert [(path.name, use) for path in modules for use in file_system_uses(path.read_text())] == []


def test_no_package_loads_anything_by_itself():
    assert {path.read_text() for path in PACKAGE.rglob("__init__.py")} == {""}

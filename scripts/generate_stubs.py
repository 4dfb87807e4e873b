"""Writes the Python stubs for protos/, and each file's comments as JSON, which become the tools' descriptions.

With --check, writes nothing and fails if a committed file is out of date.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorSet

PROTOS = Path(__file__).resolve().parent.parent / "protos"
PACKAGE = Path("docrelay/v1")
GENERATED = ("*_pb2*.py", "*_pb2*.pyi", "*.comments.json")
MESSAGE_TYPE, FIELD = 4, 2  # field numbers in descriptor.proto, as source locations give them


def comments(file):
    found = {}
    for location in file.source_code_info.location:
        match list(location.path):
            case [kind, message] if kind == MESSAGE_TYPE:
                name = file.message_type[message].name
            case [kind, message, part, field] if (kind, part) == (MESSAGE_TYPE, FIELD):
                name = f"{file.message_type[message].name}.{file.message_type[message].field[field].name}"
            case _:
                continue
        found[name] = " ".join(location.leading_comments.split())
    return found


def generate(folder):
    def protoc(pattern, *options):
        sources = sorted(str(path.relative_to(PROTOS)) for path in (PROTOS / PACKAGE).glob(pattern))
        subprocess.run([sys.executable, "-m", "grpc_tools.protoc", "-I.", *options, *sources], cwd=PROTOS, check=True)

    def typed(plugin):
        program = Path(sys.executable).with_name(f"protoc-gen-{plugin}")
        return f"--plugin=protoc-gen-{plugin}={program}", f"--{plugin}_out=quiet:{folder}"

    descriptors = folder / "descriptors"
    protoc("*.proto", f"--python_out={folder}", *typed("mypy"), "--include_source_info", f"-o{descriptors}")
    protoc("*_service.proto", f"--grpc_python_out={folder}", *typed("mypy_grpc"))
    for file in FileDescriptorSet.FromString(descriptors.read_bytes()).file:
        if found := comments(file):
            text = json.dumps(found, indent=1, ensure_ascii=False) + "\n"
            (folder / file.name).with_suffix(".comments.json").write_text(text, encoding="utf-8")


def generated_files(folder):
    return {path.name: path.read_bytes() for pattern in GENERATED for path in (folder / PACKAGE).glob(pattern)}


def main():
    with tempfile.TemporaryDirectory() as scratch:
        generate(Path(scratch))
        fresh = generated_files(Path(scratch))
    committed = generated_files(PROTOS)
    stale = sorted(name for name in fresh | committed if fresh.get(name) != committed.get(name))
    if "--check" in sys.argv:
        sys.exit(f"Out of date: {', '.join(stale)}. Run scripts/generate_stubs.py." if stale else 0)
    for name in stale:
        if name in fresh:
            (PROTOS / PACKAGE / name).write_bytes(fresh[name])
        else:
            (PROTOS / PACKAGE / name).unlink()


if __name__ == "__main__":
    main()

"""Shows what a change does to the product's behaviour, on documents of your own.

    .venv/bin/python scripts/record.py main . ~/documents --only 'edit_word/.*contract'

It records the tool list, and each job's replies, warnings and written parts, at two commits ("." is the working tree),
and compares them. A commit's recording is kept and reused. Exits 1 if they differ.
"""

import argparse
import asyncio
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client
from recording.jobs import JOBS

PROJECT = Path(__file__).resolve().parent.parent
SOURCE_FOLDERS = ("protos", "runtime", "docx_service", "pdf_service", "gateway")
SAMPLES = ("template.docx", "draft.docx")
WORKING_TREE = "."
TOOL_LIST = "tools"
WIDEST_LINE = 220


def git(*arguments):
    return subprocess.run(["git", *arguments], cwd=PROJECT, check=True, capture_output=True).stdout


def as_lines(value):
    return json.dumps(value, indent=1, ensure_ascii=False).splitlines()


def parts_of(path):
    if not zipfile.is_zipfile(path):
        return {"": path.read_bytes()}
    try:
        with zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    except (zipfile.BadZipFile, NotImplementedError):
        return {"": path.read_bytes()}


def written_lines(path, original_parts):
    """Each new or changed XML part, a tag a line. Any other part is given by its hash."""
    for name, content in sorted(parts_of(path).items()):
        yield f"## {path.name} {name}"
        if content == original_parts.get(name):
            yield "as in the original"
        elif name.endswith((".xml", ".rels")):
            yield from content.decode(errors="replace").replace("><", ">\n<").splitlines()
        else:
            yield hashlib.sha256(content).hexdigest()


async def run_job(session, root, job, document):
    lines = []

    async def call(tool, /, *, quiet=False, **arguments):
        result = await session.call_tool(tool, arguments)
        if not quiet:
            lines.append(f"## {tool}")
            lines.extend(as_lines(result.structured_content))
            lines.extend(result.content[-1].text.splitlines())
        return result.structured_content or {}

    path = shutil.copyfile(document, root / f"document{document.suffix}")
    await job(call, path.name)
    written = [item for item in sorted(root.iterdir()) if item != path and item.name not in SAMPLES]
    original_parts = parts_of(path) if written else {}
    for item in written:
        lines.extend(written_lines(item, original_parts))
        item.unlink()
    path.unlink()
    # A file's hash would only repeat that its parts differ.
    return re.sub(r"(sha256\W+)[0-9a-f]{64}", r"\1HASH", "\n".join(lines).replace(str(root), "ROOT"))


async def record(tree, cases, store):
    folders = [PROJECT / "scripts/recording/frozen", *(tree / folder for folder in SOURCE_FOLDERS)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders)), "PYTHONHASHSEED": "0"}
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        for name in SAMPLES:
            shutil.copyfile(PROJECT / "examples" / name, root / name)
        flags = ["--root", str(root), "--log-level", "error", "--no-backup", "--timeout", "600"]
        server = StdioServerParameters(command=sys.executable, args=["-m", "docrelay_gateway", *flags], env=environment)
        store.mkdir(parents=True, exist_ok=True)
        with open(store / "server.log", "w") as log:
            async with stdio_client(server, log) as streams, ClientSession(*streams) as session:
                await session.initialize()
                tools = await session.list_tools()
                keep(store / TOOL_LIST, "\n".join(as_lines(tools.model_dump(mode="json", exclude_none=True))))
                for name, (job, document) in cases.items():
                    keep(store / name, await run_job(session, root, job, document))


def keep(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def recording_of(revision, cases, store):
    """The folder that holds it."""
    if revision == WORKING_TREE:
        folder = store / f"working-{PROJECT.name}"
        asyncio.run(record(PROJECT, cases, folder))
        return folder
    folder = store / git("rev-parse", revision).decode().strip()
    missing = {name: case for name, case in cases.items() if not (folder / name).exists()}
    if missing or not (folder / TOOL_LIST).exists():
        with tempfile.TemporaryDirectory() as tree:
            subprocess.run(["tar", "-x"], cwd=tree, input=git("archive", revision), check=True)
            asyncio.run(record(Path(tree), missing, folder))
    return folder


def find_cases(folders, only):
    cases = {}
    for folder in folders:
        for document in sorted(folder.rglob("*")):
            for job in JOBS.get(document.suffix, ()):
                name = f"{job.__name__}/{folder.name}/{document.relative_to(folder)}"
                if re.search(only, name):
                    cases[name] = (job, document)
    return cases


def show_difference(old, new, most_lines):
    # difflib takes minutes on a long document's repeated tags.
    difference = subprocess.run(["diff", "--text", "-U1", old, new], capture_output=True, encoding="utf-8").stdout
    lines = difference.splitlines()[2:]
    for line in lines[:most_lines]:
        print(f"    {line[:WIDEST_LINE]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("old")
    parser.add_argument("new")
    parser.add_argument("folders", nargs="+", type=lambda name: Path(name).resolve())
    parser.add_argument("--only", default="", help="a pattern for the cases, each named JOB/FOLDER/FILE")
    parser.add_argument("--lines", type=int, default=8, help="how much of each difference to show")
    parser.add_argument("--store", type=Path, default=Path.home() / ".cache/docrelay-recordings")
    given = parser.parse_args()
    cases = find_cases(given.folders, given.only)
    old, new = (recording_of(revision, cases, given.store) for revision in (given.old, given.new))
    names = [TOOL_LIST, *cases]
    differing = [name for name in names if (old / name).read_bytes() != (new / name).read_bytes()]
    for name in differing:
        print(name)
        show_difference(old / name, new / name, given.lines)
    print(f"{len(differing)} of {len(names)} differ. In full: diff -r {old} {new}")
    sys.exit(bool(differing))


if __name__ == "__main__":
    main()

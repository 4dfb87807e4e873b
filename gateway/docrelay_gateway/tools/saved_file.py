"""What a tool that wrote a file says about it."""

from docrelay_gateway.calls.saving import Destination, NewFile, Saved
from docrelay_gateway.schema.replies import to_json
from docrelay_gateway.schema.shapes import Json


def saved_lines(data: Json, outcome: str = "Wrote") -> list[str]:
    """How the text of a writer that has `dry_run` opens."""
    if data["dry_run"]:
        outcome = "Dry run: nothing written to"
    lines = [f"{outcome} {data['path']}; sha256 {data['sha256']}"]
    if "backup" in data:
        lines.append(f"Backup: {data['backup']}")
    return lines


async def save_to_out_path(destination: Destination, content: bytes, data: Json) -> str:
    """For a reader that also saves what it read. Adds the outcome to `data`, and gives it as a line of text."""
    return note_out_path(await destination.replace(await NewFile.of(content)), data)


def note_out_path(saved: Saved, data: Json) -> str:
    data["out_path"] = str(saved.path)
    data["warnings"] += map(to_json, saved.warnings)
    if not saved.backup:
        return f"Saved as {saved.path}."
    data["backup"] = str(saved.backup)
    return f"Saved as {saved.path}. What was there is now {saved.backup}."

"""A match in a Word file, as a line of text."""

from docrelay_gateway.schema.shapes import Json


def line(hit: Json) -> str:
    notes = [str(hit["index"])]
    if hit.get("story"):
        notes.append(hit["story"])
    if "clause" in hit:
        notes.append(f"clause {hit['clause']}")
    struck = "".join(f" [struck out: {phrase}]" for phrase in hit.get("struck", []))
    return f"[{', '.join(notes)}] {hit['snippet']}{struck}"

"""How a reply's text names a place in a PDF."""

import json

from docrelay_gateway.schema.shapes import Json


def bookmark(entry: Json) -> str:
    if "page" in entry:
        return f"{entry['title']} (page {entry['page']})"
    return str(entry["title"])


def region(rectangle: Json) -> str:
    """As pdf_render_page takes it."""
    return json.dumps(rectangle, separators=(",", ":"))


def printed_number(item: Json) -> list[str]:
    """A note of the number that a page shows, if that is not its position."""
    if "label" in item and item["label"] != str(item["page"]):
        return [f"printed {item['label']}"]
    return []

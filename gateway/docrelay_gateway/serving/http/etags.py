"""A file's ETag is its sha256."""

ANY_VERSION = "*"


def of(sha256: str) -> str:
    return f'"{sha256}"'


def names(header: str, sha256: str) -> bool:
    """Whether an If-Match or If-None-Match header names this version. A tag that a proxy made weak still does."""
    tags = {tag.strip().removeprefix("W/").strip('"').lower() for tag in header.split(",")}
    return bool(tags & {sha256, ANY_VERSION})

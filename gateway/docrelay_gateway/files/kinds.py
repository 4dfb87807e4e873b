"""The kinds of file that tools read and write, each as its suffixes."""

Kind = tuple[str, ...]

WORD: Kind = (".docx", ".docm", ".dotx", ".dotm")
PDF: Kind = (".pdf",)
PNG: Kind = (".png",)
JPEG: Kind = (".jpg", ".jpeg")
CSV: Kind = (".csv",)
JSON: Kind = (".json",)
PICTURE: Kind = (*PNG, *JPEG, ".gif", ".bmp", ".tif", ".tiff", ".wmf", ".emf", ".webp", ".avif")
CONVERTIBLE: Kind = (".doc", ".odt", ".rtf")
EVERY: Kind = (*WORD, *PDF, *CONVERTIBLE, *PICTURE, *CSV, *JSON)


def are_of(kind: Kind, *names: str) -> bool:
    return all(name.lower().endswith(kind) for name in names)

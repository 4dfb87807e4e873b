"""The docx service: bytes in, bytes out."""

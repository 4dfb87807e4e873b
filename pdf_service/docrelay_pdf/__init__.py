"""The pdf service: bytes in, results out."""

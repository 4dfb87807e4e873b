"""Edits: operations plan changes against the original document, and a batch then applies them."""

"""Turns Markdown into Word content, in a document's own styles."""

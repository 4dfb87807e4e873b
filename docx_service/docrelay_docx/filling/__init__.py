"""Finds and fills a template's placeholders, content controls and form fields."""

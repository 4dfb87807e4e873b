"""Finds a schema's fields in a PDF. `extraction` is the way in; `languages/` holds every word that the rules know."""

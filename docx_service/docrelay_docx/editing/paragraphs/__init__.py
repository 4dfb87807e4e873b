"""Changes to whole paragraphs: where new ones go and what they look like, moves, formatting and list levels."""

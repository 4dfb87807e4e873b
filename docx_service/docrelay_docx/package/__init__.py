"""A Word file as a ZIP of XML parts, rewritten only where it changes."""

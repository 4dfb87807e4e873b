"""From the glyphs and drawings of a page to its headings, paragraphs and tables. Only workers run this."""

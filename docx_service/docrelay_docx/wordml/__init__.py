"""The WordprocessingML inside a package: its paragraphs, their text and their styles."""

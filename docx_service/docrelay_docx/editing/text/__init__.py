"""Changes within one paragraph: its runs, the words that differ, and the look of new text."""

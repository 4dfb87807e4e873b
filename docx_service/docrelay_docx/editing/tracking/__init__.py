"""Tracked changes: writing them, accepting and rejecting them, and proving a redline."""

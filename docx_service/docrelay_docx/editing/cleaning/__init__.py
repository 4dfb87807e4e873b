"""Finds what a file says of people and of its own history, and removes it."""

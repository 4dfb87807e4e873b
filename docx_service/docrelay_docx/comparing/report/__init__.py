"""Tells the caller how the files differ: the list of differences, and the warnings."""

"""Finds what in the revised file answers to what in the original."""

"""Writes the steps into the original as tracked changes, and proves them."""

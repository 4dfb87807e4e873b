"""Comparing two Word files: read both, plan the steps from one to the other, list them, and write them as a redline."""

"""Moves the work that depends only on constants into functions that can run once."""

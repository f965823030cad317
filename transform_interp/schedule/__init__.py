"""Runs a checked schedule against a kernel, one statement at a time."""

"""Errors, limits, files and worker processes. Nothing here knows what a kernel is."""

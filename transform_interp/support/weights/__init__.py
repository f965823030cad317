"""Keeps the large constants of a kernel out of its text, in a file that processes share."""

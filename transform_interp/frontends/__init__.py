"""Compiles the programs of other frameworks."""

"""Runs a script in upstream's transform dialect as a schedule."""

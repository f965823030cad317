"""Runs the phases of a compilation in order. It runs in a worker process."""

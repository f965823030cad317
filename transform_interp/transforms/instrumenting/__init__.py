"""Adds run-time tests, counters and clocks to a scheduled kernel."""

"""Searches a schedule's params for the fastest kernel."""

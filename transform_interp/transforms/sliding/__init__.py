"""Sliding windows: a staged input keeps the rows that consecutive iterations share."""

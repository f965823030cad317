"""Declared memories: which buffers are in one, when each is live, and where it lies."""

"""Rewrites of a whole graph of ops on tensors, before any of them is tiled."""

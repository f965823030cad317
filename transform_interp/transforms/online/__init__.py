"""Runs reductions that depend on each other in one loop, as online softmax does."""

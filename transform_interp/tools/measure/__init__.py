"""Runs compiled kernels on generated inputs, to compare and time them. This happens in workers."""

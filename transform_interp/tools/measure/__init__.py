"""Runs compiled kernels on made-up inputs, to compare and time them. This happens in workers."""

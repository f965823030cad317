"""Ops of the user's own dialect, and calls of functions from outside the kernel."""

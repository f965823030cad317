"""Loads and calls compiled code. Never imports the MLIR bindings."""

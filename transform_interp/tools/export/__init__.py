"""Writes a kernel out for programs that have neither Python nor MLIR, and loads it back."""

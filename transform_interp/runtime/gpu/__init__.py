"""Runs a GPU program's steps on a device. None of this needs MLIR."""

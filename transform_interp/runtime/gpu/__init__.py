"""Runs a GPU program's host actions on a device. None of this needs MLIR."""

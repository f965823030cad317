"""Launches PTX on an NVIDIA GPU. None of this needs MLIR."""

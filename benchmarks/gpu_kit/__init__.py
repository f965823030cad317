"""The test kit for a GPU. `benchmarks/cuda_kit.py` copies this package into the folder that it writes."""

"""NVIDIA GPUs: PTX with `cp.async`, `ldmatrix` and `mma.sync`."""

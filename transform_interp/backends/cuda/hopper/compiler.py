"""Compiles launches for `sm_90a`."""

from ..compiler import CudaCompiler


class HopperCompiler(CudaCompiler):
    ptx_version = "ptx80"  # the first with sm_90a; drivers since CUDA 12.0 read it

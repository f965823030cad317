"""The schedule and the operands of the matmul on which calls are tested."""

from helpers.kernels import MM
from helpers.running import integers

EVERYTHING = f"""{MM}j, k = tile(mm, [0, 16, 4])
multibuffer(stage(mm, operand=1, at=k, block=[0, 8]), 2)
pipeline(k)
tile(mm, [3, 8, 1])
vectorize(mm)"""
A, B, C = integers(7, 9), integers(9, 21), integers(7, 21)

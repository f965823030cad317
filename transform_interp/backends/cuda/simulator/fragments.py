"""How the matrix instructions spread matrices over a warp, as the PTX manual lays down."""

import numpy as np

from ....runtime.arrays import Array


def distribute(rows: Array, count: int, transposed: bool) -> list[Array]:
    """The registers that `ldmatrix` loads, given the 16 bytes at each lane's address."""
    matrices = rows.view(np.uint16).reshape(-1, 4, 8, 8)
    matrices = matrices.swapaxes(2, 3) if transposed else matrices
    # Lane 4 r + c has elements 2 c and 2 c + 1 of row r.
    return [np.ascontiguousarray(matrices[:, n]).view(np.uint32).ravel() for n in range(count)]


def collect(registers: list[Array], transposed: bool) -> Array:
    """The 16 bytes that `stmatrix` stores at each lane's address."""
    matrices = np.zeros((len(registers[0]) // 32, 4, 8, 8), np.uint16)
    for n, register in enumerate(registers):
        matrices[:, n] = np.ascontiguousarray(register).view(np.uint16).reshape(-1, 8, 8)
    matrices = np.ascontiguousarray(matrices.swapaxes(2, 3)) if transposed else matrices
    return matrices.reshape(-1, 8).view(np.uint8)


def multiply(a: list[Array], b: list[Array], c: list[Array]) -> list[Array]:
    """m16n8k16, row by column. Each register of `a` and `b` has two elements for each lane."""
    a0, a1, a2, a3, b0, b1 = (pair.astype(np.float32).reshape(-1, 8, 8) for pair in (*a, *b))
    b0, b1 = b0.swapaxes(1, 2), b1.swapaxes(1, 2)  # a lane's pair runs along k
    halves = [(a0 @ b0 + a2 @ b1).reshape(-1, 2), (a1 @ b0 + a3 @ b1).reshape(-1, 2)]
    return [old + halves[n // 2][:, n % 2] for n, old in enumerate(c)]

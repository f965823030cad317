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


def rows_of_warps(a: list[Array]) -> Array:
    """The 16 x 16 matrix of each warp, from four registers with two elements for each lane."""
    quarters = np.stack(a).astype(np.float32).reshape(2, 2, -1, 8, 8)  # by k, and then by row
    return quarters.transpose(2, 1, 3, 0, 4).reshape(-1, 16, 16)


def accumulators_of(sums: Array) -> Array:
    """The registers in which `wgmma` leaves these matrices, with 16 rows to each warp."""
    # Register 4 n + 2 h + e of lane 4 r + c has row 8 h + r and column 8 n + 2 c + e.
    parts = sums.reshape(-1, 2, 8, sums.shape[-1] // 8, 4, 2)
    return parts.transpose(3, 1, 5, 0, 2, 4).reshape(sums.shape[-1] // 2, -1)

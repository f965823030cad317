"""Decides whether tensor cores can compute a linalg op."""

from dataclasses import dataclass

from mlir import ir

from ...analysis import effects
from ...analysis.bounds import alignment, constant_bound
from ...analysis.windows import window_of
from ...ir import marks, ops, patterns
from ...ir.structured import Structured
from ...support import limits
from ...support.errors import Refusal
from ...transforms.rewriting.tiling import extent
from .nests import GROUP_SIZES

FRAGMENT = 16  # tensor cores take their operands in square fragments of this size
WARPGROUP_ROWS = 4 * FRAGMENT  # one `wgmma` computes this many rows
_ELEMENT_TYPES = (["f16", "f16", "f32"], ["bf16", "bf16", "f32"])
_MAX_DEPTH = 256
_NOT_A_MATMUL = (
    "tensor cores need each operand indexed by plain dimensions, as in a matmul",
    "for a convolution, use im2col first",
)


@dataclass(frozen=True)
class Contraction:
    """The loop dimensions that play the parts of m, n and k in `c[m, n] += a[m, k] * b[k, n]`."""

    m: int
    n: int
    k: int


def whole_fragments(size: int) -> int:
    return max(-(-size // FRAGMENT), 1) * FRAGMENT


def is_on_warpgroups(op: ir.Operation) -> bool:
    """Whether the op becomes `wgmma`."""
    is_marked = marks.text(op, marks.REGISTERS) == marks.TENSOR_CORE
    return is_marked and marks.levels_around(op)[:1] == [marks.WARPGROUPS]


def padded_extent(linalg: Structured, dimension: int, size: int) -> int:
    """What the tensor cores compute along a dimension of which the op has `size`."""
    if is_on_warpgroups(linalg.op) and dimension == contraction_of(linalg).m:
        return max(-(-size // WARPGROUP_ROWS), 1) * WARPGROUP_ROWS
    return whole_fragments(size)


def contraction_of(linalg: Structured) -> Contraction:
    op, factors = linalg.op, patterns.factors(linalg)
    elements = [str(argument.type) for argument in linalg.body.arguments]
    if sorted(factors or ()) != [0, 1] or elements not in _ELEMENT_TYPES:
        cause = "tensor cores sum products of two f16, or two bf16, operands into f32"
        raise Refusal(cause, fix="for other types, use map_threads and vectorize", op=op)
    casts = [cast for cast in ops.children(linalg.body) if len(cast.operands) == 1 and cast.results]
    if [(cast.name, str(cast.results[0].type)) for cast in casts] != [("arith.extf", "f32")] * 2:
        raise Refusal("tensor cores multiply in f32, but this op rounds its products", op=op)
    a, b, c = ([s.dimension for s in subscripts] for subscripts in linalg.subscripts)
    rows = [d for d in a if d in c and d not in b]
    columns = [d for d in b if d in c and d not in a]
    if None in a + b + c or not rows or not columns or not linalg.reductions:
        raise Refusal(*_NOT_A_MATMUL, op=op)
    m, n, k = rows[-1] or 0, columns[-1] or 0, linalg.reductions[-1]
    if (
        any(len(set(dimensions)) < len(dimensions) for dimensions in (a, b, c))
        or k not in a
        or k not in b
    ):
        raise Refusal(*_NOT_A_MATMUL, op=op)
    return Contraction(m, n, k)


def check_tile(linalg: Structured) -> None:
    """Refuses a tile that tensor cores cannot compute. The op is bufferized and mapped by now."""
    op, roles = linalg.op, contraction_of(linalg)
    level = next(iter(marks.levels_around(op)), None)
    if level not in (marks.WARPS, marks.WARPGROUPS):
        fix = "tile it, and map those loops with map_warps or map_warpgroups"
        raise Refusal("a whole warp has to run the op", fix=fix, op=op)
    for number, dimension in enumerate((roles.m, roles.n)):
        _check_operand(linalg, number, (dimension, roles.k))
    bounds = [constant_bound(extent(linalg, d)) for d in range(linalg.rank)]
    for dimension, bound in enumerate(bounds):
        if bound is None or (bound > 1 and dimension not in (roles.m, roles.n, roles.k)):
            wanted = "a constant" if dimension in (roles.m, roles.n, roles.k) else "1"
            raise Refusal(f"dimension {dimension} is not bounded by {wanted}", fix="tile it", op=op)
    sizes = (padded_extent(linalg, d, bounds[d] or 0) for d in (roles.m, roles.n, roles.k))
    rows, columns, depth = sizes
    is_over = f"a {level[:-1]}'s tile of {rows} x {columns} x {depth} is over the limit of"
    if rows * columns // GROUP_SIZES[level] > (limit := limits.THREAD_TILE_ELEMENTS):
        fix = f"divide the result among more {level}, or use smaller tiles"
        raise Refusal(f"{is_over} {limit} sums for each thread", fix=fix, op=op)
    if depth > _MAX_DEPTH:
        raise Refusal(f"{is_over} {_MAX_DEPTH} along K", fix="tile the reduction further", op=op)


def _check_operand(linalg: Structured, number: int, dimensions: tuple[int, int]) -> None:
    window = window_of(linalg.operands[number])
    allocation = ops.producer(effects.underlying(window.base), *ops.ALLOCATIONS)
    plain = ops.producer(window.base, "memref.view", *ops.ALLOCATIONS) is not None
    if allocation is None or marks.levels_around(allocation)[:1] != [marks.BLOCKS] or not plain:
        cause = f"operand {number} is not a plain buffer in shared memory"
        fix = "stage it inside the blocks and outside the warps, without 'block' or 'order'"
        raise Refusal(cause, fix=fix, op=linalg.op)
    last = window.base.type.rank - 1
    along_rows = window.kept[-1] == last and linalg.subscripts[number][-1].dimension in dimensions
    if not (window.base.type.has_static_shape and along_rows) or alignment(window.offsets[-1]) % 8:
        cause = f"the tiles of operand {number} must be rows that begin at a multiple of 8 elements"
        raise Refusal(cause, fix="use tile sizes that are multiples of 16", op=linalg.op)
    if is_on_warpgroups(linalg.op):
        _check_matrix(linalg, number, dimensions)


def _check_matrix(linalg: Structured, number: int, dimensions: tuple[int, int]) -> None:
    """`wgmma` is given only a matrix's first address, so its rows must follow each other."""
    window, subscripts = window_of(linalg.operands[number]), linalg.subscripts[number]
    rows, _ = (axis for axis, s in zip(window.kept, subscripts) if s.dimension in dimensions)
    if any(size != 1 for size in window.base.type.shape[rows + 1 : -1]):
        cause = f"the buffer of operand {number} has another axis between its rows and its columns"
        raise Refusal(cause, fix="tile that dimension by 1 before staging", op=linalg.op)
    if any(alignment(window.offsets[axis]) % FRAGMENT for axis in (rows, -1)):
        cause = f"a warpgroup's tiles of operand {number} must begin at multiples of {FRAGMENT}"
        raise Refusal(cause, fix="use tile sizes that are multiples of 16", op=linalg.op)

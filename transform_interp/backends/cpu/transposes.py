"""Copies that transpose, a square of vectors at a time.

Each round interleaves row `i` of the square with row `i + n / 2`. After log2(n) rounds, the rows
are the old columns. What is left over at the edges is copied an element at a time.
"""

from contextlib import ExitStack

from mlir import ir
from mlir.dialects import vector

from ...analysis.bounds import constant_bound
from ...analysis.linear import Linear, linear
from ...ir import ops
from ...ir.structured import Structured
from ...program.host import Host
from ...transforms.rewriting import build, tiling
from ...transforms.vectorizing.lanes import Lanes

_LARGEST_SIDE, _SMALLEST_SIDE = 16, 4


def transpose_by_vectors(linalg: Structured, host: Host) -> bool:
    """Rewrites the op if it is a copy whose two sides are contiguous along different dimensions."""
    if not _is_copy(linalg):
        return False
    read, written = _contiguous_dimension(linalg, 0), _contiguous_dimension(linalg, 1)
    if read is None or written is None or read == written:
        return False
    side = min(host.vector_bytes * 8 // linalg.body.arguments[0].type.width, _LARGEST_SIDE)
    for bound in filter(None, (constant_bound(tiling.extent(linalg, d)) for d in (read, written))):
        side = min(side, ops.next_power_of_two(bound + 1) // 2)
    if side < _SMALLEST_SIDE:
        return False
    sizes = [tiling.extent(linalg, d) for d in range(linalg.rank)]
    whole = {d: build.quotient(sizes[d], side) * side for d in (written, read)}
    with ExitStack() as nest:
        point = {}
        for d in [*(d for d in range(linalg.rank) if d not in whole), *whole]:
            loop = build.loop(0, whole.get(d, sizes[d]), side if d in whole else 1)
            point[d] = nest.enter_context(build.inside(loop)).induction
        _square(linalg, point, read, written, side)
    rest = {d: (end, sizes[d] - end) for d, end in whole.items()}
    for edge in ({read: rest[read]}, {read: (Linear(), whole[read]), written: rest[written]}):
        if all(size.constant != 0 for _, size in edge.values()):
            copy = linalg.op.clone().operation
            with ir.InsertionPoint(copy):
                tiling.restrict(Structured(copy), edge)
    linalg.op.erase()
    return True


def _is_copy(linalg: Structured) -> bool:
    element = linalg.body.arguments[0].type
    return (
        len(linalg.operands) == 2
        and len(ops.children(linalg.body)) == 1
        and linalg.yielded == [linalg.body.arguments[0]]
        and all(ops.is_memref(each) and ops.is_strided(each) for each in linalg.operands)
        and linalg.covers(0)
        and linalg.covers(1)
        and isinstance(element, ir.IntegerType | ir.FloatType)
        and element.width in (8, 16, 32, 64)
        and getattr(element, "is_signless", True)
    )


def _contiguous_dimension(linalg: Structured, operand: int) -> int | None:
    type_ = linalg.operands[operand].type
    axes = zip(type_.get_strides_and_offset()[0], type_.shape, linalg.subscripts[operand])
    return next((s.dimension for stride, size, s in axes if stride == 1 and size != 1), None)


def _square(
    linalg: Structured, corner: dict[int, ir.Value], read: int, written: int, side: int
) -> None:
    def moved(dimension: int, by: int) -> dict[int, ir.Value]:
        return {**corner, dimension: build.index(linear(corner[dimension]) + by)}

    source, destination = linalg.operands
    rows = [Lanes(read, side, None).read(linalg, 0, source, moved(written, n)) for n in range(side)]
    half = side // 2
    halves = [
        [lane + n * side for lane in range(at, at + half) for n in (0, 1)] for at in (0, half)
    ]
    for _ in range(side.bit_length() - 1):
        rows = [vector.shuffle(a, b, mask) for a, b in zip(rows, rows[half:]) for mask in halves]
    for n, row in enumerate(rows):
        Lanes(written, side, None).write(linalg, 1, row, destination, moved(read, n))

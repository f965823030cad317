"""`pack` rewrites a linalg op to work on operands that are stored in blocks."""

from mlir import ir
from mlir.dialects import arith
from mlir.dialects import linalg as linalg_ops

from ...analysis.linear import sizes_of
from ...ir import ops
from ...ir.handles import Handle
from ...ir.structured import Structured
from ...language.kinds import Kind, Known, Parameter
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.rewriting import build, generics, padding, reshaping
from . import checks
from .declaration import statement


@statement(
    "pack",
    Parameter("op", Kind.OP),
    Parameter("sizes", Kind.LIST, Kind.INTEGER),
    returns=lambda _: Known(Kind.LIST, (Known(Kind.OP), Known(Kind.OP))),
)
def pack(context: TransformContext, op: Handle, sizes: list[int]) -> list[Handle]:
    """Copies an op's operands into a blocked layout, runs the op there, and unpacks the results.

    Returns two handles: the generics that pack, in operand order, and the generics that unpack.
    Each dimension with a non-zero size now counts blocks, and the op gets a new dimension at the
    end for the position within the block. Operands are padded as by `pad`, with the same refusals.
    `pack` copies each operand whole; to pack one tile at a time, use `stage` with `block`.

    Handles: `op` names the `linalg.generic` on the packed operands.

    ```sched
    mm = match("linalg.matmul")
    packs, unpacks = pack(mm, [4, 16, 0])   # dimensions: M / 4, N / 16, K, 4, 16
    tile(mm, [1, 1, 1])
    vectorize(mm)
    ```
    """
    packs: list[ir.Operation] = []
    unpacks: list[ir.Operation] = []
    for member in checks.on_tensors(context, op):
        linalg = Structured(member)
        checks.sizes_for(context, linalg, sizes)
        blocks = {dimension: int(size) for dimension, size in enumerate(sizes) if size}
        _check(context, linalg, blocks)
        with context.building_for(member), ir.InsertionPoint(member):
            _pack(context, linalg, blocks, packs, unpacks)
    return [context.tracker.handle(packs), context.tracker.handle(unpacks)]


def _check(context: TransformContext, linalg: Structured, blocks: dict[int, int]) -> None:
    for number, subscripts in enumerate(linalg.subscripts):
        if any(s.dimension is None and blocks.keys() & s.coefficients for s in subscripts):
            cause = f"a packed dimension is part of a compound subscript of operand {number}"
            fix = "give it size 0, or use im2col first"
            raise Refusal(cause, context.quote(linalg.op), fix=fix)
    if not linalg.commutes and blocks.keys() & linalg.reductions:
        cause = "this reorders a reduction whose result depends on the order"
        raise Refusal(cause, context.quote(linalg.op), fix="give the reduction dimensions size 0")


def _pack(
    context: TransformContext,
    linalg: Structured,
    blocks: dict[int, int],
    packs: list[ir.Operation],
    unpacks: list[ir.Operation],
) -> None:
    rank, originals = linalg.rank + len(blocks), linalg.operands
    inner_dimension = {dimension: linalg.rank + n for n, dimension in enumerate(blocks)}
    multiples = [blocks.get(dimension, 0) for dimension in range(linalg.rank)]
    layouts: dict[int, _BlockedLayout] = {}
    operands, maps = [], []
    padded = padding.padded_operands(context, linalg, multiples)
    for number, (operand, subscripts) in enumerate(zip(padded, linalg.subscripts)):
        packed = {axis: s.dimension for axis, s in enumerate(subscripts) if s.dimension in blocks}
        extra = [ir.AffineExpr.get_dim(inner_dimension[d]) for d in packed.values()]
        maps.append(ir.AffineMap.get(rank, 0, [*linalg.maps[number].results, *extra]))
        if packed:
            layouts[number] = _BlockedLayout(operand, {a: blocks[d] for a, d in packed.items()})
            packs.append(layouts[number].pack(operand))
        operands.append(packs[-1].result if packed else operand)
    for op in ops.walk(linalg.op):
        if op.name == "linalg.index" and (dimension := op.attributes["dim"].value) in blocks:
            uses = ops.uses(op.result)
            with ir.InsertionPoint.after(op):
                first = arith.muli(op.result, build.constant(blocks[dimension]))
                inside = linalg_ops.IndexOp(inner_dimension[dimension]).result
                build.redirect(uses, arith.addi(first, inside))
    results = list(generics.rebuilt(context.tracker, linalg, operands, maps).results)
    for position, number in enumerate(linalg.outputs):
        if layout := layouts.get(number):
            unpacks.append(layout.unpack(results[position]))
            whole = reshaping.collapse(unpacks[-1].result, layout.groups)
            results[position] = padding.without_padding(whole, originals[number])
    generics.supersede(context.tracker, linalg.op, results)


class _BlockedLayout:
    """A blocked layout: some axes are split in two, and the inner halves move to the end."""

    def __init__(self, padded: ir.Value, blocks: dict[int, int]) -> None:
        self.groups: list[list[int]] = []
        self.sizes: list[build.Index] = []
        for axis, size in enumerate(sizes_of(padded)):
            first = len(self.sizes)
            block = blocks.get(axis)
            self.sizes += [build.quotient(size, block), block] if block else [size]
            self.groups.append(list(range(first, len(self.sizes))))
        self.order = [g[0] for g in self.groups] + [g[1] for g in self.groups if len(g) > 1]
        rank = len(self.sizes)
        self.maps = [generics.projection(rank, axes) for axes in (range(rank), self.order)]

    def pack(self, padded: ir.Value) -> ir.Operation:
        packed = generics.blank(padded, [self.sizes[axis] for axis in self.order])
        return generics.copy(reshaping.expand(padded, self.groups, self.sizes), packed, self.maps)

    def unpack(self, packed: ir.Value) -> ir.Operation:
        return generics.copy(packed, generics.blank(packed, self.sizes), self.maps[::-1])

"""Turns strided reads into one load, if interleaving them gives elements that are neighbours.

    interleave(b[p, j : j + 16, 0], b[p, j : j + 16, 1])   for memref<?x64x2xbf16>
    ->  the 32 elements from b[p, j, 0]

The vectorizer reads the groups of a dot product like this before it is known how they are stored.
"""

from mlir import ir
from mlir.dialects import arith, llvm, vector

from ...analysis import effects
from ...analysis.linear import Linear, linear
from ...ir import ops
from ...transforms.rewriting import build


def merge_interleaved_reads(module: ir.Operation) -> None:
    for op in reversed([op for op in ops.walk(module) if op.name == "vector.interleave"]):
        reads = [ops.producer(part, "vector.transfer_read") for part in _parts(op.result)]
        if not ops.is_unused(op) and None not in reads and _are_neighbours(reads):
            with ir.InsertionPoint(reads[0]), op.location:
                op.result.replace_all_uses_with(_load(reads[0], op.result.type))
        if ops.is_unused(op):
            op.erase()


def _parts(value: ir.Value) -> list[ir.Value | None]:
    """The vectors that give the elements of `value` in turn."""
    if (op := ops.producer(value, "vector.interleave")) is None:
        return [value]
    even, odd = map(_parts, op.operands)
    return [part for pair in zip(even, odd) for part in pair] if len(even) == len(odd) else [value]


def _are_neighbours(reads: list[ir.Operation]) -> bool:
    first = reads[0]
    view, type_ = first.operands[0], first.result.type
    if type_.rank != 1 or type_.scalable or not ops.is_memref(view) or not ops.is_strided(view):
        return False
    rank, strides = view.type.rank, view.type.get_strides_and_offset()[0]
    along = first.attributes["permutation_map"].value.results[0]
    if not isinstance(along, ir.AffineDimExpr) or strides[along.position] != len(reads):
        return False
    if not first.attributes["in_bounds"][0].value or first.parent.name == "vector.mask":
        return False
    if view.type.element_type != type_.element_type or _group_bits(first, len(reads)) > 64:
        return False
    for number, read in enumerate(reads):
        if not _differ_only_in_indices(first, read):
            return False
        pairs = zip(first.operands[1 : 1 + rank], read.operands[1 : 1 + rank], strides)
        distance = sum(((linear(b) - linear(a)) * stride for a, b, stride in pairs), Linear())
        if distance.constant != number:
            return False
    return not _may_write_between(reads)


def _group_bits(read: ir.Operation, size: int) -> int:
    return 8 * (ops.element_bytes(read.result.type.element_type) or 64) * size


def _differ_only_in_indices(first: ir.Operation, other: ir.Operation) -> bool:
    def rest(read: ir.Operation) -> list[object]:
        view, *operands = read.operands
        attributes = (read.attributes[name] for name in ("permutation_map", "in_bounds"))
        return [read.block, view, *operands[view.type.rank :], *attributes]

    return rest(first) == rest(other)


def _may_write_between(reads: list[ir.Operation]) -> bool:
    first, *_, last = sorted(reads, key=ops.SOURCE_ORDER)
    return any(a.writes for op in ops.between(first, last) for a in effects.accesses(op))


def _load(first: ir.Operation, type_: ir.Type) -> ir.Value:
    view, *operands = first.operands
    indices, (padding, *mask) = operands[: view.type.rank], operands[view.type.rank :]
    if not mask:
        return vector.load(type_, view, indices)
    # A group is one masked element, since AVX2 can mask no smaller ones.
    (lanes,) = first.result.type.shape
    group = ir.IntegerType.get_signless(_group_bits(first, type_.shape[0] // lanes))
    groups = ir.VectorType.get([lanes], group)
    address = arith.index_cast(ir.IntegerType.get_signless(64), build.address(view, indices)[0])
    pointer = llvm.inttoptr(llvm.PointerType.get(), address)
    passed = vector.bitcast(groups, vector.broadcast(type_, padding))
    return vector.bitcast(
        type_, llvm.intr_masked_load(groups, pointer, mask[0], 1, pass_thru=passed)
    )

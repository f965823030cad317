"""For one op that is not control flow: what it assumes about sizes, and its results' sizes."""

from collections.abc import Collection, Sequence

from mlir import ir

from ..ir import op_models, ops, transfers
from ..ir.ops import Mixed
from ..ir.packs import PACKS, Pack
from ..ir.reshapes import MEMREF_RESHAPES, TENSOR_RESHAPES, Reshape
from ..ir.slices import SLICES, Slice, padding
from ..ir.structured import Structured, is_structured
from ..program.op_model import OpModel
from . import effects
from .linear import destination, given_sizes
from .size_facts import DISAGREE, NEGATIVE, TOO_SMALL, Bounds, Context, Known, SizeFacts, within
from .size_terms import Size, bits

# The accesses whose indices are read here. Any other, such as a masked one, gets a guard.
_PLAIN_ACCESSES = {
    *("memref.load", "affine.load", "tensor.extract", "vector.load", "vector.transfer_read"),
    *("memref.store", "affine.store", "tensor.insert", "vector.store", "vector.transfer_write"),
}
_SIZED_BY_OPERANDS = (*ops.ALLOCATIONS, "tensor.empty", "tensor.generate", "tensor.splat")
_MAX_DEFERRED = 64  # how many checks a chain of slices passes on to its users
_ARITHMETIC = ("add", "sub", "mul", "div", "rem", "neg", "max", "min")


def read_op(facts: SizeFacts, op: ir.Operation, context: Context) -> Sequence[Known]:
    name, operands = op.name, [facts.of(operand) for operand in op.operands]
    if does_uncounted_work(op):
        facts.work.append((None, None))
    model = op_models.of(op)
    is_indexed = isinstance(model, op_models.Indexed)
    is_irregular = name in (*transfers.STARTS, *transfers.DMA_WAITS, "memref.view")
    if is_irregular or (is_indexed and name not in _PLAIN_ACCESSES):
        facts.unproven.add(op)
    if name == "linalg.index":
        return [Known(facts.indices.get(op))]
    if name == ops.DISTINCT:
        return operands
    if is_structured(op):
        pass  # see `read_structured`
    elif name in (*SLICES, "tensor.insert_slice", "tensor.parallel_insert_slice"):
        return [_slice(facts, Slice(op), context)]
    elif model and name in _PLAIN_ACCESSES:
        _access(facts, op, operands[model.accessed[0] :], context)
    elif name in ("memref.copy", "linalg.softmax", "bufferization.materialize_in_destination"):
        facts.use(context, op, op.operands)
        facts.agree(context, operands[0].shape, operands[1].shape, op)
        return operands[1:]
    elif name in ("tensor.dim", "memref.dim"):
        axis = ops.constant(op.operands[1])
        if ops.is_ranked(op.operands[0]) and axis is None:
            facts.fits(context, operands[1].value, 1, facts.size(op.operands[0].type.rank), op)
        valid = axis is not None and 0 <= axis < len(operands[0].shape)
        return [Known(operands[0].shape[axis or 0] if valid else None)]
    elif len(op.results) == 1 and bits(op.result.type):
        return [Known(facts.terms.arithmetic(op, [operand.value for operand in operands]))]
    elif len(op.results) == 1 and ops.is_ranked(op.result):
        facts.use(context, op, op.operands)
        shape = _shape(facts, op, operands, context)
        if shape is not None:
            return [_as_typed(facts, shape, op, context)]
        if name.endswith((".cast", ".reshape")):
            facts.unproven.add(op)
    else:
        facts.use(context, op, () if effects.is_inspection(op) else op.operands)
    earlier = [destination(result) for result in op.results]
    return [Known() if v is None else Known(shape=facts.of(v).shape) for v in earlier]


def read_modelled(
    facts: SizeFacts, op: ir.Operation, model: OpModel, context: Context
) -> list[Known]:
    """Like `read_op`, for a foreign op, of which nothing is known but its model."""
    facts.use(context, op, op.operands)
    earlier = map(destination, op.results)
    known = [Known() if value is None else Known(shape=facts.of(value).shape) for value in earlier]
    if model.sizes_like is not None:
        known[0] = _as_typed(facts, facts.of(op.operands[model.sizes_like]).shape, op, context)
    return known


def _as_typed(facts: SizeFacts, shape: Sequence[Size], op: ir.Operation, context: Context) -> Known:
    """The shape of the op's first result, which must have the sizes that its type gives."""
    for size, static in zip(shape, facts.typed(op.results[0].type, Known()).shape):
        if static is not None:
            facts.check(context, size, static, DISAGREE, op)
    return Known(shape=tuple(shape))


def _access(facts: SizeFacts, op: ir.Operation, operands: list[Known], context: Context) -> None:
    """Check a load or a store. `operands` holds the accessed value and then its indices."""
    shaped, *following = operands
    indices = [index.value for index in following]
    counts = dict.fromkeys(range(len(shaped.shape)), 1)  # of elements along each axis
    if op.name.startswith("affine."):
        indices = facts.terms.affine_map(op.attributes["map"].value, indices)
    elif op.name.startswith("vector."):
        vectors = [v.type for v in (*op.results, *op.operands) if isinstance(v.type, ir.VectorType)]
        elements = (v.type.element_type for v in op.operands if ops.is_ranked(v))
        holds_vectors = any(isinstance(element, ir.VectorType) for element in elements)
        if len(vectors) > 1 or holds_vectors or op.parent.name == "vector.mask":
            facts.unproven.add(op)
            return
        if "transfer" not in op.name:
            counts.update(zip(reversed(counts), reversed(vectors[0].shape)))
        else:
            axes = op.attributes["permutation_map"].value.results
            for axis, length, in_bounds in zip(axes, vectors[0].shape, op.attributes["in_bounds"]):
                if isinstance(axis, ir.AffineDimExpr):
                    counts[axis.position] = length if in_bounds else 0
    facts.use(context, op, op.operands)
    for index, count, size in zip(indices, counts.values(), shaped.shape):
        if count:
            facts.fits(context, index, count, size, op)
        else:  # a transfer stops at the end of this axis
            facts.check(context, facts.size(0), index, NEGATIVE, op)


def _shape(
    facts: SizeFacts, op: ir.Operation, operands: list[Known], context: Context
) -> Sequence[Size] | None:
    name, terms = op.name, facts.terms
    short, source = name.partition(".")[2], operands[0].shape if operands else ()
    if name in _SIZED_BY_OPERANDS or (short == "alloc_tensor" and not source):
        dynamic = list(op.operands)[name == "tensor.splat" :]
        return _valid_sizes(facts, context, ops.mixed(op.result.type.shape, iter(dynamic)), op)
    if short in ("view", "reinterpret_cast") and (given := given_sizes(op)) is not None:
        return [facts.size(size) for size in given]
    if short in ("cast", "alloc_tensor", "to_tensor", "to_buffer", "memory_space_cast"):
        return source if len(source) == op.result.type.rank else None
    if name == "tensor.pad":
        low, high = (_valid_sizes(facts, context, side, op) for side in padding(op))
        return [terms.combine("addi", list(parts)) for parts in zip(source, low, high)]
    if name in MEMREF_RESHAPES + TENSOR_RESHAPES:
        reshape = Reshape(op)
        if not reshape.expands:
            return [terms.combine("muli", group) for group in reshape.grouped(source)]
        sizes = _valid_sizes(facts, context, reshape.sizes, op)
        products = [terms.total("muli", group) for group in reshape.grouped(sizes)]
        facts.agree(context, products, source, op)
        return sizes
    if short == "reshape" and (elements := _elements(op.operands[1])) is not None:
        sizes = _valid_sizes(facts, context, elements, op)
        if ops.is_ranked(op.operands[0]):
            counts = [terms.total("muli", list(shape)) for shape in (sizes, source)]
            facts.check(context, counts[0], counts[1], DISAGREE, op)
        return sizes
    if name == "tensor.concat":
        along = op.attributes["dim"].value
        across = [operand.shape[:along] + operand.shape[along + 1 :] for operand in operands]
        for other in across[1:]:
            facts.agree(context, across[0], other, op)
        total = terms.combine("addi", [operand.shape[along] for operand in operands])
        return [*source[:along], total, *source[along + 1 :]]
    if name.startswith(("arith.", "math.")) and ops.is_tensor(op.result):
        shapes = [operand.shape for operand in operands if operand.shape]
        for other in shapes[1:]:
            facts.agree(context, shapes[0], other, op)
        return shapes[0] if shapes else None
    if name in PACKS:
        _pack(facts, Pack(op), op, context)
        return operands[1].shape
    return None


def _valid_sizes(facts: SizeFacts, context: Context, mixed: Mixed, op: ir.Operation) -> list[Size]:
    """The terms for the given sizes, each checked not to be negative."""
    sizes = [facts.size(size) for size in mixed]
    for size in sizes:
        facts.check(context, facts.size(0), size, NEGATIVE, op)
    return sizes


def _pack(facts: SizeFacts, pack: Pack, op: ir.Operation, context: Context) -> None:
    plain, packed = facts.of(pack.plain).shape, facts.of(pack.packed).shape
    for axis, tile in pack.tiles.items():
        facts.check(context, facts.size(1), facts.size(tile), NEGATIVE + "a tile of ", op)
        facts.check(context, facts.size(tile), packed[axis], DISAGREE, op)
    may_pad = pack.padding is not None or op.name == "linalg.unpack"
    for size, group in zip(plain, pack.groups):
        room = facts.terms.total("muli", [packed[axis] for axis in group])
        facts.check(context, size, room, TOO_SMALL if may_pad and group[1:] else DISAGREE, op)


def _elements(shape: ir.Value) -> Mixed | None:
    """The elements of a tensor of sizes, if the IR gives them one by one."""
    op = ops.producer(shape, "tensor.from_elements", "arith.constant", "tensor.insert")
    if op is None:
        return None
    if op.name == "tensor.from_elements":
        return list(op.operands)
    if op.name == "tensor.insert":
        items, position = _elements(op.operands[1]), ops.constant(op.operands[2])
        if items is None or position is None:
            return None
        return [op.operands[0] if n == position else item for n, item in enumerate(items)]
    contents = op.attributes["value"]
    is_dense = isinstance(contents, ir.DenseIntElementsAttr)
    return [contents[n] for n in range(len(contents))] if is_dense else None


def read_structured(facts: SizeFacts, linalg: Structured, context: Context) -> list[Bounds]:
    """Check the op's operands and count its work. Returns the loop bounds of each dimension."""
    terms, shapes = facts.terms, [facts.of(operand).shape for operand in linalg.operands]
    extents: list[Size] = []
    for dimension in range(linalg.rank):
        sizes = [shapes[n][axis] for n, axis in sorted(linalg.sources_of(dimension))]
        extents.append(next((size for size in sizes if size is not None), None))
        if len(sizes) > 1:
            facts.agree(context, extents[-1:] * len(sizes), tuple(sizes), linalg.op)
    facts.reduction_lengths.append(terms.combine("muli", [extents[d] for d in linalg.reductions]))
    if per_point := sum(_is_arithmetic(op) for op in ops.walk(linalg.op)):
        facts.work.append((context, terms.combine("muli", [*extents, facts.size(per_point)])))
    facts.use(context, linalg.op, linalg.operands)
    loops = [(facts.size(0), extent, facts.size(1)) for extent in extents]
    # Each operand is checked over its own dimensions only, since a statement may copy the operand
    # even if another dimension has no iterations.
    for map_, subscripts, shape in zip(linalg.maps, linalg.subscripts, shapes):
        if all(subscript.dimension is not None for subscript in subscripts):
            continue
        dimensions = {d for subscript in subscripts for d in subscript.coefficients}
        point, inner = loop_nest(facts, context, loops, dimensions)
        for axis in (a for a, subscript in enumerate(subscripts) if subscript.dimension is None):
            (index,) = terms.affine_map(map_.get_submap([axis]), point)
            facts.fits(inner, index, 1, shape[axis], linalg.op)
    return loops


def loop_nest(
    facts: SizeFacts, context: Context, loops: list[Bounds], dimensions: Collection[int]
) -> tuple[list[Size], Context]:
    """A counter for each of `dimensions`, and the context inside those loops."""
    point: list[Size] = [None] * len(loops)
    for dimension in sorted(dimensions):
        counter, context = facts.enter_loop(context, loops[dimension])
        point[dimension] = counter.value
    return point, context


def _slice(facts: SizeFacts, part: Slice, context: Context) -> Known:
    terms, whole = facts.terms, facts.of(part.whole)
    sizes = [facts.size(size) for size in part.sizes]
    nonempty, one, zero = facts.all_positive(sizes), facts.size(1), facts.size(0)
    checks = list(whole.deferred[-_MAX_DEFERRED:])
    if len(whole.deferred) > _MAX_DEFERRED:
        checks.append((None, None, None, "", part.op))  # cannot be proven, so users get guards
    for offset, size, stride, extent in zip(part.offsets, sizes, part.strides, whole.shape):
        span = terms.total("muli", [terms.apply("subi", size, one), facts.size(stride)])
        end = terms.total("addi", [facts.size(offset), span, one])
        checks.append((one, zero, size, NEGATIVE, part.op))
        checks.append((nonempty, zero, facts.size(offset), NEGATIVE, part.op))
        checks.append((nonempty, end, extent, TOO_SMALL, part.op))
        if not isinstance(stride, int) or stride < 0:  # the last element may be the lowest
            checks.append((nonempty, one, end, NEGATIVE, part.op))
            start = terms.total("addi", [facts.size(offset), one])
            checks.append((nonempty, start, extent, TOO_SMALL, part.op))
    shape = tuple(sizes[axis] for axis in part.kept)
    if part.op.name in SLICES:
        return Known(shape=shape, deferred=tuple(checks))
    facts.agree(context, facts.of(part.part).shape, shape, part.op)
    for condition, left, right, wording, op in checks:
        facts.check(within(context, condition), left, right, wording, op)
    facts.use(context, part.op, [part.part, part.whole])
    return Known(shape=whole.shape)


def _is_arithmetic(op: ir.Operation) -> bool:
    operation = op.name.removeprefix("arith.")
    return op.name.startswith("math.") or operation.startswith(_ARITHMETIC)


def does_uncounted_work(op: ir.Operation) -> bool:
    """Only the arithmetic in linalg ops is counted, so other arithmetic makes the count unknown."""
    if op.name in ("vector.fma", "vector.contract", "linalg.softmax"):
        return True
    if len(op.regions) and not is_structured(op):
        return any(does_uncounted_work(o) for o in ops.walk(op)[1:] if not len(o.regions))
    return _is_arithmetic(op) and bits(op.results[0].type) is None

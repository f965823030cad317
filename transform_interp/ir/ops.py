"""Navigates the IR. Ops are `ir.Operation`s, never `OpView`s, whose `name` may mean a symbol."""

import math
from collections.abc import Iterable, Iterator
from functools import cmp_to_key

from mlir import ir

Mixed = list[int | ir.Value]  # static and dynamic entries, such as the sizes of a slice

ALLOCATIONS = ("memref.alloc", "memref.alloca")
TENSOR_ALLOCATIONS = ("tensor.empty", "bufferization.alloc_tensor", "tensor.pad")
# Stands for `iteration % depth` until the schedule ends, so that it is never folded.
SLOT = "transform_interp.slot"
# A placeholder, with operands, for the ops that an engine emits when the schedule ends.
MARK = "transform_interp.mark"
# Starts the body of an `scf.for` that was an `scf.while`, and that ends once the operand is false.
EXIT = "transform_interp.exit_unless"
# Holds the place of a function that the schedule does not touch.
KEPT = "transform_interp.kept"
# What messages call those ops.
STAND_INS = {SLOT: "arith.remui", MARK: "a DMA start or wait", EXIT: "scf.condition", KEPT: "func"}
# With the attribute `LAYOUT`, a `CAST` views flat storage as a buffer whose layout has no strides.
CAST, LAYOUT = "builtin.unrealized_conversion_cast", "transform_interp.layout"
DISTINCT = "memref.distinct_objects"
# Ends the call with a fault if its first operand is true. It exists only during code generation.
GUARD = "transform_interp.guard"
# An attribute of an `scf.parallel` whose iterations are threads. Others run in order.
THREADS = "transform_interp.threads"
# Beside it, how many threads share those iterations, if there are fewer than one for each.
SHARED_BY = "transform_interp.shared_by"
# An attribute of a loop whose iterations are a GPU's "blocks", "warps" or "threads".
MAPPING = "transform_interp.mapping"
# An attribute of a function that `outline` made.
OUTLINED = "transform_interp.outlined"
# An attribute of a function's argument: the largest size of each axis, or -1.
MAX_SIZES = "transform_interp.at_most"


def walk(root: ir.Operation, order: ir.WalkOrder = ir.WalkOrder.PRE_ORDER) -> list[ir.Operation]:
    """`root` and the ops nested in it, by default in source order."""
    visited: list[ir.Operation] = []
    advance = ir.WalkResult.ADVANCE

    def visit(op: ir.Operation) -> ir.WalkResult:
        visited.append(op)
        return advance

    root.walk(visit, order)
    return visited


def children(block: ir.Block) -> list[ir.Operation]:
    return [op.operation for op in block]


def body(op: ir.Operation, region: int = 0) -> ir.Block:
    return op.regions[region].blocks[0]


def terminator(block: ir.Block) -> ir.Operation:
    try:
        return ir.InsertionPoint.at_block_terminator(block).ref_operation.operation
    except ValueError:  # MLIR cannot tell that an unregistered op is a terminator
        if not len(block.operations):
            raise
        return children(block)[-1]


def blocks(op: ir.Operation) -> list[ir.Block]:
    return [block for region in op.regions for block in region.blocks]


def terminators(op: ir.Operation) -> list[ir.Operation]:
    return [terminator(block) for block in blocks(op)]


def producer(value: ir.Value, *names: str) -> ir.Operation | None:
    """The op that defines `value`, if there is one and it has one of `names` (or none is given)."""
    owner = value.owner
    if isinstance(owner, ir.Block):
        return None
    op = owner.operation
    return op if not names or op.name in names else None


def scope(value: ir.Value) -> ir.Operation:
    """The op in whose region `value` is defined."""
    owner = value.owner
    return owner.owner.operation if isinstance(owner, ir.Block) else owner.operation.parent


def position(value: ir.Value) -> int:
    """The number of a result or a block argument."""
    if isinstance(value.owner, ir.Block):
        return ir.BlockArgument(value).arg_number
    return ir.OpResult(value).result_number


def uses(value: ir.Value) -> list[tuple[ir.Operation, int]]:
    return [(use.owner.operation, use.operand_number) for use in value.uses]


def users(value: ir.Value) -> list[ir.Operation]:
    return list(dict.fromkeys(op for op, _ in uses(value)))


def is_unused(op: ir.Operation) -> bool:
    return all(next(iter(result.uses), None) is None for result in op.results)


def ancestors(op: ir.Operation) -> Iterator[ir.Operation]:
    """The ops around `op`, innermost first."""
    while (op := op.parent) is not None:
        yield op


def contains(outer: ir.Operation, op: ir.Operation) -> bool:
    return outer == op or any(outer == around for around in ancestors(op))


def defined_inside(value: ir.Value, outer: ir.Operation) -> bool:
    return contains(outer, scope(value))


def ancestor_in(block: ir.Block, op: ir.Operation) -> ir.Operation | None:
    """The op of `block` that is, or holds, `op`."""
    while op.parent is not None:
        if op.block == block:
            return op
        op = op.parent
    return None


def between(first: ir.Operation, last: ir.Operation) -> list[ir.Operation]:
    """The ops of one block from `first` to `last`, both included."""
    siblings = children(first.block)
    return siblings[siblings.index(first) : siblings.index(last) + 1]


def captured(op: ir.Operation) -> list[ir.Value]:
    """The values from outside that `op`, or an op nested in it, uses."""
    if not len(op.regions):
        return list(op.operands)
    inside = walk(op)
    holders = set(inside)
    used = dict.fromkeys(value for inner in inside for value in inner.operands)
    return [value for value in used if scope(value) not in holders]


def compare_order(first: ir.Operation, second: ir.Operation) -> int:
    """Negative if `first` comes first in the source, positive if `second` does."""
    paths = [[op, *ancestors(op)][::-1] for op in (first, second)]
    for left, right in zip(*paths):
        if left == right:
            continue
        if left.block == right.block:
            return -1 if left.is_before_in_block(right) else 1
        siblings = blocks(left.parent)
        return siblings.index(left.block) - siblings.index(right.block)
    return len(paths[0]) - len(paths[1])


SOURCE_ORDER = cmp_to_key(compare_order)


def functions(module: ir.Operation) -> dict[str, ir.Operation]:
    return {symbol_name(op): op for op in children(body(module)) if op.name == "func.func"}


def symbol_name(op: ir.Operation) -> str:
    return op.attributes["sym_name"].value


def callee_name(call: ir.Operation) -> str:
    return call.attributes["callee"].value


def module_of(op: ir.Operation) -> ir.Operation:
    """The module in which `op` looks up symbols, and so where a new symbol for it belongs."""
    while op.parent is not None:
        if op.name == "func.func" or op.parent.name == "builtin.module":
            return op.parent
        op = op.parent
    return op


def callee_of(call: ir.Operation) -> ir.Operation:
    return ir.SymbolTable(module_of(call))[callee_name(call)].operation


def referenced_function(op: ir.Operation) -> str | None:
    key = {"func.call": "callee", "func.constant": "value"}.get(op.name)
    return None if key is None else op.attributes[key].value


def thread_count(group: ir.Operation) -> int:
    """How many threads run an `scf.parallel` that has the attribute `THREADS`."""
    if SHARED_BY in group.attributes:
        return group.attributes[SHARED_BY].value
    return constant(group.operands[1]) or 1


def max_sizes(value: ir.Value) -> dict[int, int]:
    """The limit of each axis that has one, if `value` is an argument with an `MAX_SIZES`."""
    if not isinstance(value.owner, ir.Block) or not is_ranked(value):
        return {}
    if (function := scope(value)).name != "func.func" or value.owner != body(function):
        return {}
    by_argument = function.attributes.get("arg_attrs")
    attributes = {} if by_argument is None else by_argument[position(value)]
    limits = attributes[MAX_SIZES] if MAX_SIZES in attributes else []  # noqa: SIM401
    return {axis: limit for axis, limit in enumerate(limits) if limit >= 0}


def is_uninitialized(op: ir.Operation) -> bool:
    """Whether the op makes a tensor with no contents."""
    if op.name == "bufferization.alloc_tensor":
        return not op.attributes["operandSegmentSizes"][1]  # has no `copy`
    return op.name == "tensor.empty"


def has_body(op: ir.Operation, region: int = 0) -> bool:
    return len(op.regions[region].blocks) > 0


def is_memref(value: ir.Value) -> bool:
    return isinstance(value.type, ir.MemRefType | ir.UnrankedMemRefType)


def is_tensor(value: ir.Value) -> bool:
    return isinstance(value.type, ir.RankedTensorType | ir.UnrankedTensorType)


def is_ranked(value: ir.Value) -> bool:
    return isinstance(value.type, ir.RankedTensorType | ir.MemRefType)


def has_plain_layout(buffer: ir.Value) -> bool:
    type_ = buffer.type
    return type_.layout == ir.MemRefType.get(type_.shape, type_.element_type).layout


def is_strided(buffer: ir.Value) -> bool:
    return has_strides(buffer.type)


def has_strides(type_: ir.Type) -> bool:
    """Whether the layout comes down to strides and an offset, however it is written."""
    try:
        type_.get_strides_and_offset()
    except RuntimeError:
        return False
    return True


def is_layout_cast(op: ir.Operation) -> bool:
    return op.name == CAST and LAYOUT in op.attributes


def defined_values(op: ir.Operation) -> list[ir.Value]:
    """The results of `op` and the arguments of its blocks."""
    return [*op.results, *(argument for block in blocks(op) for argument in block.arguments)]


def has_tensors(module: ir.Operation) -> bool:
    return any(is_tensor(value) for op in walk(module) for value in defined_values(op))


def constant(value: int | ir.Value) -> int | None:
    if isinstance(value, int):
        return value
    op = producer(value, "arith.constant")
    attribute = None if op is None else op.attributes["value"]
    if not isinstance(attribute, ir.IntegerAttr | ir.BoolAttr):
        return None
    is_wide = getattr(value.type, "width", 0) > 64  # the bindings abort on reading such a value
    return int(str(attribute).partition(" ")[0] if is_wide else attribute.value)


def mixed(static: Iterable[int], dynamic: Iterator[ir.Value]) -> Mixed:
    """Merge MLIR's static list, whose holes mark dynamic entries, with the operands for those."""
    hole = ir.ShapedType.get_dynamic_size()
    return [next(dynamic) if entry == hole else entry for entry in static]


def element_bytes(element: ir.Type) -> int | None:
    """The bytes that one element takes in a buffer, or None for a type with no fixed size."""
    if isinstance(element, ir.IndexType):
        return 8
    if isinstance(element, ir.IntegerType | ir.FloatType):
        return next_power_of_two((element.width + 7) // 8)
    if isinstance(element, ir.ComplexType):
        return 2 * (element_bytes(element.element_type) or 0)
    if isinstance(element, ir.VectorType) and not element.scalable:
        *rows, lanes = element.shape or [1]
        row_bytes = next_power_of_two(lanes * (element_bytes(element.element_type) or 0))
        return math.prod(rows) * row_bytes
    return None


def next_power_of_two(number: int) -> int:
    return 1 << max(number - 1, 0).bit_length()

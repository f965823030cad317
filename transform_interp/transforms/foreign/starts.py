"""The code for a declared start on whole buffers, and for its wait.

Such a start does its work at once, and its wait nothing. Only for `check` does a copy go to the DMA
model, which completes it at the wait. The model needs a number for each tag or token: a tag's value
or address, and for a token the address of the destination.
"""

from contextlib import ExitStack

from mlir import ir
from mlir.dialects import arith, func

from ...analysis.linear import sizes_of
from ...ir import likes, ops, transfers
from ...ir.handles import Tracker
from ...program import check_sites
from ...program.op_model import OpModel
from ..rewriting import build, regions


def tokens_to_indices(tracker: Tracker, module: ir.Operation, starts: list[ir.Operation]) -> None:
    """Makes `index` of each type of token that is not an integer already."""
    types = [type_ for start in starts for type_ in start.results.types]
    opaque = [type_ for type_ in types if not isinstance(type_, ir.IntegerType | ir.IndexType)]
    index = ir.IndexType.get()
    for op in ops.walk(module) if opaque else ():
        tokens = [value for value in ops.defined_values(op) if value.type in opaque]
        for token in tokens:
            token.set_type(index)
        if op.name == "func.func":
            signature = op.attributes["function_type"].value
            sides = (signature.inputs, signature.results)
            regions.set_signature(op, *([index if t in opaque else t for t in s] for s in sides))
        elif op.name == "ub.poison" and tokens:
            with ir.InsertionPoint(op), op.location:
                tracker.supersede(op, ops.producer(build.constant(0)))


def emit_start(op: ir.Operation, model: OpModel, late: bool) -> bool:
    """Replaces the uses of the start's token. Returns whether it has emitted the work too."""
    buffers = likes.data_operands(model, op)
    is_late = late and model.like in (likes.COPY, "linalg.copy") and _are_bytes_moved(*buffers)
    key = _key(op) if is_late else None
    for token in op.results:
        number = _first_address(buffers[1]) if is_late else build.constant(0)
        if number.type != token.type:  # it must fit, since MLIR folds a cast there and back
            largest = build.constant(2 ** min(token.type.width - 1, 62) - 1)
            number = arith.index_cast(token.type, arith.andi(number, largest))
        token.replace_all_uses_with(number)
        key = build.as_indices(number)
    if is_late:
        _start_late(key, *buffers)
    return is_late


def emit_wait(op: ir.Operation, late: bool) -> None:
    for key in ([_key(op)] if transfers.tag_of(op) else transfers.keys_of(op)) if late else ():
        func.CallOp([], check_sites.DMA_WAIT, [build.as_indices(key)])


def _are_bytes_moved(source: ir.Value, destination: ir.Value) -> bool:
    if not all(ops.is_ranked(side) and ops.is_strided(side) for side in (source, destination)):
        return False
    element = source.type.element_type
    return element == destination.type.element_type and ops.element_bytes(element) is not None


def _key(op: ir.Operation) -> ir.Value | None:
    if (tag := transfers.tag_of(op)) is not None:
        return build.address(tag.buffer, tag.inputs)[0]
    return None if len(op.results) else build.as_indices(transfers.keys_of(op)[0])


def _first_address(buffer: ir.Value) -> ir.Value:
    return build.address(buffer, [])[0]


def _start_late(key: ir.Value, source: ir.Value, destination: ir.Value) -> None:
    """Each element along the last axis is a row of its own, since that axis may have any stride."""
    pairs = zip(sizes_of(source), sizes_of(destination))
    *outer, rows = [build.minimum(*pair) for pair in pairs] or [build.constant(1)]
    size, zero = ops.element_bytes(source.type.element_type) or 0, build.constant(0)
    with ExitStack() as nest:
        at = [nest.enter_context(build.inside(build.loop(0, n, 1))).induction for n in outer]
        (to, to_steps), (from_, from_steps) = (build.address(v, at) for v in (destination, source))
        steps = [each[-1] if each else zero for each in (to_steps, from_steps)]
        arguments = [key, to, from_, build.constant(size), rows, *steps, zero, zero]
        func.CallOp([], check_sites.DMA_START, arguments)

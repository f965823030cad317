"""Hides from one-shot bufferization that both branches of an `scf.if` update one tensor.

To put a tile back in place, it traces the tile to the slice that it came from, and gives up on
meeting a value twice. A loop of one trip around the branch gives it a single path.
"""

from mlir import ir

from ..analysis.linear import destination
from ..payload import ops
from ..payload.loop import Loop
from ..rewriting import build

_WRAPPER = "transform_interp.single_path"


def wrap_branches(module: ir.Operation) -> None:
    for op in ops.walk(module):
        if op.name != "scf.if" or not len(op.results) or not all(map(ops.is_tensor, op.results)):
            continue
        origins = [origin for origin in map(destination, op.results) if origin is not None]
        kinds = [value.type for value in dict.fromkeys(origins)]
        computed = any(
            ops.producer(v) and not ops.producer(v, "tensor.extract_slice") for v in origins
        )
        if computed and kinds == list(op.results.types):
            with ir.InsertionPoint(op), op.location:
                loop = build.loop(0, 1, 1, origins)
            loop.op.attributes[_WRAPPER] = ir.UnitAttr.get()
            for result, final in zip(op.results, loop.op.results):
                result.replace_all_uses_with(final)
            op.move_before(loop.terminator)
            build.remap(op, dict(zip(origins, loop.carried)))
            build.set_operands(loop.terminator, list(op.results))


def unwrap_branches(module: ir.Operation) -> None:
    for loop in [
        Loop(op) for op in ops.walk(module) if op.name == "scf.for" and _WRAPPER in op.attributes
    ]:
        for carried, initial in zip(loop.carried, loop.inits):
            carried.replace_all_uses_with(initial)
        for result, final in zip(loop.op.results, loop.yielded):
            result.replace_all_uses_with(final)
        for op in ops.children(loop.body)[:-1]:
            op.move_before(loop.op)
        loop.op.erase()

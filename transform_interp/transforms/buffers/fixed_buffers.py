"""Keeps each tensor that a loop carries in one buffer, since a GPU loop cannot carry a buffer.

    %r = scf.for ... iter_args(%x = %init) {          %x = memref.alloc()
      %y = memref.alloc()                             copy %init -> %x
      %y = a @ %x                              ->     scf.for ... {
      scf.yield %y                                      %y = a @ %x
    }                                                   copy %y -> %x
                                                      }

This is right only for buffers that stand for tensors, and so have no other name. It runs right
after bufferization, so that a pipeline is planned with the buffers that the loop will really use.
"""

from mlir import ir

from ...analysis.linear import sizes_of
from ...ir import marks, ops, symbols
from ...ir.handles import Tracker
from ...ir.loop import SEQUENTIAL_LOOPS, Loop
from ..rewriting import build
from ..rewriting.loops import with_iter_args


def carries_buffers(module: ir.Operation) -> bool:
    loops = (op for op in ops.walk(module) if op.name in SEQUENTIAL_LOOPS)
    return any(ops.is_memref(value) for op in loops for value in ops.defined_values(op))


def device_loops(top: ir.Operation) -> list[ir.Operation]:
    return [op for op in device_ops(top) if op.name == "scf.for"]


def device_ops(top: ir.Operation) -> list[ir.Operation]:
    """The ops of the functions that never run on the host, inner ops first."""
    return [op for module in symbols.modules(top) for op in _device_ops(module)]


def _device_ops(module: ir.Operation) -> list[ir.Operation]:
    functions = ops.functions(module)
    hosted = [function for function in functions.values() if marks.is_on_host(function)]
    for function in hosted:
        called = filter(None, map(ops.referenced_function, ops.walk(function)))
        hosted += [functions[n] for n in dict.fromkeys(called) if functions[n] not in hosted]
    inside = (op for f in functions.values() if f not in hosted for op in ops.walk(f)[::-1])
    return [op for op in inside if not marks.is_on_host(op)]


def fix_carried_buffers(tracker: Tracker, loop: Loop) -> None:
    """The copies at the end of the body are marked, as they need the shapes to stay the same."""
    positions = [n for n, value in enumerate(loop.carried) if ops.is_memref(value)]
    if not positions:
        return
    with loop.op.location:
        latest = [loop.yielded[n] for n in positions]
        if len(latest) > 1:  # one buffer may be the next value of another
            with build.inside(loop):
                latest = [v if _is_new(v, loop) else _copied(v) for v in latest]
        for number, value in zip(positions, latest):
            with ir.InsertionPoint(loop.op):
                fixed = _copied(loop.inits[number])
                loop.set_init(number, build.cast(fixed, loop.carried[number].type))
            with build.inside(loop):
                build.copy(value, fixed).attributes[marks.SAME_SHAPE] = ir.UnitAttr.get()
        with_iter_args(tracker, loop, [], drop=positions)


def _is_new(buffer: ir.Value, loop: Loop) -> bool:
    return ops.producer(buffer, "memref.alloc") is not None and ops.defined_inside(buffer, loop.op)


def _copied(buffer: ir.Value) -> ir.Value:
    element, space = buffer.type.element_type, buffer.type.memory_space
    fresh = build.allocate(sizes_of(buffer), element, space).result
    build.copy(buffer, fresh)
    return fresh

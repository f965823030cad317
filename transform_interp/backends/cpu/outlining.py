"""Keeps loop nests out of long functions, because LLVM's compile time is superlinear."""

from itertools import count

from mlir import ir
from mlir.dialects import func

from ...ir import ops
from ...ir.loop import LOOPS
from ...transforms.rewriting import build

PART_PREFIX = "transform_interp_part_"
_MAX_NESTS_IN_A_BLOCK = 8
_MAX_NESTS_IN_A_LOOP = 32
_MAX_INLINED_LAYERS = 4


def outline_nests(module: ir.Operation) -> None:
    nests: dict[ir.Block, dict[ir.Operation, int]] = {}
    for op in ops.walk(module):
        if op.name in ("scf.for", "scf.if") and (loops := _movable_loops(op)):
            nests.setdefault(op.block, {})[op] = loops
    numbers = count()
    for block, siblings in nests.items():
        # Inside a loop, a call costs too much for a single loop, unless unrolling left very many.
        in_function = block.owner.operation.name == "func.func"
        min_loops = 1 if in_function or len(siblings) > _MAX_NESTS_IN_A_LOOP else 2
        chosen = [nest for nest, loops in siblings.items() if loops >= min_loops]
        for nest in chosen if len(chosen) > _MAX_NESTS_IN_A_BLOCK else []:
            with nest.location:
                outline(nest, f"{PART_PREFIX}{next(numbers)}", module)


def layers_of(module: ir.Operation) -> set[str]:
    """The functions with loops that are called only outside loops, if there are many of them, as in
    a whole model. Inlining them would gain nothing."""
    has_loops, in_loops, outside = set(), set[str](), set[str]()
    for name, function in ops.functions(module).items():
        for op in ops.walk(function):
            if op.name in LOOPS:
                has_loops.add(name)
            elif op.name == "func.call":
                is_in_loop = any(around.name in LOOPS for around in ops.ancestors(op))
                (in_loops if is_in_loop else outside).add(ops.callee_name(op))
    layers = (outside - in_loops) & has_loops
    return layers if len(layers) > _MAX_INLINED_LAYERS else set()


def _movable_loops(op: ir.Operation) -> int:
    """The number of loops in `op`, itself included; 0 if it cannot be outlined."""
    inside = ops.walk(op)
    if len(op.results) or any(inner.name == "memref.alloca" for inner in inside):
        return 0
    return sum(inner.name == "scf.for" for inner in inside)


def outline(nest: ir.Operation, name: str, module: ir.Operation) -> ir.Operation:
    """Moves an op that has no results into a function of its own, and returns the call."""
    used = ops.captured(nest)
    passed = [value for value in used if ops.producer(value, "arith.constant") is None]
    with ir.InsertionPoint(ops.body(module)):
        part = func.FuncOp(name, ([value.type for value in passed], []), visibility="private")
    call = func.CallOp([], name, passed, ip=ir.InsertionPoint(nest))
    with ir.InsertionPoint(part.add_entry_block()):
        mapping = dict(zip(passed, part.arguments))
        for value in used:
            if (constant := ops.producer(value, "arith.constant")) is not None:
                mapping[value] = constant.clone().result
        build.move_here(nest)
        func.ReturnOp([])
    build.remap(nest, mapping)
    return call.operation

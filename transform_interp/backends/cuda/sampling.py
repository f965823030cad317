"""Estimates the integers that each thread of an emitted function computes.

It follows the first block through the first iteration of each loop, on large and aligned arrays.
So it sees the code that usually runs, and not that for edges. Only speed may depend on it.
"""

from collections.abc import Callable

import numpy as np
from mlir import ir

from ...ir import ops
from ...ir.loop import Loop
from ...runtime.arrays import Array

_PARAMETER = 4096  # the value of each scalar parameter, and of each address
_Function = Callable[..., Array]
_COMPARISONS: list[_Function] = [np.equal, np.not_equal]
_COMPARISONS += [np.less, np.less_equal, np.greater, np.greater_equal] * 2
_FIRST_UNSIGNED = 6
_FUNCTIONS: dict[tuple[str, ...], _Function] = {
    ("addi",): np.add,
    ("subi",): np.subtract,
    ("muli",): np.multiply,
    ("divui", "divsi", "floordivsi"): lambda a, b: a // np.maximum(b, 1),
    ("ceildivui", "ceildivsi"): lambda a, b: -(-a // np.maximum(b, 1)),
    ("remui", "remsi"): lambda a, b: a % np.maximum(b, 1),
    ("minsi", "minui"): np.minimum,
    ("maxsi", "maxui"): np.maximum,
    ("andi",): np.bitwise_and,
    ("ori",): np.bitwise_or,
    ("xori",): np.bitwise_xor,
    ("shli",): np.left_shift,
    ("shrui", "shrsi"): np.right_shift,
    ("select",): np.where,
    ("extsi", "extui", "trunci", "bitcast"): np.asarray,
}
_BY_NAME = {f"arith.{name}": function for names, function in _FUNCTIONS.items() for name in names}


class Sample:
    def __init__(self, threads: int) -> None:
        self._threads = np.arange(threads)
        self._values: dict[ir.Value, Array | None] = {}
        self._runs: dict[ir.Block, Array] = {}

    def of(self, value: ir.Value) -> Array | None:
        """The value in each thread, or None if it depends on data."""
        if value not in self._values:
            found = self._computed(value)
            self._values[value] = None if found is None else self._threads * 0 + found
        return self._values[value]

    def runs(self, block: ir.Block) -> Array:
        """How often each thread runs the block."""
        if block not in self._runs:
            holder = block.owner.operation
            is_entry = holder.name == "llvm.func"
            outer = np.ones(len(self._threads)) if is_entry else self.runs(holder.block)
            self._runs[block] = outer * self._repeats(holder, block)
        return self._runs[block]

    def _repeats(self, holder: ir.Operation, block: ir.Block) -> Array | int:
        if holder.name == "scf.if" and (condition := self.of(holder.operands[0])) is not None:
            return (condition != 0) == (block == ops.body(holder))
        if holder.name == "scf.for":
            lower, upper, step = map(self.of, list(holder.operands)[:3])
            if lower is not None and upper is not None and step is not None:
                return np.maximum(-((lower - upper) // np.maximum(step, 1)), 0)
        return 1

    def _computed(self, value: ir.Value) -> Array | int | None:
        if not isinstance(value.type, ir.IntegerType):
            return None
        if (op := ops.producer(value)) is None:
            if ops.scope(value).name == "scf.for":
                loop = Loop(ops.scope(value))
                return self.of([loop.lower, *loop.inits][ops.position(value)])
            return _PARAMETER if ops.scope(value).name == "llvm.func" else None
        if op.name == "arith.constant":
            return int(op.attributes["value"].value)
        if op.name == "scf.if":
            return self.of(ops.terminator(ops.body(op)).operands[ops.position(value)])
        if op.name.startswith("llvm."):
            return self._special(op)
        if op.name not in _BY_NAME and op.name != "arith.cmpi":
            return None
        operands = [found for found in map(self.of, op.operands) if found is not None]
        if len(operands) < len(op.operands):
            return None
        if op.name in _BY_NAME:
            return _BY_NAME[op.name](*operands)
        predicate = op.attributes["predicate"].value
        kind = np.uint64 if predicate >= _FIRST_UNSIGNED else np.int64
        return _COMPARISONS[predicate](*(operand.astype(kind) for operand in operands))

    def _special(self, op: ir.Operation) -> Array | int | None:
        name = op.attributes["intrin"].value if op.name == "llvm.call_intrinsic" else op.name
        if name.endswith(".tid.x"):
            return self._threads
        if name.endswith(".ctaid.x"):
            return 0
        if name.endswith((".nctaid.x", "ptrtoint")):
            return _PARAMETER
        if ".shfl.sync.idx" in name:  # of an index, that only says that the lanes agree
            return self.of(op.operands[1])
        is_move = name == "llvm.inline_asm" and op.attributes["asm_string"].value.startswith("mov.")
        return self.of(op.operands[0]) if is_move or name == "llvm.intr.expect" else None

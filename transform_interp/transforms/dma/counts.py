"""Computes at a DMA wait how many elements its stage transferred, so that nothing counts them.

The sizes and conditions of the stage's copies are computed again, for the awaited iteration:

    start(i):  if i % 2 == 0: copy min(8, n - 8 * i) rows of 4
    wait(j):   elements = min(8, n - 8 * j) * 4 if j % 2 == 0 else 0

That fails if they depend on a carried value, or on memory that the pipeline writes.
"""

from collections.abc import Callable, Collection
from functools import reduce

from mlir import ir
from mlir.dialects import arith

from ...analysis import effects
from ...analysis.linear import Linear, sizes_of
from ...ir import affine, op_models, ops
from ...ir.loop import Loop
from ..context import TransformContext
from ..rewriting import build

_Mapping = dict[ir.Value, ir.Value]


class _NotRepeatable(Exception):
    pass


class ElementCount:
    """`job` starts the `transfers` of `iteration`, and `enclosure` holds the whole pipeline."""

    def __init__(
        self,
        context: TransformContext,
        enclosure: ir.Operation,
        job: ir.Operation,
        iteration: ir.Value,
        transfers: Collection[ir.Operation],
    ) -> None:
        self.context, self.enclosure, self.job = context, enclosure, job
        self.iteration, self.transfers = iteration, transfers
        self.holders = {around for op in transfers for around in ops.ancestors(op)}

    def emit(self, iteration: ir.Value) -> ir.Value | None:
        """Emits the count for another iteration. If it cannot, it emits nothing."""
        return _attempt(lambda: self._in_block(ops.body(self.job), {self.iteration: iteration}))

    def _in_block(self, block: ir.Block, outer: _Mapping) -> ir.Value:
        mapping, counts = dict(outer), [build.constant(0)]
        for op in ops.children(block):
            if op in self.transfers:
                sizes = [self._size(size, mapping) for size in sizes_of(op.operands[1])]
                counts.append(reduce(arith.muli, sizes, build.constant(1)))
            elif op in self.holders:
                counts.append(self._in_op(op, mapping))
        return reduce(arith.addi, counts)

    def _in_op(self, op: ir.Operation, mapping: _Mapping) -> ir.Value:
        def side(region: int) -> list[ir.Value]:
            is_there = ops.has_body(op, region)
            return [
                self._in_block(ops.body(op, region), mapping) if is_there else build.constant(0)
            ]

        if op.name == "scf.if":
            condition = self._value(op.operands[0], mapping)
            return build.branch(condition, lambda: side(0), lambda: side(1), [ir.IndexType.get()])[
                0
            ]
        if op.name != "scf.for" or (old := Loop(op)).unsigned:
            raise _NotRepeatable
        if (values := old.static_bounds()) and (each := _attempt(lambda: side(0)[0])) is not None:
            return arith.muli(each, build.constant(len(values)))
        lower, upper, step = (self._value(bound, mapping) for bound in op.operands[:3])
        with build.inside(build.loop(lower, upper, step, [build.constant(0)])) as loop:
            count = self._in_block(old.body, {**mapping, old.induction: loop.induction})
            build.set_operands(loop.terminator, [arith.addi(loop.carried[0], count)])
        return loop.op.result

    def _size(self, size: Linear, mapping: _Mapping) -> ir.Value:
        for atom in size.terms:
            self._value(atom.value, mapping)
        return build.index(size.remapped(mapping))

    def _value(self, value: ir.Value, mapping: _Mapping) -> ir.Value:
        """Clones the ops that compute `value`, each after its operands."""
        pending = [value]
        while pending:
            if pending[-1] in mapping or not ops.defined_inside(pending[-1], self.enclosure):
                done = pending.pop()
                mapping.setdefault(done, done)
            elif (op := ops.producer(pending[-1])) is None or not self._is_repeatable(op):
                raise _NotRepeatable
            elif missing := [operand for operand in op.operands if operand not in mapping]:
                pending += missing
            else:
                mapping.update(zip(op.results, build.clone(op, mapping)))
        return mapping[value]

    def _is_repeatable(self, op: ir.Operation) -> bool:
        if op.name == "memref.load":
            # The emitter's variables are still placeholders, which touch none of the buffers.
            accesses = effects.without_assertions(effects.accesses(self.enclosure))
            others = [a for a in accesses if not a.op.name.startswith("transform_interp.")]
            return not self.context.aliasing().first_conflict(effects.accesses(op), others)
        is_arithmetic = op.name.startswith(("arith.", "index.")) or op.name in affine.ARITHMETIC
        return is_arithmetic or op.name == "memref.dim" or op_models.viewed(op) is not None


def _attempt(emit: Callable[[], ir.Value]) -> ir.Value | None:
    scratch = build.sealed(lambda: [])
    try:
        with ir.InsertionPoint(ops.terminator(ops.body(scratch))):
            count = emit()
    except _NotRepeatable:
        count = None
    else:
        for op in ops.children(ops.body(scratch))[:-1]:
            op.move_before(scratch)
    scratch.erase()
    return count

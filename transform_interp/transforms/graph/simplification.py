"""Removes the ops that only move data, and merges elementwise ops.

The first pass visits each op once, in order. It reads through the copies that feed it, so that a
transpose or a broadcast becomes a subscript. It then takes the order and the shape in which its
main input is stored, which moves the transpose or the reshape behind it, and so on down the graph:

    t = transpose(x); y = relu(t); z = y @ w    ->    y = relu(x); z[i, j] += y[k, i] * w[k, j]

The second pass merges each elementwise op into its only user, if that computes nothing twice.
"""

from collections.abc import Callable
from dataclasses import replace

from mlir import ir

from ...ir import ops
from ...ir.handles import Tracker
from ...ir.structured import is_structured
from . import formulas, views
from .formulas import Formula, Read
from .reading import formula_of
from .transposes import sink_transpose
from .writing import erase_unused, replace_op, restored, write

# Past this many ops, a body's values no longer fit in registers, and merging takes quadratic time.
_LARGEST_BODY = 96


def simplify_block(tracker: Tracker, block: ir.Block) -> None:
    graph = _Graph(tracker)
    erase_unused(tracker, list(filter(is_structured, ops.children(block))), [])
    for step in (graph.fold_copies, graph.merge_producers):
        # A step erases only its own op and earlier ones.
        for op in ops.children(block):
            with ir.InsertionPoint(op), op.location:
                step(op)


class _Graph:
    def __init__(self, tracker: Tracker) -> None:
        self.tracker = tracker

    def producer(self, read: Read, block: ir.Block) -> Formula | None:
        op = ops.producer(read.value)
        is_near = op is not None and op.block == block and ops.is_tensor(read.value)
        return formula_of(self.tracker, op) if op is not None and is_near else None

    def fold_copies(self, op: ir.Operation) -> None:
        if (formula := formula_of(self.tracker, op)) is None:
            sink_transpose(self.tracker, op)
            return
        formula = self._absorb(formula, op, _is_free)
        if formula.is_copy:
            formula = self._stored_by_producer(formula, op) or formula
            value = write(self.tracker, formula)
        elif formula.is_product:
            formula = _reducing_along_memory(formula)
            shaped = _shaped_like_input(formula, 0) if _is_batch(formula) else _all_joined(formula)
            value = write(self.tracker, shaped)
        else:
            value = self._write_like_main_input(formula, op)
        replace_op(self.tracker, op, value, formula.origins)

    def merge_producers(self, op: ir.Operation) -> None:
        formula = formula_of(self.tracker, op)
        if formula is None or formula.is_product:
            return

        def computes_once(consumer: Formula, read: Read, producer: Formula) -> bool:
            return (
                not producer.reduces
                and consumer.is_whole(read)
                and consumer.size + producer.size <= _LARGEST_BODY
                and views.readers(read.value) == {op}
                and all(other == read for other in consumer.reads if other.value == read.value)
                and not (consumer.is_copy and _moves_last_axis(consumer))
                and read.shape == producer.shape
            )

        # Once its users have merged, a value that several of them read has a single user too.
        while (merged := self._absorb(formula, op, computes_once)) is not formula:
            with ir.InsertionPoint(op):
                value = write(self.tracker, merged)
            replace_op(self.tracker, op, value, merged.origins)
            new = ops.producer(value)
            if new is None or (formula := formula_of(self.tracker, op := new)) is None:
                return

    def _absorb(
        self, formula: Formula, op: ir.Operation, wanted: Callable[[Formula, Read, Formula], bool]
    ) -> Formula:
        """Merges the wanted producers of its inputs, and reads through a copy to its start."""
        for number in reversed(range(len(formula.reads))):
            read = formula.reads[number]
            producer = self.producer(read, op.block)
            if producer is None or not wanted(formula, read, producer):
                continue
            if (cut := formulas.with_input_cut(formula, number, producer.shape)) is None:
                continue
            producer = formulas.with_result_shape(producer, cut.reads[number].shape)
            if number < len(cut.inputs):
                new = formulas.merged(cut, number, producer)
            elif producer.is_copy:
                new = replace(cut, initial=producer.inputs[0].at(cut.reads[number].subscripts))
            else:
                continue
            formula = new if formulas.is_expressible(new) else formula
        return formula

    def _stored_by_producer(self, copy: Formula, op: ir.Operation) -> Formula | None:
        """The producer of a transposed tensor, if it can store whole rows in the new order."""
        read = copy.inputs[0]
        if not copy.is_whole(read) or _moves_last_axis(copy):
            return None
        producer = self.producer(read, op.block)
        if producer is None or views.readers(read.value) != {op}:
            return None
        producer = self._absorb(producer, op, _is_free)
        cut = formulas.with_input_cut(copy, 0, producer.shape)
        if cut is None or cut.inputs[0].shape != producer.shape:
            return None
        stored = cut.inputs[0].dimensions
        return formulas.permuted(producer, [stored.index(d) for d in range(cut.rank)])

    def _write_like_main_input(self, formula: Formula, op: ir.Operation) -> ir.Value:
        """The main input is the last to be computed of those that span the whole result."""
        parallel = set(range(formula.rank))
        tensors = {n: read for n, read in enumerate(formula.inputs) if ops.is_tensor(read.value)}
        spanning = [n for n, read in tensors.items() if parallel <= set(read.dimensions)]
        makers = {n: ops.producer(formula.inputs[n].value) for n in spanning}
        computed = [n for n, maker in makers.items() if maker and maker.name != "arith.constant"]
        if not computed:
            return write(self.tracker, formula)
        main = max(computed, key=lambda n: ops.SOURCE_ORDER(makers[n]))
        order = [d for d in formula.inputs[main].dimensions if d in parallel]
        stored = _shaped_like_input(formulas.permuted(formula, order), main)
        return restored(self.tracker, write(self.tracker, stored), formula.shape, order)


def _is_free(_: Formula, __: Read, producer: Formula) -> bool:
    """Whether it costs nothing to repeat: a copy that can be tiled."""
    return producer.is_copy and all(s.increasing for s in producer.inputs[0].subscripts)


def _moves_last_axis(copy: Formula) -> bool:
    return copy.rank > 0 and copy.inputs[0].dimensions[-1:] != [copy.rank - 1]


def _reducing_along_memory(formula: Formula) -> Formula:
    """Orders a product's reductions as its first input stores them."""
    if not formula.commutes:
        return formula
    reductions = [d for d in formula.inputs[0].dimensions if d >= formula.rank]
    return formulas.permuted(formula, [*range(formula.rank), *reductions])


def _is_batch(formula: Formula) -> bool:
    """Whether it is many products, as in attention, whose shape should suit the ops around it."""
    shared = set(range(formula.rank)).intersection(*(read.dimensions for read in formula.inputs))
    return bool(shared) and ops.is_tensor(formula.inputs[0].value)


def _all_joined(formula: Formula) -> Formula:
    for outer in reversed(range(len(formula.extents) - 1)):
        formula = formulas.joined(formula, outer) or formula
    return formula


def _shaped_like_input(formula: Formula, number: int) -> Formula:
    """Splits and joins dimensions so that the input needs no reshape, as far as that can be."""
    shape = views.squeezed(formula.inputs[number].value.type.shape)
    formula = formulas.with_input_cut(formula, number, shape) or formula
    parts = formulas.pieces(shape, formula.inputs[number].shape) or []
    starts_axis = [n == 0 for sizes in parts for n in range(len(sizes))]
    if len(starts_axis) != len(formula.inputs[number].shape):
        return formula
    for axis in reversed(range(1, len(starts_axis))):
        outer, inner = (s.dimension for s in formula.inputs[number].subscripts[axis - 1 : axis + 1])
        if not starts_axis[axis] and outer is not None and inner == outer + 1:
            formula = formulas.joined(formula, outer) or formula
    return formula

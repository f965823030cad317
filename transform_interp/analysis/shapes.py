"""Collects what a kernel assumes about its arguments' sizes, and the shapes of its results."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from mlir import ir

from ..payload import ops, places
from ..payload.loop import Loop
from ..payload.slices import SLICES, Slice, padding
from ..payload.structured import Structured, is_structured
from ..runtime.sizes import Check, Counter, SizeRules
from ..sources import Source
from .linear import destination
from .size_terms import Shape, Size, Terms, bits

_MOST_LOOPS = 6  # each doubles the corners to check
_MOST_CALL_DEPTH = 8
_MOST_CALLS = 2000
_DISAGREE = "sizes disagree: {left} and {right} must be equal for "
_TOO_SMALL = "out of bounds: {left} elements are needed, but there are {right}, for "
_NEGATIVE = "out of range: {right} must be at least {left} for "
_ELEMENT_ACCESS = {"memref.load": 0, "tensor.extract": 0, "memref.store": 1, "tensor.insert": 1}
_SIZED_BY_OPERANDS = (*ops.ALLOCATIONS, "tensor.empty", "tensor.generate")
_ARITHMETIC = ("add", "sub", "mul", "div", "rem", "neg", "max", "min")
Context = tuple[Counter | int, ...] | None  # None: it is not known when this code runs


@dataclass(frozen=True)
class _Known:
    """An integer's value, or a shape. A slice's bounds are checked only where it is used."""

    value: Size = None
    shape: Shape = ()
    bounds: tuple[tuple[Size, Size, Size, str, ir.Operation], ...] = ()


class ShapeReader:
    def __init__(self, entry: ir.Operation, source: Source, read: bool = True) -> None:
        """Unless asked to `read` the function, it knows only what types say."""
        self.source, self.terms = source, Terms()
        self.functions, self.calls, self.depth = ops.functions(entry.parent), 0, 0
        self.known: dict[ir.Value, _Known] = {}
        self.checks: dict[Check, str] = {}
        self.reduction_lengths: list[Size] = []
        self.work: list[tuple[Context, Size]] = []
        arguments = []
        for number, argument in enumerate(ops.body(entry).arguments):
            rank = argument.type.rank if ops.is_ranked(argument) else 0
            shape = tuple(self.terms.leaf("size", number, axis) for axis in range(rank))
            value = self.terms.leaf("scalar", number) if bits(argument.type) else None
            arguments.append(_Known(value, shape))
        self.results = self._function(entry, arguments, ()) if read else []

    def rules(self) -> SizeRules:
        shapes: Any = tuple(None if None in r.shape else r.shape for r in self.results)
        lengths = tuple(dict.fromkeys(n for n in self.reduction_lengths if n is not None))
        work: Any = None if any(None in item for item in self.work) else tuple(self.work)
        return SizeRules(tuple(self.terms.positions), self.checks, shapes, lengths, work)

    def size(self, index: int | ir.Value) -> Size:
        return self.terms.constant(index) if isinstance(index, int) else self._of(index).value

    def bytes_of(self, allocation: ir.Operation) -> Size:
        element = self.size(ops.element_bytes(allocation.result.type.element_type) or 0)
        return self.terms.combine("muli", [*self._of(allocation.result).shape, element])

    def _of(self, value: ir.Value) -> _Known:
        return self.known.get(value) or self._typed(value.type, _Known())

    def _typed(self, kind: ir.Type, known: _Known) -> _Known:
        """`known`, with what the type settles."""
        if not isinstance(kind, ir.RankedTensorType | ir.MemRefType):
            return known
        sizes = known.shape if len(known.shape) == kind.rank else [None] * kind.rank
        shape = [size if n < 0 else self.terms.constant(n) for size, n in zip(sizes, kind.shape)]
        return replace(known, shape=tuple(shape))

    def _define(self, values: Iterable[ir.Value], known: Iterable[_Known]) -> None:
        self.known.update((v, self._typed(v.type, k)) for v, k in zip(values, known))

    def _check(
        self, context: Context, left: Size, right: Size, wording: str, op: ir.Operation
    ) -> None:
        if context is not None and left is not None and right is not None and left != right:
            check = Check(context, wording == _DISAGREE, left, right)
            if check not in self.checks:
                self.checks[check] = wording + places.mention(op, self.source)

    def _use(self, context: Context, values: Iterable[ir.Value]) -> None:
        for value in values:
            for guard, left, right, wording, op in self._of(value).bounds:
                self._check(_within(context, guard), left, right, wording, op)

    def _function(
        self, op: ir.Operation, arguments: list[_Known], context: Context
    ) -> list[_Known]:
        returned = self._block(ops.body(op), arguments, context)
        kinds = op.attributes["function_type"].value.results
        if len(op.regions[0].blocks) > 1:
            return [self._typed(kind, _Known()) for kind in kinds]
        self._use(context, ops.terminator(ops.body(op)).operands)
        return returned

    def _block(self, block: ir.Block, arguments: list[_Known], context: Context) -> list[_Known]:
        self._define(block.arguments, arguments)
        children = ops.children(block)
        for op in children:
            results = self._op(op, context)
            self._define(op.results, results or [_Known()] * len(op.results))
        return [self._of(value) for value in children[-1].operands]

    def _op(self, op: ir.Operation, context: Context) -> Sequence[_Known]:
        name, operands = op.name, [self._of(operand) for operand in op.operands]
        if name == "scf.for":
            return self._loop(Loop(op), context)
        if name == "scf.if":
            return self._branch(op, operands[0].value, context)
        if name == "func.call":
            return self._call(op, operands, context)
        if _does_uncounted_work(op):
            self.work.append((None, None))
        if is_structured(op):
            self._structured(Structured(op), context)
        elif name in (*SLICES, "tensor.insert_slice"):
            return [self._slice(Slice(op), context)]
        elif name in _ELEMENT_ACCESS:
            self._use(context, op.operands)
            shaped, *indices = operands[_ELEMENT_ACCESS[name] :]
            for index, size in zip(indices, shaped.shape):
                end = self.terms.apply("addi", index.value, self.size(1))
                self._check(context, self.size(0), index.value, _NEGATIVE, op)
                self._check(context, end, size, _TOO_SMALL, op)
        elif name in ("memref.copy", "linalg.softmax", "bufferization.materialize_in_destination"):
            self._use(context, op.operands)
            self._agree(context, operands[0].shape, operands[1].shape, op)
            return operands[1:]
        elif name in ("tensor.dim", "memref.dim"):
            axis = ops.constant(op.operands[1])
            valid = axis is not None and 0 <= axis < len(operands[0].shape)
            return [_Known(operands[0].shape[axis or 0] if valid else None)]
        elif len(op.results) == 1 and bits(op.result.type):
            return [_Known(self.terms.arithmetic(op, [operand.value for operand in operands]))]
        elif len(op.results) == 1 and ops.is_ranked(op.result):
            shape = self._shape(op, operands, context)
            if shape is not None:
                self._agree(context, shape, self._typed(op.result.type, _Known()).shape, op)
                return [_Known(shape=tuple(shape))]
        earlier = [destination(result) for result in op.results]
        return [_Known() if v is None else _Known(shape=self._of(v).shape) for v in earlier]

    def _agree(self, context: Context, one: Sequence[Size], other: Shape, op: ir.Operation) -> None:
        for left, right in zip(one, other):
            self._check(context, left, right, _DISAGREE, op)

    def _shape(
        self, op: ir.Operation, operands: list[_Known], context: Context
    ) -> Sequence[Size] | None:
        name, terms = op.name, self.terms
        short, source = name.partition(".")[2], operands[0].shape if operands else ()
        if name in _SIZED_BY_OPERANDS or (short == "alloc_tensor" and not source):
            sizes = [self.size(s) for s in ops.mixed(op.result.type.shape, iter(list(op.operands)))]
            for size in sizes:
                self._check(context, self.size(0), size, _NEGATIVE, op)
            return sizes
        if short in ("cast", "alloc_tensor", "to_tensor", "to_buffer", "memory_space_cast"):
            return source if len(source) == op.result.type.rank else None
        if name == "tensor.pad":
            self._use(context, op.operands)
            amounts = zip(source, *(map(self.size, side) for side in padding(op)))
            return [terms.combine("addi", list(parts)) for parts in amounts]
        if short in ("collapse_shape", "expand_shape"):
            groups = [[axis.value for axis in group] for group in op.attributes["reassociation"]]
            if short == "collapse_shape":
                return [terms.combine("muli", [source[axis] for axis in group]) for group in groups]
            given = ops.mixed(op.attributes["static_output_shape"], iter(list(op.operands)[1:]))
            sizes = [self.size(size) for size in given]
            products = [terms.combine("muli", [sizes[axis] for axis in group]) for group in groups]
            self._agree(context, products, source, op)
            return sizes
        if name == "tensor.concat":
            along = op.attributes["dim"].value
            for other in operands[1:]:
                self._agree(
                    context,
                    [s for a, s in enumerate(source) if a != along],
                    other.shape[:along] + other.shape[along + 1 :],
                    op,
                )
            total = terms.combine("addi", [operand.shape[along] for operand in operands])
            return [*source[:along], total, *source[along + 1 :]]
        if name.startswith(("arith.", "math.")):
            shaped = [operand.shape for operand in operands if operand.shape]
            for other_shape in shaped[1:] if ops.is_tensor(op.result) else []:
                self._agree(context, shaped[0], other_shape, op)
            return shaped[0] if shaped and ops.is_tensor(op.result) else None
        return operands[1].shape if name in ("linalg.pack", "linalg.unpack") else None

    def _structured(self, linalg: Structured, context: Context) -> None:
        terms, shapes = self.terms, [self._of(operand).shape for operand in linalg.operands]
        extents: list[Size] = []
        for dimension in range(linalg.rank):
            sizes = [shapes[n][axis] for n, axis in sorted(linalg.sources_of(dimension))]
            extents.append(next((size for size in sizes if size is not None), None))
            self._agree(context, extents[-1:] * len(sizes), tuple(sizes), linalg.op)
        self.reduction_lengths.append(
            terms.combine("muli", [extents[d] for d in linalg.reductions])
        )
        if each := sum(_is_arithmetic(op) for op in ops.walk(linalg.op)):
            self.work.append((context, terms.combine("muli", [*extents, self.size(each)])))
        self._use(context, linalg.operands)
        for number, subscripts in enumerate(linalg.subscripts):
            for axis, subscript in enumerate(subscripts):
                if subscript.dimension is None:
                    self._reach(linalg, number, axis, extents, context)

    def _reach(
        self, linalg: Structured, number: int, axis: int, extents: list[Size], context: Context
    ) -> None:
        """Check a compound subscript at the first and the last iteration."""
        terms, expression = self.terms, linalg.maps[number].results[axis]
        context = _within(context, self._all_positive(extents))
        lasts = [terms.apply("subi", extent, self.size(1)) for extent in extents]
        for corner in ([self.size(0)] * len(lasts), lasts):
            index = terms.affine(expression, corner, [])
            end, size = (
                terms.apply("addi", index, self.size(1)),
                self._of(linalg.operands[number]).shape[axis],
            )
            self._check(context, self.size(0), index, _NEGATIVE, linalg.op)
            self._check(context, end, size, _TOO_SMALL, linalg.op)

    def _all_positive(self, sizes: list[Size]) -> Size:
        return self.terms.apply("sgt", self.terms.combine("minsi", sizes), self.size(0))

    def _slice(self, part: Slice, context: Context) -> _Known:
        terms, whole = self.terms, self._of(part.whole)
        sizes = [self.size(size) for size in part.sizes]
        filled, always = self._all_positive(sizes), self.size(1)
        bounds = list(whole.bounds[-64:])
        for offset, size, stride, extent in zip(part.offsets, sizes, part.strides, whole.shape):
            reach = terms.apply("muli", terms.apply("subi", size, always), self.size(stride))
            end = terms.combine("addi", [self.size(offset), reach, always])
            bounds.append((always, self.size(0), size, _NEGATIVE, part.op))
            bounds.append((filled, self.size(0), self.size(offset), _NEGATIVE, part.op))
            bounds.append((filled, end, extent, _TOO_SMALL, part.op))
        known = _Known(shape=tuple(sizes[axis] for axis in part.kept), bounds=tuple(bounds))
        if part.op.name in SLICES:
            return known
        self._agree(context, self._of(part.part).shape, known.shape, part.op)
        self.known[part.op.result] = known
        self._use(context, [part.part, part.op.result])
        return _Known(shape=whole.shape)

    def _loop(self, loop: Loop, context: Context) -> list[_Known]:
        lower, upper, step = (self.size(value) for value in (loop.lower, loop.upper, loop.step))
        counter = self.terms.leaf("counter", len(self.terms.positions))
        inner: Context = None
        if not loop.unsigned and context is not None:
            self._check(context, self.size(1), step, _NEGATIVE + "the step of ", loop.op)
            shallow = sum(isinstance(entry, Counter) for entry in context) < _MOST_LOOPS
            if shallow and lower is not None and upper is not None and step is not None:
                inner = (*context, Counter(counter, lower, upper, step))
        kept = [destination(result) is not None for result in loop.op.results]
        carried = [_Known(shape=self._of(v).shape if k else ()) for v, k in zip(loop.inits, kept)]
        self._block(loop.body, [_Known(counter), *carried], inner)
        return carried

    def _branch(self, op: ir.Operation, condition: Size, context: Context) -> list[_Known]:
        then = self._block(ops.body(op), [], _within(context, condition))
        if not ops.has_body(op, 1):
            return []
        negated = self.terms.apply("eq", condition, self.size(0))
        otherwise = self._block(ops.body(op, 1), [], _within(context, negated))

        def either(one: Size, other: Size) -> Size:
            return one if one == other else self.terms.apply("select", condition, one, other)

        return [
            _Known(either(a.value, b.value), tuple(map(either, a.shape, b.shape)))
            for a, b in zip(then, otherwise)
        ]

    def _call(self, op: ir.Operation, operands: list[_Known], context: Context) -> list[_Known]:
        callee = self.functions.get(op.attributes["callee"].value)
        self.calls += 1
        if callee is None or not ops.has_body(callee):
            return []
        if self.depth >= _MOST_CALL_DEPTH or self.calls > _MOST_CALLS:
            return []
        outer, self.known = self.known, {}
        self.depth += 1
        results = self._function(callee, operands, context)
        self.depth -= 1
        self.known = outer
        return results


def _within(context: Context, condition: Size) -> Context:
    return None if context is None or condition is None else (*context, condition)


def _is_arithmetic(op: ir.Operation) -> bool:
    operation = op.name.removeprefix("arith.")
    return op.name.startswith("math.") or operation.startswith(_ARITHMETIC)


def _does_uncounted_work(op: ir.Operation) -> bool:
    """Only the arithmetic in linalg ops is counted, so any other makes the count unknown."""
    if op.name in ("vector.fma", "vector.contract", "linalg.softmax"):
        return True
    if len(op.regions) and not is_structured(op):
        return any(
            _does_uncounted_work(inner) for inner in ops.walk(op)[1:] if not len(inner.regions)
        )
    return _is_arithmetic(op) and bits(op.results[0].type) is None

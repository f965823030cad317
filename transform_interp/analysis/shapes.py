"""Collects what a kernel assumes about its arguments' sizes, and the shapes of its results."""

from collections.abc import Sequence
from typing import Any

from mlir import ir

from ..payload import ops
from ..payload.loop import Loop
from ..runtime.sizes import Counter, SizeRules
from ..sources import Source
from .linear import destination
from .op_sizes import does_uncounted_work, read_op
from .size_facts import NEGATIVE, TOO_LARGE, Context, Known, SizeFacts, within
from .size_terms import Size, bits

_MOST_LOOPS = 6  # each doubles the corners to check
_MOST_CALL_DEPTH = 8
_MOST_REREADS = 2000  # of callees and loop bodies
_ITERATIONS_FOLLOWED = 8

Range = tuple[Size, Size, Size]


class ShapeReader(SizeFacts):
    def __init__(self, entry: ir.Operation, source: Source, read: bool = True) -> None:
        """Unless asked to `read` the function, it knows only what types say."""
        super().__init__(source)
        self.functions, self.rereads, self.depth = ops.functions(entry.parent), 0, 0
        self.loop_contexts: dict[ir.Operation, Context] = {}
        arguments = []
        for number, argument in enumerate(ops.body(entry).arguments):
            rank = argument.type.rank if ops.is_ranked(argument) else 0
            shape = tuple(self.terms.leaf("size", number, axis) for axis in range(rank))
            value = self.terms.leaf("scalar", number) if bits(argument.type) else None
            arguments.append(Known(value, shape))
        self.results = self._function(entry, arguments, ()) if read else []

    def rules(self) -> SizeRules:
        shapes: Any = tuple(None if None in r.shape else r.shape for r in self.results)
        lengths = tuple(dict.fromkeys(n for n in self.reduction_lengths if n is not None))
        work: Any = None if any(None in item for item in self.work) else tuple(self.work)
        return SizeRules(tuple(self.terms.positions), self.checks, shapes, lengths, work)

    def _function(self, op: ir.Operation, arguments: list[Known], context: Context) -> list[Known]:
        for argument, known in zip(ops.body(op).arguments, arguments):
            for most, size in zip(ops.largest_sizes(argument), known.shape):
                self.check(context, size, self.size(most) if most >= 0 else None, TOO_LARGE, op)
        returned = self._block(ops.body(op), arguments, context)
        kinds = op.attributes["function_type"].value.results
        if len(op.regions[0].blocks) > 1:
            return [self.typed(kind, Known()) for kind in kinds]
        self.use(context, ops.terminator(ops.body(op)).operands)
        return returned

    def _block(self, block: ir.Block, arguments: list[Known], context: Context) -> list[Known]:
        self.define(block.arguments, arguments)
        children = ops.children(block)
        for op in children:
            results = self._op(op, context)
            self.define(op.results, results or [Known()] * len(op.results))
        return [self.of(value) for value in children[-1].operands]

    def _op(self, op: ir.Operation, context: Context) -> Sequence[Known]:
        if op.name == "scf.for":
            return self._loop(Loop(op), context)
        if op.name == "scf.if":
            return self._branch(op, context)
        if op.name == "func.call":
            return self._call(op, context)
        if op.name in ("scf.parallel", "scf.forall", "affine.for"):
            return self._other_loop(op, context)
        if op.name in ("scf.execute_region", "memref.alloca_scope", "scf.while"):
            self._first_run(op, [self.of(operand) for operand in op.operands], context)
        return read_op(self, op, context)

    def _first_run(self, op: ir.Operation, arguments: list[Known], context: Context) -> list[Known]:
        """Collect the checks of one run of the op's body, without counting its work."""
        counted = len(self.work)
        self.rereads += 1
        yielded = self._block(ops.body(op), arguments, context)
        del self.work[counted:]
        return yielded

    def _enter(self, context: Context, bounds: Range) -> tuple[Known, Context]:
        counter = self.terms.leaf("counter", len(self.terms.positions))
        lower, upper, step = bounds
        if context is None or lower is None or upper is None or step is None:
            return Known(counter), None
        shallow = sum(isinstance(entry, Counter) for entry in context) < _MOST_LOOPS
        return Known(counter), (*context, Counter(counter, lower, upper, step)) if shallow else None

    def _loop(self, loop: Loop, context: Context) -> list[Known]:
        bounds = self.size(loop.lower), self.size(loop.upper), self.size(loop.step)
        context = None if loop.unsigned else context
        self.check(context, self.size(1), bounds[2], NEGATIVE + "the step of ", loop.op)
        kept = [destination(result) is not None for result in loop.op.results]
        if not all(k or not ops.is_ranked(v) for v, k in zip(loop.inits, kept)):
            self._follow_shapes(loop, bounds, context)
        carried = [Known(shape=self.of(v).shape if k else ()) for v, k in zip(loop.inits, kept)]
        counter, inner = self._enter(context, bounds)
        self.loop_contexts[loop.op] = inner
        self._block(loop.body, [counter, *carried], inner)
        return carried

    def _follow_shapes(self, loop: Loop, bounds: Range, context: Context) -> None:
        """Carried shapes may change or rotate, so read the first iterations one by one."""
        (induction, upper, step), carried = bounds, [self.of(value) for value in loop.inits]
        for _ in range(_ITERATIONS_FOLLOWED):
            entered = within(context, self.terms.apply("slt", induction, upper))
            if entered is None or self.rereads > _MOST_REREADS:
                return
            yielded = self._first_run(loop.op, [Known(induction), *carried], entered)
            carried = [Known(known.value, known.shape) for known in yielded]
            induction = self.terms.apply("addi", induction, step)

    def _other_loop(self, op: ir.Operation, context: Context) -> list[Known]:
        arguments, inner = [], context
        for bounds in self._ranges(op):
            counter, inner = self._enter(inner, bounds)
            arguments.append(counter)
        shared = list(op.operands)[len(op.operands) - len(op.results) :]
        results = [Known(shape=self.of(v).shape if op.name == "scf.forall" else ()) for v in shared]
        if does_uncounted_work(op):
            self.work.append((None, None))
        self._first_run(op, arguments + results, inner)
        return results

    def _ranges(self, op: ir.Operation) -> list[Range]:
        given = [self.size(operand) for operand in op.operands]
        if op.name == "scf.parallel":
            count = len(ops.body(op).arguments)
            return list(zip(given[:count], given[count:], given[2 * count :]))
        if op.name == "scf.forall":
            operands = iter(list(op.operands))
            keys = ("staticLowerBound", "staticUpperBound", "staticStep")
            sides = [[self.size(v) for v in ops.mixed(op.attributes[k], operands)] for k in keys]
            return list(zip(*sides))
        lowers, uppers, _ = op.attributes["operandSegmentSizes"]
        lower = self.terms.affine_map(op.attributes["lowerBoundMap"].value, given[:lowers])
        upper = self.terms.affine_map(op.attributes["upperBoundMap"].value, given[lowers:][:uppers])
        step = self.size(op.attributes["step"].value)
        return [(self.terms.combine("maxsi", lower), self.terms.combine("minsi", upper), step)]

    def _branch(self, op: ir.Operation, context: Context) -> list[Known]:
        condition = self.size(op.operands[0])
        then = self._block(ops.body(op), [], within(context, condition))
        if not ops.has_body(op, 1):
            return []
        negated = self.terms.apply("eq", condition, self.size(0))
        otherwise = self._block(ops.body(op, 1), [], within(context, negated))

        def either(one: Size, other: Size) -> Size:
            return one if one == other else self.terms.apply("select", condition, one, other)

        return [
            Known(either(a.value, b.value), tuple(map(either, a.shape, b.shape)))
            for a, b in zip(then, otherwise)
        ]

    def _call(self, op: ir.Operation, context: Context) -> list[Known]:
        callee = self.functions.get(op.attributes["callee"].value)
        self.rereads += 1
        if callee is None or not ops.has_body(callee):
            return []
        if self.depth >= _MOST_CALL_DEPTH or self.rereads > _MOST_REREADS:
            return []
        operands = [self.of(operand) for operand in op.operands]
        outer, self.known = self.known, {}
        self.depth += 1
        results = self._function(callee, operands, context)
        self.depth -= 1
        self.known = outer
        return results

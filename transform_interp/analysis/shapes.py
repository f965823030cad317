"""Collects what a kernel assumes about its arguments' sizes, and the shapes of its results."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from mlir import ir

from ..ir import op_models, ops
from ..ir.loop import Loop
from ..ir.structured import Structured, is_structured
from ..program.sizes import SizeRules
from ..support.sources import Source
from .linear import destination
from .op_sizes import does_uncounted_work, loop_nest, read_modelled, read_op, read_structured
from .size_facts import NEGATIVE, TOO_LARGE, Bounds, Context, Known, SizeFacts, within
from .size_terms import Size, bits

_MAX_CALL_DEPTH = 8
_MAX_REREADS = 2000  # how often callees and loop bodies may be read again
_ITERATIONS_FOLLOWED = 8
# The first block of these ops runs whenever the op does.
_ALWAYS_ENTERED = (
    *("scf.execute_region", "scf.while", "scf.forall.in_parallel"),
    *("memref.alloca_scope", "vector.mask"),
)
_VIEW_NAMES = ("cast", "expand_shape", "collapse_shape", "reshape", "view", "transpose")
_VIEWS = {f"{dialect}.{name}" for dialect in ("tensor", "memref") for name in _VIEW_NAMES}
_WITHOUT_SIZES = ("arith.", "math.", "linalg.", "complex.")  # in the body of a linalg op


class ShapeReader(SizeFacts):
    def __init__(self, entry: ir.Operation, source: Source, read: bool = True) -> None:
        """Reads `entry`. With `read` false, the reader knows only the static sizes in types."""
        super().__init__(source)
        self._module, self.rereads, self.depth = entry.parent, 0, 0
        self._given_up: set[ir.Operation] = set()
        self.loop_contexts: dict[ir.Operation, Context] = {}
        arguments = []
        for number, argument in enumerate(ops.body(entry).arguments):
            rank = argument.type.rank if ops.is_ranked(argument) else 0
            shape = tuple(self.terms.leaf("size", number, axis) for axis in range(rank))
            value = self.terms.leaf("scalar", number) if bits(argument.type) else None
            arguments.append(Known(value, shape))
        self.results = self._function(entry, arguments, ()) if read else []

    @cached_property
    def functions(self) -> dict[str, ir.Operation]:
        return ops.functions(self._module)

    def rules(self) -> SizeRules:
        shapes: Any = tuple(None if None in r.shape else r.shape for r in self.results)
        lengths = tuple(dict.fromkeys(n for n in self.reduction_lengths if n is not None))
        work: Any = None if any(None in item for item in self.work) else tuple(self.work)
        return SizeRules(tuple(self.terms.positions), self.checks, shapes, lengths, work)

    def _function(self, op: ir.Operation, arguments: list[Known], context: Context) -> list[Known]:
        for argument, known in zip(ops.body(op).arguments, arguments):
            for axis, limit in ops.max_sizes(argument).items():
                self.check(context, known.shape[axis], self.size(limit), TOO_LARGE, op)
        returned = self._block(ops.body(op), arguments, context)
        if other_blocks := ops.blocks(op)[1:]:
            self._without_context(other_blocks)
            return [self.typed(t, Known()) for t in op.attributes["function_type"].value.results]
        return returned

    def _block(self, block: ir.Block, arguments: list[Known], context: Context) -> list[Known]:
        self.define(block.arguments, arguments)
        children = ops.children(block)
        for op in children:
            results = self._op(op, context)
            self.define(op.results, results or [Known()] * len(op.results))
            if op in self.unproven and op.name in _VIEWS:  # a clean-up may fold it into its users
                unprovable = None, None, None, "", op
                self.known[op.result] = replace(self.of(op.result), deferred=(unprovable,))
        if not children:
            return []
        self.use(context, children[-1], children[-1].operands)
        return [self.of(value) for value in children[-1].operands]

    def _op(self, op: ir.Operation, context: Context) -> Sequence[Known]:
        if op.name == "scf.for":
            return self._loop(Loop(op), context)
        if op.name == "scf.if":
            return self._branch(op, context)
        if (model := op_models.added(op)) is not None:
            return read_modelled(self, op, model, context)
        if op.name == "func.call":
            return self._call(op, context)
        if op.name in ("scf.parallel", "scf.forall", "affine.for"):
            return self._other_loop(op, context)
        if op.name == "func.constant":
            self._give_up_on(self.functions[op.attributes["value"].value])
        if is_structured(op):
            self._structured(Structured(op), context)
        elif len(op.regions):
            blocks = ops.blocks(op)
            if op.name in _ALWAYS_ENTERED and context is not None:
                self._first_run(op, [self.of(operand) for operand in op.operands], context)
                blocks = blocks if op.name == "scf.while" else blocks[1:]
            self._without_context(blocks)
        return read_op(self, op, context)

    def _structured(self, linalg: Structured, context: Context) -> None:
        loops = read_structured(self, linalg, context)
        body = ops.walk(linalg.op)[1:]
        if not all(op.name.startswith(_WITHOUT_SIZES) for op in body):
            point, inner = loop_nest(self, context, loops, range(linalg.rank))
            for op in body:
                if op.name == "linalg.index":
                    self.indices[op] = point[op.attributes["dim"].value]
            self._first_run(linalg.op, [Known()] * len(linalg.maps), inner)

    def _without_context(self, blocks: list[ir.Block]) -> None:
        """Read blocks without knowing when they run or what their arguments are."""
        counted = len(self.work)
        for block in blocks:
            self._block(block, [Known()] * len(block.arguments), None)
        del self.work[counted:]

    def _give_up_on(self, function: ir.Operation) -> None:
        if function not in self._given_up:
            self._given_up.add(function)
            outer, self.known = self.known, {}
            self._without_context(ops.blocks(function))
            self.known = outer

    def _first_run(self, op: ir.Operation, arguments: list[Known], context: Context) -> list[Known]:
        """Collect the checks of one run of the op's body, without counting its work."""
        counted = len(self.work)
        self.rereads += not is_structured(op)
        yielded = self._block(ops.body(op), arguments, context)
        del self.work[counted:]
        return yielded

    def _loop(self, loop: Loop, context: Context) -> list[Known]:
        bounds = self.size(loop.lower), self.size(loop.upper), self.size(loop.step)
        context = None if loop.unsigned else context
        self.check(context, self.size(1), bounds[2], NEGATIVE + "the step of ", loop.op)
        self.use(context, loop.op, loop.inits)
        kept = [destination(result) is not None for result in loop.op.results]
        if not all(k or not ops.is_ranked(v) for v, k in zip(loop.inits, kept)):
            self._follow_shapes(loop, bounds, context)
        carried = [Known(shape=self.of(v).shape if k else ()) for v, k in zip(loop.inits, kept)]
        counter, inner = self.enter_loop(context, bounds)
        self.loop_contexts[loop.op] = self.affordable(inner)
        self._block(loop.body, [counter, *carried], inner)
        return carried

    def _follow_shapes(self, loop: Loop, bounds: Bounds, context: Context) -> None:
        """Carried shapes may change or rotate, so read the first iterations one by one."""
        (induction, upper, step), carried = bounds, [self.of(value) for value in loop.inits]
        for _ in range(_ITERATIONS_FOLLOWED):
            entered = within(context, self.terms.apply("slt", induction, upper))
            if entered is None or self.rereads > _MAX_REREADS:
                return
            yielded = self._first_run(loop.op, [Known(induction), *carried], entered)
            carried = [Known(known.value, known.shape) for known in yielded]
            induction = self.terms.apply("addi", induction, step)

    def _other_loop(self, op: ir.Operation, context: Context) -> list[Known]:
        arguments, inner = [], context
        for bounds in self._ranges(op):
            self.check(context, self.size(1), bounds[2], NEGATIVE + "the step of ", op)
            counter, inner = self.enter_loop(inner, bounds)
            arguments.append(counter)
        shared = list(op.operands)[len(op.operands) - len(op.results) :]
        results = [Known(shape=self.of(v).shape if op.name == "scf.forall" else ()) for v in shared]
        if does_uncounted_work(op):
            self.work.append((None, None))
        self._first_run(op, arguments + results, inner)
        self._without_context(ops.blocks(op)[1:])
        return results

    def _ranges(self, op: ir.Operation) -> list[Bounds]:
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
        callee = self.functions.get(ops.callee_name(op))
        self.rereads += 1
        self.use(context, op, op.operands)
        if callee is None or not ops.has_body(callee):
            return []
        if self.depth >= _MAX_CALL_DEPTH or self.rereads > _MAX_REREADS:
            self._give_up_on(callee)
            self.work.append((None, None))
            return []
        operands = [self.of(operand) for operand in op.operands]
        outer, self.known = self.known, {}
        self.depth += 1
        results = self._function(callee, operands, context)
        self.depth -= 1
        self.known = outer
        return results

"""Mutable variables for code that emits IR, which become SSA values once the code is complete.

    total.set(zero)
    for i:                                 %r = scf.for %i ... iter_args(%total = %zero) {
        total.set(total.get() + x)    ->     scf.yield %total + %x
    use(total.get())                       }
                                           use(%r)

A variable that is set inside any other region than a loop's or a branch's lives in memory, since
an engine may run that region in another thread.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mlir import ir
from mlir.dialects import arith, memref, scf

from ...ir import ops
from ...ir.handles import Tracker
from ...ir.loop import Loop
from . import build, loops

_GET, _SET = "transform_interp.get", "transform_interp.set"
_STRUCTURED = ("scf.for", "scf.if", "scf.while")


class Variable:
    def __init__(self, initial: ir.Value) -> None:
        self.type = initial.type
        self.gets: list[ir.Operation] = []
        self.sets: list[ir.Operation] = []
        self.set(initial)

    def get(self) -> ir.Value:
        self.gets.append(ir.Operation.create(_GET, [self.type]).operation)
        return self.gets[-1].result

    def set(self, value: ir.Value) -> None:
        self.sets.append(ir.Operation.create(_SET, operands=[value]).operation)


_Values = dict[Variable, ir.Value]


class Variables:
    """Variables whose scopes all lie within that of the first. A scope is the rest of a block."""

    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        self._all: list[Variable] = []
        self._variable_of: dict[ir.Operation, Variable] = {}  # for each get and set
        self._set_inside: dict[ir.Operation, dict[Variable, None]] = {}  # for each op around one

    def new(self, initial: ir.Value) -> Variable:
        self._all.append(Variable(initial))
        return self._all[-1]

    def resolve(self, allocate_before: ir.Operation | None = None) -> None:
        """Replaces the gets and sets. Loops and branches that hold a set are rebuilt."""
        if not self._all:
            return
        block = self._all[0].sets[0].block
        self._drop_unread()
        for variable in self._all:
            owner = variable.sets[0].parent
            around = {o for op in variable.sets for o in _ancestors_within(op, owner)}
            if any(op.name not in _STRUCTURED for op in around):
                _keep_in_memory(variable, allocate_before or variable.sets[0])
                continue
            for op in variable.gets + variable.sets:
                self._variable_of[op] = variable
                for holder in _ancestors_within(op, owner):
                    changed = self._set_inside.setdefault(holder, {})
                    if holder in around:
                        changed[variable] = None
        self._block(block, {})

    def _drop_unread(self) -> None:
        """Drops the variables that are not read, or are only copied to others that are not."""
        while unread := [v for v in self._all if all(map(ops.is_unused, v.gets))]:
            for variable in unread:
                self._all.remove(variable)
                for op in variable.gets + variable.sets:
                    op.erase()

    def _block(self, block: ir.Block, values: _Values) -> _Values:
        """Resolves a block, given the values at its start, and returns those at its end."""
        values = dict(values)
        for op in ops.children(block):
            if (variable := self._variable_of.pop(op, None)) is not None:
                if op.name == _GET:
                    op.result.replace_all_uses_with(values[variable])
                else:
                    values[variable] = op.operands[0]
                op.erase()
            elif changed := list(self._set_inside.get(op, ())):
                del self._set_inside[op]
                thread = self._through_for if op.name == "scf.for" else self._through_regions
                values.update(zip(changed, thread(op, changed, values)[-len(changed) :]))
            elif self._set_inside.pop(op, None) is not None:
                for inner in ops.blocks(op):
                    self._block(inner, values)
        return values

    def _through_for(
        self, op: ir.Operation, changed: list[Variable], values: _Values
    ) -> list[ir.Value]:
        first = len(op.results)
        loop = loops.with_iter_args(self._tracker, Loop(op), [values[v] for v in changed])
        at_end = self._block(loop.body, values | dict(zip(changed, loop.carried[first:])))
        build.set_operands(loop.terminator, [at_end[variable] for variable in changed], first)
        return list(loop.op.results)

    def _through_regions(
        self, op: ir.Operation, changed: list[Variable], values: _Values
    ) -> list[ir.Value]:
        """Rebuilds a branch or a while loop, whose terminators pass the variables on."""
        is_loop = op.name == "scf.while"
        operands = [*op.operands, *(values[variable] for variable in changed if is_loop)]
        types = [*op.results.types, *(variable.type for variable in changed)]
        with ir.InsertionPoint(op), op.location:
            attributes = {name: op.attributes[name] for name in op.attributes}
            new = ir.Operation.create(op.name, types, operands, attributes, regions=2).operation
            for old_region, region in zip(op.regions, new.regions):
                if len(old_region.blocks):
                    old_region.blocks[0].append_to(region)
                else:
                    scf.YieldOp([], ip=ir.InsertionPoint(region.blocks.append()))
                block = region.blocks[0]
                passed = {v: block.add_argument(v.type, op.location) for v in changed if is_loop}
                at_end, end = self._block(block, values | passed), ops.terminator(block)
                yielded = [*end.operands, *(at_end[variable] for variable in changed)]
                ir.Operation.create(end.name, operands=yielded, ip=ir.InsertionPoint(end))
                self._tracker.erase(end)
        self._tracker.supersede(op, new)
        return list(new.results)


def _ancestors_within(op: ir.Operation, outer: ir.Operation) -> Iterator[ir.Operation]:
    while (op := op.parent) != outer:
        yield op


def _keep_in_memory(variable: Variable, allocate_before: ir.Operation) -> None:
    with ir.InsertionPoint(allocate_before):
        cell = build.allocate([], variable.type, None).result
    for op in variable.gets + variable.sets:
        with ir.InsertionPoint(op):
            if op.name == _GET:
                op.result.replace_all_uses_with(memref.load(cell, []))
            else:
                memref.StoreOp(op.operands[0], cell, [])
        op.erase()


@contextmanager
def while_loop(condition: Callable[[], ir.Value]) -> Iterator[None]:
    """An `scf.while` whose only state is in variables."""
    test, body = (region.blocks.append() for region in scf.WhileOp([], []).regions)
    with ir.InsertionPoint(test):
        scf.ConditionOp(condition(), [])
    with ir.InsertionPoint(scf.YieldOp([], ip=ir.InsertionPoint(body)).operation):
        yield


def placeholder(type_: ir.Type) -> ir.Value:
    """A value that is never used: zero, which every back end takes, or else poison."""
    element = type_.element_type if isinstance(type_, ir.VectorType) else type_
    if not isinstance(element, ir.IntegerType | ir.IndexType | ir.FloatType):
        return ir.Operation.create("ub.poison", [type_]).result
    if element == type_:
        return build.constant(0, type_)
    zero = (ir.FloatAttr if isinstance(element, ir.FloatType) else ir.IntegerAttr).get(element, 0)
    return arith.constant(type_, ir.DenseElementsAttr.get_splat(type_, zero))

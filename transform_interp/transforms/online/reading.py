"""Reads the ops that lead to a reduction as one term, and decides which of them to fuse.

The rule: an element of a linalg op's result is its body, applied to elements of its operands.
Reshapes only regroup the index variables. For the sum of a softmax, with `j` the shared variable:

    total[i] = reduce j: acc + exp(x[i, j] - (reduce j: max(acc, x[i, j])))

An earlier reduction gets the same `j` if it runs along an axis that `j` indexes elsewhere. It is
then a running reduction. A tensor that is not read through is a load, which is always right, so
the choice of what to fuse affects only memory and time.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from mlir import ir
from mlir.dialects.arith import CmpIPredicate

from ...analysis.linear import linear, sizes_of
from ...ir import affine, ops
from ...ir.structured import Structured, Subscript, is_structured
from ..rewriting.tiling import extent
from . import regrouping, terms
from .terms import Index, Term, Variable, variables_of

_MAX_DEPTH = 40  # how many ops in a row are read through
_PURE = ("arith.", "math.", "affine.apply", "linalg.index", "linalg.yield", "tensor.dim")
_MISMATCH = "regroups axes whose sizes are not known to divide each other"
_COMMUTATIVE = ("arith.addf", "arith.mulf")
Point = dict[int, tuple[Variable, ...]]  # the variables along each dimension of an op


class NeedsDecomposing(Exception):
    def __init__(self, op: ir.Operation) -> None:
        self.op = op


class _Unreadable(Exception):
    """Says why a tensor is a load."""


@dataclass
class Graph:
    """`elements` has the term of each tensor that is fused. `results` has those that the new loops
    can give: the running reductions, and the ops that only combine several of them. `dimensions`
    has the variables of the last op's dimensions, even of size 1."""

    shared: Variable
    dimensions: list[tuple[Variable, ...]]
    elements: dict[tuple[ir.Value, Index], Term]
    results: dict[ir.Value, tuple[Index, Term]]
    obstacles: dict[ir.Value, str]

    @property
    def reductions(self) -> dict[ir.Value, Term]:
        return {
            value: term for value, (_, term) in self.results.items() if terms.is_reduction(term)
        }

    @property
    def rows(self) -> list[Variable]:
        """The variables that all running reductions have."""
        indices = [variables_of(index) for index, _ in self.results.values()]
        own = (v for dimension in self.dimensions for v in dimension if v != self.shared)
        return [v for v in own if v.size.constant == 1 or all(v in index for index in indices)]

    def is_needed(self, value: ir.Value) -> bool:
        """Whether an op that is not fused reads `value`, or a fused op that stays for its sake."""
        fused = {value for value, _ in self.elements} - set(self.results)
        pending, seen = [value], {value}
        while pending:
            for user in ops.users(pending.pop()):
                if user.name == "tensor.dim":
                    continue
                if user.name == "tensor.extract" and is_structured(user.parent):
                    user = user.parent
                live = [r for r in user.results if r not in self.results and ops.uses(r)]
                if not len(user.results) or asserts(user) or not fused.issuperset(live):
                    return True
                pending += [result for result in live if result not in seen]
                seen.update(live)
        return False


def asserts(op: ir.Operation) -> bool:
    return any(inner.name == "cf.assert" for inner in ops.walk(op))


def read(last: Structured, dimension: int, named: Collection[ir.Operation]) -> Graph:
    """The reductions that can share `dimension` of `last`. They include those in `named`."""
    loads: set[ir.Value] = set()
    while True:
        reader = _Reader(last, dimension, named, loads)
        graph = reader.graph()
        more = reader.needless_split() or _unrelated(graph, last.op) or _better_stored(graph)
        if not more:
            return graph
        loads |= more


def _unrelated(graph: Graph, last: ir.Operation) -> set[ir.Value]:
    """The reductions that were given the shared variable, but share no tensor along it."""
    tensors = {term for term in graph.elements.values() if graph.shared in term.variables}
    along = {}
    for value, term in graph.reductions.items():
        used = terms.walk(term.operands[:1], lambda inner: graph.shared not in inner.variables)
        is_element = (t for t in used if t.kind == terms.LOAD or t in tensors)
        along[value] = {t for t in is_element if graph.shared in t.variables}
    unrelated = {value for value in along if ops.producer(value) != last}
    while True:
        known = set().union(*(along[value] for value in along if value not in unrelated))
        if not (related := {value for value in unrelated if along[value] & known}):
            return unrelated
        unrelated -= related


def _better_stored(graph: Graph) -> set[ir.Value]:
    """The tensors that need no running reduction, and that fusing would only compute again."""
    block, stored = {graph.shared, *(v for v in graph.rows if v.size.constant != 1)}, set()
    for (value, index), term in graph.elements.items():
        if term.reduces(graph.shared):
            continue
        own = set(variables_of(index))
        if term.reductions:
            is_fused = own == block and not graph.is_needed(value)
        else:
            loads = (t for t in terms.walk([term]) if t.kind in (terms.LOAD, "tensor.extract"))
            is_broadcast = not any(load.variables >= own for load in loads)
            is_fused = is_broadcast or (graph.shared in own and own <= block)
        if not is_fused:
            stored.add(value)
    return stored


class _Reader:
    def __init__(
        self,
        last: Structured,
        dimension: int,
        named: Collection[ir.Operation],
        loads: set[ir.Value],
    ) -> None:
        self.last, self.named, self.loads = last, named, loads
        self.variables = {(last.op, d): Variable(extent(last, d)) for d in range(last.rank)}
        self.shared = self.variables[last.op, dimension]
        self.splitters: list[ir.Value] = []  # the results of the reshapes that split a variable

    def graph(self) -> Graph:
        while True:
            self.found = Graph(self.shared, [], {}, {}, {})
            self.depth, self.in_producer = 0, False
            try:
                point = {d: self._along(self.last, d) for d in range(self.last.rank)}
                for result in filter(ops.uses, self.last.op.results):
                    self._read_result(self.last, result, point)
                self._read_consumers()
            except regrouping.Split as split:
                split.variable.parts = tuple(map(Variable, split.sizes))
                continue  # as the terms so far are out of date
            own = range(self.last.rank)
            self.found.dimensions = [self.variables[self.last.op, d].leaves() for d in own]
            return self.found

    def needless_split(self) -> set[ir.Value]:
        """A reshape of an operand, if the sizes that it split by may be what stops another."""
        if _MISMATCH not in self.found.obstacles.values():
            return set()
        elements = self.found.elements.items()
        plain = {value for (value, _), term in elements if not term.reduces(self.shared)}
        return set([value for value in self.splitters if value in plain][:1])

    def _along(self, linalg: Structured, dimension: int) -> tuple[Variable, ...]:
        size = extent(linalg, dimension)
        variable = self.variables.setdefault((linalg.op, dimension), Variable(size))
        return () if size.constant == 1 else variable.leaves()

    def _read_result(self, linalg: Structured, result: ir.Value, point: Point) -> None:
        subscripts = linalg.subscripts[linalg.outputs[ops.position(result)]]
        self._element(result, _index_at(subscripts, point))

    def _read_consumers(self) -> None:
        """Finds the reductions that nothing here depends on, like the sum for a later division."""
        elements = self.found.elements.items()
        pending = [key for key, t in elements if t.reductions and self.shared in t.variables]
        pending += [key for key, t in elements if key[0] in self.found.results]
        seen = {value for value, _ in self.found.elements}
        consumers: dict[ir.Value, Index] = {}
        while pending:
            value, index = pending.pop()
            for user, number in ops.uses(value):
                if len(user.results) and user.results[0] not in seen:
                    try:
                        reached = self._follow(user, number, index)
                    except _Unreadable:
                        continue
                    seen.update(result for result, _ in reached)
                    consumers.update(reached)
                    pending += reached
        self._read_combinations(consumers)

    def _read_combinations(self, consumers: dict[ir.Value, Index]) -> None:
        """Reads the ops that need nothing but running reductions, like `sum / total`."""
        elements = self.found.elements.items()
        known = {v for (v, _), t in elements if self.shared not in t.variables}
        for value in sorted(consumers, key=lambda value: ops.SOURCE_ORDER(ops.producer(value))):
            op, index = value.owner.operation, consumers[value]
            inputs = op.operands[: len(Structured(op).inputs) if is_structured(op) else 1]
            if self.shared in variables_of(index) or not known.issuperset(inputs):
                continue
            known.add(value)
            term = self._element(value, index)
            leaves = terms.walk([term], terms.is_reduction)
            is_pure = all(leaf.kind != terms.LOAD for leaf in leaves)
            if (
                is_structured(op)
                and is_pure
                and not asserts(op)
                and sum(map(terms.is_reduction, leaves)) > 1
            ):
                self.found.results[value] = index, term

    def _follow(
        self, user: ir.Operation, number: int, index: Index
    ) -> list[tuple[ir.Value, Index]]:
        """The index of each result of `user`, which reads its operand `number` at `index`."""
        if user.block != self.last.op.block:
            return []
        if user.name in regrouping.RESHAPES and number == 0:
            return [(user.result, self._regrouped(user, index, forward=True))]
        if not is_structured(user) or number not in (linalg := Structured(user)).inputs:
            return []
        given = zip(linalg.subscripts[number], index)
        point = {s.dimension: axis for s, axis in given if s.dimension is not None}
        unknown = [d for d in range(linalg.rank) if d not in point]
        missing = [d for d in unknown if extent(linalg, d).constant != 1]
        if missing and user not in self.named:
            return []
        point |= {d: self._along(linalg, d) for d in unknown}
        if [v for d in linalg.reductions for v in point[d]] == [self.shared]:
            for result in filter(ops.uses, user.results):
                self._read_result(linalg, result, point)
        if linalg.reductions:
            return []
        indices = (_index_at(linalg.subscripts[output], point) for output in linalg.outputs)
        return list(zip(user.results, indices))

    def _element(self, value: ir.Value, index: Index) -> Term:
        if (value, index) in self.found.elements:
            return self.found.elements[value, index]
        if (op := ops.producer(value)) is not None and value not in self.loads:
            self.depth += 1
            try:
                term = self.found.elements[value, index] = self._defined(op, value, index)
                return term
            except _Unreadable as reason:
                self.found.obstacles[value] = str(reason)
            finally:
                self.depth -= 1
        return Term(terms.LOAD, value.type.element_type, detail=(value, index))

    def _defined(self, op: ir.Operation, value: ir.Value, index: Index) -> Term:
        if self.depth > _MAX_DEPTH:
            raise _Unreadable(f"is more than {_MAX_DEPTH} ops away")
        if op.name == "arith.constant":
            attribute = op.attributes["value"]
            if isinstance(attribute, ir.DenseElementsAttr) and attribute.is_splat:
                return _constant(attribute.get_splat_value(), value.type.element_type)
        if op.name == "tensor.splat":
            return self._scalar(op.operands[0])
        if op.name == "tensor.cast" and ops.is_ranked(op.operands[0]):
            return self._element(op.operands[0], index)
        if op.name in regrouping.RESHAPES:
            return self._element(op.operands[0], self._regrouped(op, index, forward=False))
        if op.name == "linalg.softmax" and not self.in_producer:
            if index[op.attributes["dimension"].value] == (self.shared,):
                raise NeedsDecomposing(op)
            raise _Unreadable("runs along another dimension")
        if not is_structured(op):
            raise _Unreadable("is neither a structured linalg op nor a reshape")
        return self._computed(Structured(op), value, index)

    def _regrouped(self, op: ir.Operation, index: Index, forward: bool) -> Index:
        try:
            other = regrouping.regrouped(op, index, forward)
        except regrouping.Split as split:
            if split.variable == self.shared:
                raise _Unreadable("splits the shared dimension") from None
            self.splitters.append(op.result)
            raise
        if other is None:
            raise _Unreadable(_MISMATCH)
        return other

    def _computed(self, linalg: Structured, value: ir.Value, index: Index) -> Term:
        output = linalg.outputs[ops.position(value)]
        point = _point_of_result(linalg, output, index)
        reduced = [d for d in range(linalg.rank) if d not in point]
        long = [d for d in reduced if extent(linalg, d).constant != 1]
        is_running = bool(long) and self.shared not in variables_of(index)
        if long and self.in_producer:
            raise _Unreadable("feeds a reduction along another dimension")
        if is_running:
            self._check_running(linalg, value, index, long)
        for d in reduced:
            point[d] = (self.shared,) if is_running and d in long else self._along(linalg, d)
        was_in_producer = self.in_producer
        self.in_producer |= bool(long) and not is_running
        try:
            update = self._body(linalg, output, point, index, bool(long))
        finally:
            self.in_producer = was_in_producer
        if not long:
            return update
        operands = update, self._element(linalg.operands[output], index)
        over = tuple(variable for d in long for variable in point[d])
        term = Term(terms.REDUCE, update.type, operands, over, linalg.op)
        if is_running:
            self.found.results[value] = index, term
        return term

    def _check_running(
        self, linalg: Structured, value: ir.Value, index: Index, long: list[int]
    ) -> None:
        sizes = {extent(linalg, long[0]).constant, self.shared.size.constant} - {None}
        if len(long) > 1 or len(sizes) > 1:
            raise _Unreadable("reduces other dimensions")
        if linalg.op.block != self.last.op.block:
            raise _Unreadable("is in another block")
        if value in self.found.results or len(set(own := variables_of(index))) < len(own):
            raise _Unreadable("is read in more than one way")

    def _body(
        self, linalg: Structured, output: int, point: Point, index: Index, reduces: bool
    ) -> Term:
        yielded = linalg.yielded[output - linalg.outputs.start]
        body = ops.children(linalg.body)
        needed, extracted = {yielded}, {}
        # An op that checks one value for each row stays to do so, unless the check guards a load.
        if not reduces and self.shared not in variables_of(index):
            may_fault = any(op.name in terms.MAY_FAULT for op in body)
            body = [op for op in body if may_fault or op.name != "cf.assert"]
        for op in reversed(body):
            is_pure = op.name.startswith(_PURE) or op.name == "tensor.extract"
            if not is_pure or len(op.results) > 1:
                raise _Unreadable(f"has {op.name} in its body")
            if not len(op.results) or op.result not in needed:
                continue
            if op.name == "tensor.extract" and (at := _plain_index(op, linalg, point)) is not None:
                extracted[op] = at
            else:
                needed.update(op.operands)
        known: dict[ir.Value, Term] = {}
        for number, argument in enumerate(linalg.body.arguments):
            if argument not in needed:
                continue
            if number in linalg.inputs:
                known[argument] = self._input(linalg, number, point)
            elif number != output:
                raise _Unreadable("computes one result from another")
            elif reduces:
                known[argument] = terms.accumulator(argument.type)
            else:
                known[argument] = self._element(linalg.operands[output], index)
        for op in (op for op in body[:-1] if len(op.results) and op.result in needed):
            if op.name == "linalg.index":
                known[op.result] = _position(point[op.attributes["dim"].value])
            elif op in extracted:
                known[op.result] = self._element(op.operands[0], extracted[op])
            else:
                operands = [known.get(o) or self._scalar(o) for o in op.operands]
                known[op.result] = _applied(op, operands)
        return known.get(yielded) or self._scalar(yielded)

    def _input(self, linalg: Structured, number: int, point: Point) -> Term:
        operand, subscripts = linalg.operands[number], linalg.subscripts[number]
        if ops.is_memref(operand):
            raise _Unreadable("reads a buffer")
        if not ops.is_tensor(operand):
            return self._scalar(operand)
        axes = zip(subscripts, operand.type.shape)
        if all(s.dimension is not None or (n == 1 and not s.coefficients) for s, n in axes):
            return self._element(operand, _index_at(subscripts, point))
        # No slice holds such elements, so they are fetched one by one.
        positions = [_position(point[d]) for d in range(linalg.rank)]
        indices = _affine(linalg.maps[number], positions)
        whole = Term(terms.VALUE, operand.type, detail=operand)
        return Term("tensor.extract", operand.type.element_type, (whole, *indices), (), linalg.op)

    def _scalar(self, value: ir.Value, depth: int = 0) -> Term:
        """A value from outside a body. Arithmetic on constants is read, as it may be a scale."""
        op = ops.producer(value)
        if op is not None and not ops.is_tensor(value):
            if op.name == "arith.constant":
                return _applied(op, [])
            if op.name.startswith(("arith.", "math.")) and len(op.results) == 1 and depth < 4:
                term = _applied(op, [self._scalar(o, depth + 1) for o in op.operands])
                if terms.number(term) is not None:
                    return term
        return Term(terms.VALUE, value.type, detail=value)


def _index_at(subscripts: list[Subscript], point: Point) -> Index:
    return tuple(() if s.dimension is None else point[s.dimension] for s in subscripts)


def _point_of_result(linalg: Structured, output: int, index: Index) -> Point:
    point: Point = {}
    for subscript, size, axis in zip(
        linalg.subscripts[output], linalg.operands[output].type.shape, index
    ):
        if subscript.dimension is not None and subscript.dimension not in point:
            point[subscript.dimension] = axis
        elif subscript.coefficients or size != 1:
            raise _Unreadable("writes only a part of its result")
    return point


def _plain_index(op: ir.Operation, linalg: Structured, point: Point) -> Index | None:
    """The index, if a `tensor.extract` reads what an operand could. torch-mlir writes a broadcast
    of dynamic sizes that way, with `size == 1 ? 0 : i` for each axis."""
    index = []
    for position, size in zip(op.operands[1:], sizes_of(op.operands[0])):
        choice = ops.producer(position, "arith.select")
        if choice is not None and ops.constant(choice.operands[1]) == 0:
            test = ops.producer(choice.operands[0], "arith.cmpi")
            is_equality = test and test.attributes["predicate"].value == int(CmpIPredicate.eq)
            if test and is_equality and ops.constant(test.operands[1]) == 1:
                is_own = regrouping.same_size(linear(test.operands[0]), size)
                position = choice.operands[2] if is_own else position
        own = ops.producer(position, "linalg.index")
        if own and regrouping.same_size(extent(linalg, own.attributes["dim"].value), size):
            index.append(point[own.attributes["dim"].value])
        elif size.constant == 1 and ops.constant(position) == 0:
            index.append(())
        else:
            return None
    return tuple(index)


def _constant(attribute: ir.Attribute, type_: ir.Type) -> Term:
    is_integer = isinstance(attribute, ir.IntegerAttr | ir.BoolAttr)
    if not terms.largest(type_) and not (is_integer and getattr(type_, "width", 64) <= 64):
        raise _Unreadable(f"has a constant of type {type_}")
    is_boolean = getattr(type_, "width", 0) == 1
    return terms.constant(bool(attribute.value) if is_boolean else attribute.value, type_)


def _applied(op: ir.Operation, operands: list[Term]) -> Term:
    if op.name == "arith.constant":
        return _constant(op.attributes["value"], op.result.type)
    if op.name == "affine.apply":
        return _affine(op.attributes["map"].value, operands)[0]
    if op.name in _COMMUTATIVE:
        operands.sort(key=lambda operand: terms.number(operand) is not None)
    # The fused ops see infinities that the kernel's promises about its own values do not cover.
    attributes = tuple((key, op.attributes[key]) for key in op.attributes if key != "fastmath")
    return Term(op.name, op.result.type, tuple(operands), attributes, op)


def _position(variables: Sequence[Variable]) -> Term:
    index = ir.IndexType.get()
    position = terms.constant(0, index)
    for number, variable in enumerate(variables):
        own = Term(terms.POSITION, index, detail=variable)
        scaled = terms.apply("arith.muli", position, Term(terms.EXTENT, index, detail=variable))
        position = terms.apply("arith.addi", scaled, own) if number else own
    return position


def _affine(map_: ir.AffineMap, inputs: list[Term]) -> list[Term]:
    def combine(operator: str, left: Term, right: Term) -> Term:
        if operator != "mod":
            return terms.apply(f"arith.{operator}", left, right)
        whole = combine("muli", combine("floordivsi", left, right), right)
        return combine("subi", left, whole)

    return affine.fold(map_, inputs, lambda n: terms.constant(n, ir.IndexType.get()), combine)

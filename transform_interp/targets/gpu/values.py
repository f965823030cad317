"""Translates the values of scheduled IR into a GPU thread's code, each when it is first needed.

So whatever has no side effect can be asked for anywhere, even from outside the launch.
"""

from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import reduce
from typing import Any

from mlir import ir
from mlir.dialects import arith

from ...payload import ops
from ...payload.slices import Slice
from ...rewriting import build
from . import functions
from .machine import Machine, View
from .numbers import Int, Truth, as_value, i32, product
from .unsupported import Unsupported

_INDEX_CASTS = ("arith.index_cast", "arith.index_castui")
_SUMS = {"arith.addi": Int.__add__, "arith.subi": Int.__sub__, "arith.muli": Int.__mul__}
_ROLLED = "#llvm.loop_annotation<vectorize = <disable = true>, unroll = <disable = true>>"
_SAME_MEMORY = ("memref.cast", "memref.memory_space_cast", "memref.assume_alignment")


def is_index(value: ir.Value) -> bool:
    return isinstance(value.type, ir.IndexType)


def data_type(kind: ir.Type) -> ir.Type:
    return ir.IntegerType.get_signless(64) if isinstance(kind, ir.IndexType) else kind


class Values:
    """A buffer becomes a `View`. An index is an `Int` as an address, and has 64 bits as data."""

    def __init__(self, machine: Machine, special: Callable[[ir.Value], Any]) -> None:
        """`special` translates what this class does not know, and gives None for the rest."""
        self.machine, self._special = machine, special
        self.known: ChainMap[ir.Value, Any] = ChainMap()

    @contextmanager
    def scope(self) -> Iterator[None]:
        outer, self.known = self.known, self.known.new_child()
        yield
        self.known = outer

    @contextmanager
    def only_if(self, truth: Truth) -> Iterator[None]:
        if truth is True:
            with self.scope():
                yield
        else:
            with build.only_if(as_value(truth)), self.scope():
                yield

    def either(self, truth: Truth, then: Callable[[], None], otherwise: Callable[[], None]) -> None:
        def scoped(emit: Callable[[], None]) -> list[ir.Value]:
            with self.scope():
                emit()
            return []

        if isinstance(truth, bool):
            scoped(then if truth else otherwise)
        else:
            build.branch(truth, lambda: scoped(then), lambda: scoped(otherwise))

    @contextmanager
    def counting(self, lower: Int | int, upper: Int | int, step: Int | int = 1) -> Iterator[Int]:
        bounds = (Int.of(bound).emit() for bound in (lower, upper, step))
        with build.inside(build.loop(*bounds)) as loop, self.scope():
            # These loops are for edges and small jobs; unrolling would only cost registers.
            loop.op.attributes["loop_annotation"] = ir.Attribute.parse(_ROLLED)
            yield Int.of(loop.induction)

    def get(self, value: ir.Value) -> Any:
        if value not in self.known:
            found = self._special(value)
            op = ops.producer(value)
            if found is None and op is None:
                raise Unsupported(ops.scope(value), "a launch cannot use this op's block argument")
            self.known[value] = self._translate(op) if found is None else found
        return self.known[value]

    def view(self, buffer: ir.Value) -> View:
        return self.get(buffer)

    def index(self, given: int | ir.Value) -> Int:
        found = Int(given) if isinstance(given, int) else self.get(given)
        return found if isinstance(found, Int) else Int.of(_resized(found, i32(), True))

    def data(self, value: ir.Value) -> ir.Value:
        if not is_index(value):
            return self.get(value)
        wide, op = data_type(value.type), ops.producer(value)
        if op is not None and op.name == "arith.constant":
            return build.constant(ops.constant(value) or 0, wide)
        if op is not None and op.name in _INDEX_CASTS:
            return _resized(self.get(op.operands[0]), wide, op.name == _INDEX_CASTS[0])
        if op is not None and op.name.startswith("arith."):
            return _cloned(op, list(map(self.data, op.operands)), wide)
        found = self.get(value)
        return arith.extsi(wide, found.emit()) if isinstance(found, Int) else found

    def affine(self, map_: ir.AffineMap, operands: Sequence[Int]) -> list[Int]:
        def read(expression: ir.AffineExpr) -> Int:
            if isinstance(expression, ir.AffineConstantExpr):
                return Int(expression.value)
            if isinstance(expression, ir.AffineDimExpr):
                return operands[expression.position]
            if isinstance(expression, ir.AffineSymbolExpr):
                return operands[map_.n_dims + expression.position]
            left, right = read(expression.lhs), read(expression.rhs)
            if isinstance(expression, ir.AffineAddExpr | ir.AffineMulExpr):
                return left + right if isinstance(expression, ir.AffineAddExpr) else left * right
            top = left + right - 1 if isinstance(expression, ir.AffineCeilDivExpr) else left
            floor = Int.of(arith.floordivsi(top.emit(), right.emit()))
            return left - floor * right if isinstance(expression, ir.AffineModExpr) else floor

        return [read(result) for result in map_.results]

    def _translate(self, op: ir.Operation) -> Any:
        name = op.name
        if len(op.results) == 1 and ops.is_memref(op.result):
            return self._view(op)
        if name == "memref.load":
            view = self.view(op.operands[0])
            position = view.position([self.index(index) for index in list(op.operands)[1:]])
            return self.machine.load(view.memory, position)
        if name == "memref.dim" and (axis := ops.constant(op.operands[1])) is not None:
            return self.view(op.operands[0]).sizes[axis]
        if name in ("affine.apply", "affine.min", "affine.max"):
            results = self.affine(op.attributes["map"].value, list(map(self.index, op.operands)))
            return reduce(Int.greatest if name == "affine.max" else Int.least, results)
        is_scalar = len(op.results) == 1 and isinstance(
            op.result.type, ir.IntegerType | ir.FloatType | ir.IndexType
        )
        if not is_scalar or not name.startswith(("arith.", "math.")):
            raise Unsupported(
                op, f"a GPU target cannot compile {name}", "put it on the CPU with on_host"
            )
        return self._address(op) if is_index(op.result) else self._arithmetic(op)

    def _address(self, op: ir.Operation) -> Int:
        if op.name == "arith.constant":
            number = ops.constant(op.result) or 0
            if not -(2**31) <= number < 2**31:
                raise Unsupported(op, "on a GPU, an index that is not data must fit in 32 bits")
            return Int(number)
        if op.name in _INDEX_CASTS:
            return Int.of(_resized(self.get(op.operands[0]), i32(), op.name == _INDEX_CASTS[0]))
        if op.name in _SUMS:
            return _SUMS[op.name](*map(self.index, op.operands))
        return Int.of(_cloned(op, self._narrow_operands(op), i32()))

    def _arithmetic(self, op: ir.Operation) -> ir.Value:
        if op.name in _INDEX_CASTS:
            return _resized(self.data(op.operands[0]), op.result.type, op.name == _INDEX_CASTS[0])
        operands = self._narrow_operands(op)
        if op.name.startswith("math.") or op.name == "arith.remf":  # a GPU's own is inexact
            return functions.emit(op, operands)
        return _cloned(op, operands, op.result.type)

    def _narrow_operands(self, op: ir.Operation) -> list[ir.Value]:
        return [self.index(v).emit() if is_index(v) else self.get(v) for v in op.operands]

    def _view(self, op: ir.Operation) -> View:
        if op.name in _SAME_MEMORY:
            return self.view(op.operands[0])
        if op.name == "memref.subview":
            whole, part = self.view(op.operands[0]), Slice(op)
            steps = (self.index(o) * stride for o, stride in zip(part.offsets, whole.strides))
            sizes = [self.index(part.sizes[axis]) for axis in part.kept]
            strides = [whole.strides[axis] * self.index(part.strides[axis]) for axis in part.kept]
            return View(whole.memory, sum(steps, whole.offset), sizes, strides)
        if op.name == "memref.transpose":
            whole = self.view(op.operands[0])
            axes = [axis.position for axis in op.attributes["permutation"].value.results]
            return replace(
                whole,
                sizes=[whole.sizes[a] for a in axes],
                strides=[whole.strides[a] for a in axes],
            )
        if op.name in ("memref.collapse_shape", "memref.expand_shape"):
            return self._reshaped(op, self.view(op.operands[0]))
        raise Unsupported(
            op, f"a GPU target cannot compile {op.name}", "put it on the CPU with on_host"
        )

    def _reshaped(self, op: ir.Operation, whole: View) -> View:
        groups = [[axis.value for axis in group] for group in op.attributes["reassociation"]]
        if whole.memory.swizzled_row:
            raise Unsupported(op, "a buffer that tensor cores read cannot be reshaped")
        if op.name == "memref.collapse_shape":
            shape = op.operands[0].type.shape
            inner = [
                max((a for a in group if shape[a] != 1), default=group[-1]) for group in groups
            ]
            sizes = [product([whole.sizes[axis] for axis in group]) for group in groups]
            return replace(whole, sizes=sizes, strides=[whole.strides[axis] for axis in inner])
        given = ops.mixed(op.attributes["static_output_shape"], iter(list(op.operands)[1:]))
        sizes, strides = list(map(self.index, given)), [Int(1)] * len(given)
        for group, stride in zip(groups, whole.strides):
            for axis in reversed(group):
                strides[axis], stride = stride, stride * sizes[axis]
        return replace(whole, sizes=sizes, strides=strides)


def _cloned(op: ir.Operation, operands: list[ir.Value], kind: ir.Type) -> ir.Value:
    attributes = {name: op.attributes[name] for name in op.attributes}
    return ir.Operation.create(op.name, [kind], operands, attributes).result


def _resized(value: ir.Value, kind: ir.Type, signed: bool) -> ir.Value:
    if value.type.width >= kind.width:
        return value if value.type == kind else arith.trunci(kind, value)
    return (arith.extsi if signed else arith.extui)(kind, value)

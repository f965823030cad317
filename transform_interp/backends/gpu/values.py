"""Translates the values of scheduled IR into a GPU thread's code, each when it is first needed.

A value with no side effects can therefore be requested anywhere, even one from outside the launch.
"""

from collections import ChainMap
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import Any, TypeVar

from mlir import ir

from ...ir import ops
from ...ir.reshapes import MEMREF_RESHAPES, Reshape
from ...ir.slices import Slice
from ...program.device_plan import MAX_ELEMENTS
from ...support.errors import Refusal
from ...transforms.rewriting import build
from . import functions
from .bounds_checks import check_element
from .emitter import View, unsupported
from .faults import Faults
from .indices import INDEX_CASTS, HostIndices, Indices, common_width
from .integers import Bool, Int, as_value, i64, product, resized

_ROLLED = "#llvm.loop_annotation<vectorize = <disable = true>, unroll = <disable = true>>"
_SAME_MEMORY = ("memref.cast", "memref.memory_space_cast", "memref.assume_alignment")
_Scalar = ir.IntegerType | ir.FloatType | ir.IndexType
_T = TypeVar("_T")


def is_index(value: ir.Value) -> bool:
    return isinstance(value.type, ir.IndexType)


def data_type(type_: ir.Type) -> ir.Type:
    return i64() if isinstance(type_, ir.IndexType) else type_


class Values:
    """A buffer becomes a `View`. An index is an `Int` as an address, and has 64 bits as data."""

    def __init__(
        self,
        faults: Faults,
        host: HostIndices,
        special: Callable[[ir.Value], Any],
        perform: Callable[[ir.Operation], None],
    ) -> None:
        """`special` translates the values that this class cannot, and returns None for others.

        `perform` emits an op that has side effects.
        """
        self.faults, self.emitter, self._special = faults, faults.emitter, special
        self.perform, self.indices = perform, Indices(self, host)
        self.known: ChainMap[Any, Any] = ChainMap()

    @contextmanager
    def scope(self) -> Iterator[None]:
        outer, self.known = self.known, self.known.new_child()
        yield
        self.known = outer

    @contextmanager
    def only_if(self, condition: Bool) -> Iterator[None]:
        branch = nullcontext() if condition is True else build.only_if(as_value(condition))
        with branch, self.scope():
            yield

    def either(
        self, condition: Bool, then: Callable[[], None], otherwise: Callable[[], None]
    ) -> None:
        def scoped(emit: Callable[[], None]) -> list[ir.Value]:
            with self.scope():
                emit()
            return []

        if isinstance(condition, bool):
            scoped(then if condition else otherwise)
        else:
            build.branch(condition, lambda: scoped(then), lambda: scoped(otherwise))

    def choose(
        self, condition: Bool, then: Callable[[], list[ir.Value]], otherwise: list[ir.Value]
    ) -> list[ir.Value]:
        """The values that `then` emits if `condition` holds, and else the values `otherwise`."""
        if isinstance(condition, bool):
            return then() if condition else otherwise
        with self.scope():
            return build.branch(condition, then, lambda: otherwise, [v.type for v in otherwise])

    def load_if(self, allowed: Bool, view: View, indices: Callable[[], list[Int]]) -> ir.Value:
        """Loads an element if that is `allowed`, and otherwise gives zero."""
        if allowed is True:
            return self.emitter.load(view.memory, view.position(indices()))
        zero = build.constant(0, data_type(view.memory.element))
        return self.choose(allowed, lambda: [self.load_if(True, view, indices)], [zero])[0]

    @contextmanager
    def counting(self, lower: Int | int, upper: Int | int, step: Int | int = 1) -> Iterator[Int]:
        bounds = (Int.of(bound).emit() for bound in (lower, upper, step))
        with build.inside(build.loop(*bounds)) as loop, self.scope():
            # These loops are for edges and small jobs; unrolling would only cost registers.
            loop.op.attributes["loop_annotation"] = ir.Attribute.parse(_ROLLED)
            if (Int.of(step).constant or 2**31) > 2**31 - MAX_ELEMENTS:  # it may step past 2^31
                loop.op.attributes["unsignedCmp"] = ir.UnitAttr.get()
            yield Int.of(loop.induction)

    def get(self, value: ir.Value) -> Any:
        if value not in self.known:
            translated = self._special(value)
            op = ops.producer(value)
            if translated is None and op is None:
                raise Refusal("a launch cannot use this op's block argument", op=ops.scope(value))
            self.known[value] = self._translate(op) if translated is None else translated
        return self.known[value]

    def once(self, key: object, emit: Callable[[], _T]) -> _T:
        if key not in self.known:
            self.known[key] = emit()
        return self.known[key]

    def view(self, buffer: ir.Value) -> View:
        return self.get(buffer)

    def index(self, index: int | ir.Value) -> Int:
        """The low 32 bits of an index, which are all that an address needs."""
        return self.indices.of(index).low()

    def data(self, value: ir.Value) -> ir.Value:
        return self.indices.of(value).wide() if is_index(value) else self.get(value)

    def _translate(self, op: ir.Operation) -> Any:
        name = op.name
        if len(op.results) == 1 and ops.is_memref(op.result):
            return self._view(op)
        if name == "memref.load":
            buffer, *indices = op.operands
            view, allowed = self.view(buffer), check_element(self, op, buffer, indices)
            return self.load_if(allowed, view, lambda: list(map(self.index, indices)))
        if name == "memref.dim" and (axis := ops.constant(op.operands[1])) is not None:
            return self.view(op.operands[0]).sizes[axis]
        is_scalar = len(op.results) == 1 and isinstance(op.result.type, _Scalar)
        if not is_scalar or not name.startswith(("arith.", "math.")):
            raise unsupported(op)
        return self._arithmetic(op)

    def _arithmetic(self, op: ir.Operation) -> ir.Value:
        old_operands, type_ = list(op.operands), data_type(op.result.type)
        if op.name in INDEX_CASTS:
            integer = (
                self.data(old_operands[0])
                if type_.width > 32
                else self.index(old_operands[0]).emit()
            )
            return resized(integer, type_, True)
        if op.name == "arith.cmpi" and is_index(old_operands[0]):
            return _cloned(op, common_width(*map(self.indices.of, old_operands)), type_)
        operands = list(map(self.data, old_operands))
        if functions.is_function(op):
            return functions.emit(self.faults, op, operands)
        if len(operands) == 2:
            operands[1] = self.faults.safe_divisor(op, op.name.removeprefix("arith."), *operands)
        return _cloned(op, operands, type_)

    def _view(self, op: ir.Operation) -> View:
        if op.name in _SAME_MEMORY:
            return self.view(op.operands[0])
        if op.name == "memref.subview":
            whole, part = self.view(op.operands[0]), Slice(op)
            terms = (self.index(o) * stride for o, stride in zip(part.offsets, whole.strides))
            sizes = [self.index(part.sizes[axis]) for axis in part.kept]
            strides = [whole.strides[axis] * self.index(part.strides[axis]) for axis in part.kept]
            return View(whole.memory, sum(terms, whole.offset), sizes, strides)
        if op.name == "memref.transpose":
            whole = self.view(op.operands[0])
            axes = [axis.position for axis in op.attributes["permutation"].value.results]
            sizes, strides = [whole.sizes[a] for a in axes], [whole.strides[a] for a in axes]
            return replace(whole, sizes=sizes, strides=strides)
        if op.name in MEMREF_RESHAPES:
            return self._reshaped(Reshape(op), self.view(op.operands[0]))
        is_reinterpreted = op.name == "memref.reinterpret_cast"
        if is_reinterpreted and ops.producer(op.operands[0], "memref.view", *ops.ALLOCATIONS):
            given = iter(list(op.operands)[1:])
            (offset,), sizes, strides = (
                list(map(self.index, ops.mixed(op.attributes[f"static_{part}"], given)))
                for part in ("offsets", "sizes", "strides")
            )
            if not (memory := self.view(op.operands[0]).memory).swizzled_row:
                return View(memory, offset, sizes, strides)
        raise unsupported(op)

    def _reshaped(self, reshape: Reshape, whole: View) -> View:
        if whole.memory.swizzled_row:
            raise Refusal("a buffer that tensor cores read cannot be reshaped", op=reshape.op)
        if reshape.expands:
            sizes = list(map(self.index, reshape.sizes))
            strides = reshape.split_strides(whole.strides, Int(1), lambda s, axis: s * sizes[axis])
        else:
            shape, sizes = reshape.source.type.shape, [*map(product, reshape.grouped(whole.sizes))]
            inner = (max((a for a in g if shape[a] != 1), default=g[-1]) for g in reshape.groups)
            strides = [whole.strides[axis] for axis in inner]
        return replace(whole, sizes=sizes, strides=strides)


def _cloned(op: ir.Operation, operands: list[ir.Value], type_: ir.Type) -> ir.Value:
    attributes = {name: op.attributes[name] for name in op.attributes}
    return ir.Operation.create(op.name, [type_], operands, attributes).result

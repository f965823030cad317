"""Turns `ml_program` globals into buffers.

A load takes a copy, so that a later store cannot change what was loaded. A tensor whose shape may
change lives on the heap once it has been stored, and the global then refers to that buffer.
"""

from mlir import ir
from mlir.dialects import bufferization, memref, tensor

from ...ir import ops
from ...ir.handles import Tracker
from ...program.interface import IS_STORED_SUFFIX, LATEST_SUFFIX
from ...support.errors import Refusal
from ..rewriting import build
from . import views
from .lifetime import MANUAL

_GLOBAL, _STORE = "ml_program.global", "ml_program.global_store"
_ACCESSES = (_STORE, "ml_program.global_load", "ml_program.global_load_const")


def has_program_globals(module: ir.Operation) -> bool:
    return any(op.name == _GLOBAL for op in ops.children(ops.body(module)))


def globals_to_buffers(tracker: Tracker, module: ir.Operation) -> None:
    found = {}
    for op in (op for op in ops.children(ops.body(module)) if op.name == _GLOBAL):
        with ir.InsertionPoint(op), op.location:
            found[ops.symbol_name(op)] = _Global(op)
        tracker.erase(op)
    for op in ops.walk(module) if found else []:
        if op.name in _ACCESSES:
            variable = found[op.attributes["global"].value]
            with ir.InsertionPoint(op), op.location:
                if op.name == _STORE:
                    variable.store(op.operands[0])
                else:
                    op.result.replace_all_uses_with(variable.load())
            tracker.erase(op)


class _Global:
    def __init__(self, op: ir.Operation) -> None:
        self.name, self.kind = ops.symbol_name(op), op.attributes["type"].value
        self.is_mutable = "is_mutable" in op.attributes
        self.is_tensor = isinstance(self.kind, ir.RankedTensorType)
        self.may_change_shape = (
            self.is_mutable and self.is_tensor and not self.kind.has_static_shape
        )
        self.types: dict[str, ir.Type] = {}
        contents = self._initial_contents(op.attributes.get("value"))
        self._define("", contents.type, contents, self.is_mutable and not self.may_change_shape)
        if self.may_change_shape:
            flag = ir.RankedTensorType.get([], ir.IntegerType.get_signless(1))
            self._define(IS_STORED_SUFFIX, flag, _zeros(flag), True)
            reference = ir.MemRefType.get([], views.buffer_type(self.kind))
            self._define(LATEST_SUFFIX, reference, ir.UnitAttr.get(), True)

    def _initial_contents(self, value: ir.Attribute | None) -> ir.Attribute:
        """A scalar becomes a tensor of rank 0. With no value, it starts as zeros, or empty."""
        if isinstance(value, ir.DenseElementsAttr) or str(value).startswith("dense_resource"):
            return value
        element = self.kind.element_type if self.is_tensor else self.kind
        is_number = isinstance(element, ir.IntegerType | ir.FloatType | ir.IndexType)
        if not is_number or not isinstance(
            value, ir.IntegerAttr | ir.FloatAttr | ir.BoolAttr | None
        ):
            raise Refusal(f"the global '{self.name}' must hold numbers that the kernel gives it")
        shape = [max(size, 0) for size in self.kind.shape] if self.is_tensor else []
        kind = ir.RankedTensorType.get(shape, element)
        return _zeros(kind) if value is None else ir.DenseElementsAttr.get_splat(kind, value)

    def _define(self, suffix: str, kind: ir.Type, contents: ir.Attribute, mutable: bool) -> None:
        self.types[suffix] = views.buffer_type(kind)
        memref.GlobalOp(
            self.name + suffix,
            self.types[suffix],
            sym_visibility="private",
            initial_value=contents,
            constant=not mutable,
        )

    def _buffer(self, suffix: str = "") -> ir.Value:
        return memref.get_global(self.types[suffix], self.name + suffix)

    def load(self) -> ir.Value:
        if not self.is_tensor:
            return memref.load(self._buffer(), [])
        kind = views.buffer_type(self.kind)
        buffer = build.cast(self._buffer(), kind)
        if self.may_change_shape:
            initial, is_stored = buffer, memref.load(self._buffer(IS_STORED_SUFFIX), [])
            (buffer,) = build.branch(is_stored, lambda: [self._latest()], lambda: [initial], [kind])
        buffer = views.duplicate(buffer, True) if self.is_mutable else buffer
        return bufferization.to_tensor(self.kind, buffer, restrict=True, writable=self.is_mutable)

    def _latest(self) -> ir.Value:
        return memref.load(self._buffer(LATEST_SUFFIX), [])

    def store(self, value: ir.Value) -> None:
        if not self.is_tensor:
            memref.StoreOp(value, self._buffer(), [])
        elif not self.may_change_shape:
            bufferization.MaterializeInDestinationOp(None, value, self._buffer(), writable=True)
        else:
            axes = enumerate(self.kind.shape)
            sizes = [n if n >= 0 else tensor.dim(value, build.constant(axis)) for axis, n in axes]
            kept = build.allocate(sizes, self.kind.element_type, None)
            kept.attributes[MANUAL] = ir.UnitAttr.get()
            bufferization.MaterializeInDestinationOp(None, value, kept.result, writable=True)
            is_stored = self._buffer(IS_STORED_SUFFIX)
            with build.only_if(memref.load(is_stored, [])):
                memref.dealloc(self._latest())
            memref.StoreOp(kept.result, self._buffer(LATEST_SUFFIX), [])
            memref.StoreOp(build.constant(1, is_stored.type.element_type), is_stored, [])


def _zeros(kind: ir.Type) -> ir.Attribute:
    element = kind.element_type
    is_float = isinstance(element, ir.FloatType)
    return ir.DenseElementsAttr.get_splat(
        kind, ir.FloatAttr.get(element, 0) if is_float else ir.IntegerAttr.get(element, 0)
    )

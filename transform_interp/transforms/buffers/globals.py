"""Turns `ml_program` globals into buffers.

A load takes a copy, so that a later store cannot change what was loaded. A tensor whose shape may
change lives on the heap once it has been stored, and the global then refers to that buffer.
"""

from mlir import ir
from mlir.dialects import bufferization, memref, tensor

from ...ir import ops, symbols
from ...ir.handles import Tracker
from ...program.interface import IS_STORED_SUFFIX, LATEST_SUFFIX
from ...support.errors import Refusal
from ..rewriting import build
from . import views
from .lifetime import MANUAL

_GLOBAL, _STORE = "ml_program.global", "ml_program.global_store"
_ACCESSES = (_STORE, "ml_program.global_load", "ml_program.global_load_const")


def has_program_globals(module: ir.Operation) -> bool:
    return any(op.name == _GLOBAL for op in _module_level(module))


def _module_level(top: ir.Operation) -> list[ir.Operation]:
    return [op for module in symbols.modules(top) for op in ops.children(ops.body(module))]


def globals_to_buffers(tracker: Tracker, module: ir.Operation) -> None:
    variables = {}
    for op in (op for op in ops.children(ops.body(module)) if op.name == _GLOBAL):
        with ir.InsertionPoint(op), op.location:
            variables[ops.symbol_name(op)] = _Global(op)
        tracker.erase(op)
    for op in ops.walk(module) if variables else []:
        if op.name in _ACCESSES and ops.module_of(op) == module:
            variable = variables[op.attributes["global"].value]
            with ir.InsertionPoint(op), op.location:
                if op.name == _STORE:
                    variable.store(op.operands[0])
                else:
                    op.result.replace_all_uses_with(variable.load())
            tracker.erase(op)


class _Global:
    def __init__(self, op: ir.Operation) -> None:
        self.name, self.type_ = ops.symbol_name(op), op.attributes["type"].value
        self.is_mutable = "is_mutable" in op.attributes
        self.is_tensor = isinstance(self.type_, ir.RankedTensorType)
        is_dynamic = self.is_tensor and not self.type_.has_static_shape
        self.may_change_shape = self.is_mutable and is_dynamic
        self.types: dict[str, ir.Type] = {}
        contents = self._initial_contents(op.attributes.get("value"))
        self._define("", contents.type, contents, self.is_mutable and not self.may_change_shape)
        if self.may_change_shape:
            flag = ir.RankedTensorType.get([], ir.IntegerType.get_signless(1))
            self._define(IS_STORED_SUFFIX, flag, _zeros(flag), True)
            reference = ir.MemRefType.get([], views.buffer_type(self.type_))
            self._define(LATEST_SUFFIX, reference, ir.UnitAttr.get(), True)

    def _initial_contents(self, value: ir.Attribute | None) -> ir.Attribute:
        """The initial value as a tensor, of rank 0 for a scalar. The default is zeros, or empty."""
        if isinstance(value, ir.DenseElementsAttr) or str(value).startswith("dense_resource"):
            return value
        element = self.type_.element_type if self.is_tensor else self.type_
        is_number = isinstance(element, ir.IntegerType | ir.FloatType | ir.IndexType)
        is_scalar = isinstance(value, ir.IntegerAttr | ir.FloatAttr | ir.BoolAttr | None)
        if not is_number or not is_scalar:
            raise Refusal(f"the global '{self.name}' must hold numbers that the kernel gives it")
        shape = [max(size, 0) for size in self.type_.shape] if self.is_tensor else []
        type_ = ir.RankedTensorType.get(shape, element)
        return _zeros(type_) if value is None else ir.DenseElementsAttr.get_splat(type_, value)

    def _define(self, suffix: str, type_: ir.Type, contents: ir.Attribute, mutable: bool) -> None:
        name, type_ = self.name + suffix, views.buffer_type(type_)
        self.types[suffix] = type_
        memref.GlobalOp(
            name, type_, sym_visibility="private", initial_value=contents, constant=not mutable
        )

    def _buffer(self, suffix: str = "") -> ir.Value:
        return memref.get_global(self.types[suffix], self.name + suffix)

    def load(self) -> ir.Value:
        if not self.is_tensor:
            return memref.load(self._buffer(), [])
        type_ = views.buffer_type(self.type_)
        buffer = build.cast(self._buffer(), type_)
        if self.may_change_shape:
            initial, is_stored = buffer, memref.load(self._buffer(IS_STORED_SUFFIX), [])
            branches = (lambda: [self._latest()], lambda: [initial])
            (buffer,) = build.branch(is_stored, *branches, [type_])
        buffer = views.duplicate(buffer, True) if self.is_mutable else buffer
        return bufferization.to_tensor(self.type_, buffer, restrict=True, writable=self.is_mutable)

    def _latest(self) -> ir.Value:
        return memref.load(self._buffer(LATEST_SUFFIX), [])

    def store(self, value: ir.Value) -> None:
        if not self.is_tensor:
            memref.StoreOp(value, self._buffer(), [])
        elif not self.may_change_shape:
            bufferization.MaterializeInDestinationOp(None, value, self._buffer(), writable=True)
        else:
            axes = enumerate(self.type_.shape)
            sizes = [n if n >= 0 else tensor.dim(value, build.constant(axis)) for axis, n in axes]
            heap_copy = build.allocate(sizes, self.type_.element_type, None)
            heap_copy.attributes[MANUAL] = ir.UnitAttr.get()
            bufferization.MaterializeInDestinationOp(None, value, heap_copy.result, writable=True)
            is_stored = self._buffer(IS_STORED_SUFFIX)
            with build.only_if(memref.load(is_stored, [])):
                memref.dealloc(self._latest())
            memref.StoreOp(heap_copy.result, self._buffer(LATEST_SUFFIX), [])
            memref.StoreOp(build.constant(1, is_stored.type.element_type), is_stored, [])


def _zeros(type_: ir.Type) -> ir.Attribute:
    element = type_.element_type
    attribute = ir.FloatAttr if isinstance(element, ir.FloatType) else ir.IntegerAttr
    return ir.DenseElementsAttr.get_splat(type_, attribute.get(element, 0))

"""Read-only views of the kernel's IR.

The bindings compare ops by identity but hash them by their operands and attributes, so an op that
is edited gets lost in any set or dict. They also raise on `== None`, and on reading a constant of
complex numbers. Importing this package, which only worker processes do, fixes all three.
"""

import ctypes
from typing import Any

from mlir import ir
from mlir._mlir_libs._mlir import register_type_caster

_capsule_address = ctypes.PYFUNCTYPE(ctypes.c_ssize_t, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)
_CAPSULE_NAME = b"mlir.ir.Operation._CAPIPtr"


def pointer_of(op: ir.Operation) -> int:
    """The op's address, as MLIR's C API takes it."""
    return _capsule_address(op._CAPIPtr, _CAPSULE_NAME)


def _hash_by_address(op: ir.Operation) -> int:
    return _capsule_address(op._CAPIPtr, _CAPSULE_NAME) >> 3


def _allow_comparing_with_none(class_: Any) -> None:
    equal = class_.__eq__
    class_.__eq__ = lambda self, other: other is not None and equal(self, other)


def _as_dense_elements(attribute: ir.Attribute) -> ir.Attribute:
    element = attribute.type.element_type
    if isinstance(element, ir.IntegerType | ir.IndexType):
        return ir.DenseIntElementsAttr(attribute)
    is_real = isinstance(element, ir.FloatType)
    return (ir.DenseFPElementsAttr if is_real else ir.DenseElementsAttr)(attribute)


with ir.Context():
    _dense = ir.Attribute.parse("dense<0> : tensor<i8>").typeid
register_type_caster(_dense, replace=True)(_as_dense_elements)
ir.Operation.__hash__ = _hash_by_address
_allow_comparing_with_none(ir.Operation)
_allow_comparing_with_none(ir.Value)
_allow_comparing_with_none(ir.Attribute)

"""Describes the entry's arguments and results for the runtime."""

from typing import Any

from mlir import ir

from ..program.interface import CONSTRAINTS, ArgumentSpec
from ..support.errors import KernelError
from ..support.sources import Source
from . import ops, places

_CONSTRAINT = "transform_interp.constraint"
_ELEMENTS = "floats, booleans, or 8 to 64-bit integers"
_DTYPES = {
    "f16": ("float16",),
    "bf16": ("bfloat16",),
    "f32": ("float32",),
    "f64": ("float64",),
    "i1": ("bool",),
    "index": ("int64", "uint64"),
    "complex<f32>": ("complex64",),
    "complex<f64>": ("complex128",),
    **{f"i{bits}": (f"int{bits}", f"uint{bits}") for bits in (8, 16, 32, 64)},
    **{f"si{bits}": (f"int{bits}",) for bits in (8, 16, 32, 64)},
    **{f"ui{bits}": (f"uint{bits}",) for bits in (8, 16, 32, 64)},
}


def specs(entry: ir.Operation) -> tuple[tuple[ArgumentSpec, ...], tuple[ArgumentSpec, ...]]:
    """The specs of the arguments and of the results. A type that NumPy lacks has no dtypes."""
    signature = entry.attributes["function_type"].value
    return tuple(map(_spec, signature.inputs)), tuple(map(_spec, signature.results))


def dtypes_of(element: ir.Type) -> tuple[str, ...]:
    return _DTYPES.get(str(element), ())


def can_pass(type_: ir.Type) -> bool:
    return bool(_spec(type_).dtypes) and not _spec(type_).unranked


def check_callable(entry: ir.Operation, source: Source, unranked: bool = False) -> None:
    for role, role_specs in zip(("argument", "result"), specs(entry)):
        for number, spec in enumerate(role_specs):
            if not spec.dtypes:
                advice = f"use scalars, tensors or strided memrefs of {_ELEMENTS}"
            elif spec.unranked and not unranked:
                advice = "its rank is not known; specialize the kernel with ti.jit or --specialize"
                advice = advice if role == "argument" else "the arguments do not settle its rank"
            else:
                continue
            cause = f"{role} {number} has type {spec.type}, which cannot be passed: {advice}"
            raise KernelError(f"{cause}\n{places.quote(entry, source)}")


def constraints(entry: ir.Operation, source: Source) -> dict[int, str]:
    by_argument: dict[int, Any] = {}
    for number, attributes in enumerate(entry.attributes.get("arg_attrs") or []):
        if _CONSTRAINT in attributes:
            by_argument[number] = getattr(attributes[_CONSTRAINT], "value", None)
            if by_argument[number] not in CONSTRAINTS:
                raise KernelError(
                    f'{_CONSTRAINT} of argument {number} must be "rank", "shape" or "value", '
                    f"not {attributes[_CONSTRAINT]}\n{places.quote(entry, source)}"
                )
    return by_argument


def _spec(type_: ir.Type) -> ArgumentSpec:
    if isinstance(type_, ir.UnrankedTensorType | ir.UnrankedMemRefType):
        is_memref = isinstance(type_, ir.UnrankedMemRefType)
        return ArgumentSpec(str(type_), dtypes_of(type_.element_type), (), is_memref, unranked=True)
    if not isinstance(type_, ir.RankedTensorType | ir.MemRefType):
        return ArgumentSpec(str(type_), dtypes_of(type_), None)
    dtypes, shape = dtypes_of(type_.element_type), tuple(map(_static, type_.shape))
    if isinstance(type_, ir.RankedTensorType):
        return ArgumentSpec(str(type_), dtypes, shape)
    is_plain = type_.layout == ir.AffineMapAttr.get(ir.AffineMap.get_identity(type_.rank))
    if is_plain or not ops.has_strides(type_):
        return ArgumentSpec(str(type_), dtypes if is_plain else (), shape, True)
    strides, offset = type_.get_strides_and_offset()
    return ArgumentSpec(
        str(type_), dtypes, shape, True, tuple(map(_static, strides)), _static(offset)
    )


def _static(number: int) -> int | None:
    return None if number == ir.ShapedType.get_dynamic_size() else number

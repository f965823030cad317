"""Describes the entry's arguments and results for the runtime."""

from typing import Any

from mlir import ir

from ..program.interface import CONSTRAINTS, ArgumentSpec
from ..support.errors import KernelError
from ..support.sources import Source
from . import places

_CONSTRAINT = "transform_interp.constraint"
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
    """Arguments and results. One that NumPy cannot hold has no dtypes."""
    signature = entry.attributes["function_type"].value
    return tuple(map(_spec, signature.inputs)), tuple(map(_spec, signature.results))


def dtypes_of(element: ir.Type) -> tuple[str, ...]:
    return _DTYPES.get(str(element), ())


def can_pass(kind: ir.Type) -> bool:
    return bool(_spec(kind).dtypes) and not _spec(kind).unranked


def check_callable(entry: ir.Operation, source: Source, unranked: bool = False) -> None:
    for role, found in zip(("argument", "result"), specs(entry)):
        for number, spec in enumerate(found):
            if not spec.dtypes:
                advice = (
                    "use scalars, tensors or strided memrefs of floats, booleans, "
                    "or 8 to 64-bit integers"
                )
            elif spec.unranked and not unranked:
                advice = "its rank is not known; specialize the kernel with ti.jit or --specialize"
                advice = advice if role == "argument" else "the arguments do not settle its rank"
            else:
                continue
            cause = f"{role} {number} has type {spec.type}, which cannot be passed: {advice}"
            raise KernelError(f"{cause}\n{places.quote(entry, source)}")


def constraints(entry: ir.Operation, source: Source) -> dict[int, str]:
    found: dict[int, Any] = {}
    for number, attributes in enumerate(entry.attributes.get("arg_attrs") or []):
        if _CONSTRAINT in attributes:
            found[number] = getattr(attributes[_CONSTRAINT], "value", None)
            if found[number] not in CONSTRAINTS:
                raise KernelError(
                    f'{_CONSTRAINT} of argument {number} must be "rank", "shape" or "value", '
                    f"not {attributes[_CONSTRAINT]}\n{places.quote(entry, source)}"
                )
    return found


def _spec(kind: ir.Type) -> ArgumentSpec:
    if isinstance(kind, ir.UnrankedTensorType | ir.UnrankedMemRefType):
        dtypes, is_memref = (
            _DTYPES.get(str(kind.element_type), ()),
            isinstance(kind, ir.UnrankedMemRefType),
        )
        return ArgumentSpec(str(kind), dtypes, (), is_memref, unranked=True)
    if not isinstance(kind, ir.RankedTensorType | ir.MemRefType):
        return ArgumentSpec(str(kind), _DTYPES.get(str(kind), ()), None)
    dtypes, shape = _DTYPES.get(str(kind.element_type), ()), tuple(map(_static, kind.shape))
    if isinstance(kind, ir.RankedTensorType):
        return ArgumentSpec(str(kind), dtypes, shape)
    if isinstance(layout := kind.layout, ir.StridedLayoutAttr):
        strides = tuple(map(_static, layout.strides))
        return ArgumentSpec(str(kind), dtypes, shape, True, strides, _static(layout.offset))
    plain = kind.affine_map == ir.AffineMap.get_identity(kind.rank)
    return ArgumentSpec(str(kind), dtypes if plain else (), shape, True)


def _static(number: int) -> int | None:
    return None if number == ir.ShapedType.get_dynamic_size() else number

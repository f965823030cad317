"""The memory effects of ops, as `OpModel`s: the built-in ones, and those that plug-ins add."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from mlir import ir

from ..program.op_model import OpModel
from ..support.errors import PluginError
from . import ops


class Partial(OpModel):
    """Gives only the accesses of an op, which may also allocate, free or forward buffers."""


class Indexed(Partial):
    """Touches only the elements that its indices pick, in the one operand that it accesses."""


class Inspection(Partial):
    """Takes a buffer, but does not need its contents, or even that it is still allocated."""


def _rows(cls: type[OpModel], dialect: str, names: str, **fields: Any) -> dict[str, OpModel]:
    return {f"{dialect}.{name}": cls(f"{dialect}.{name}", **fields) for name in names.split()}


_TABLE = (
    _rows(OpModel, "memref", "subview view transpose expand_shape collapse_shape", view_of=0)
    | _rows(OpModel, "memref", "reinterpret_cast extract_strided_metadata", view_of=0)
    | _rows(OpModel, "memref", "memory_space_cast assume_alignment", view_of=0)
    | _rows(OpModel, "vector", "type_cast", view_of=0)
    | _rows(OpModel, "memref", "reshape", view_of=0, reads=(1,))
    | _rows(OpModel, "memref", "cast", view_of=0, sizes_like=0)
    | _rows(OpModel, "tensor", "cast", pure=True, sizes_like=0)
    | _rows(OpModel, "memref", "copy", reads=(0,), writes=(1,))
    | _rows(Indexed, "memref", "load", reads=(0,))
    | _rows(Indexed, "tensor", "extract", reads=(0,))
    | _rows(Indexed, "affine", "load vector_load", reads=(0,))
    | _rows(Indexed, "vector", "transfer_read load maskedload gather expandload", reads=(0,))
    | _rows(Indexed, "memref", "store", writes=(1,))
    | _rows(Indexed, "tensor", "insert", writes=(1,))
    | _rows(Indexed, "affine", "store vector_store", writes=(1,))
    | _rows(Indexed, "vector", "transfer_write store", writes=(1,))
    | _rows(Indexed, "vector", "maskedstore scatter compressstore", writes=(0,))
    | _rows(Indexed, "memref", "atomic_rmw", updates=(1,))
    | _rows(Indexed, "memref", "generic_atomic_rmw", updates=(0,))
    | _rows(Inspection, "memref", "dim rank prefetch")
    | _rows(Inspection, "affine", "prefetch")
    | _rows(Partial, "memref", "dealloc", writes=(0,))
    | _rows(Partial, "memref", "alloc alloca alloca_scope alloca_scope.return")
    | _rows(Partial, "memref", "get_global atomic_yield distinct_objects")
    | _rows(Partial, "affine", "apply min max delinearize_index linearize_index")
    | _rows(Partial, "affine", "for if parallel yield")
    | _rows(Partial, "linalg", "yield index")
    | _rows(Partial, "bufferization", "alloc_tensor")
    | _rows(Partial, "cf", "br cond_br switch")
    | _rows(Partial, "func", "func return")
    | _rows(Partial, "nvvm", "cp.async.commit.group cp.async.wait.group")
    | {name: Partial(name) for name in (ops.SLOT, ops.MARK, ops.EXIT, ops.GUARD, "gpu.barrier")}
)
_LAYOUT_CAST = OpModel(ops.CAST, view_of=0)
LOADS = frozenset(n for n, model in _TABLE.items() if isinstance(model, Indexed) and model.reads)
STORES = frozenset(n for n, model in _TABLE.items() if isinstance(model, Indexed) and model.writes)
LOADS_AND_STORES = LOADS | STORES

# The ops of these dialects touch no memory, apart from those in the table and `vector.print`.
_WITHOUT_ACCESSES = ("arith.", "math.", "index.", "complex.", "tensor.", "ub.", "scf.", "vector.")
# Transforms recognize these ops by name, so they would partly ignore a plug-in's model of one.
_RESERVED = (
    *_WITHOUT_ACCESSES,
    *("affine.", "bufferization.", "builtin.", "cf.", "func.", "linalg.", "memref.", "ml_program."),
    *("transform_interp.", "@transform_interp_"),
)

_added: dict[str, OpModel] = {}


def use(models: Iterable[OpModel]) -> None:
    """Install the plug-ins' models, in place of those from the previous call."""
    _added.clear()
    for model in models:
        if mistake := _mistake_in(model):
            raise PluginError(f"the op model for '{model.name}' {mistake}")
        _added[model.name] = model


def of(op: ir.Operation) -> OpModel | None:
    if (model := _built_in(op.name)) is not None:
        return model
    return _LAYOUT_CAST if ops.is_layout_cast(op) else added(op) if _added else None


def complete(op: ir.Operation) -> OpModel | None:
    """The op's model, if the model describes everything that the op does."""
    model = of(op)
    return None if isinstance(model, Partial) else model


def added(op: ir.Operation) -> OpModel | None:
    """The op's model, if it comes from a plug-in."""
    is_call = op.name == "func.call"
    model = _added.get(f"@{ops.callee_name(op)}" if is_call else op.name)
    if model is None or (is_call and ops.has_body(ops.callee_of(op))):
        return None
    if mismatch := _mismatch(model, op):
        raise PluginError(f"the op model for '{model.name}' does not fit the kernel: {mismatch}")
    return model


def has_function(name: str) -> bool:
    """Whether a plug-in has a model for calls of this function."""
    return f"@{name}" in _added


def viewed(op: ir.Operation) -> ir.Value | None:
    """The buffer that the op makes a view of, if it makes one."""
    model = of(op)
    return None if model is None or model.view_of is None else op.operands[model.view_of]


@cache
def _built_in(name: str) -> OpModel | None:
    has_no_accesses = name.startswith(_WITHOUT_ACCESSES) and name != "vector.print"
    return _TABLE.get(name, Partial(name) if has_no_accesses else None)


def _mistake_in(model: OpModel) -> str:
    if model.name in _TABLE or model.name.startswith(_RESERVED):
        return "clashes with what transform-interp itself knows of that op or its dialect"
    if model.name in _added:
        return "is given twice"
    if not all(isinstance(role, tuple) for role in (model.reads, model.writes, model.updates)):
        return "must give reads, writes and updates as tuples of operand numbers"
    if bool(model.accessed) == (model.pure or model.view_of is not None):
        return "must either have reads, writes or updates, or else be pure or a view"
    return ""


def _mismatch(model: OpModel, op: ir.Operation) -> str:
    operands, results = list(op.operands), list(op.results)
    buffers = [*model.accessed, *([] if model.view_of is None else [model.view_of])]
    for number in [*buffers, *([] if model.sizes_like is None else [model.sizes_like])]:
        if number not in range(len(operands)):
            return f"there is no operand {number!r}, as the op has {len(operands)}"
        if number in buffers and not ops.is_memref(operands[number]):
            return f"operand {number} is {operands[number].type}, not a memref"
    if len(op.regions) or len(op.successors):
        return "the op has regions or successors, which a model cannot describe"
    returned = [number for number, result in enumerate(results) if ops.is_memref(result)]
    if returned != ([] if model.view_of is None else [0]):
        return "a view must return a memref as its first result, and no other result may be one"
    if model.sizes_like is not None:
        pair = [operands[model.sizes_like], *results[:1]]
        if not results or not all(map(ops.is_ranked, pair)) or len({v.type.rank for v in pair}) > 1:
            return f"its first result and operand {model.sizes_like} must have one known rank"
    return ""

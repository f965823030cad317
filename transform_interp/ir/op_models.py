"""The memory effects of ops, as `OpModel`s: the built-in ones, and those that plug-ins and
schedules add."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any

from mlir import ir

from ..program.op_model import OpModel
from ..support.errors import PluginError, Refusal, suggestion
from . import likes, ops


class Declared(OpModel):
    """A schedule's model. Its op may return a buffer that it says nothing of, which is then taken
    to be any memory. From a plug-in, that is a mistake."""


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
# Transforms recognize these ops by name, so they would partly ignore another model of one.
_RESERVED = (
    *_WITHOUT_ACCESSES,
    *("affine.", "bufferization.", "builtin.", "cf.", "func.", "linalg.", "memref.", "ml_program."),
    *("transform_interp.", "@transform_interp_"),
)

_TRANSFERS = tuple(f"nvgpu.device_async_{name}" for name in ("copy", "create_group", "wait"))
_USUAL_LIKES = (*_TABLE, likes.START, likes.WAIT, "linalg.matmul", "linalg.copy", "linalg.fill")
# Marks an op that was on tensors, and counts the destinations that it was given as last operands.
DESTINATIONS = "transform_interp.destinations"

_added: dict[str, OpModel] = {}
_of_plugins: set[str] = set()


def use(models: Iterable[OpModel]) -> None:
    """Install the plug-ins' models, in place of all that were added before."""
    _added.clear()
    for model in models:
        if mistake := mistake_in(model) or (model.name in _added and "is given twice"):
            raise PluginError(f"the op model for '{model.name}' {mistake}")
        add(model)
    _of_plugins.clear()
    _of_plugins.update(_added)


@contextmanager
def only(models: Iterable[OpModel]) -> Iterator[None]:
    """Like `use`, for one compilation, which may be part of another."""
    outer = dict(_added)
    try:
        use(models)
        yield
    finally:
        _added.clear()
        _added.update(outer)


def add(model: OpModel) -> None:
    _added[model.name] = model


def added_models() -> dict[str, OpModel]:
    return _added


def has_added() -> bool:
    return bool(_added)


def named(name: str) -> OpModel | None:
    return _added.get(name)


def name_of(op: ir.Operation) -> str:
    """The name that a model of the op has."""
    return f"@{ops.callee_name(op)}" if op.name == "func.call" else op.name


def of(op: ir.Operation) -> OpModel | None:
    if (model := _built_in(op.name)) is not None:
        return model
    return _LAYOUT_CAST if ops.is_layout_cast(op) else added(op) if _added else None


def returns_unknown_buffer(op: ir.Operation) -> bool:
    """Whether the op is declared, but with no word on where its result's memory comes from."""
    model = added(op) if any(map(ops.is_memref, op.results)) else None
    return isinstance(model, Declared) and _returns_unknown_buffer(model, op)


def complete(op: ir.Operation) -> OpModel | None:
    """The op's model, if the model describes everything that the op does."""
    model = of(op)
    if model is None or isinstance(model, Partial) or model.asynchronous or model.tag is not None:
        return None
    return None if isinstance(model, Declared) and _returns_unknown_buffer(model, op) else model


def _returns_unknown_buffer(model: OpModel, op: ir.Operation) -> bool:
    return model.view_of is None and any(map(ops.is_memref, op.results))


def stated(op: ir.Operation) -> OpModel | None:
    """What a plug-in or the schedule says of the op, even if it calls a function with a body."""
    if not _added or (model := _added.get(name_of(op))) is None:
        return None
    if problem := mismatch(model := fitted(model, op), op):
        if _is_defined(op):
            return None  # a plug-in may mean another function of that name
        if model.name not in _of_plugins:  # an op that was made after its declaration
            raise Refusal(f"'{model.name}' does not fit its declaration: {problem}", op=op)
        raise PluginError(f"the op model for '{model.name}' does not fit the kernel: {problem}")
    return model


def added(op: ir.Operation) -> OpModel | None:
    """The op's model, if it comes from a plug-in or the schedule."""
    model = stated(op)
    return None if model is None or model.like in likes.ALLOCATORS or _is_defined(op) else model


def with_meaning(op: ir.Operation) -> OpModel | None:
    """The op's model, if code is generated for the op that it is like."""
    model = stated(op)
    return None if model is None or model.like is None or _is_defined(op) else model


def acts_as(op: ir.Operation) -> str:
    """The name of the op or, if it is like another and has no wait, the name of that."""
    model = added(op)
    return model.like if model and model.like and not model.asynchronous else op.name


def is_foreign(op: ir.Operation) -> bool:
    """Whether the op is of a dialect that MLIR lacks, or calls a function that is only declared."""
    if name_of(op).startswith(_RESERVED):
        return False
    if op.name == "func.call":
        return not _is_defined(op)
    return not ir.Context.current.is_registered_operation(op.name)


def is_unknown(op: ir.Operation) -> bool:
    return is_foreign(op) and name_of(op) not in _added


def destinations(op: ir.Operation) -> list[int]:
    """For each tensor that an op with an added model returns, the operand that it updates."""
    model = added(op)
    return [] if model is None else _written_tensors(model, op)


def fitted(model: OpModel, op: ir.Operation) -> OpModel:
    """The model for this one op, with the effects that its `like` and its destinations imply.

    A pure op that makes one buffer of another is a view.
    """
    if model.like is not None:
        model = likes.with_effects(model, op, _built_in(model.like))
    elif isinstance(model, Declared) and model.pure and _returns_unknown_buffer(model, op):
        buffers = [number for number, value in enumerate(op.operands) if ops.is_memref(value)]
        if len(buffers) == len(op.results) == 1:
            return replace(model, pure=False, view_of=buffers[0])
    if DESTINATIONS not in op.attributes:
        return model
    count = len(op.operands)
    first = count - op.attributes[DESTINATIONS].value
    shaped = tuple(number for number in range(first) if likes.is_shaped(op.operands[number]))
    reads, writes = shaped if model.pure else model.reads, (*model.writes, *range(first, count))
    return replace(model, reads=reads, writes=writes, pure=False, sizes_like=None)


def has_function(name: str) -> bool:
    """Whether there is a model for calls of this function."""
    return f"@{name}" in _added


def viewed(op: ir.Operation) -> ir.Value | None:
    """The buffer that the op makes a view of, if it makes one."""
    model = of(op)
    return None if model is None or model.view_of is None else op.operands[model.view_of]


@cache
def _built_in(name: str) -> OpModel | None:
    has_no_accesses = name.startswith(_WITHOUT_ACCESSES) and name != "vector.print"
    return _TABLE.get(name, Partial(name) if has_no_accesses else None)


def _is_defined(op: ir.Operation) -> bool:
    return op.name == "func.call" and ops.has_body(ops.callee_of(op))


def _written_tensors(model: OpModel, op: ir.Operation) -> list[int]:
    return [n for n in sorted(model.writes + model.updates) if ops.is_tensor(op.operands[n])]


def mistake_in(model: OpModel) -> str:
    """What is wrong with the model whatever the kernel is, or ""."""
    if model.name in _TABLE or model.name.startswith(_RESERVED) or model.name in _TRANSFERS:
        return "clashes with what transform-interp itself knows of that op or its dialect"
    if not all(isinstance(role, tuple) for role in (model.reads, model.writes, model.updates)):
        return "must give reads, writes and updates as tuples of operand numbers"
    if len(set(model.accessed)) < len(model.accessed):
        return "lists an operand twice; one that is read and written belongs in updates alone"
    if model.tag is not None and not (model.asynchronous or model.like == likes.WAIT):
        return "has a tag, but no wait"
    if model.like is not None:
        return _mistake_in_like(model, model.like)
    if bool(model.accessed) == (model.pure or model.view_of is not None):
        return "must either have reads, writes or updates, or else be pure, a view or like an op"
    return "has a wait, but touches no buffer" if model.asynchronous and not model.accessed else ""


def _mistake_in_like(model: OpModel, like: str) -> str:
    context = ir.Context.current
    if context is not None and not context.is_registered_operation(like):
        return f"is like '{like[:60]}', which is no op of MLIR{suggestion(like, _USUAL_LIKES)}"
    if like in likes.ALLOCATORS and model.name.startswith("@"):
        return "is of a function, whose type cannot be a ring's; mark its result llvm.noalias"
    known = _built_in(like)
    is_access = known is not None and like.startswith(("memref.", "vector.")) and known.accessed
    is_view = known is not None and known.view_of is not None
    is_work = likes.is_named_linalg(like) or model.definition or like in (likes.COPY, likes.START)
    is_other = like.startswith((*likes.ELEMENTWISE, "vector.")) and known is not None
    if model.asynchronous and not is_work:
        return f"has a wait, so it must be like a copy or a linalg op, and not like {like}"
    if is_work or is_access or is_view or is_other or like in (*likes.ALLOCATORS, likes.WAIT):
        return ""
    kinds = "a named linalg op, a copy, load, store, view or allocation, a DMA op, or arithmetic"
    return f"cannot be like {like}; it can be like {kinds}"


def mismatch(model: OpModel, op: ir.Operation) -> str:
    """Why a `fitted` model does not describe the op, or ""."""
    operands, results = list(op.operands), list(op.results)
    view, sized, tag = (
        [] if n is None else [n] for n in (model.view_of, model.sizes_like, model.tag)
    )
    for number in [*model.accessed, *view, *sized, *tag]:
        if number not in range(len(operands)):
            return f"there is no operand {number!r}, as the op has {len(operands)}"
        takes_tensors = number not in view and not model.asynchronous
        is_buffer = likes.is_shaped if takes_tensors else ops.is_memref
        if number in (*model.accessed, *view) and not is_buffer(operands[number]):
            wanted = "a memref or a tensor" if takes_tensors else "a memref"
            return f"operand {number} is {operands[number].type}, not {wanted}"
    if len(op.regions) or len(op.successors):
        return "the op has regions or successors, which a model cannot describe"
    returned = [number for number, result in enumerate(results) if ops.is_memref(result)]
    is_free = not view and (isinstance(model, Declared) or model.like is not None)
    if not is_free and returned != [0] * len(view):
        return "a view must return a memref as its first result, and no other result may be one"
    written = [operands[number].type for number in _written_tensors(model, op)]
    if written and written != [result.type for result in results if ops.is_tensor(result)]:
        return "it must return a tensor of the same type for each tensor that it writes or updates"
    if sized:
        pair = [operands[sized[0]], *results[:1]]
        if not results or not all(map(ops.is_ranked, pair)) or len({v.type.rank for v in pair}) > 1:
            return f"its first result and operand {model.sizes_like} must have one known rank"
    return _pairing_mismatch(model, op)


def _pairing_mismatch(model: OpModel, op: ir.Operation) -> str:
    if model.like == likes.WAIT and len(op.results):
        return "a wait returns nothing"
    if not model.asynchronous or model.like == likes.START:
        return ""
    if len(op.results) != (model.tag is None) or any(map(likes.is_shaped, op.results)):
        return "a start must return just a token, or else return nothing and have a 'tag'"
    tag = None if model.tag is None else op.operands[model.tag]
    if tag is None or isinstance(tag.type, ir.MemRefType | ir.IntegerType | ir.IndexType):
        return "its tag is also one of its buffers" if model.tag in model.accessed else ""
    return f"its tag is {tag.type}, not a memref or an integer"

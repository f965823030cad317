"""Which memory each op reads and writes. An op that is not known here may touch anything."""

from dataclasses import dataclass, replace

from mlir import ir

from ..ir import ops
from ..ir.structured import Structured, is_structured


def _named(dialect: str, names: str) -> frozenset[str]:
    return frozenset(f"{dialect}.{name}" for name in names.split())


RESHAPES = _named("memref", "expand_shape collapse_shape")
VIEWS = (
    RESHAPES
    | _named(
        "memref",
        "subview cast view reinterpret_cast transpose reshape memory_space_cast assume_alignment "
        "extract_strided_metadata",
    )
    | {"vector.type_cast"}
)
LOADS = (
    _named("vector", "transfer_read load maskedload gather expandload")
    | _named("affine", "load vector_load")
    | {"memref.load"}
)
STORES = (
    _named("vector", "transfer_write store maskedstore scatter compressstore")
    | _named("affine", "store vector_store")
    | {"memref.store"}
)
UPDATES = _named("memref", "atomic_rmw generic_atomic_rmw")
# These take a buffer and do not look at its contents.
INSPECTIONS = _named("memref", "dim rank prefetch") | {"affine.prefetch"}
_HARMLESS = (
    VIEWS
    | INSPECTIONS
    | _named("memref", "alloc alloca get_global atomic_yield alloca_scope alloca_scope.return")
    | _named("affine", "apply min max for if parallel yield delinearize_index linearize_index")
    | _named("linalg", "yield index")
    | _named("bufferization", "alloc_tensor")
    | _named("cf", "br cond_br switch")
    | _named("func", "func return")
    | _named("nvvm.cp.async", "commit.group wait.group")
    | {ops.SLOT, ops.MARK, ops.GUARD, "gpu.barrier"}
)
_HARMLESS_DIALECTS = {"arith", "math", "index", "complex", "tensor", "ub", "scf", "vector"}


@dataclass(frozen=True)
class Access:
    """`op` touches `buffer`, or with None, any memory that it could reach."""

    op: ir.Operation
    buffer: ir.Value | None
    reads: bool
    writes: bool

    @property
    def verb(self) -> str:
        if self.buffer is None:
            return "unknown effects"
        return "update" if self.reads and self.writes else "write" if self.writes else "read"


def accesses(op: ir.Operation) -> list[Access]:
    """What `op` and all that it holds touch, in source order."""
    return [access for inner in ops.walk(op) for access in own_accesses(inner)]


def without_assertions(found: list[Access]) -> list[Access]:
    """Whole iterations may pass each other's assertions: one that fails ends the call anyway."""
    return [access for access in found if access.op.name != "cf.assert"]


def own_accesses(op: ir.Operation, calling: tuple[str, ...] = ()) -> list[Access]:
    name = op.name
    if name == "memref.reshape":
        return [Access(op, op.operands[1], True, False)]
    if name in _HARMLESS:
        return []
    dialect = name.partition(".")[0]
    known = name in LOADS or name in STORES or name in UPDATES
    if dialect in _HARMLESS_DIALECTS and not known and name != "vector.print":
        return []
    buffers = [operand for operand in op.operands if ops.is_memref(operand)]
    if known:
        # The buffer comes last: a store's first operand may be a memref that is being stored.
        return [Access(op, b, name not in STORES, name not in LOADS) for b in buffers[-1:]]
    if name == "memref.copy":
        return [Access(op, buffers[0], True, False), Access(op, buffers[1], False, True)]
    if name == "memref.dealloc":
        return [Access(op, buffers[0], False, True)]
    if is_structured(op):
        return _structured_accesses(Structured(op)) if buffers else []
    updates = [Access(op, buffer, True, True) for buffer in buffers]
    if dialect == "linalg":
        return updates
    summary = _call_accesses(op, calling) if name == "func.call" else None
    return [*updates, Access(op, None, True, True)] if summary is None else summary


def _structured_accesses(linalg: Structured) -> list[Access]:
    return [
        Access(linalg.op, operand, linalg.reads(number), number in linalg.outputs)
        for number, operand in enumerate(linalg.operands)
        if ops.is_memref(operand) and (linalg.reads(number) or number in linalg.outputs)
    ]


def callee_of(call: ir.Operation) -> ir.Operation:
    return ops.functions(list(ops.ancestors(call))[-1])[call.attributes["callee"].value]


def _call_accesses(call: ir.Operation, calling: tuple[str, ...]) -> list[Access] | None:
    """The callee's accesses in terms of the call's operands; None if they are not all known."""
    name = call.attributes["callee"].value
    callee = callee_of(call)
    if not ops.has_body(callee) or name in calling or len(calling) > 8:
        return None
    parameters = list(ops.body(callee).arguments)
    found: dict[tuple[int, bool, bool], Access] = {}
    for inner in ops.walk(callee):
        for access in own_accesses(inner, (*calling, name)):
            if access.buffer is None:
                return None
            origin = underlying(access.buffer)
            if origin in parameters:
                number = parameters.index(origin)
                outside = replace(access, op=call, buffer=call.operands[number])
                found[number, access.reads, access.writes] = outside
            elif ops.producer(origin, *ops.ALLOCATIONS) is None:
                return None
    return list(found.values())


def underlying(buffer: ir.Value) -> ir.Value:
    """The value that `buffer` is a view of, through any number of views."""
    while (op := ops.producer(buffer)) is not None and op.name in VIEWS:
        buffer = op.operands[0]
    return buffer


def views_of(buffer: ir.Value) -> list[ir.Value]:
    """`buffer` and each view derived from it, every one after its source."""
    views = [buffer]
    for view in views:
        derived = (op for op, number in ops.uses(view) if op.name in VIEWS and number == 0)
        views += [op.results[0] for op in derived]
    return views


def buffer_users(buffer: ir.Value) -> list[ir.Operation]:
    """The ops that use `buffer` or a view of it for more than making a view or taking a size."""
    uses = (use for view in views_of(buffer) for use in ops.uses(view))
    found = (op for op, number in uses if number or op.name not in VIEWS | INSPECTIONS)
    return list(dict.fromkeys(found))


def escape(buffer: ir.Value, ignoring: str = "") -> ir.Operation | None:
    """An op through which `buffer` may come to be known by a value that is not a view of it."""
    views = set(views_of(buffer))
    for op in (user for user in buffer_users(buffer) if user.name != ignoring):
        stored = op.name in STORES and op.operands[0] in views
        passed_on = any(ops.is_memref(result) or ops.is_tensor(result) for result in op.results)
        if stored or passed_on or op.name == "memref.extract_aligned_pointer_as_index":
            return op
        if not is_structured(op) and not own_accesses(op):
            return op  # a terminator or a branch
    return None

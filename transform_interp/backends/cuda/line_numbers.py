"""Makes the PTX say which op each instruction is for. Its `.loc` lines are numbers of sites.

An emitted op has the location of the scheduled op that it is for. If it accesses shared memory, its
pointer leads back to an op that has the location of the buffer's allocation.
"""

from mlir import ir

from ...analysis import effects
from ...ir import marks, ops, places
from ...ir.marks import MarkedBy
from ...ir.structured import is_structured
from ...program.accesses import AccessSite
from ...transforms.context import TransformContext
from ...transforms.pipelining.ring import Ring, Staged

WITH_LINES = "ensure-debug-info-scope-on-llvm-func{emission-kind=DebugDirectivesOnly}"
_ACCESSES = ("llvm.load", "llvm.store", "llvm.call_intrinsic", "llvm.inline_asm")
_REPACKING = (
    *("llvm.bitcast", "llvm.extractelement", "llvm.insertelement"),
    *("vector.extract", "vector.from_elements"),
)
_COPIES = ("linalg.copy", "linalg.fill")


def number_sites(context: TransformContext, kernels: ir.Operation) -> tuple[AccessSite, ...]:
    """Gives each op of `kernels` its site's position in the result as its line."""
    scheduled, allocations = dict[str, ir.Operation](), dict[str, ir.Operation]()
    for op in sorted(ops.walk(context.entry), key=_rank):
        (allocations if op.name in ops.ALLOCATIONS else scheduled).setdefault(str(op.location), op)
    emitted = ops.walk(kernels)
    pairs = {op: (str(op.location), _shared_base(op)) for op in emitted if op.name in _ACCESSES}
    for op in (op for op in emitted if op.name in _REPACKING):
        # LLVM may rebuild a load at the place of one of these.
        sources = (pairs.get(ops.producer(operand)) for operand in op.operands)
        if (pair := next(filter(None, sources), None)) is not None:
            pairs[op] = pair
    sites = {
        pair: _site(context, scheduled.get(pair[0]), allocations.get(pair[1]))
        for pair in dict.fromkeys(pairs.values())
    }
    # LLVM gives line 0 to an instruction that it has merged from several.
    listed = tuple(dict.fromkeys([AccessSite(), *sites.values()]))
    lines = [ir.Location.file("sites", number, 0) for number in range(len(listed))]
    by_pair = {pair: lines[listed.index(site)] for pair, site in sites.items()}
    for op in emitted:
        op.location = by_pair[pairs[op]] if op in pairs else lines[0]
    return listed


def _rank(op: ir.Operation) -> int:
    """Of the ops that share a location, the first by this rank stands for them all."""
    return 0 if is_structured(op) else 1 if effects.own_accesses(op) or len(op.regions) else 2


def _shared_base(op: ir.Operation) -> str:
    """The location at which the op's pointer into shared memory begins, if it has one."""
    for value in op.operands:
        while (step := ops.producer(value, "llvm.getelementptr", "llvm.ptrtoint")) is not None:
            value = step.operands[0]
        if (base := ops.producer(value, "llvm.mlir.addressof")) is not None:
            return str(base.location)
    return ""


def _site(
    context: TransformContext, op: ir.Operation | None, allocation: ir.Operation | None
) -> AccessSite:
    if op is None:
        return AccessSite()
    if not is_structured(op):  # a register tile is loaded and stored around a loop
        op = next((inner for inner in ops.walk(op) if marks.REGISTERS in inner.attributes), op)
    buffers = [allocation] if allocation is not None else []
    if op.name in _COPIES:
        buffers += filter(None, (ops.producer(effects.underlying(v)) for v in op.operands))
    staging = (_stager(context, buffer) for buffer in buffers)
    mapping = (context.tracker.fact(around, MarkedBy) for around in (op, *ops.ancestors(op)))
    blamed = next(filter(None, (*staging, *mapping)), None)
    place = places.place_of(op.location, context.source)
    if blamed is None:
        return AccessSite(op.name, place)
    return AccessSite(op.name, place, blamed.statement, blamed.place)


def _stager(context: TransformContext, allocation: ir.Operation) -> MarkedBy | None:
    if (staged := context.tracker.fact(allocation, Staged)) is not None:
        return MarkedBy("stage", staged.place)
    ring = context.tracker.fact(allocation, Ring)
    return None if ring is None else MarkedBy("multibuffer", ring.place)

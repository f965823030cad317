"""Which memory each op reads and writes. An op without a model may touch anything."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from mlir import ir

from ..ir import op_models, ops, transfers
from ..ir.structured import Structured, is_structured
from ..ir.transfers import Element, Transfer
from ..program.op_model import OpModel
from . import pairing
from .transfer_spans import is_contiguous, moved_span


@dataclass(frozen=True)
class Access:
    """`op` touches `buffer`. If `buffer` is None, it may touch any memory that it can reach.

    A transfer touches its source and its destination until it is awaited, so its wait has those
    accesses too. `side` is where the transfer begins in `buffer`, if that tells what is touched.
    """

    op: ir.Operation
    buffer: ir.Value | None
    reads: bool
    writes: bool
    side: Element | None = field(default=None, compare=False)

    @property
    def verb(self) -> str:
        if self.buffer is None:
            return "unknown effects"
        return "update" if self.reads and self.writes else "write" if self.writes else "read"


def accesses(op: ir.Operation) -> list[Access]:
    """The accesses of `op` and of the ops nested in it, in source order."""
    return [
        access
        for inner in ops.walk(op)
        for access in (
            _wait(inner, op) if transfers.kind(inner) in transfers.WAITS else own_accesses(inner)
        )
    ]


def without_assertions(accesses: list[Access]) -> list[Access]:
    """Iterations may be reordered past assertions, since one that fails ends the call anyway."""
    return [access for access in accesses if access.op.name != "cf.assert"]


def written_buffers(op: ir.Operation) -> list[ir.Value]:
    return [a.buffer for a in own_accesses(op) if a.writes and a.buffer is not None]


def own_accesses(op: ir.Operation, calling: tuple[str, ...] = ()) -> list[Access]:
    """The accesses of `op` without its regions. `calling` is the stack of functions entered."""
    if (kind := transfers.kind(op)) in transfers.ALL:
        is_start = kind in transfers.STARTS
        return _start(op) if is_start else _wait(op, op) if kind in transfers.WAITS else []
    if (model := op_models.of(op)) is not None:
        return _modelled_accesses(op, model) if model.accessed else []
    name, buffers = op.name, [operand for operand in op.operands if ops.is_memref(operand)]
    if is_structured(op):
        return _structured_accesses(Structured(op)) if buffers else []
    updates = [Access(op, buffer, True, True) for buffer in buffers]
    if name.startswith("linalg."):
        return updates
    summary = _call_accesses(op, calling) if name == "func.call" else None
    if summary is None and name == "func.call" and (model := op_models.stated(op)) is not None:
        return _modelled_accesses(op, model)  # the function's body does not tell
    return [*updates, Access(op, None, True, True)] if summary is None else summary


def _modelled_accesses(op: ir.Operation, model: OpModel) -> list[Access]:
    roles = (model.reads, True, False), (model.writes, False, True), (model.updates, True, True)
    return [
        Access(op, buffer, reads, writes)
        for numbers, reads, writes in roles
        for number in numbers
        if ops.is_memref(buffer := op.operands[number])  # loads and stores also take tensors
    ]


def _start(start: ir.Operation) -> list[Access]:
    return [*_moved(start), *_tag_and_unknown(start)]


def _wait(wait: ir.Operation, within: ir.Operation) -> list[Access]:
    """Leaves out the transfers that start in `within`, whose starts have the same accesses."""
    continued = [
        replace(access, op=wait)
        if is_paired
        else Access(wait, underlying(access.buffer), access.reads, access.writes)
        for start, is_paired in pairing.awaited_by(wait).items()
        if not ops.contains(within, start)
        for access in _moved(start)
    ]
    return [*continued, *_tag_and_unknown(wait)]


def _moved(start: ir.Operation) -> list[Access]:
    if transfers.kind(start) == transfers.WHOLE_START and (model := op_models.added(start)):
        return _modelled_accesses(start, model)
    transfer, moved = Transfer(start), []
    for side, writes in ((transfer.source, False), (transfer.destination, True)):
        if is_contiguous(side.buffer) or moved_span(side, exactly=False):
            moved.append(Access(start, side.buffer, not writes, writes, side))
        else:  # a run of memory may cross the gaps of a view
            moved.append(Access(start, underlying(side.buffer), not writes, writes))
    return moved


def _tag_and_unknown(op: ir.Operation) -> list[Access]:
    tags = [] if (tag := transfers.tag_of(op)) is None else [tag.buffer]
    buffers = [*tags, None] if pairing.has_unseen_partner(op) else tags
    return [Access(op, buffer, True, True) for buffer in buffers]


def is_of_tag(access: Access) -> bool:
    if access.verb != "update" or transfers.kind(access.op) not in transfers.ALL:
        return False
    tag = transfers.tag_of(access.op)
    return tag is not None and tag.buffer == access.buffer


def _structured_accesses(linalg: Structured) -> list[Access]:
    return [
        Access(linalg.op, operand, linalg.reads(number), number in linalg.outputs)
        for number, operand in enumerate(linalg.operands)
        if ops.is_memref(operand) and (linalg.reads(number) or number in linalg.outputs)
    ]


def _call_accesses(call: ir.Operation, calling: tuple[str, ...]) -> list[Access] | None:
    """The callee's accesses in terms of the call's operands; None if they are not all known."""
    name, callee = ops.callee_name(call), ops.callee_of(call)
    if not ops.has_body(callee) or name in calling or len(calling) > 8:
        return None
    parameters = list(ops.body(callee).arguments)
    summary: dict[tuple[int, bool, bool], Access] = {}
    for inner in ops.walk(callee):
        if transfers.kind(inner) in transfers.STARTS and pairing.may_outlast_function(inner):
            return None
        for access in own_accesses(inner, (*calling, name)):
            if access.buffer is None:
                return None
            if (origin := underlying(access.buffer)) in parameters:
                number = parameters.index(origin)
                at_call = replace(access, op=call, buffer=call.operands[number], side=None)
                summary[number, access.reads, access.writes] = at_call
            elif ops.producer(origin, *ops.ALLOCATIONS) is None:
                return None
    return list(summary.values())


def view_chain(view: ir.Value) -> Iterator[tuple[ir.Operation, ir.Value]]:
    """Each op that makes a view on the way back from `view`, with the buffer that it views."""
    while (op := ops.producer(view)) is not None:
        source = (
            op.operands[ops.position(view)] if op.name == ops.DISTINCT else op_models.viewed(op)
        )
        if source is None:
            return
        yield op, source
        view = source


def underlying(buffer: ir.Value) -> ir.Value:
    """The value that `buffer` is a view of, through any number of views."""
    for _, source in view_chain(buffer):
        buffer = source
    return buffer


def views_of(buffer: ir.Value) -> list[ir.Value]:
    """`buffer` and each view derived from it, every one after its source."""
    views = [buffer]
    for view in views:
        views += [view_made(op, number) for op, number in ops.uses(view) if makes_view(op, number)]
    return views


def makes_view(op: ir.Operation, operand: int) -> bool:
    model = op_models.of(op)
    return model is not None and (model.view_of == operand or op.name == ops.DISTINCT)


def view_made(op: ir.Operation, operand: int) -> ir.Value:
    """The result that views this operand, of which the op `makes_view`."""
    return op.results[operand if op.name == ops.DISTINCT else 0]


def is_inspection(op: ir.Operation) -> bool:
    return isinstance(op_models.of(op), op_models.Inspection)


def buffer_users(buffer: ir.Value) -> list[ir.Operation]:
    """The ops that use `buffer` or a view of it for more than making a view or taking a size."""
    uses = (use for view in views_of(buffer) for use in ops.uses(view))
    users = (op for op, number in uses if not (makes_view(op, number) or is_inspection(op)))
    return list(dict.fromkeys(users))


def escape(buffer: ir.Value) -> ir.Operation | None:
    """An op through which a value that is not a view of `buffer` may come to refer to it."""
    views = set(views_of(buffer))
    for op in buffer_users(buffer):
        stored = op.name in op_models.STORES and op.operands[0] in views
        passed_on = any(ops.is_memref(result) or ops.is_tensor(result) for result in op.results)
        if stored or passed_on or op.name == "memref.extract_aligned_pointer_as_index":
            return op
        if not (is_structured(op) or own_accesses(op) or op_models.complete(op)):
            return op  # a terminator or a branch
    return None

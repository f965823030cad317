"""The ops that only pass handles on, count them or print them.

They are carried out here so that most also work on a handle whose ops are gone, because matchers
run them on every op of the kernel, and because upstream's `split_handle` aborts on short handles.
"""

from mlir import ir

from ...support import limits
from ...support.errors import Refusal, counted, printable
from ...support.isolation import channel
from ...transforms.context import TransformContext
from ...transforms.rewriting.stand_ins import as_upstream_ops
from . import payloads
from .payloads import Payload, Silenceable

Payloads = list[Payload]


def _cast(context: TransformContext, op: ir.Operation, operands: Payloads) -> Payloads:
    return [list(operands[0])]


def _merge(context: TransformContext, op: ir.Operation, operands: Payloads) -> Payloads:
    _check_length(sum(map(len, operands)))
    merged = [item for payload in operands for item in payload]
    if "deduplicate" not in op.attributes:
        return [merged]
    merged = payloads.items(context.tracker, merged)
    return [list({tuple(payloads.resolve([item])): item for item in merged}.values())]


def _split(context: TransformContext, op: ir.Operation, operands: Payloads) -> Payloads:
    items, count = payloads.items(context.tracker, operands[0]), len(op.results)
    overflow = op.attributes.get("overflow_result")
    may_be_fewer = not op.attributes["fail_on_payload_too_small"].value or (
        not items and op.attributes["pass_through_empty_handle"].value
    )
    if (len(items) > count and overflow is None) or (len(items) < count and not may_be_fewer):
        is_ops = payloads.names_ops(op.operands[0].type)
        quotes = map(context.quote, payloads.live(items[:4]) if is_ops else [])
        raise Silenceable(f"the handle has {counted(len(items), 'member')}, not {count}", *quotes)
    results = [items[number : number + 1] for number in range(count)]
    if overflow is not None:
        results[overflow.value] += items[count:]
    return results


def _replicate(context: TransformContext, op: ir.Operation, operands: Payloads) -> Payloads:
    count = len(payloads.resolve(operands[0]))
    _check_length(count * max(map(len, operands[1:]), default=0))
    return [payload * count for payload in operands[1:]]


def _check_length(length: int) -> None:
    if length > limits.LIST_LENGTH:
        raise Refusal(f"this handle is longer than the limit of {limits.LIST_LENGTH:,} items")


def _count(context: TransformContext, op: ir.Operation, operands: Payloads) -> Payloads:
    is_ops = payloads.names_ops(op.operands[0].type)
    count = len(payloads.live(operands[0]) if is_ops else operands[0])
    integer = ir.Type.parse(str(op.result.type).partition("<")[2][:-1] or "i64")
    return [[ir.IntegerAttr.get(integer, count)]]


def _match_name(context: TransformContext, op: ir.Operation, operands: Payloads) -> Payloads:
    if len(members := payloads.resolve(operands[0])) != 1:
        raise Refusal(f"the handle must name one op, not {len(members)}")
    if members[0].name not in [name.value for name in op.attributes["op_names"]]:
        raise Silenceable(f"the op is {members[0].name}", context.quote(members[0]))
    return []


def _match_empty(context: TransformContext, op: ir.Operation, operands: Payloads) -> Payloads:
    if members := payloads.live(operands[0]):
        raise Silenceable("the handle is not empty", context.quote(members[0]))
    return []


def _print(context: TransformContext, op: ir.Operation, operands: Payloads) -> Payloads:
    title = op.attributes["name"].value if "name" in op.attributes else ""
    flags = {"use_local_scope": True, "skip_regions": "skip_regions" in op.attributes}
    with as_upstream_ops(context.tracker, context.module):
        members = payloads.live(operands[0]) if operands else [context.module]
        texts = [member.get_asm(**flags) for member in members]
    channel.show(printable("\n".join([f"{context.call.place}: {title}", *texts])))
    return []


PLUMBING = {
    "transform.cast": _cast,
    "transform.merge_handles": _merge,
    "transform.split_handle": _split,
    "transform.replicate": _replicate,
    "transform.num_associations": _count,
    "transform.match.operation_name": _match_name,
    "transform.match.operation_empty": _match_empty,
    "transform.print": _print,
}

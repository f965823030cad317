"""Remembers what a linalg op was, so that `tensorize` emits the same op after a generalization.

    linalg.conv_1d {strides = 2}  ->  linalg.generic on x[2 * i + k]  ->  "npu.conv" {strides = 2}

The user's passes generalize ops, and so does printing for an older MLIR. The generic has lost the
attributes that the user's back end reads. They are put back only if the named op that they describe
still computes what the generic does.
"""

import re
from dataclasses import dataclass

from mlir import ir
from mlir.dialects import func

from ...ir import likes, ops
from ...ir.handles import Tracker
from ...ir.structured import Structured, is_structured
from ...support.errors import Refusal
from . import spelling
from .meanings import DEFINING_ATTRIBUTES, named_op

_DERIVED = ("operandSegmentSizes", "linalg.memoized_indexing_maps", "iterator_types")


@dataclass(frozen=True)
class Original:
    """The attributes are text, since an older MLIR may have to parse a module that stores them."""

    name: str
    attributes: tuple[tuple[str, str], ...]
    accesses: str


class ToTensorize:
    """On an op that a recorded `tensorize` will replace."""


def attributes_of(op: ir.Operation) -> dict[str, ir.Attribute]:
    """The op's attributes, without the defaults that its printed form leaves out."""
    printed = op.get_asm(use_local_scope=True, assume_verified=True)
    left_out = [*_DERIVED, *(DEFINING_ATTRIBUTES if op.name in likes.WITH_BODIES else ())]
    left_out += [key for key in DEFINING_ATTRIBUTES if key not in printed]
    return {key: value for key, value in spelling.attributes_of(op).items() if key not in left_out}


def remember(tracker: Tracker, op: ir.Operation) -> None:
    if tracker.fact(op, Original) is None:
        own = (item for item in attributes_of(op).items() if "transform_interp." not in item[0])
        attributes = tuple((key, str(value)) for key, value in own)
        tracker.note(op, Original(op.name, attributes, _accesses(op)))


def remember_named_ops(tracker: Tracker, module: ir.Operation) -> None:
    """Before the user's passes: each op that a handle names, or that printing may generalize."""
    held = tracker.named()
    for op in ops.walk(module):
        is_named = likes.is_named_linalg(op.name) and is_structured(op)
        if is_named and (op in held or attributes_of(op).keys() & {"indexing_maps", "kind"}):
            remember(tracker, op)


def forget_unchanged(tracker: Tracker) -> None:
    """After the user's passes, so that statements are free to rewrite the ops that those kept."""
    for op, original in tracker.noted(Original):
        is_kept = op.name == original.name and likes.is_named_linalg(op.name)
        if is_kept and tracker.fact(op, ToTensorize) is None:
            del tracker.identities[op].facts[Original]


def as_written(tracker: Tracker, op: ir.Operation) -> tuple[str, dict[str, ir.Attribute]] | None:
    """The name and attributes of the op before it was generalized; None if it changed otherwise."""
    original, present = tracker.fact(op, Original), attributes_of(op)
    if original is None:
        return op.name, present
    if not likes.is_named_linalg(original.name):
        return (op.name, present) if _accesses(op) == original.accesses else None
    if op.name == original.name:
        return op.name, present
    attributes = {key: ir.Attribute.parse(text) for key, text in original.attributes}
    attributes |= {key: present[key] for key in present if key not in DEFINING_ATTRIBUTES}
    return (original.name, attributes) if _computes(op, original.name, attributes) else None


def _computes(op: ir.Operation, name: str, attributes: spelling.Attributes) -> bool:
    scratch = ir.Module.create()
    with ir.InsertionPoint(scratch.body):
        block = func.FuncOp("f", ([value.type for value in op.operands], [])).add_entry_block()
    try:
        with ir.InsertionPoint(block):
            named = named_op(name, list(block.arguments), attributes)
    except (ir.MLIRError, Refusal):
        return False
    return (_accesses(named), _body(named)) == (_accesses(op), _body(op))


def _accesses(op: ir.Operation) -> str:
    """The indexing maps, in a form that does not depend on the order of the loops."""
    text = ", ".join(str(map_).partition("-> ")[2] for map_ in Structured(op).maps)
    order = list(dict.fromkeys(re.findall(r"\bd\d+", text)))
    return re.sub(r"\bd\d+", lambda found: f"d{order.index(found[0])}", text)


def _body(op: ir.Operation) -> object:
    """What the body yields, as nested tuples."""
    terms: dict[ir.Value, object] = {value: n for n, value in enumerate(ops.body(op).arguments)}

    def term(value: ir.Value) -> object:
        if value not in terms:
            inner = ops.producer(value)
            is_known = inner is not None and (inner.parent == op or not len(inner.operands))
            terms[value] = describe(inner) if is_known else value
        return terms[value]

    def describe(inner: ir.Operation) -> object:
        results, attributes = list(inner.results.types), spelling.attributes_of(inner)
        return inner.name, results, attributes, [term(value) for value in inner.operands]

    return describe(ops.children(ops.body(op))[-1])

"""The parts of a memref: which buffer it views, its sizes, its strides and its offset in bytes."""

import operator
from collections.abc import Callable
from typing import NamedTuple

from mlir import ir

from ...ir import ops
from ...ir.reshapes import Reshape
from ...ir.slices import Slice
from .arithmetic import Term, constant, floor, lifted, product


class Part(NamedTuple):
    kind: str
    axis: int = 0


SCALAR, BUFFER, OFFSET = Part("scalar"), Part("buffer"), Part("offset")
SIZE, STRIDE = "size", "stride"
_SAME_SHAPE = ("memref.cast", "memref.memory_space_cast", "memref.assume_alignment", ops.CAST)
_DYNAMIC = ir.ShapedType.get_dynamic_size()

TermOf = Callable[..., Term]  # takes a value or an integer, and then a part other than `SCALAR`


def sizes(term: TermOf, view: ir.Value, first: int = 0) -> list[Term]:
    return [term(view, Part(SIZE, axis)) for axis in range(first, view.type.rank)]


def element_size(view: ir.Value) -> int:
    return ops.element_bytes(view.type.element_type) or 1


def address(term: TermOf, view: ir.Value, indices: list[ir.Value | int]) -> Term:
    """The offset of an element from the start of its buffer."""
    size = element_size(view)
    steps = [lifted(product, term(i), term(view, Part(STRIDE, n))) for n, i in enumerate(indices)]
    return lifted(lambda offset, *parts: offset + size * sum(parts), term(view, OFFSET), *steps)


def from_type(term: TermOf, view: ir.Value, part: Part) -> Term | None:
    """The part, if the type says what it is."""
    if part.kind not in (SIZE, STRIDE) or not ops.is_ranked(view):
        return None
    if part.kind == SIZE:
        return None if (size := view.type.shape[part.axis]) == _DYNAMIC else constant(size)
    if ops.has_plain_layout(view):
        return row_major(term, view, part.axis)
    stride = view.type.get_strides_and_offset()[0][part.axis] if ops.is_strided(view) else _DYNAMIC
    return None if stride == _DYNAMIC else constant(stride)


def row_major(term: TermOf, view: ir.Value, axis: int) -> Term:
    return lifted(product, *sizes(term, view, axis + 1))


def from_producer(term: TermOf, op: ir.Operation, view: ir.Value, part: Part) -> Term | None:
    """A size, a stride or the offset of a view or a new buffer. None if it is not known."""
    name, operands = op.name, list(op.operands)
    if name in (*_SAME_SHAPE, ops.DISTINCT):
        source = operands[ops.position(view)]
        is_same = ops.is_memref(source) and (name != ops.CAST or part == OFFSET)
        return term(source, part) if is_same else None
    if name == "memref.subview":
        return _of_slice(term, Slice(op), part)
    if name == "memref.reinterpret_cast":
        given = iter(operands[1:])
        lists = {
            k: ops.mixed(op.attributes[f"static_{k}s"], given) for k in ("offset", SIZE, STRIDE)
        }
        entry = term(lists[part.kind][part.axis])
        return lifted(product, entry, constant(element_size(view))) if part == OFFSET else entry
    if name in ("memref.expand_shape", "memref.collapse_shape"):
        return term(operands[0], part) if part == OFFSET else _of_reshape(term, Reshape(op), part)
    if name == "memref.transpose":
        axes = [result.position for result in op.attributes["permutation"].value.results]
        return term(operands[0], part if part == OFFSET else Part(part.kind, axes[part.axis]))
    if name == "memref.view" and part == OFFSET:
        return lifted(operator.add, term(operands[0], OFFSET), term(operands[1]))
    skipped = {"memref.view": 2, "memref.realloc": 1, **dict.fromkeys(ops.ALLOCATIONS, 0)}
    if name in skipped and part.kind == SIZE:
        return term(ops.mixed(view.type.shape, iter(operands[skipped[name] :]))[part.axis])
    return constant(0) if part == OFFSET else None


def _of_slice(term: TermOf, slice_: Slice, part: Part) -> Term:
    if part == OFFSET:
        return address(term, slice_.whole, slice_.offsets)
    axis = slice_.kept[part.axis]
    if part.kind == SIZE:
        return term(slice_.sizes[axis])
    return lifted(product, term(slice_.strides[axis]), term(slice_.whole, Part(STRIDE, axis)))


def _of_reshape(term: TermOf, reshape: Reshape, part: Part) -> Term:
    source = reshape.source
    if not reshape.expands:
        group = reshape.groups[part.axis]
        axes = group if part.kind == SIZE else group[-1:]
        return lifted(product, *(term(source, Part(part.kind, axis)) for axis in axes))
    if part.kind == SIZE:
        return term(reshape.sizes[part.axis])
    outer, group = next((n, g) for n, g in enumerate(reshape.groups) if part.axis in g)
    inner = [term(reshape.sizes[axis]) for axis in group if axis > part.axis]
    return lifted(product, term(source, Part(STRIDE, outer)), *inner)


def inspected(term: TermOf, op: ir.Operation, result: ir.Value) -> Term | None:
    """A result of an op that reads a memref's sizes or strides."""
    if op.name not in ("memref.dim", "memref.extract_strided_metadata"):
        return None
    view, number = op.operands[0], ops.position(result)
    if not ops.is_ranked(view):
        return None
    if op.name == "memref.dim":
        axis = ops.constant(op.operands[1])
        return (
            term(view, Part(SIZE, axis))
            if axis is not None and 0 <= axis < view.type.rank
            else None
        )
    if number == 1:
        return lifted(floor, term(view, OFFSET), constant(element_size(view)))
    kind, axis = divmod(number - 2, view.type.rank)
    return term(view, Part((SIZE, STRIDE)[kind], axis))

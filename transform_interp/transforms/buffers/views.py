"""Builds the views and copies that give a buffer the type that an op on buffers needs."""

from collections.abc import Sequence

from mlir import ir
from mlir.dialects import memref

from ...analysis.linear import sizes_of
from ...ir import ops
from ...ir.reshapes import Reshape
from ...support.errors import Refusal
from ..rewriting import build

_DYNAMIC = ir.ShapedType.get_dynamic_size()


def buffer_type(kind: ir.Type, space: ir.Attribute | None = None) -> ir.Type:
    """The row-major buffer for a tensor's type. Any other type stays as it is."""
    if isinstance(kind, ir.RankedTensorType):
        return ir.MemRefType.get(kind.shape, kind.element_type, memory_space=space)
    if isinstance(kind, ir.UnrankedTensorType):
        return ir.UnrankedMemRefType.get(kind.element_type, space)
    return kind


def without(buffer: ir.Value, *views: str) -> ir.Value:
    while (view := ops.producer(buffer, *views)) is not None:
        buffer = view.operands[0]
    return buffer


def duplicate(buffer: ir.Value, with_contents: bool, kind: ir.Type | None = None) -> ir.Value:
    """A new row-major buffer of the same shape, by default in the same memory space."""
    source = buffer if ops.is_ranked(buffer) else without(buffer, "memref.cast")
    if not ops.is_ranked(source):
        raise Refusal("a tensor of unknown rank would have to be copied")
    space = (kind or buffer.type).memory_space
    shape = source.type.shape
    sizes = [build.index(n) if s == _DYNAMIC else s for n, s in zip(sizes_of(source), shape)]
    copy = build.allocate(sizes, source.type.element_type, space).result
    if with_contents:
        memref.copy(source, copy)
    return build.cast(copy, kind or (copy.type if source == buffer else buffer.type))


def converted(buffer: ir.Value, kind: ir.Type) -> ir.Value:
    """`buffer` as a value of type `kind`: a cast where that is sure to hold, or else a copy."""
    fits = buffer.type.memory_space == kind.memory_space
    if fits and ops.is_ranked(buffer) and isinstance(kind, ir.MemRefType) and buffer.type != kind:
        (strides, offset), (wanted, wanted_offset) = map(_layout, (buffer.type, kind))
        pairs = zip([offset, *strides], [wanted_offset, *wanted])
        fits = all(given == needed or needed == _DYNAMIC for given, needed in pairs)
        if not isinstance(kind.layout, ir.StridedLayoutAttr):  # dynamic strides follow the sizes
            fits = ops.has_plain_layout(buffer) or (fits and _DYNAMIC not in wanted)
    return build.cast(buffer, kind) if fits else duplicate(buffer, True, kind)


def row_major(buffer: ir.Value) -> ir.Value:
    if not ops.is_ranked(buffer):
        return buffer
    kind = buffer.type
    return converted(
        buffer, ir.MemRefType.get(kind.shape, kind.element_type, None, kind.memory_space)
    )


def common_type(buffers: Sequence[ir.Value]) -> ir.Type:
    """A type to which buffers of one shape can all be converted."""
    first = buffers[0].type
    if all(buffer.type == first for buffer in buffers) or not ops.is_ranked(buffers[0]):
        return first
    return _strided(first, first.shape, [_DYNAMIC] * first.rank, _DYNAMIC)


def cast(buffer: ir.Value, tensor: ir.Type) -> ir.Value:
    """The buffer for a `tensor.cast` to the type `tensor`."""
    kind = buffer_type(tensor, buffer.type.memory_space)
    if isinstance(kind, ir.MemRefType):
        source = buffer if ops.is_ranked(buffer) else without(buffer, "memref.cast")
        if not ops.is_ranked(source) or source.type.rank != kind.rank:
            kind = _strided(kind, kind.shape, [_DYNAMIC] * kind.rank, _DYNAMIC)
        elif not ops.has_plain_layout(source):
            kind = _strided(kind, kind.shape, *_layout(source.type))
    return build.cast(buffer, kind)


def expand(op: ir.Operation) -> ir.Value:
    """For a `tensor.expand_shape` whose operand is a buffer by now."""
    source, *sizes = op.operands
    shape, kind = op.result.type.shape, buffer_type(op.result.type, source.type.memory_space)
    if not ops.has_plain_layout(source):
        outer, offset = _layout(source.type)
        strides = Reshape(op).split_strides(
            outer, 1, lambda stride, axis: build.static_product(stride, shape[axis])
        )
        kind = _strided(kind, shape, strides, offset)
    attributes = op.attributes["reassociation"], sizes, op.attributes["static_output_shape"]
    return memref.ExpandShapeOp(kind, source, *attributes).result


def collapse(op: ir.Operation) -> ir.Value:
    """The same for a `tensor.collapse_shape`. It copies a buffer whose rows may have gaps."""
    source = op.operands[0]
    kind = buffer_type(op.result.type, source.type.memory_space)
    if not ops.has_plain_layout(source):
        strides = [_joined_stride(source.type, group) for group in Reshape(op).groups]
        if None in strides:
            source = row_major(source)
        else:
            kind = _strided(kind, kind.shape, strides, _layout(source.type)[1])
    return memref.CollapseShapeOp(kind, source, op.attributes["reassociation"]).result


def _joined_stride(kind: ir.Type, group: list[int]) -> int | None:
    """The stride of these axes as one, which must be the one that MLIR's verifier works out."""
    strides, shape = _layout(kind)[0], kind.shape
    innermost = next((axis for axis in reversed(group) if shape[axis] != 1), group[0])
    expected = joined = strides[innermost]
    for axis in reversed(group[1:]):
        expected = build.static_product(expected, shape[axis])
        outer = strides[axis - 1]
        if _DYNAMIC in (expected, outer) or (shape[axis - 1] != 1 and expected != outer):
            return None
    return joined


def _layout(kind: ir.Type) -> tuple[list[int], int]:
    return kind.get_strides_and_offset()


def _strided(like: ir.Type, shape: list[int], strides: Sequence[object], offset: int) -> ir.Type:
    layout = ir.StridedLayoutAttr.get(offset, strides)
    return ir.MemRefType.get(shape, like.element_type, layout, like.memory_space)

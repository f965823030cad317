"""Builds the views and copies that give a buffer the type that an op on buffers needs."""

from collections.abc import Sequence

from mlir import ir
from mlir.dialects import memref

from ...analysis.linear import sizes_of
from ...ir import ops
from ...ir.reshapes import Reshape
from ...support.errors import Refusal
from ..rewriting import build
from ..rewriting.build import DYNAMIC, strided_type


def buffer_type(type_: ir.Type, space: ir.Attribute | None = None) -> ir.Type:
    """The row-major buffer for a tensor's type. Any other type stays as it is."""
    if isinstance(type_, ir.RankedTensorType):
        return ir.MemRefType.get(type_.shape, type_.element_type, memory_space=space)
    if isinstance(type_, ir.UnrankedTensorType):
        return ir.UnrankedMemRefType.get(type_.element_type, space)
    return type_


def look_through(buffer: ir.Value, *views: str) -> ir.Value:
    """Follows `buffer` back through ops that have one of the names in `views`."""
    while (view := ops.producer(buffer, *views)) is not None:
        buffer = view.operands[0]
    return buffer


def duplicate(buffer: ir.Value, with_contents: bool, type_: ir.Type | None = None) -> ir.Value:
    """A new row-major buffer of the same shape, by default in the same memory space."""
    source = buffer if ops.is_ranked(buffer) else look_through(buffer, "memref.cast")
    if not ops.is_ranked(source):
        raise Refusal("a tensor of unknown rank would have to be copied")
    space = (type_ or buffer.type).memory_space
    shape = source.type.shape
    sizes = [build.index(n) if s == DYNAMIC else s for n, s in zip(sizes_of(source), shape)]
    copy = build.allocate(sizes, source.type.element_type, space).result
    if with_contents:
        memref.copy(source, copy)
    return build.cast(copy, type_ or (copy.type if source == buffer else buffer.type))


def converted(buffer: ir.Value, type_: ir.Type) -> ir.Value:
    """`buffer` as a value of `type_`: a cast if its layout is sure to match, or else a copy."""
    fits = has_layout_of(buffer, type_)
    return build.cast(buffer, type_) if fits else duplicate(buffer, True, type_)


def has_layout_of(buffer: ir.Value, type_: ir.Type) -> bool:
    """Whether `buffer` is sure to have the memory space, strides and offset of `type_`."""
    fits = buffer.type.memory_space == type_.memory_space
    if fits and ops.is_ranked(buffer) and isinstance(type_, ir.MemRefType) and buffer.type != type_:
        strides, offset = buffer.type.get_strides_and_offset()
        wanted, wanted_offset = type_.get_strides_and_offset()
        pairs = zip([offset, *strides], [wanted_offset, *wanted])
        fits = all(given == needed or needed == DYNAMIC for given, needed in pairs)
        if not isinstance(type_.layout, ir.StridedLayoutAttr):  # dynamic strides follow the sizes
            fits = ops.has_plain_layout(buffer) or (fits and DYNAMIC not in wanted)
    return fits


def row_major(buffer: ir.Value) -> ir.Value:
    if not ops.is_ranked(buffer):
        return buffer
    shape, element, space = buffer.type.shape, buffer.type.element_type, buffer.type.memory_space
    return converted(buffer, ir.MemRefType.get(shape, element, memory_space=space))


def common_type(buffers: Sequence[ir.Value]) -> ir.Type:
    """A type to which buffers of one shape can all be converted."""
    first = buffers[0].type
    if all(buffer.type == first for buffer in buffers) or not ops.is_ranked(buffers[0]):
        return first
    return strided_type(first, first.shape, [DYNAMIC] * first.rank, DYNAMIC)


def cast(buffer: ir.Value, tensor: ir.Type) -> ir.Value:
    """The buffer for a `tensor.cast` to the type `tensor`."""
    type_ = buffer_type(tensor, buffer.type.memory_space)
    if isinstance(type_, ir.MemRefType):
        source = buffer if ops.is_ranked(buffer) else look_through(buffer, "memref.cast")
        if not ops.is_ranked(source) or source.type.rank != type_.rank:
            type_ = strided_type(type_, type_.shape, [DYNAMIC] * type_.rank, DYNAMIC)
        elif not ops.has_plain_layout(source):
            type_ = strided_type(type_, type_.shape, *source.type.get_strides_and_offset())
    return build.cast(buffer, type_)


def expand(op: ir.Operation) -> ir.Value:
    """The view for a `tensor.expand_shape` whose operand is already a buffer."""
    source, *sizes = op.operands
    shape, type_ = op.result.type.shape, buffer_type(op.result.type, source.type.memory_space)
    if not _is_identity(source):
        outer, offset = source.type.get_strides_and_offset()
        strides = Reshape(op).split_strides(
            outer, 1, lambda stride, axis: build.static_product(stride, shape[axis])
        )
        type_ = strided_type(type_, shape, strides, offset)
    attributes = op.attributes["reassociation"], sizes, op.attributes["static_output_shape"]
    return memref.ExpandShapeOp(type_, source, *attributes).result


def _is_identity(buffer: ir.Value) -> bool:
    """As MLIR's verifier of reshapes sees it, for which `strided<[1]>` is no layout either."""
    is_one_row = buffer.type.rank == 1 and buffer.type.get_strides_and_offset() == ([1], 0)
    return is_one_row or ops.has_plain_layout(buffer)


def collapse(op: ir.Operation) -> ir.Value:
    """The view for a `tensor.collapse_shape`. A buffer whose rows may have gaps is copied first."""
    source = op.operands[0]
    type_ = buffer_type(op.result.type, source.type.memory_space)
    if not _is_identity(source):
        strides = [_joined_stride(source.type, group) for group in Reshape(op).groups]
        if None in strides:
            source = row_major(source)
        else:
            _, offset = source.type.get_strides_and_offset()
            type_ = strided_type(type_, type_.shape, strides, offset)
    return memref.CollapseShapeOp(type_, source, op.attributes["reassociation"]).result


def _joined_stride(type_: ir.Type, group: list[int]) -> int | None:
    """The stride of the collapsed axes, as MLIR's verifier computes it; None if they have gaps."""
    strides, shape = type_.get_strides_and_offset()[0], type_.shape
    innermost = next((axis for axis in reversed(group) if shape[axis] != 1), group[0])
    expected = joined = strides[innermost]
    for axis in reversed(group[1:]):
        expected = build.static_product(expected, shape[axis])
        outer = strides[axis - 1]
        if DYNAMIC in (expected, outer) or (shape[axis - 1] != 1 and expected != outer):
            return None
    return joined

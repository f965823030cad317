"""Expands a `linalg.pack` or `linalg.unpack` that upstream cannot."""

from mlir import ir
from mlir.dialects import arith, linalg

from ...analysis.linear import Linear, linear, sizes_of
from ...ir.packs import Pack
from ..rewriting import build, generics, padding, reshaping


def is_beyond_upstream(pack: Pack) -> bool:
    """Upstream refuses dynamic tile sizes, and aborts on complex numbers."""
    is_complex = isinstance(pack.packed.type.element_type, ir.ComplexType)
    return is_complex or any(map(pack.packed.type.is_dynamic_dim, pack.tiles))


def expand_pack(op: ir.Operation) -> None:
    """Emits a pad, a reshape and a transpose, or the reverse. The caller erases `op`."""
    pack = Pack(op)
    packed = sizes_of(pack.packed)
    # The packed axes in the plain tensor's order: each axis of tiles, then the axis within a tile.
    order = [axis for group in pack.groups for axis in group]
    sizes = [build.fold(packed[axis]) for axis in order]
    groups = [[order.index(axis) for axis in group] for group in pack.groups]
    plain = sizes_of(pack.plain)
    if op.name == "linalg.pack":
        source = pack.plain
        if pack.padding is not None:
            padded = [_product([packed[axis] for axis in group]) for group in pack.groups]
            source = padding.pad(source, plain, padded, pack.padding)
        permutation = [order.index(axis) for axis in range(len(order))]
        result = _transpose(reshaping.expand(source, groups, sizes), pack.packed, permutation)
    else:
        split = _transpose(pack.packed, generics.blank(pack.packed, sizes), order)
        result = padding.without_padding(reshaping.collapse(split, groups), pack.plain)
    op.result.replace_all_uses_with(build.cast(result, op.result.type))


def _product(sizes: list[Linear]) -> Linear:
    first, *tile = sizes
    return linear(arith.muli(build.index(first), build.index(tile[0]))) if tile else first


def _transpose(source: ir.Value, destination: ir.Value, permutation: list[int]) -> ir.Value:
    shape = [destination.type.shape[permutation.index(axis)] for axis in range(len(permutation))]
    source = build.cast(source, build.with_shape(source.type, shape))
    return linalg.transpose(source, outs=[destination], permutation=permutation).results[0]

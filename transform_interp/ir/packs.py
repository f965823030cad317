"""One view of `linalg.pack` and `linalg.unpack`."""

from mlir import ir

from . import ops

PACKS = ("linalg.pack", "linalg.unpack")


class Pack:
    """`groups` has, for each axis of `plain`, its axes in `packed`: one that counts tiles, and then
    the one within a tile if the axis is tiled. `tiles` has the size for each of the latter."""

    def __init__(self, op: ir.Operation) -> None:
        source, target, *rest = op.operands
        packs = op.name == "linalg.pack"
        self.plain, self.packed = (source, target) if packs else (target, source)
        self.padding = rest.pop(0) if packs and op.attributes["operandSegmentSizes"][2] else None
        rank = self.plain.type.rank
        self.tiles = dict(
            enumerate(ops.mixed(op.attributes["static_inner_tiles"], iter(rest)), rank)
        )
        outer = list(op.attributes.get("outer_dims_perm") or []) or list(range(rank))
        self.groups = [[outer.index(axis)] for axis in range(rank)]
        for position, axis in enumerate(op.attributes["inner_dims_pos"], rank):
            self.groups[axis].append(position)

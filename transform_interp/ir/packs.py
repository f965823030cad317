"""A common view of `linalg.pack` and `linalg.unpack`."""

from mlir import ir

from . import ops

PACKS = ("linalg.pack", "linalg.unpack")


class Pack:
    """`groups` lists, for each axis of `plain`, its axes in `packed`: the outer one, then the inner
    one if the axis is tiled. `tiles` maps each inner axis to its tile size."""

    def __init__(self, op: ir.Operation) -> None:
        source, destination, *others = op.operands
        packs = op.name == "linalg.pack"
        self.plain, self.packed = (source, destination) if packs else (destination, source)
        self.padding = others.pop(0) if packs and op.attributes["operandSegmentSizes"][2] else None
        rank = self.plain.type.rank
        tile_sizes = ops.mixed(op.attributes["static_inner_tiles"], iter(others))
        self.tiles = dict(enumerate(tile_sizes, rank))
        outer = list(op.attributes.get("outer_dims_perm") or []) or list(range(rank))
        self.groups = [[outer.index(axis)] for axis in range(rank)]
        for position, axis in enumerate(op.attributes["inner_dims_pos"], rank):
            self.groups[axis].append(position)

"""Collects the tensor maps of one launch, which the host encodes for each call."""

from dataclasses import dataclass, field

from mlir import ir

from ....analysis import effects
from ....analysis.linear import Linear
from ....analysis.size_terms import Size
from ....program.device_plan import TensorMap
from ...gpu.operands import Operands
from .boxes import Tile


@dataclass
class TensorMaps:
    operands: Operands
    launch: ir.Operation
    maps: list[TensorMap] = field(default_factory=list)
    declined: list[str] = field(default_factory=list)  # why some transfers get no map

    def number_of(self, tile: Tile, shape: list[int], swizzle: int) -> int:
        """The position of the map for boxes of `shape` in the tile's buffer, which may be new."""
        base, terms = tile.window.base, self.operands.reader.terms
        whole = list(self.operands.reader.of(base).shape)
        strides = [terms.combine("muli", whole[axis:]) for axis in range(1, len(whole))]
        sizes = [self._least(ends) for ends in tile.ends]
        map_ = TensorMap(
            self.operands.number_of(effects.underlying(base)),
            tuple(map(self._known, sizes)),
            tuple(map(self._known, strides)),
            tile.box(shape),
            swizzle,
        )
        if map_ not in self.maps:
            self.maps.append(map_)
        return self.maps.index(map_)

    def _known(self, size: Size) -> int:
        return self.operands.term(size, self.launch, "the size of a tensor map")

    def _least(self, sums: list[Linear]) -> Size:
        first, *others = map(self._term, sums)
        for other in others:
            first = self.operands.reader.terms.apply("minsi", first, other)
        return first

    def _term(self, sum_: Linear) -> Size:
        reader = self.operands.reader
        total = reader.size(sum_.offset)
        for atom, coefficient in sum_.terms.items():
            known = reader.of(atom.value)
            size = known.value if atom.axis is None else known.shape[atom.axis]
            scaled = reader.terms.apply("muli", size, reader.size(coefficient))
            total = reader.terms.apply("addi", total, scaled)
        return total

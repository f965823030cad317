"""Maps a tile from one side of a reshape to the other.

With `[12] <-> [3, 4]`, the range 4..12 is exactly the box `[1..3, 0..4]`, and 4..6 is `[1, 0..2]`.
The range 2..8 is no box. A producer then computes the box around it, `[0..2, 0..4]`. A consumer
must see each element once, so it is rewritten for the other shape (see `regrouping.py`).
"""

from dataclasses import dataclass
from functools import reduce

from mlir import ir
from mlir.dialects import arith

from ...analysis.bounds import alignment, at_most, constant_bound, equal, minimum_operands
from ...analysis.linear import Linear, linear, size_of, sizes_of
from ...analysis.windows import Window
from ...ir import ops
from ...ir.reshapes import Reshape
from . import build, footprints, reshaping
from .subscripts import quotient, remainder

Span = tuple[Linear, Linear]  # an offset and a size
Tile = list[Span | None]  # None for an axis that is whole


@dataclass(frozen=True)
class _Cover:
    """A box of a group's axes that holds a flat range, which starts `skipped` elements into it."""

    spans: Tile
    skipped: Linear
    is_exact: bool


def times(left: Linear, right: Linear) -> Linear:
    if right.constant is not None:
        return left * right.constant
    if left.constant is not None:
        return right * left.constant
    return linear(arith.muli(build.index(left), build.index(right)))


def product(sizes: list[Linear]) -> Linear:
    return reduce(times, sizes, Linear(1))


def _is_multiple(size: Linear, unit: int) -> bool:
    """Like a test of `alignment`, but it also knows the size of a tile that may be partial."""
    if alignment(size) % unit == 0:
        return True
    atom = next(iter(size.terms), None)
    op = ops.producer(atom.value) if atom and size == Linear(0, {atom: 1}) else None
    options = minimum_operands(op) if op is not None and op.name == "affine.min" else None
    return bool(options) and all(o is not None and _is_multiple(o, unit) for o in options or [])


def _cover(start: Linear, length: Linear, sizes: list[Linear]) -> _Cover:
    outer, *inner = sizes
    if all(size.constant == 1 for size in inner):
        return _Cover([(start, length), *[None] * len(inner)], Linear(), True)
    if outer.constant == 1:
        rest = _cover(start, length, inner)
        return _Cover([None, *rest.spans], rest.skipped, rest.is_exact)
    row = product(inner)
    if width := row.constant:
        first, column = quotient(start, width), remainder(start, width)
        if at_most(Linear(1), length) and at_most(column + length, width):
            if equal(length, width):
                return _Cover([(first, Linear(1)), *[None] * len(inner)], Linear(), True)
            rest = _cover(column, length, inner)
            return _Cover([(first, Linear(1)), *rest.spans], rest.skipped, rest.is_exact)
        rows = quotient(column + length + (width - 1), width)
        if column == Linear() or (constant_bound(length) or width) >= width:
            is_exact = column == Linear() and _is_multiple(length, width)
            return _Cover([(first, rows), *[None] * len(inner)], column, is_exact)
    else:
        divisor = build.maximum(row, 1)
        first = linear(arith.divui(build.index(start), divisor))
        column = linear(arith.remui(build.index(start), divisor))
        rows = linear(arith.ceildivui(build.index(column + length), divisor))
    # Most short ranges lie within one row, and then need only a part of it.
    in_one_row = build.compare("sle", build.index(column + length), build.index(row))
    offset = linear(arith.select(in_one_row, build.index(column), build.constant(0)))
    size = linear(arith.select(in_one_row, build.index(length), build.index(row)))
    rest = _cover(offset, size, inner)
    return _Cover([(first, rows), *rest.spans], column - offset + rest.skipped, False)


def _flatten(spans: Tile, sizes: list[Linear]) -> tuple[Span, Tile]:
    """The shortest flat range that holds the box and is itself a box, and that box."""
    filled = _filled(spans, sizes)
    last = next((n for n, (_, size) in enumerate(filled) if size.constant != 1), len(spans) - 1)
    start = Linear()
    for axis, (offset, _) in enumerate(filled[: last + 1]):
        start += times(offset, product(sizes[axis + 1 :])) if offset != Linear() else Linear()
    length = times(filled[last][1], product(sizes[last + 1 :]))
    return (start, length), [*spans[: last + 1], *[None] * (len(spans) - last - 1)]


def _filled(tile: Tile, sizes: list[Linear]) -> list[Span]:
    return [span or (Linear(), size) for span, size in zip(tile, sizes)]


def window(base: ir.Value, tile: Tile) -> Window:
    spans = _filled(tile, sizes_of(base))
    return Window(base, [o for o, _ in spans], [n for _, n in spans], list(range(len(spans))))


def _tile_of(box: Window) -> Tile:
    axes = zip(box.offsets, box.sizes, sizes_of(box.base))
    return [None if equal(o, 0) and equal(n, whole) else (o, n) for o, n, whole in axes]


def reshaped(reshape: Reshape, source: ir.Value, sizes: list[Linear]) -> ir.Value:
    """Reshapes a tile of the source. `sizes` are those of the tile on the expanded side."""
    if not reshape.groups:  # there is a single element
        return build.clone(reshape.op, {reshape.source: build.cast(source, reshape.source.type)})[0]
    if reshape.expands:
        return reshaping.expand(source, reshape.groups, sizes)
    return reshaping.collapse(source, reshape.groups)


def compute(reshape: Reshape, box: Window) -> ir.Value:
    """Builds `box` of the reshape's result, from a slice of its source."""
    wanted, sizes = _tile_of(box), reshape.grouped(sizes_of(reshape.expanded))
    needed: Tile = []  # of the source
    made: Tile = []  # of the expanded side
    offsets: list[Linear] = []  # of `box` in the reshaped slice
    if reshape.expands:
        for spans, group in zip(reshape.grouped(wanted), sizes):
            flat, held = _flatten(spans, group) if any(spans) else (None, spans)
            needed.append(flat)
            made += held
            offsets += [s[0] if s and not kept else Linear() for s, kept in zip(spans, held)]
    else:
        for span, group in zip(wanted, sizes):
            cover = _cover(*span, group) if span else _Cover([None] * len(group), Linear(), True)
            needed += cover.spans
            offsets.append(cover.skipped)
    if not reshape.groups:
        return reshaped(reshape, reshape.source, [])
    source = footprints.extract(window(reshape.source, needed))
    result = reshaped(reshape, source, window(reshape.expanded, made or needed).sizes)
    return footprints.extract(Window(result, offsets, box.sizes, box.kept))


def image(reshape: Reshape, tile: Tile) -> Tile | int:
    """The box of the result that a tile of the source is, or a group in which it is no box."""
    sizes, result = reshape.grouped(sizes_of(reshape.expanded)), list[Span | None]()
    if not any(tile):
        return [None] * reshape.op.result.type.rank
    for number, group in enumerate(sizes):
        if reshape.expands:
            span = tile[number]
            cover = _cover(*span, group) if span else _Cover([None] * len(group), Linear(), True)
            if not cover.is_exact:
                return number
            result += cover.spans
        else:
            spans = reshape.grouped(tile)[number]
            flat, held = _flatten(spans, group) if any(spans) else (None, spans)
            if held != spans:
                return number
            result.append(flat)
    return result


def collapsed_size(reshape: Reshape, axis: int) -> Linear:
    return product([size_of(reshape.source, inner) for inner in reshape.groups[axis]])

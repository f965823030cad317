"""Chains of slices as boxes of their base."""

import itertools

import pytest
from helpers.parsed import Parsed, apply, loop

from transform_interp.analysis.linear import Linear, linear
from transform_interp.analysis.windows import is_tile_size, partitions, same_slice, window_of
from transform_interp.ir.loop import Loop
from transform_interp.ir.slices import Slice

T = "tensor<?xf32>"


def slice_(name, offset, size, stride=1):
    result = T if isinstance(size, str) else f"tensor<{size}xf32>"
    return f"%{name} = tensor.extract_slice %t[{offset}] [{size}] [{stride}] : {T} to {result}\n"


def test_slices_and_casts_fold_into_one_box():
    f = Parsed(
        "%t: tensor<8x9xf32>, %a: index",
        f"""%row = tensor.extract_slice %t[%a, 2] [1, 6] [1, 1] : tensor<8x9xf32> to tensor<6xf32>
        %cast = tensor.cast %row : tensor<6xf32> to {T}
        %part = tensor.extract_slice %cast[1] [3] [1] : {T} to tensor<3xf32>""",
    )
    box = window_of(f["part"])
    assert (box.base, box.kept) == (f["t"], [1])
    assert (box.offsets, box.sizes) == ([linear(f["a"]), Linear(3)], [Linear(1), Linear(3)])
    assert window_of(f["part"], stop=lambda value: value == f["row"]).base == f["row"]


def test_a_strided_slice_is_its_own_base():
    f = Parsed(f"%t: {T}", slice_("even", 0, 4, stride=2))
    assert window_of(f["even"]).base == f["even"]


def test_comparisons_agree_with_sets_of_elements():
    spans = {f"s{o}{n}": range(o, o + n) for o in range(4) for n in (1, 2, 3)}
    f = Parsed(f"%t: {T}", "".join(slice_(name, r.start, len(r)) for name, r in spans.items()))
    for a, b in itertools.product(spans, repeat=2):
        first, second, one, other = window_of(f[a]), window_of(f[b]), {*spans[a]}, {*spans[b]}
        assert first.holds(second) == (one >= other)
        assert first.disjoint(second) == one.isdisjoint(other)
        assert first.same_box(second) == same_slice(Slice.of(f[a]), Slice.of(f[b])) == (a == b)


def test_nothing_is_proven_about_unrelated_offsets():
    f = Parsed(f"%t: {T}, %a: index, %b: index", slice_("x", "%a", 2) + slice_("y", "%b", 2))
    x, y = window_of(f["x"]), window_of(f["y"])
    assert not (x.holds(y) or x.disjoint(y) or x.same_box(y))


@pytest.mark.parametrize(
    "lower, upper, size, is_tile, is_partition",
    [
        (0, "n", "4, n - i", True, True),
        (0, "n", "3, n - i", False, False),
        (0, "n", "5, n - i", False, False),
        (1, "n", "4, n - i", True, False),
        (0, 8, "4", True, False),  # %t may be longer
        (0, 7, "4", False, False),
    ],
)
def test_tiles(lower, upper, size, is_tile, is_partition):
    body = apply("size", size, "n", "i", op="min" if "," in size else "apply")
    body = loop("i", lower, upper, body + slice_("tile", "%i", "%size"), step=4)
    f = Parsed(f"%t: {T}", f"%n = tensor.dim %t, %c0 : {T}\n{body}")
    assert is_tile_size(linear(f["size"]), Loop(f.op("i"))) == is_tile
    assert partitions(Loop(f.op("i")), Slice.of(f["tile"])) == is_partition

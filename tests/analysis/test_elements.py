"""The elements that one load or store touches."""

import pytest
from helpers.parsed import Parsed

from transform_interp.analysis.elements import element_span, stops_at_view_end

M, V = "memref<8x8xf32>", "vector<4xf32>"
ARGUMENTS = f"%m: {M}, %x: f32, %v: {V}, %any: vector<4xi1>, %n: index, %indices: vector<4xindex>"
MASKED = f"%r = vector.maskedload %m[%c1, %c2], %mask, %v : {M}, vector<4xi1>, {V} into {V}"


def transfer(result, type_=V, in_bounds="true"):
    attributes = f"permutation_map = affine_map<(i, j) -> ({result})>, in_bounds = [{in_bounds}]"
    return f"%r = vector.transfer_read %m[%c1, %c2], %x {{{attributes}}} : {M}, {type_}"


@pytest.mark.parametrize(
    "body, exact, enclosing",
    [
        (f"%r = memref.load %m[%c1, %c2] : {M}", [1, 1], [1, 1]),
        (f"%r = affine.load %m[%c2 - 1, %c1 * 2] : {M}", [1, 1], [1, 1]),
        (f"%r = affine.load %m[%n mod 2, 0] : {M}", None, None),
        (f"%r = vector.load %m[%c1, %c2] : {M}, {V}", [1, 4], [1, 4]),
        (transfer("i"), [4, 1], [4, 1]),
        (transfer("0"), None, None),
        (transfer("j, i", "vector<2x4xf32>", "true, true"), None, None),
        (f"%mask = vector.create_mask %c3 : vector<4xi1>\n{MASKED}", [1, 3], [1, 3]),
        (f"%mask = vector.create_mask %n : vector<4xi1>\n{MASKED}", None, [1, 4]),
        (MASKED.replace("%mask", "%any"), None, [1, 4]),
        (
            f"%r = vector.gather %m[%c1, %c2] [%indices], %any, %v : {M}, vector<4xindex>, vector<4xi1>, {V} into {V}",
            None,
            None,
        ),
    ],
)
def test_the_sizes_of_an_access_at_1_2(body, exact, enclosing):
    f = Parsed(ARGUMENTS, body)
    for exactly, sizes in [(True, exact), (False, enclosing)]:
        span = element_span(f.op("r"), f["m"], exactly)
        assert (span and [[n.constant for n in side] for side in span]) == (
            sizes and [[1, 2], sizes]
        )


@pytest.mark.parametrize("in_bounds, expected", [("true", False), ("false", True)])
def test_is_cut_off(in_bounds, expected):
    f = Parsed(ARGUMENTS, transfer("j", in_bounds=in_bounds))
    assert stops_at_view_end(f.op("r")) == expected

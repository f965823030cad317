"""Which arguments become loop bounds, sizes or indices."""

import pytest
from helpers.parsed import Parsed, apply, loop

from transform_interp.analysis.index_arguments import index_arguments

ARGUMENTS = "%n: index, %list: memref<4xi8>, %table: memref<256xindex>"
ENTRY = "%byte = memref.load %list[%c0] : memref<4xi8>\n%i = arith.{} %byte : i8 to index\n"
LOOK_UP = "%r = memref.load %table[%i] : memref<256xindex>"
CALLEE = "func.func private @g(%size: index) {\n%m = memref.alloc(%size) : memref<?xf32>\nreturn\n}"


@pytest.mark.parametrize(
    "body, expected",
    [
        (loop("i", 0, "n", ""), {0}),
        (apply("i", "n + 1", "n"), set()),
        (apply("i", "n + 1", "n") + LOOK_UP, {0}),
        ("func.call @g(%n) : (index) -> ()", {0}),
        ("memref.store %n, %table[%c0] : memref<256xindex>", set()),
        (
            f"memref.store %n, %table[%c0] : memref<256xindex>\n{LOOK_UP.replace('%i', '%c0')}\n{loop('i', 0, 'r', '')}",
            {0, 2},
        ),
        (ENTRY.format("index_cast") + LOOK_UP, {1}),
        (ENTRY.format("index_castui") + LOOK_UP, set()),  # every byte is in bounds
        (f"%size = memref.dim %list, %c0 : memref<4xi8>\n{loop('i', 0, 'size', '')}", set()),
    ],
)
def test_a_function(body, expected):
    f = Parsed(ARGUMENTS, body, CALLEE)
    assert index_arguments(f.entry) == expected

"""Whether each iteration reads only what it has written itself."""

import random
import re

import pytest
from helpers.parsed import Parsed, apply, loop

from transform_interp.analysis import coverage
from transform_interp.ir.handles import Tracker

M = "memref<8xf32>"
ARGUMENTS = "%n: index, %x: f32, %pair: vector<2xf32>, %flag: i1"
FILL = f"linalg.fill ins(%x : f32) outs(%buf : {M})\n"
READ = f"%all = vector.load %buf[%c0] : {M}, vector<8xf32>\n"
CALLEES = f"""func.func private @fill(%p: {M}, %y: f32) {{
  linalg.fill ins(%y : f32) outs(%p : {M})
  return
}}
func.func private @first(%q: {M}, %z: f32) {{
  memref.store %z, %q[%c0] : {M}
  return
}}"""


def carried_read(f):
    return coverage.carried_read(Tracker(), f["buf"], f.op("k"))


def kernel(body, before="", after="", type_=M):
    text = f"%buf = memref.alloc() : {type_}\n{before}{loop('k', 0, 'n', body)}\n{after}"
    return Parsed(ARGUMENTS, text, CALLEES)


def store(index):
    return f"memref.store %x, %buf[%{index}] : {M}\n"


def test_the_example_in_the_docstring():
    example = "\n".join(re.findall(r"(?m)^    .*", coverage.__doc__))
    assert carried_read(Parsed(ARGUMENTS, example)) is None
    f = Parsed(ARGUMENTS, re.sub(r"vector\.store.*", "", example))
    assert carried_read(f) == f.op("all")


@pytest.mark.parametrize(
    "writes, is_covered",
    [
        (FILL, True),
        ("", False),
        (loop("i", 0, "n", FILL), False),
        (loop("i", 0, 1, FILL), True),
        (loop("i", 0, 8, store("i"), step=2), False),
        (loop("i", 0, 8, apply("j", "7 - i", "i") + store("j")), True),
        (f"affine.for %i = 0 to 8 {{\n{store('i')}}}", True),
        (f"scf.parallel (%i) = (%c0) to (%c8) step (%c1) {{\n{store('i')}}}", True),
        (f"scf.if %flag {{\n{FILL}}}", False),
        (f"scf.if %flag {{\n{FILL}}} else {{\n{FILL}}}", True),
        (f"scf.if %flag {{\n{FILL}}} else {{\n{store('c0')}}}", False),
        (f"func.call @fill(%buf, %x) : ({M}, f32) -> ()", True),
        (f"func.call @first(%buf, %x) : ({M}, f32) -> ()", False),
        # This one does write every element, but its index is not linear.
        (loop("i", 0, 8, apply("j", "(i + 1) mod 8", "i") + store("j")), False),
    ],
)
def test_writes_before_a_read_of_the_whole_buffer(writes, is_covered):
    f = kernel(f"{writes}\n{READ}")
    assert carried_read(f) == (None if is_covered else f.op("all"))


@pytest.mark.parametrize(
    "before, body, after, is_carried",
    [
        (FILL, READ, "", True),
        ("", FILL, READ, True),
        (FILL + READ, FILL, "", False),
        ("", FILL, FILL + READ, False),
    ],
)
def test_contents_that_enter_or_leave_the_loop(before, body, after, is_carried):
    assert (carried_read(kernel(body, before, after)) is not None) == is_carried


@pytest.mark.parametrize("index, is_covered", [(0, True), (1, False)])
def test_a_vector_store_to_a_buffer_of_vectors_writes_one_element(index, is_covered):
    type_ = "memref<4xvector<2xf32>>"
    body = f"""vector.store %pair, %buf[%c0] : {type_}, vector<2xf32>
        %one = memref.load %buf[%c{index}] : {type_}"""
    assert (carried_read(kernel(body, type_=type_)) is None) == is_covered


def test_random_loops_never_cover_more_than_they_write():
    rng, proven = random.Random(0), 0
    for _ in range(120):
        text, written = "", set()
        for i in "ij":
            lower, upper, step = rng.randrange(3), rng.randrange(7), rng.choice([1, 1, 2, 3])
            factor, width = rng.choice([-2, -1, 1, 1, 2]), rng.randint(1, 3)
            offset = rng.randrange(4) + 8 * (factor < 0)
            body = apply(f"at{i}", f"{i} * {factor} + {offset}", i)
            body += f"%v{i} = vector.broadcast %x : f32 to vector<{width}xf32>\n"
            body += f"vector.store %v{i}, %buf[%at{i}] : memref<20xf32>, vector<{width}xf32>"
            text += loop(i, lower, upper, body, step) + "\n"
            written |= {
                n * factor + offset + w for n in range(lower, upper, step) for w in range(width)
            }
        start, length = rng.randrange(9), rng.randint(1, 4)
        text += f"%read = vector.load %buf[%c{start}] : memref<20xf32>, vector<{length}xf32>"
        if carried_read(kernel(text, type_="memref<20xf32>")) is None:
            assert written >= set(range(start, start + length)), text
            proven += 1
    assert proven > 10

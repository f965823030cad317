"""Whether the iterations of a loop may run in any order."""

import pytest
from helpers.parsed import Parsed, apply, loop

from transform_interp.analysis import dependence
from transform_interp.analysis.aliasing import Aliasing
from transform_interp.analysis.independence import dependence_across
from transform_interp.ir.loop import Loop

M = "memref<9xf32>"


def hazard(body, private=(), is_reordered=True):
    body = loop("i", 0, 8, apply("next", "i + 1", "i") + body)
    f = Parsed(f"%a: {M}, %b: {M}, %flag: i1", f"%outer = memref.alloc() : {M}\n{body}")
    relation = dependence.in_other_iterations([Loop(f.op("i"))]) if is_reordered else None
    aliasing, private = Aliasing(f.entry, set()), [f.op(name) for name in private]
    pair = dependence_across(aliasing, f.op("i"), lambda *_: relation, private)
    return pair and {access.verb for access in pair}


def move(source, destination):
    return f"%x = memref.load {source} : {M}\nmemref.store %x, {destination} : {M}\n"


@pytest.mark.parametrize(
    "body, expected",
    [
        (move("%a[%i]", "%a[%i]"), None),
        (move("%a[%next]", "%b[%i]"), None),
        (move("%a[%next]", "%a[%i]"), {"read", "write"}),
        (move("%a[%i]", "%outer[%c0]"), {"write"}),
        (f"%inner = memref.alloc() : {M}\n" + move("%a[%i]", "%inner[%c0]"), None),
        ('cf.assert %flag, "no"', None),
        ('"acme.op"() : () -> ()', {"unknown effects"}),
    ],
)
def test_a_loop(body, expected):
    assert hazard(body) == expected


def test_private_buffers_and_pairs_that_keep_their_order_are_left_out():
    assert not hazard(move("%a[%i]", "%outer[%c0]"), private=["outer"])
    assert not hazard(move("%a[%i]", "%outer[%c0]"), is_reordered=False)

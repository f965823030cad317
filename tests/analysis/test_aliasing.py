"""Whether two buffers may be the same memory."""

import pytest
from helpers.parsed import Parsed

from transform_interp.analysis import effects
from transform_interp.analysis.aliasing import Aliasing
from transform_interp.analysis.effects import Access

M = "memref<4xf32>"
ARGUMENTS = f"%a: {M}, %b: {M}, %flag: i1, %x: f32"
BUFFERS = f"""%local = memref.alloc() : {M}
%leaked = memref.alloc() : {M}
%view = memref.cast %a : {M} to memref<?xf32>
%global = memref.get_global @table : {M}
%again = memref.get_global @table : {M}
%chosen = arith.select %flag, %a, %local : {M}
%returned = func.call @identity(%b) : ({M}) -> {M}
%unknown = "acme.make"(%leaked) : ({M}) -> {M}
memref.store %x, %chosen[%c0] : {M} // store
cf.assert %flag, "no" // assertion"""
OTHERS = f"""memref.global @table : {M} = uninitialized
func.func private @identity(%p: {M}) -> {M} {{
  return %p : {M}
}}"""


def conflict(f, first, second, within=None, assumed=None):
    aliasing = Aliasing(f.entry, set() if assumed is None else assumed, within and f.op(within))
    write, read = Access(f.entry, f[first], False, True), Access(f.entry, f[second], True, False)
    assert aliasing.conflict(write, read) == aliasing.conflict(read, write)
    assert not aliasing.conflict(read, read)
    return aliasing.conflict(write, read)


@pytest.mark.parametrize(
    "first, second, expected, assumptions",
    [
        ("a", "view", True, set()),
        ("b", "view", False, {(0, 1)}),
        ("a", "local", False, set()),
        ("global", "again", True, set()),
        ("global", "local", False, set()),
        ("chosen", "local", True, set()),
        ("chosen", "leaked", False, set()),
        ("returned", "b", True, set()),
        ("returned", "a", False, {(0, 1)}),
        ("unknown", "a", True, set()),
        ("unknown", "leaked", True, set()),
    ],
)
def test_two_buffers(first, second, expected, assumptions):
    assumed = set()
    assert conflict(Parsed(ARGUMENTS, BUFFERS, OTHERS), first, second, None, assumed) == expected
    assert {(first, second) for _, first, second in assumed} == assumptions


def test_unknown_code_cannot_reach_an_allocation_that_never_escapes():
    f = Parsed("", f'%local = memref.alloc() : {M}\n%unknown = "acme.make"() : () -> {M}')
    assert not conflict(f, "local", "unknown")


def test_a_store_may_pass_an_assertion_but_unknown_code_may_not():
    f = Parsed(ARGUMENTS, BUFFERS, OTHERS)
    aliasing, assertion = Aliasing(f.entry, set()), effects.accesses(f.op("assertion"))
    assert not aliasing.first_conflict(effects.accesses(f.op("store")), assertion)
    assert aliasing.first_conflict(effects.accesses(f.op("unknown")), assertion)
    assert aliasing.written_among({0, 1}) == {0}


def carrying(inits, yielded):
    return f"""%r0, %r1 = scf.for %i = %c0 to %c9 step %c1 iter_args(%p = %{inits[0]}, %q = %{inits[1]}) -> ({M}, {M}) {{
      %new = memref.alloc() : {M}
      scf.yield %{yielded[0]}, %{yielded[1]} : {M}, {M}
    }}"""


@pytest.mark.parametrize(
    "inits, yielded, other, expected",
    [
        ("ab", ("new", "q"), "new", False),
        ("ab", "qp", "q", False),
        ("ab", ("q", "new"), "q", False),
        ("aa", "qp", "q", True),
        ("ab", "pp", "q", True),
        ("ab", ("new", "new"), "q", True),
    ],
)
def test_carried_buffers_within_one_iteration(inits, yielded, other, expected):
    f = Parsed(ARGUMENTS, carrying(inits, yielded))
    assert conflict(f, "p", other, within="new") == expected
    assert conflict(f, "p", other)  # in different iterations


@pytest.mark.parametrize("again, expected", [("%a, %b", False), ("%one, %other", True)])
def test_an_allocation_may_come_back_through_a_parameter(again, expected):
    """The first call returns one buffer twice, so %u and %v may be the same in the second."""
    signature = f"({M}, {M}) -> ({M}, {M})"
    calls = f"""%one, %other = func.call @g(%a, %b) : {signature}
        %unused:2 = func.call @g({again}) : {signature}"""
    callee = f"""func.func private @g(%u: {M}, %v: {M}) -> ({M}, {M}) {{
        {carrying("uv", ("new", "new"))}
        return %r0, %r1 : {M}, {M}
    }}"""
    assert conflict(Parsed(ARGUMENTS, calls, callee), "p", "v", within="new") == expected

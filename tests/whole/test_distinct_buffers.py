"""Buffers that `memref.distinct_objects`, or the calls that allocate them, tell apart."""

import numpy as np
import pytest
from helpers.gpu import both, on_gpu
from helpers.kernel_text import function, spelled
from helpers.parsed import Parsed
from helpers.running import integers, refusal

import transform_interp as ti
from transform_interp.analysis.aliasing import Aliasing
from transform_interp.analysis.effects import Access

M, ROW = "m<6x4>", "m<4, strided<[1], offset: ?>>"
SCHEDULE = 'multibuffer(match("memref.alloc", attr="tile"), 2)\npipeline(match("scf.for"))'
# Doubles each row of %from into the mirrored row of %to, so a fetch overtakes a write.
MIRROR = f"""%tile = memref.alloc() {{tile}} : m<4>; %c6 = arith.constant 6 : index
scf.for %k = %c0 to %c6 step %c1 {{
  %mirrored = affine.apply affine_map<(k) -> (5 - k)>(%k)
  %in = memref.subview %from[%k, 0] [1, 4] [1, 1] : {M} to {ROW}
  %out = memref.subview %to[%mirrored, 0] [1, 4] [1, 1] : {M} to {ROW}
  linalg.copy ins(%in : {ROW}) outs(%tile : m<4>)
  linalg.add ins(%tile, %tile : m<4>, m<4>) outs(%out : {ROW})
}}"""


def assert_mirrors(kernel, *flag):
    x, y = integers(6, 4), np.zeros((6, 4), np.float32)
    kernel(x.copy(), y, *flag)
    np.testing.assert_array_equal(y, 2 * x[::-1])
    assert kernel.ir.split("linalg.add")[0].count("linalg.copy") >= 2


def test_distinct_objects_allow_a_pipeline():
    choices = f"%p = arith.select %flag, %x, %y : {M}; %q = arith.select %flag, %y, %x : {M}\n"
    distinct = f"%from, %to = memref.distinct_objects %p, %q : {M}, {M}\n"
    signature = f"(%x: {M}, %y: {M}, %flag: i1)"
    source = function(signature, f"{choices}{distinct}{MIRROR}; return")
    assert_mirrors(ti.compile(source, SCHEDULE), True)
    unknown = choices.replace("%p", "%from").replace("%q", "%to")
    assert "same memory" in str(
        refusal(function(signature, f"{unknown}{MIRROR}; return"), SCHEDULE)
    )


ARGUMENTS = function(
    f"(%x: {M}, %y: {M})",
    f"%from, %to = memref.distinct_objects %x, %y : {M}, {M}; {MIRROR}; return",
)


@pytest.mark.slow
def test_a_call_still_checks_distinct_arguments():
    x = integers(6, 4)
    with pytest.raises(ti.ArgumentError, match="overlap"):
        ti.compile(ARGUMENTS, SCHEDULE)(x, x)


@pytest.mark.slow
@both
def test_distinct_objects_on_a_gpu(target):
    assert_mirrors(on_gpu(ARGUMENTS, SCHEDULE, target))


@pytest.mark.slow
def test_a_ring_is_used_through_distinct_objects():
    distinct = f"%to, %tile, %from = memref.distinct_objects %y, %own, %x : {M}, m<4>, {M}; %c6 ="
    body = MIRROR.replace("%tile = ", "%own = ").replace("%c6 =", distinct)
    assert_mirrors(ti.compile(function(f"(%x: {M}, %y: {M})", f"{body}; return"), SCHEDULE))


@pytest.mark.slow
@pytest.mark.parametrize("promise", ["", " {llvm.noalias}"])
def test_two_calls_of_one_allocator(promise):
    calls = "; ".join(f"%{name} = func.call @new() : () -> {M}" for name in ("from", "to"))
    fill, drain = (f"memref.copy {pair} : {M} to {M}" for pair in ("%x, %from", "%to, %y"))
    new = function(
        f"() -> ({M}{promise})", f"%m = memref.alloc() : {M}; return %m : {M}", "new", True
    )
    source = function(f"(%x: {M}, %y: {M})", f"{calls}; {fill}; {MIRROR}; {drain}; return")
    assert_mirrors(ti.compile(source + new, SCHEDULE))


V = "memref<4xf32>"
CALLEES = spelled(f"""memref.global @shared : {V} = uninitialized
func.func private @malloc_like() -> ({V} {{llvm.noalias}})
func.func private @foreign() -> {V}
func.func private @new() -> {V} {{
  %m = memref.alloc() : {V}; return %m : {V}
}}
func.func private @wrapped() -> {V} {{
  %w = func.call @new() : () -> {V}; return %w : {V}
}}
func.func private @cached() -> {V} {{
  %g = memref.get_global @shared : {V}; return %g : {V}
}}
func.func private @twice() -> ({V}, {V}) {{
  %t = func.call @new() : () -> {V}; return %t, %t : {V}, {V}
}}
func.func private @maybe(%old: {V}, %keep: i1) -> {V} {{
  %n = memref.alloc() : {V}; %s = arith.select %keep, %old, %n : {V}; return %s : {V}
}}
func.func private @recursive(%given: {V}, %deeper: i1) -> {V} {{
  %r = scf.if %deeper -> {V} {{
    %d = func.call @recursive(%given, %deeper) : ({V}, i1) -> {V}; scf.yield %d : {V}
  }} else {{
    scf.yield %given : {V}
  }}
  return %r : {V}
}}""")


def call(result, name, given=""):
    operands = f"({given}, %flag) : ({V}, i1)" if given else "() : ()"
    return f"{result} = func.call @{name}{operands} -> {V}\n"


def may_overlap(body, within=None):
    f = Parsed(f"%a: {V}, %b: {V}, %flag: i1", body, CALLEES)
    accesses = (Access(f.entry, f[name], True, True) for name in ("one", "other"))
    return Aliasing(f.entry, set(), within and f.op(within)).conflict(*accesses)


@pytest.mark.parametrize(
    "body, expected",
    [
        (call("%one", "new") + call("%other", "new"), False),
        (call("%one", "wrapped") + call("%other", "wrapped"), False),
        (call("%one", "malloc_like") + call("%other", "malloc_like"), False),
        (call("%one", "maybe", "%a") + call("%other", "maybe", "%b"), False),
        (call("%one", "foreign") + call("%other", "foreign"), True),
        (call("%one", "malloc_like") + call("%other", "foreign"), True),
        (call("%one", "cached") + call("%other", "cached"), True),
        (call("%one", "maybe", "%a") + call("%other", "maybe", "%one"), True),
        (call("%one", "new") + call("%other", "recursive", "%one"), True),
        (f"%one, %other = func.call @twice() : () -> ({V}, {V})", True),
        (f"%one, %other = memref.distinct_objects %a, %a : {V}, {V}", True),
    ],
    ids=range(11),
)
def test_results_of_calls(body, expected):
    assert may_overlap(body) == expected


@pytest.mark.parametrize("within, expected", [("inner", False), ("outer", True), (None, True)])
def test_a_promise_holds_only_for_one_run_of_its_op(within, expected):
    """The next iteration of the outer loop has the two buffers the other way round."""
    body = f"""scf.for %i = %c0 to %c4 step %c1 {{ // outer
      %odd = arith.index_cast %i : index to i1
      %p = arith.select %odd, %a, %b : {V}
      %q = arith.select %odd, %b, %a : {V}
      %one, %other = memref.distinct_objects %p, %q : {V}, {V}
      scf.for %j = %c0 to %c4 step %c1 {{ // inner
      }}
    }}"""
    assert may_overlap(body, within) == expected

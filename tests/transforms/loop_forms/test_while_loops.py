"""`scf.while` loops, against a model of their integer arithmetic in Python."""

import operator
import re
from itertools import pairwise

import numpy as np
import pytest
from helpers.kernel_text import F32, function
from helpers.running import fenced, integers, refusal, rings

import transform_interp as ti

RING = 'multibuffer(match("memref.alloc"), 2)\n'
PIPELINE = RING + 'pipeline(match("scf.while"))\n'
ROW = "m<4, strided<[1], offset: ?>>"
ROWS = integers(16, 4)
ORDERS = {"lt": operator.lt, "le": operator.le, "gt": operator.gt, "ge": operator.ge}


def work(counter, type_="index"):
    """Stages row `counter mod 16` in %tile, and computes acc = 2 * acc + row."""
    cast = "arith.addi %c0," if type_ == "index" else "arith.index_cast"
    return f"""%wide = {cast} {counter} : {type_}{"" if type_ == "index" else " to index"}
    %at = affine.apply affine_map<(k) -> (k mod 16)>(%wide)
    %row = memref.subview %x[%at, 0] [1, 4] [1, 1] : m<16x4> to {ROW}
    linalg.copy ins(%row : {ROW}) outs(%tile : m<4>)
    linalg.map ins(%tile, %acc : m<4>, m<4>) outs(%acc : m<4>) (%v: f32, %a: f32, %o: f32) {{
      %twice = arith.addf %a, %a : f32; %sum = arith.addf %twice, %v : f32
      linalg.yield %sum : f32 }}"""


def folded(counters):
    acc = np.zeros(4, F32)
    for counter in counters:
        acc = 2 * acc + ROWS[counter % 16]
    return acc


def counting(type_, test, step, form="while", flagged=False):
    """A loop from %first that returns its counter, and the sum of a second counter's values."""
    increment = "%s" if step is None else "%by"
    stop = "%ok = arith.cmpi ne, %j, %stop : index; %go = arith.andi %ok, %more : i1"
    body = f"{work('%k', type_)}\n%next = arith.addi %k, {increment} : {type_}"
    body += "; %j2 = arith.addi %j1, %c3 : index; %t2 = arith.addi %t1, %j1 : index"
    types = f"{type_}, index, index"
    if form == "while":
        names, first, second = (
            ("%i", "%j", "%t"),
            "",
            f"%k: {type_}, %j1: index, %t1: index):{body}",
        )
        passed, yielded = "%i, %j, %t", "%next, %j2, %t2"
    else:
        names, first, second = ("%k", "%j1", "%t1"), body, f"%a: {type_}, %b: index, %c: index):"
        passed, yielded = "%next, %j2, %t2", "%a, %b, %c"
        test, stop = test.replace("%i", "%next"), stop.replace("%j,", "%j2,")
    return function(
        f"(%acc: m<4>, %x: m<16x4>, %first: {type_}, %n: {type_}, %s: {type_}, %stop: index)"
        f" -> ({types})",
        f"""%tile = memref.alloc() : m<4>; %by = arith.constant {step or 0} : {type_}
        %r:3 = scf.while ({names[0]} = %first, {names[1]} = %c1, {names[2]} = %c0)
            : ({types}) -> ({types}) {{
          {first}
          %more = arith.cmpi {test} : {type_}; {stop}
          scf.condition({"%go" if flagged else "%more"}) {passed} : {types}
        }} do {{ ^bb0({second}
          scf.yield {yielded} : {types}
        }} attributes {{mine = 7}}
        return %r#0, %r#1, %r#2 : {types}""",
    )


def model(type_, test, step, form, first, bound, stop):
    """The counter's values in each iteration, and the results; None if there are too many."""
    bits, (predicate, left, _) = int(type_[1:]) if type_ != "index" else 64, test.split(", ")

    def wrap(number, signed=True):
        return (number + (signed << bits - 1)) % 2**bits - (signed << bits - 1)

    def holds(k):
        pair = [wrap(n, predicate[0] != "u") for n in ((k, bound) if left == "%i" else (bound, k))]
        return ORDERS.get(predicate[1:], operator.ne)(*pair) and 1 + 3 * len(seen) != stop

    seen, k = [], first
    while (form == "do" and not seen) or holds(k):
        seen.append(k)
        k = wrap(k + step)
        if len(seen) > 18:
            return None
    return seen, (k, 1 + 3 * len(seen), sum(1 + 3 * n for n in range(len(seen))))


def assert_counts(kernel, type_, test, step, form="while", flagged=False):
    top = 2 ** ((int(type_[1:]) if type_ != "index" else 64) - 1)
    edges = [] if type_ == "index" else [top - 1, top - 6, -top, -top + 5]
    values, ran = [0, 1, 2, 7, 12, -1, -5, *edges], 0
    steps = [step] if step else [1, 3, -1, -2, 0]
    for first, bound, by in ((a, b, c) for a in values for b in values for c in steps):
        for stop in (1, 4, 13, 49) if flagged else (0,):
            if (expected := model(type_, test, by, form, first, bound, stop)) is None:
                continue
            acc, ran = np.zeros(4, F32), ran + 1
            try:
                results = kernel(acc, fenced(ROWS), first, bound, by, stop)
            except ti.ExecutionError as error:
                # The one licence: a long counter wraps around, or runs away from its bound.
                path = [*expected[0], expected[1][0]]
                wraps = any((b - a) != by or (a < 0) != (b < 0) for a, b in pairwise(path))
                assert "wraps around" in str(error)
                assert type_ != "i8"
                assert wraps, (first, bound, by, stop)
                continue
            assert tuple(results) == expected[1], (first, bound, by, stop)
            np.testing.assert_array_equal(acc, folded(expected[0]))
    assert ran > 10


def cases(fast, slow):
    return [*fast, *(pytest.param(*case, marks=pytest.mark.slow) for case in slow)]


COUNTED = [
    ("index", "slt, %i, %n", 1),
    ("index", "sle, %i, %n", 3),
    ("index", "ult, %i, %n", 2),
    ("index", "ne, %i, %n", 1),
    ("index", "sgt, %i, %n", -2),
    ("index", "ugt, %i, %n", -2),
    ("index", "slt, %i, %n", None),
    ("i32", "sgt, %n, %i", 4),
    ("i32", "sle, %i, %n", 1),
    ("i32", "ule, %i, %n", 1),
    ("i32", "ne, %n, %i", -2),
    ("i32", "sge, %i, %n", None),
    ("i32", "ne, %i, %n", None),
    ("i64", "ult, %i, %n", None),
    ("i64", "sle, %n, %i", -1),
    ("i8", "slt, %i, %n", 1),
    ("i8", "ne, %i, %n", -1),
]


@pytest.mark.parametrize(
    ("type_", "test", "step", "form"),
    cases(
        [("i32", "slt, %i, %n", 3, "while"), ("index", "sge, %i, %n", -1, "do")],
        [(*case, form) for case in COUNTED for form in ("while", "do")],
    ),
)
def test_a_counted_loop_is_pipelined(type_, test, step, form):
    kernel = ti.compile(counting(type_, test, step, form), PIPELINE)
    assert "scf.while" not in kernel.ir
    assert "mine = 7" in kernel.ir
    assert kernel.ir.split("linalg.map")[0].count("linalg.copy") >= 2
    assert_counts(kernel, type_, test, step, form)


@pytest.mark.parametrize(
    ("type_", "test", "step", "form", "flagged"),
    cases(
        [("i32", "sle, %i, %n", 2, "while", True), ("i8", "slt, %i, %n", 50, "do", False)],
        [
            *((*case, form, True) for case in COUNTED for form in ("while", "do")),
            ("i8", "sle, %i, %n", 3, "while", False),
            ("i8", "ne, %i, %n", 6, "while", False),
            ("i32", "ult, %i, %n", -1, "while", False),
        ],
    ),
)
def test_a_loop_that_is_not_counted_gets_a_ring(type_, test, step, form, flagged):
    kernel = ti.compile(counting(type_, test, step, form, flagged), RING)
    assert rings(kernel) == ["128"]
    assert kernel.ir.count("scf.while") == 1
    assert "mine = 7" in kernel.ir
    assert not re.search(r"scf\.for|scf\.if|transform_interp", kernel.ir)
    assert_counts(kernel, type_, test, step, form, flagged)


@pytest.mark.slow
@pytest.mark.parametrize("form", ["while", "do"])
@pytest.mark.parametrize("test", ["slt, %i, %n", "ne, %i, %n"])
@pytest.mark.parametrize(
    "more",
    ["unroll(k, 3)", "peel(k)", "canonicalize()", 'run_pass("canonicalize,cse")\nunroll(k, 2)'],
)
def test_every_copy_of_a_loop_exits_early(more, test, form):
    schedule = f'{RING}k = match("scf.while")\n{more}'
    kernel = ti.compile(counting("i32", test, 2, form, flagged=True), schedule)
    assert not re.search(r"scf\.for|transform_interp", kernel.ir)
    assert_counts(kernel, "i32", test, 2, form, flagged=True)


@pytest.mark.slow
def test_a_counter_that_is_widened_for_its_test():
    source = counting("i32", "slt, %i, %n", 1).replace(
        "%more = arith.cmpi slt, %i, %n : i32",
        "%w = arith.index_cast %i : i32 to index\n%more = arith.cmpi slt, %w, %stop : index",
    )
    kernel = ti.compile(source, PIPELINE)
    assert "scf.while" not in kernel.ir
    for first, stop in [(0, 5), (-3, 1), (4, 4), (0, 3 - 2**32)]:
        acc = np.zeros(4, F32)
        assert kernel(acc, ROWS, first, 0, 0, stop)[0] == max(first, stop)
        np.testing.assert_array_equal(acc, folded(range(first, stop)))


@pytest.mark.slow
def test_sparse_rows_with_their_ends_in_memory():
    source = function(
        "(%acc: m<4>, %x: m<16x4>, %ends: memref<5xindex>)",
        f"""%tile = memref.alloc() : m<4>
        %rows = scf.while (%g = %c0) : (index) -> index {{
          %any = index.cmp ult(%g, %c4); scf.condition(%any) %g : index
        }} do {{ ^bb0(%h: index):
          %after = index.add %h, %c1; %from = memref.load %ends[%h] : memref<5xindex>
          %end = scf.while (%i = %from) : (index) -> index {{
            %to = memref.load %ends[%after] : memref<5xindex>
            %more = arith.cmpi slt, %i, %to : index; scf.condition(%more) %i : index
          }} do {{ ^bb0(%k: index):
            {work("%k")}
            %next = arith.addi %c1, %k : index; scf.yield %next : index }}
          scf.yield %after : index }}
        return""",
    )
    kernel = ti.compile(source, f'g, k = match("scf.while")\n{RING}pipeline(k, across=g)')
    assert kernel.ir.split("linalg.map")[0].count("linalg.copy") >= 2
    kernel(acc := np.zeros(4, F32), ROWS, np.array([0, 0, 1, 1, 6]))
    np.testing.assert_array_equal(acc, folded(range(6)))


def test_a_slot_cannot_be_sized_for_iterations_that_never_run():
    source = counting("i8", "slt, %i, %n", 50).replace(
        "%at =", "%growing = memref.alloc(%wide) : memref<?xf32>\n%at ="
    )
    assert "no constant bound" in str(refusal(source, 'multibuffer(match("memref.alloc")[1], 2)'))


def test_iterations_that_decide_on_the_next_one_are_not_reordered():
    source = counting("index", "slt, %i, %n", 1, flagged=True)
    for statement in ("parallel(k, 2)", "unroll_and_jam(k, 2)"):
        assert "the loop is not counted" in str(
            refusal(source, f'k = match("scf.while")\n{statement}')
        )

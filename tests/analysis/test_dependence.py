"""Whether two accesses may touch one element, and the constraints that decide it."""

import random

import pytest
from helpers.parsed import Parsed, apply, loop

from transform_interp.analysis import constraints, dependence, effects
from transform_interp.ir.loop import Loop

M = "memref<64xf32>"
ARGUMENTS = f"%m: {M}, %x: f32, %n: index, %list: memref<64xindex>"
STORE, LOAD = f"memref.store %x, %m[%p] : {M} // store\n", f"%load = memref.load %m[%q] : {M}\n"


def may_touch_same_element(f, relation):
    (store,), (load,) = (effects.accesses(f.op(name)) for name in ("store", "load"))
    return dependence.Dependences([f.op("i")], relation).may_touch_same_element(store, load)


def in_other_iterations(f):
    return may_touch_same_element(f, dependence.in_other_iterations([Loop(f.op("i"))]))


@pytest.mark.parametrize("seed", range(25))
def test_the_answer_for_affine_indices_is_exact(seed):
    rng = random.Random(seed)
    forms = ["i * {} + {}", "i floordiv {} + {}", "i mod {} + {}", "12 - i * {} + {} + 20"]
    p, q = (rng.choice(forms).format(rng.randint(1, 3), rng.randrange(5)) for _ in "pq")
    lower, upper, step = rng.randrange(3), rng.randrange(3, 11), rng.randint(1, 3)
    body = apply("p", p, "i") + apply("q", q, "i") + STORE + LOAD
    f = Parsed(ARGUMENTS, loop("i", lower, upper, body, step))
    stored, loaded = (
        [
            eval(index.replace("floordiv", "//").replace("mod", "%"), {"i": i})
            for i in range(lower, upper, step)
        ]
        for index in (p, q)
    )
    distances = {a - b for a, x in enumerate(stored) for b, y in enumerate(loaded) if x == y}
    assert may_touch_same_element(f, dependence.anywhere) == bool(distances)
    assert in_other_iterations(f) == bool(distances - {0})
    assert may_touch_same_element(f, dependence.later(Loop(f.op("i")))) == any(
        d > 0 for d in distances
    )
    for limit in (1, 2):
        relation = dependence.later_by_at_most(Loop(f.op("i")), limit)
        assert may_touch_same_element(f, relation) == any(0 < d <= limit for d in distances)


@pytest.mark.parametrize(
    "index, expected",
    [
        ("%p = arith.addi %i, %n : index", False),
        ("%p = arith.divui %i, %c2 : index", True),
        ("%p = arith.remui %i, %c8 : index", False),
        ("%p = arith.remui %i, %c7 : index", True),
        ("%p = arith.minsi %i, %c7 : index", False),
        ("%p = arith.minsi %i, %c6 : index", True),
        ("%p = arith.muli %i, %positive : index", False),
        ("%p = arith.muli %i, %n : index", True),  # %n may be 0
        ("%p = memref.load %list[%i] : memref<64xindex>", True),
    ],
)
def test_whether_iterations_share_an_index(index, expected):
    body = f"{index}\n{STORE}{LOAD.replace('%q', '%p')}"
    f = Parsed(ARGUMENTS, "%positive = arith.maxsi %n, %c1 : index\n" + loop("i", 0, 8, body))
    assert in_other_iterations(f) == expected


@pytest.mark.parametrize("predicate, expected", [("slt", False), ("sle", True), ("ult", True)])
def test_a_condition_limits_the_iterations(predicate, expected):
    body = f"%test = arith.cmpi {predicate}, %p, %c4 : index\nscf.if %test {{\n{STORE}}}\n"
    body = apply("p", "i", "i") + body + LOAD.replace("%q", "%c4")
    assert (
        may_touch_same_element(Parsed(ARGUMENTS, loop("i", 0, 8, body)), dependence.anywhere)
        == expected
    )


@pytest.mark.parametrize(
    "view, type_, index, element",
    [
        ("subview %m[3] [8] [2] : {} to {}", "memref<8xf32, strided<[2], offset: 3>>", "%c2", 7),
        (
            "expand_shape %m [[0, 1]] output_shape [8, 8] : {} into {}",
            "memref<8x8xf32>",
            "%c1, %c2",
            10,
        ),
    ],
)
@pytest.mark.parametrize("distance", [0, 1])
def test_an_element_is_followed_through_a_view(view, type_, index, element, distance):
    body = f"""%view = memref.{view.format(M, type_)}
        memref.store %x, %view[{index}] : {type_} // store
        {LOAD.replace("%q", f"%c{element + distance}")}"""
    assert may_touch_same_element(
        Parsed(ARGUMENTS, loop("i", 0, 8, body)), dependence.anywhere
    ) == (not distance)


def test_a_system_that_is_too_much_work_may_hold(monkeypatch):
    system = constraints.System()
    x, y = system.variable(), system.variable()
    system.add(f"0 < {x} < {y}", f"{x} + {y} < 3")
    assert not system.may_hold()
    monkeypatch.setattr(constraints, "_MAX_OPERATIONS", 1)
    assert system.may_hold()

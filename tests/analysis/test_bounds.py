"""Proofs of inequalities between linear sums."""

import itertools
import random

import pytest
from helpers.parsed import Parsed, apply, loop

from transform_interp.analysis import bounds
from transform_interp.analysis.linear import Linear, linear, size_of

TILE = apply("size", "8, n - i", "n", "i", op="min") + apply("end", "i + size", "i", "size")
CLAMPS = """%test = arith.cmpi slt, %n, %c5 : index
%smaller = arith.select %test, %n, %c5 : index
%larger = arith.select %test, %c5, %n : index
%either = arith.select %test, %c2, %c9 : index
%remainder = arith.remui %n, %c4 : index
%unsigned = arith.minui %n, %c5 : index
"""


@pytest.fixture(scope="module")
def f():
    body = CLAMPS + loop("i", 0, "n", TILE, step=8) + "\n" + loop("j", 2, 12, "", step=4)
    return Parsed(
        "%n: index, %m: memref<?x?xf32> {transform_interp.at_most = array<i64: 6, -1>}", body
    )


@pytest.mark.parametrize(
    "left, right, proven",
    [
        ("i", "n", True),
        ("n", "i", False),
        ("end", "n", True),
        ("size", 8, True),
        ("size", 7, False),
        (1, "size", True),
        (2, "size", False),
        ("smaller", "n", True),
        ("larger", "n", False),
        (5, "larger", True),
        ("either", 9, True),
        ("either", 8, False),
        ("unsigned", 5, True),
        ("unsigned", "n", False),  # %n may be negative
    ],
)
def test_at_most(f, left, right, proven):
    left, right = (linear(side if isinstance(side, int) else f[side]) for side in (left, right))
    assert bounds.at_most(left, right) == proven


@pytest.mark.parametrize(
    "name, bound, alignment",
    [
        ("j", 10, 2),
        ("i", None, 8),
        ("size", 8, 1),
        ("remainder", 3, 1),
        ("either", 9, 1),
        ("n", None, 1),
    ],
)
def test_constant_bound_and_alignment(f, name, bound, alignment):
    assert bounds.constant_bound(linear(f[name])) == bound
    assert bounds.alignment(linear(f[name])) == alignment


def test_the_sizes_of_an_argument(f):
    assert [bounds.constant_bound(size_of(f["m"], axis)) for axis in (0, 1)] == [6, None]
    assert bounds.at_most(Linear(), size_of(f["m"], 1))


def test_a_bound_from_outside_a_loop(f):
    assert bounds.invariant_bound(linear(f["size"]), f.op("i")) == Linear(8)
    assert bounds.invariant_bound(linear(f["end"]), f.op("i")) == linear(f["n"])


@pytest.mark.parametrize("length, proven", [(10, True), (30, False)])
def test_a_long_proof_is_given_up(length, proven, monkeypatch):
    monkeypatch.setattr(bounds, "_BUDGET", 20)
    chain = (f"%v{n + 1} = arith.minsi %v{n}, %other : index" for n in range(length))
    f = Parsed("%v0: index, %other: index", "\n".join(chain))
    assert bounds.at_most(linear(f[f"v{length}"]), linear(f["v0"])) == proven


@pytest.mark.parametrize("seed", range(20))
def test_what_is_proven_holds_in_every_iteration(seed):
    rng, names, text, formulas = random.Random(seed), ["n", "i"], "", {}
    lower, step = rng.randrange(4), rng.randrange(1, 4)
    for name in "pqr":
        op = rng.choice(["min", "max"])
        sums = [f"{rng.choice(names)} * {rng.randint(-2, 2)} + {rng.randrange(5)}" for _ in "ab"]
        text += apply(name, ", ".join(sums), *names, op=op)
        formulas[name] = compile(f"{op}({', '.join(sums)})", "", "eval")
        names = [*names, name]
    f = Parsed("%n: index", loop("i", lower, "n", text, step))
    runs = [{"n": n, "i": i} for n in range(14) for i in range(lower, n, step)]
    for run, (name, formula) in itertools.product(runs, formulas.items()):
        run[name] = eval(formula, {}, run)
    for left, right in itertools.permutations(names, 2):
        difference, values = linear(f[left]) - linear(f[right]), [r[left] - r[right] for r in runs]
        bound = bounds.constant_bound(difference)
        assert bound is None or max(values) <= bound
        assert not bounds.at_most(difference, max(values) - 1)

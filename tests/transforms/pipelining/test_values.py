"""Pipelines with no ring, whose values pass between stages through iter_args."""

import re

import numpy as np
import pytest
from helpers.commands import cli
from helpers.gpu import both, on_gpu
from helpers.kernel_text import F32, function
from helpers.running import fenced, integers, outputs, refusal, rings

import transform_interp as ti

COUNTS = (0, 1, 2, 3, 4, 9)
NAMES = """k = match("scf.for")[0]
load = match("memref.load")
add = match("arith.addf")
mul = match("arith.mulf")
"""
slow = pytest.mark.slow


def loop_over(body, carried="%zero", more=""):
    """`body` sees x[k] as %v and the carried %sum, and defines %next."""
    return function(
        f"(%x: m<?>, %y: m<?>{more}) -> f32",
        f"""%n = memref.dim %x, %c0 : m<?>
        %r = scf.for %k = %c0 to %n step %c1 iter_args(%sum = {carried}) -> f32 {{
          %v = memref.load %x[%k] : m<?>; {body}; scf.yield %next : f32
        }}
        return %r : f32""",
    )


def steady_state(kernel):
    """The text of the last loop that carries values."""
    *_, start = re.finditer(r"^( *)\S+ = scf.for .*iter_args.*$", kernel.ir, re.MULTILINE)
    return kernel.ir[start.start() :].split(f"\n{start[1]}}}")[0]


def rotating(kernel):
    """The types of the values that the pipelined loop carries."""
    return re.search(r"-> \((.*)\) \{", steady_state(kernel))[1].split(", ")


CHAIN = loop_over(
    """%a = arith.addf %v, %one : f32; %m = arith.mulf %a, %v : f32
    memref.store %m, %y[%k] : m<?>; %next = arith.subf %m, %sum : f32"""
)


def assert_chain(kernel):
    for count in COUNTS:
        x, total = integers(count), 0
        for product in (x + 1) * x:
            total = product - total
        found, _, y = outputs(kernel, x, x * 0)
        np.testing.assert_array_equal(y, (x + 1) * x)
        assert found == total


@pytest.mark.parametrize(
    "stages, values",
    [
        ('[load, add, mul, match("memref.store")]', 4),  # the load is used one and two stages on
        pytest.param("[load, add]", 1, marks=slow),
        pytest.param("[load, [], [], add, mul]", 5, marks=slow),
        pytest.param("[load, add], distance=4", 4, marks=slow),
        pytest.param("[add, mul]", 1, marks=slow),  # the compute loads again for itself
        pytest.param('[[load, add, mul], match("memref.store")], distance=2', 2, marks=slow),
        pytest.param('[load, match("memref.store"), match("arith.subf")]', 2, marks=slow),
    ],
)
def test_values_rotate_through_the_loop(stages, values):
    kernel = ti.compile(CHAIN, NAMES + f"pipeline(k, stages={stages})")
    assert_chain(kernel)
    assert rotating(kernel) == ["f32"] * (1 + values)
    assert "memref.alloc" not in kernel.ir


@slow
@pytest.mark.parametrize("option", ["", ", peel=true"])
@pytest.mark.parametrize("type_, bounds", [("index", (3, 11, 3)), ("i32", (-2, 9, 2)), ("i8", (120, 127, 5))])  # fmt: skip
def test_any_bounds(type_, bounds, option):
    cast = "arith.addi %d, %c0 : index" if type_ == "index" else f"arith.index_cast %d : {type_} to index"  # fmt: skip
    source = function(
        f"(%x: m<?>, %from: {type_}, %to: {type_}, %by: {type_}) -> f32",
        f"""%r = scf.for %k = %from to %to step %by iter_args(%sum = %zero) -> f32 : {type_} {{
          %d = arith.subi %k, %from : {type_}; %i = {cast}; %v = memref.load %x[%i] : m<?>
          %m = arith.mulf %v, %v : f32; %next = arith.addf %m, %sum : f32; scf.yield %next : f32
        }}
        return %r : f32""",
    )
    kernel = ti.compile(source, NAMES + f"pipeline(k, stages=[load, mul, add]{option})")
    lower, last, step = bounds
    for upper in range(lower - 1, last - step + 2):
        x = integers(max(upper - lower, 0))
        assert kernel(fenced(x), lower, upper, step) == (x[::step] ** 2).sum()


@slow
def test_ops_with_regions_move_whole():
    source = loop_over(
        """%a = scf.execute_region -> f32 { %w = memref.load %y[%k] : m<?>; scf.yield %w : f32 }
        %odd = arith.cmpf olt, %a, %zero : f32
        %b = scf.if %odd -> f32 { %s = arith.subf %v, %a : f32; scf.yield %s : f32 } else { scf.yield %a : f32 }
        %next = arith.addf %b, %sum : f32"""
    )
    stages = '[match("scf.execute_region"), match("scf.if"), match("arith.addf")]'
    kernel = ti.compile(source, f'pipeline(match("scf.for"), stages={stages})')
    for count in COUNTS:
        x, y = integers(count), integers(count, 1)[:, 0]
        assert outputs(kernel, x, y)[0] == np.where(y < 0, x - y, y).sum()
    assert rotating(kernel) == ["f32"] * 3


@slow
@pytest.mark.parametrize("option", ["", ", peel=true"])
def test_an_earlier_stage_computes_the_loops_result(option):
    body = "%next = arith.addf %v, %sum : f32; memref.store %next, %y[%c0] : m<?>"
    stages = '[match("memref.load"), match("arith.addf"), match("memref.store")]'
    kernel = ti.compile(
        loop_over(body, "%one"), f'pipeline(match("scf.for"), stages={stages}{option})'
    )
    for x in map(integers, COUNTS):
        total, _, y = outputs(kernel, x, F32([1]))
        assert total == y[0] == 1 + x.sum()
    assert kernel.ir.split("memref.store")[0].count("memref.load") >= 2


@slow
def test_an_update_in_place_that_carries_a_constant():
    body = "%a = arith.addf %v, %sum : f32; memref.store %a, %x[%k] : m<?>"
    source = loop_over(body, "%one").replace("%next", "%zero")
    kernel = ti.compile(
        source, 'pipeline(match("scf.for"), stages=[match("memref.load"), match("arith.addf")])'
    )
    for x in map(integers, COUNTS):
        last, found, _ = outputs(kernel, x, x)
        assert last == (len(x) == 0)
        np.testing.assert_array_equal(found, x + (np.arange(len(x)) == 0))
    assert rotating(kernel) == ["f32"] * 2


BACK_EDGE = loop_over("%a = arith.addf %v, %sum : f32; %next = arith.mulf %a, %v : f32", "%one")


@pytest.mark.parametrize("more, repeats", [("", 1), pytest.param(", distance=2", 2, marks=slow)])
def test_a_stage_needs_what_a_later_stage_computed_for_the_iteration_before(more, repeats):
    kernel = ti.compile(BACK_EDGE, NAMES + f"pipeline(k, stages=[load, add, mul]{more})")
    for count in COUNTS:
        x, total = integers(count), F32(1)
        for value in x:
            total = (value + total) * value
        assert kernel(fenced(x), x) == total
    assert steady_state(kernel).count("arith.mulf") == repeats


@slow
def test_a_stage_keeps_its_own_copy_of_a_carried_index():
    source = function(
        "(%links: memref<?xindex>, %y: memref<?xindex>) -> index",
        """%n = memref.dim %y, %c0 : memref<?xindex>
        %r = scf.for %k = %c0 to %n step %c1 iter_args(%at = %c0) -> index {
          %next = memref.load %links[%at] : memref<?xindex>
          memref.store %at, %y[%k] : memref<?xindex>; scf.yield %next : index
        }
        return %r : index""",
    )
    schedule = 'pipeline(match("scf.for"), stages=[match("memref.load"), match("memref.store")], distance=2)'
    kernel = ti.compile(source, schedule)
    links, path = np.array([3, 4, 99, 1, 2]), [0, 3, 1, 4, 2, 99]
    for count in range(6):
        last, _, y = outputs(kernel, links, np.zeros(count, int))
        assert [*y, last] == path[: count + 1]
    assert steady_state(kernel).count("memref.load") == 1


@slow
def test_vectors_rotate():
    source = function(
        "(%x: m<?x8>, %y: m<?x8>)",
        """%n = memref.dim %x, %c0 : m<?x8>
        scf.for %k = %c0 to %n step %c1 {
          %v = vector.load %x[%k, %c0] : m<?x8>, vector<8xf32>; %m = arith.mulf %v, %v : vector<8xf32>
          vector.store %m, %y[%k, %c0] : m<?x8>, vector<8xf32>
        }
        return""",
    )
    stages = '[match("vector.load"), match("arith.mulf"), match("vector.store")]'
    kernel = ti.compile(source, f'pipeline(match("scf.for"), stages={stages})')
    for x in (integers(count, 8) for count in COUNTS):
        np.testing.assert_array_equal(outputs(kernel, x, x * 0)[1], x * x)
    assert rotating(kernel) == ["vector<8xf32>"] * 2


TENSORS = function(
    "(%x: t<?x8>, %start: t<8>) -> t<8>",
    """%n = tensor.dim %x, %c0 : t<?x8>
    %r = scf.for %k = %c0 to %n step %c1 iter_args(%old = %start) -> t<8> {
      %row = tensor.extract_slice %x[%k, 0] [1, 8] [1, 1] : t<?x8> to t<8>; %e = tensor.empty() : t<8>
      %a = linalg.abs ins(%row : t<8>) outs(%e : t<8>) -> t<8>
      %m = linalg.mul ins(%a, %row : t<8>, t<8>) outs(%e : t<8>) -> t<8>
      %new = linalg.sub ins(%m, %old : t<8>, t<8>) outs(%old : t<8>) -> t<8>; scf.yield %new : t<8>
    }
    return %r : t<8>""",
)


@pytest.mark.parametrize("engine", ["inline", pytest.param("thread", marks=slow)])
def test_tensors_that_pass_between_stages_get_rings(engine):
    stages = '[match("linalg.abs"), match("linalg.mul"), match("linalg.sub")]'
    kernel = ti.compile(TENSORS, f'pipeline(match("scf.for"), engine="{engine}", stages={stages})')
    for x in (integers(count, 8) for count in COUNTS):
        expected = integers(8)
        for row in x:
            expected = abs(row) * row - expected
        np.testing.assert_array_equal(kernel(fenced(x), integers(8)), expected)
    assert rings(kernel) and kernel.ir.split("linalg.sub")[0].count("linalg.abs") == 2


@slow
@both
def test_on_a_gpu(target):
    source = function(
        "(%x: m<?x?>, %y: m<?>)",
        """%m = memref.dim %x, %c0 : m<?x?>; %n = memref.dim %x, %c1 : m<?x?>
        scf.for %i = %c0 to %m step %c1 {
          %r = scf.for %k = %c0 to %n step %c1 iter_args(%sum = %zero) -> f32 {
            %v = memref.load %x[%i, %k] : m<?x?>; %p = arith.mulf %v, %v : f32
            %next = arith.addf %p, %sum : f32; scf.yield %next : f32
          }
          memref.store %r, %y[%i] : m<?>
        }
        return""",
    )
    stages = '[match("memref.load"), match("arith.mulf"), match("arith.addf")]'
    kernel = on_gpu(source, f'i, k = match("scf.for")\nmap_blocks([i])\npipeline(k, stages={stages})', target)  # fmt: skip
    for count in (0, 1, 2, 5):
        x, y = integers(3, count), np.zeros(3, F32)
        kernel(x, y)
        np.testing.assert_array_equal(y, (x * x).sum(1))


@slow
def test_explain_draws_the_stages_and_claims_no_split(tmp_path):
    (tmp_path / "chain.mlir").write_text(CHAIN)
    schedule = NAMES + "pipeline(k, stages=[load, add, mul])"
    report = cli("explain", str(tmp_path / "chain.mlir"), "-", stdin=schedule).stdout
    assert "2 ahead" in report and "1 ahead" in report and "wait for" not in report
    assert "not measured" in report and "little to hide" not in report


def in_place(offset):
    return loop_over(
        f"""%next = arith.addf %v, %sum : f32; %j = affine.apply affine_map<(k) -> (k + {offset})>(%k)
        %ok = arith.cmpi slt, %j, %n : index; scf.if %ok {{ memref.store %next, %x[%j] : m<?> }}"""
    )


def test_a_load_does_not_overtake_the_store_that_it_depends_on():
    schedule = 'pipeline(match("scf.for"), stages=[match("memref.load"), match("arith.addf")], distance=%d)'  # fmt: skip
    assert "may touch the same memory" in str(refusal(in_place(2), schedule % 2))
    x, total = integers(9), 0
    found = outputs(ti.compile(in_place(2), schedule % 1), x, x)
    for k in range(9):
        total += x[k]
        x[k + 2 : k + 3] = total
    assert found[0] == total
    np.testing.assert_array_equal(found[1], x)


STORED = CHAIN.replace("arith.subf %m,", "arith.subf %v,").replace("store %m", "store %a")
STORED = STORED.replace("arith.mulf %a", "arith.mulf %v")


@pytest.mark.parametrize(
    "source, arguments, message",
    [
        (STORED, 'stages=[load, match("memref.store"), add]', "later stage than the ops that use"),
        (CHAIN, 'stages=[load, add], engine="thread"', "nothing to run"),
        (TENSORS, 'stages=[match("tensor.extract_slice"), match("linalg.sub")]', "moves no data"),
    ],
    ids=["order", "engine", "slice"],
)
def test_stages_that_make_no_sense(source, arguments, message):
    names = 'k = match("scf.for")\n' if source is TENSORS else NAMES
    assert message in str(refusal(source, names + f"pipeline(k, {arguments})"))


def own_slots(slot, type_="index"):
    index = (
        f"%i = arith.index_cast %k : {type_} to index; %s = arith.index_cast %t : {type_} to index"
    )
    if type_ == "index":
        index = "%i = arith.addi %k, %c0 : index; %s = arith.addi %t, %c0 : index"
    row = "m<4, strided<[1], offset: ?>>"
    return function(
        f"(%x: m<?x4>, %sum: m<4>, %n: {type_})",
        f"""%slots = memref.alloc() : m<2x4>
        %k0 = arith.constant 0 : {type_}; %k1 = arith.constant 1 : {type_}; %k2 = arith.constant 2 : {type_}
        scf.for %k = %k0 to %n step %k1 : {type_} {{
          %t = {slot}; {index}
          %to = memref.subview %slots[%s, 0] [1, 4] [1, 1] : m<2x4> to {row}
          %from = memref.subview %x[%i, 0] [1, 4] [1, 1] : m<?x4> to {row}
          linalg.copy ins(%from : {row}) outs(%to : {row})
          linalg.sub ins(%to, %sum : {row}, m<4>) outs(%sum : m<4>)
        }}
        return""",
    )


OWN = 'pipeline(match("scf.for"), stages=[match("linalg.copy"), match("linalg.sub")], %s)'


@pytest.mark.parametrize(
    "slot, type_, engine",
    [
        ("arith.andi %k, %k1 : i32", "i32", "inline"),
        pytest.param("arith.remui %k, %k2 : index", "index", "thread", marks=slow),
        pytest.param("affine.apply affine_map<(k) -> (k mod 2)>(%k)", "index", "dma", marks=slow),
        pytest.param("arith.remsi %k, %k2 : i64", "i64", "prefetch", marks=slow),
    ],
)
def test_a_kernel_with_its_own_slots(slot, type_, engine):
    source = own_slots(slot, type_)
    kernel = ti.compile(source, OWN % f'engine="{engine}"')
    for x in (integers(count, 4) for count in COUNTS):
        expected = sum((-1) ** age * row for age, row in enumerate(x[::-1]))
        np.testing.assert_array_equal(outputs(kernel, x, np.zeros(4, F32), len(x))[1], expected)
    assert "may touch the same memory" in str(refusal(source, OWN % "distance=2"))


def test_slots_that_repeat_too_soon():
    source = own_slots("affine.apply affine_map<(k) -> ((k floordiv 2) mod 2)>(%k)")
    assert "may touch the same memory" in str(refusal(source, OWN % "distance=1"))

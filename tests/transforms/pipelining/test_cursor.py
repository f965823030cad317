"""One pipeline across inner loops whose lengths vary, come from memory or are zero."""

import re
from itertools import pairwise

import numpy as np
import pytest
from helpers.gpu import both, on_gpu
from helpers.kernel_text import F32, function
from helpers.running import checked_matmul, integers, ints, outputs, program_of, refusal
from helpers.streams import LINE, SRC, SUM, fold, load, timeline

import transform_interp as ti

slow = pytest.mark.slow
ENDS = "memref<?xindex>"
LENGTHS = [[], [0], [0, 0], [1], [3], [0, 1, 0, 0, 2, 0], [1, 1, 1, 1], [4, 0, 5]]
RESULT = f"%out = memref.subview %y[%g, 0] [1, 8] [1, 1] : {SRC} to {LINE}"
ROW = load() + fold(into="out", into_kind=LINE)
GROUPS = {
    "loaded": f"""scf.for %g = %c0 to %groups step %c1 {{ {RESULT}; %h = arith.addi %g, %c1 : index
      %from = memref.load %ends[%g] : {ENDS}; %to = memref.load %ends[%h] : {ENDS}
      scf.for %k = %from to %to step %c1 {{ {ROW} }} }}""",
    "carried": f"""scf.for %g = %c0 to %groups step %c1 iter_args(%from = %c0) -> index {{ {RESULT}
      %h = arith.addi %g, %c1 : index; %to = memref.load %ends[%h] : {ENDS}
      scf.for %k = %from to %to step %c1 {{ {ROW} }}
      scf.yield %to : index }}""",
    "counted": f"""scf.for %g = %c0 to %groups step %c1 iter_args(%from = %c0) -> index {{ {RESULT}
      %h = arith.addi %g, %c1 : index; %to = memref.load %ends[%h] : {ENDS}
      %length = arith.subi %to, %from : index
      %end = scf.for %j = %c0 to %length step %c1 iter_args(%k = %from) -> index {{ {ROW}
        %next = arith.addi %k, %c1 : index; scf.yield %next : index }}
      scf.yield %end : index }}""",
}
NARROW_LOAD = r"\1_32 = \2 : memref<?xi32>\n\1 = arith.index_cast \1_32 : i32 to index"
NAMES = 'g, k = match("scf.for")\nmultibuffer(match("memref.alloc"), depth)\n'


def grouped(loops):
    return function(
        f"(%y: {SRC}, %src: {SRC}, %ends: {ENDS})",
        f"%groups = memref.dim %y, %c0 : {SRC}; %buf = memref.alloc() : {SUM}\n{loops}\nreturn",
    )


def across(depth, option=""):
    return f"depth = {depth}\n{NAMES}pipeline(k, across=g, {option})"


def arguments(lengths):
    return ints(len(lengths), 8), ints(sum(lengths), 8), np.cumsum([0, *lengths], dtype=int)


def assert_folds_each_group(call):
    for lengths in LENGTHS:
        y, rows, ends = arguments(lengths)
        found = call(y.copy(), rows, ends)
        for group in range(len(lengths)):
            for row in rows[ends[group] : ends[group + 1]]:
                y[group] = 3 * y[group] + row
        np.testing.assert_array_equal(found, y, str(lengths))


@pytest.mark.parametrize("form", ["loaded", *(pytest.param(f, marks=slow) for f in ("carried", "counted"))])  # fmt: skip
def test_the_pipeline_fills_once(form):
    kernel = ti.compile(grouped(GROUPS[form]), across(3))
    assert_folds_each_group(lambda *given: outputs(kernel, *given)[0])
    assert timeline(kernel, *arguments([0, 1, 0, 0, 2, 1, 0])) == "cccucuuu"


@slow
@pytest.mark.parametrize("form", GROUPS)
@pytest.mark.parametrize("engine", ["thread", "dma"])
def test_engines(form, engine):
    kernel = ti.compile(grouped(GROUPS[form]), across(2, f'engine="{engine}"'))
    assert_folds_each_group(lambda *given: outputs(kernel, *given)[0])


@slow
def test_prefetching_and_loads_across_rows():
    kernel = ti.compile(grouped(GROUPS["loaded"]), across(4, 'engine="prefetch"'))
    assert_folds_each_group(lambda *given: outputs(kernel, *given)[0])
    assert "memref.prefetch" in kernel.ir


@slow
@both
def test_on_a_gpu(target):
    shared = "memref<8xi32, 3>"
    loops = GROUPS["loaded"].replace(f"%buf : {SUM}", f"%buf : {shared}")
    loops = re.sub(r"(%\w+) = (memref.load \S+) : .*?xindex>", NARROW_LOAD, loops)
    block = f"scf.for %b = %c0 to %c1 step %c1 {{ %buf = memref.alloc() : {shared}\n{loops} }}"
    source = grouped(block)
    schedule = across(3).replace("g, k = ", "b, g, k = ") + "\nmap_blocks([b])"
    source = source.replace(f"%buf = memref.alloc() : {SUM}", "").replace(ENDS, "memref<?xi32>")
    kernel = on_gpu(source, schedule, target)

    def call(y, rows, ends):
        kernel(y, rows, ends.astype(np.int32))
        return y

    assert_folds_each_group(call)


@slow
def test_a_triangle_in_three_levels_with_a_write_back():
    source = function(
        "(%x: m<?x?x?x4>, %y: m<?x?x?x4>)",
        """%n = memref.dim %x, %c0 : m<?x?x?x4>; %a = memref.alloc() : m<4>; %b = memref.alloc() : m<4>
        scf.for %i = %c0 to %n step %c1 { scf.for %j = %c0 to %i step %c1 {
          %by = arith.addi %j, %c1 : index
          scf.for %k = %c1 to %i step %by {
            %from = memref.subview %x[%i, %j, %k, 0] [1, 1, 1, 4] [1, 1, 1, 1] : m<?x?x?x4> to !row
            %to = memref.subview %y[%i, %j, %k, 0] [1, 1, 1, 4] [1, 1, 1, 1] : m<?x?x?x4> to !row
            linalg.copy ins(%from : !row) outs(%a : m<4>)
            linalg.mul ins(%a, %a : m<4>, m<4>) outs(%b : m<4>)
            linalg.copy ins(%b : m<4>) outs(%to : !row)
        } } }
        return""",
    ).replace("!row", "memref<4xf32, strided<[1], offset: ?>>")
    schedule = 'i, j, k = match("scf.for")\nmultibuffer(match("memref.alloc"), 3)\npipeline(k, across=i, engine="dma")'  # fmt: skip
    kernel = ti.compile(source, schedule)
    assert [(ring.ahead, ring.behind) for ring in program_of(source, schedule).rings] == [
        (2, 0),
        (0, 2),
    ]
    for n in range(6):
        x, expected = integers(n, n, n, 4), np.zeros((n, n, n, 4), F32)
        for i, j in zip(*np.tril_indices(n, -1)):
            expected[i, j, 1 : i : j + 1] = x[i, j, 1 : i : j + 1] ** 2
        np.testing.assert_array_equal(outputs(kernel, x, x * 0)[1], expected)


@slow
def test_tiles_of_a_partial_tile():
    schedule = """j = tile(mm, [0, 16])
    k = tile(mm, [0, 4])
    multibuffer(stage(mm, operand=1, at=k), 3)
    pipeline(k, across=j)"""
    assert "scf.while" in checked_matmul(schedule, sizes=[(3, 37, 5)]).ir


@slow
def test_a_sparse_row_product_with_no_ring():
    source = function(
        f"(%ends: {ENDS}, %columns: {ENDS}, %x: m<?>, %y: m<?>)",
        f"""%n = memref.dim %y, %c0 : m<?>
        scf.for %g = %c0 to %n step %c1 {{ %h = arith.addi %g, %c1 : index
          %from = memref.load %ends[%g] : {ENDS}; %to = memref.load %ends[%h] : {ENDS}
          %r = scf.for %k = %from to %to step %c1 iter_args(%sum = %zero) -> f32 {{
            %j = memref.load %columns[%k] : {ENDS}; %v = memref.load %x[%j] : m<?>
            %next = arith.subf %v, %sum : f32; scf.yield %next : f32
          }}
          memref.store %r, %y[%g] : m<?>
        }}
        return""",
    )
    schedule = """g, k = match("scf.for")
    loads = match("memref.load")
    pipeline(k, across=g, stages=[loads[2], loads[3], match("arith.subf")], distance=2)"""
    kernel, x = ti.compile(source, schedule), integers(7)
    for lengths in LENGTHS:
        ends, columns = np.cumsum([0, *lengths], dtype=int), np.arange(sum(lengths)) * 3 % 7
        rows = [x[columns[start:end]][::-1] for start, end in pairwise(ends)]
        found = outputs(kernel, ends, columns, x, np.ones(len(lengths), F32))[3]
        assert list(found) == [row[::2].sum() - row[1::2].sum() for row in rows]
    assert kernel.ir.count("scf.while") == 2


def test_bounds_that_the_loops_write():
    store = f"memref.store %from, %ends[%h] : {ENDS}\nscf.for %k"
    source = grouped(GROUPS["loaded"].replace("scf.for %k", store))
    assert "read from memory that the loops may write" in str(refusal(source, across(2)))


def test_a_nest_of_unknown_length_is_not_peeled():
    assert "where the nest ends" in str(refusal(grouped(GROUPS["loaded"]), across(2, "peel=true")))


def protected(index, buffer, kind):
    size = f"%size = memref.dim {buffer}, %c0 : {kind}"
    return f'{size}; %fits = arith.cmpi ult, {index}, %size : index; cf.assert %fits, "protects"'


OUTER = f"scf.for %g = %c0 to %groups step %c1 {{ {RESULT}; %at = memref.load %ends[%g] : {ENDS}"
PROTECTED = {
    "a copy": f"""{OUTER}; {protected("%at", "%src", SRC)}
      scf.for %k = %c0 to %c2 step %c1 {{ {load(index="at")}{fold(into="out", into_kind=LINE)} }} }}""",
    "an inner bound": f"""{OUTER}; {protected("%at", "%ends", ENDS)}
      %to = memref.load %ends[%at] : {ENDS}; scf.for %k = %c0 to %to step %c1 {{ {ROW} }} }}""",
    "a carried value": f"""{OUTER}
      %end = scf.for %j = %c0 to %c2 step %c1 iter_args(%link = %at) -> index {{
        {protected("%link", "%ends", ENDS)}; %k = memref.load %ends[%link] : {ENDS}
        {ROW}; scf.yield %k : index }} }}""",
}


@slow
@pytest.mark.parametrize("engine", ["inline", "thread", "dma"])
@pytest.mark.parametrize("form", PROTECTED)
def test_an_assertion_protects_what_runs_ahead(form, engine):
    kernel = ti.compile(grouped(PROTECTED[form]), across(4, f'engine="{engine}"'))
    kernel(ints(3, 8), ints(3, 8), np.array([1, 1, 2]))
    with pytest.raises(ti.ExecutionError, match="protects"):
        kernel(ints(3, 8), ints(3, 8), np.array([1, 1, 1 << 40]))

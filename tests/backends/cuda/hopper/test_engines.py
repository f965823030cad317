"""The engines "tma" and "warpgroup" on other kernels: what they move, what falls back, and why."""

import numpy as np
import pytest
from helpers.gpu import CUDA, F16, built, refused, runnable
from helpers.hopper import HOPPER, product
from helpers.kernel_text import function, generic
from helpers.kernels import MM
from helpers.running import integers

import transform_interp as ti

pytestmark = pytest.mark.slow
engines = pytest.mark.parametrize("engine", ["tma", "warpgroup"])


def matmul(engine, first="", between="", tiles="64, 32, 32", depth=3, store="threads"):
    return f"""mm = match("contraction")
{first}
i, j, k = tile(mm, [{tiles}])
{between}
a = stage(mm, 0, k)
b = stage(mm, 1, k)
multibuffer(a + b, {depth})
map_blocks([i, j])
map_warpgroups(tile(mm, [64]))
tensor_core(mm, store="{store}")
pipeline(k, engine="{engine}")"""


def assert_accumulates(kernel, m, n, k):
    a, b, c = integers(m, k), integers(k, n), integers(m, n)
    found = kernel(a.astype(np.float16), b.astype(np.float16), c)
    np.testing.assert_array_equal(found, c + a @ b)


@engines
def test_a_static_stride_that_tma_cannot_take_is_reported_for_its_ring(engine):
    program = built(product(sizes=("?", 40, 70)), matmul(engine), HOPPER)
    a, b = program.rings
    assert a.without_tma == "rows are 140 bytes apart, which is no multiple of 16"
    assert b.without_tma is None and len(program.device.launches()[-1].tensor_maps) == 1
    assert_accumulates(runnable(program), 70, 40, 70)


@engines
def test_a_tile_that_ends_inside_the_matrix_gets_zeros_and_not_its_neighbours(engine):
    program = built(product(), matmul(engine, tiles="64, 32, 24"), HOPPER)
    assert all("may be shorter than 32" in ring.without_tma for ring in program.rings)
    assert_accumulates(runnable(program), 64, 32, 104)


SLICED = function(
    "(%a: tensor<?x?xf16>, %b: tensor<?x?xf16>, %c: t<?x?>) -> t<?x?>",
    """%m = tensor.dim %c, %c0 : t<?x?>; %n = tensor.dim %c, %c1 : t<?x?>
%x = tensor.extract_slice %a[3, 8] [%m, 40] [1, 1] : tensor<?x?xf16> to tensor<?x40xf16>
%y = tensor.extract_slice %b[1, 16] [40, %n] [1, 1] : tensor<?x?xf16> to tensor<40x?xf16>
%r = linalg.matmul ins(%x, %y : tensor<?x40xf16>, tensor<40x?xf16>) outs(%c : t<?x?>) -> t<?x?>
return %r : t<?x?>""",
)


def test_a_tensor_map_ends_where_a_slice_does():
    program = built(SLICED, matmul("tma"), HOPPER)
    assert [ring.without_tma for ring in program.rings] == [None, None]
    a, b, c = np.full((90, 64), np.nan), np.full((50, 64), np.nan), integers(70, 24)
    a[3:73, 8:48], b[1:41, 16:40] = x, y = integers(70, 40), integers(40, 24)
    kernel = runnable(program)
    np.testing.assert_array_equal(kernel(a.astype(np.float16), b.astype(np.float16), c), c + x @ y)
    assert kernel.fallbacks == ()


DECODED = function(
    "(%a: tensor<?x?xf16>, %q: tensor<?x?xi8>, %c: t<?x?>) -> t<?x?>",
    """%k = tensor.dim %q, %c0 : tensor<?x?xi8>; %n = tensor.dim %q, %c1 : tensor<?x?xi8>
%blank = tensor.empty(%k, %n) : tensor<?x?xf16>
%b = linalg.map ins(%q : tensor<?x?xi8>) outs(%blank : tensor<?x?xf16>) (%v: i8, %o: f16) {
%w = arith.sitofp %v : i8 to f16; linalg.yield %w : f16 }
%r = linalg.matmul ins(%a, %b : tensor<?x?xf16>, tensor<?x?xf16>) outs(%c : t<?x?>) -> t<?x?>
return %r : t<?x?>""",
)


@engines
def test_a_stage_may_decode_one_operand_while_tma_moves_the_other(engine):
    schedule = matmul(engine, between='fuse(match("linalg.map"), into=k)')
    program = built(DECODED, schedule, HOPPER)
    assert [ring.without_tma is None for ring in program.rings] == [True, False]
    for k in (128, 72):
        a, q, c = integers(70, k), integers(k, 40), integers(70, 40)
        found = runnable(program)(a.astype(np.float16), q.astype(np.int8), c)
        np.testing.assert_array_equal(found, c + a @ q)


@engines
def test_a_reduction_of_four_axes_with_no_tensor_cores(engine):
    body = "%y = arith.addi %v0, %v1 : i32"
    source = generic(["i, j, k, l", "i, k, l"], "prpp", ["?x?x?x?xi32", "?x?x?xi32"], body)
    schedule = f"""op = match("linalg.generic")
map_blocks(tile(op, [1, 0, 4, 16]))
j = tile(op, [0, 2])
multibuffer(stage(op, 0, j), 3)
pipeline(j, engine="{engine}")"""
    program = built(source, schedule, HOPPER)
    assert "cp.async.bulk.tensor.4d" in program.listing
    x, y = integers(2, 9, 6, 20, dtype=np.int32), integers(2, 6, 20, dtype=np.int32)
    np.testing.assert_array_equal(runnable(program)(x, y), y + x.sum(1))


@engines
def test_a_pipeline_that_runs_again_keeps_its_phases(engine):
    schedule = matmul(engine).replace("i, j, k = tile(mm, [64, 32, 32])", "i, j, o = tile(mm, [64, 32, 96])\nk = tile(mm, [0, 0, 32])")  # fmt: skip
    program = built(product(), schedule, HOPPER)
    assert [ring.without_tma for ring in program.rings] == [None, None]
    assert_accumulates(runnable(program), 64, 32, 424)


@pytest.mark.parametrize("depth, ahead, in_flight", [(2, 1, False), (3, 1, True), (5, 3, True)])
def test_a_slot_is_released_only_after_the_multiply_that_reads_it(depth, ahead, in_flight):
    program = built(product(), matmul("tma", depth=depth), HOPPER)
    assert [ring.ahead for ring in program.rings] == [ahead] * 2
    assert ("wgmma.wait_group.sync.aligned 1" in program.listing) == in_flight
    assert_accumulates(runnable(program), 64, 32, 256)


def test_a_store_that_tma_cannot_make_is_reported():
    kernel = runnable(built(product(sizes=("?", 38, "?")), matmul("tma", store="tma"), HOPPER))
    assert_accumulates(kernel, 64, 38, 64)
    assert "for a store only, rows are 152 bytes apart" in kernel.fallbacks[0].reason


CHASED = function(
    "(%a: m<?x?>, %at: memref<?xindex>, %y: m<?x32>)",
    """%n = memref.dim %y, %c0 : m<?x32>
scf.for %b = %c0 to %n step %c1 {
%count = memref.load %at[%b] : memref<?xindex>
memref.store %c0, %at[%b] : memref<?xindex>
%out = memref.subview %y[%b, 0] [1, 32] [1, 1] : m<?x32> to m<32, strided<[1], offset: ?>>
scf.for %k = %c0 to %count step %c1 {
%row = memref.subview %a[%k, 0] [1, 32] [1, 1] : m<?x?> to m<32, strided<[1], offset: ?>>
linalg.add ins(%row, %out : m<32, strided<[1], offset: ?>>, m<32, strided<[1], offset: ?>>) outs(%out : m<32, strided<[1], offset: ?>>)
}; }
return""",
)
CHASE = """b, k = match("scf.for")
map_blocks(b)
multibuffer(stage(match("linalg.add"), 0, k), 3)
pipeline(k, engine="{}")"""


def test_bounds_from_memory_that_the_launch_writes():
    assert "from memory that the launch writes" in str(refused(CHASED, CHASE.format("warpgroup"), HOPPER))  # fmt: skip
    kernel = runnable(built(CHASED, CHASE.format("tma"), HOPPER))
    a, y = integers(7, 32), np.zeros((3, 32), np.float32)
    kernel(a, np.array([7, 0, 2]), y)
    np.testing.assert_array_equal(y, [a.sum(0), 0 * a[0], a[:2].sum(0)])


@engines
def test_a_fault_in_a_stage_is_reported_and_hangs_nothing(engine):
    source = CHASED.replace("memref.store %c0, %at[%b] : memref<?xindex>", "")
    kernel = runnable(built(source, CHASE.format(engine), HOPPER))
    with pytest.raises(ti.ExecutionError, match="out of bounds"):
        kernel(integers(7, 32), np.array([12, 1]), np.zeros((2, 32), np.float32))


TILES = MM + "i, j, k = tile(mm, [64, 32, 32])\nmultibuffer(stage(mm, 0, k) + stage(mm, 1, k), 2)\n"


@pytest.mark.parametrize(
    "rest, target, problem",
    [
        ('map_blocks([i, j])\npipeline(k, engine="tma")', CUDA, "has no engine 'tma'"),
        ("map_blocks([i, j])\nmap_warpgroups(tile(mm, [64]))", "cuda:sm_90", "has no warpgroups"),
        ('tensor_core(mm, store="tma")', CUDA, "has no TMA"),
        ('tensor_core(mm, store="dma")', HOPPER, "'store' must be"),
        ('pipeline(k, engine="tma")', HOPPER, "needs a loop that a whole block runs"),
        ('map_blocks([i, j])\nmap_threads(tile(mm, [2, 1]))\npipeline(k, engine="warpgroup")', HOPPER, "1,152 threads"),
        ("map_blocks([i, j])\nmap_warpgroups(tile(mm, [24]))\ntensor_core(mm)", HOPPER, "multiples of 16"),
        ("map_persistent([i, j], 0)", HOPPER, "'blocks' must be between"),
        ("map_blocks(i)\nmap_persistent(j, 2)", CUDA, "list them all"),
    ],
)  # fmt: skip
def test_refusals(rest, target, problem):
    error = refused(F16, TILES + rest, target)
    assert problem in str(error) and error.place is not None


GATED = function(
    "(%x: tensor<?x?xf16>, %g: tensor<?x24xf16>, %u: tensor<?x24xf16>) -> t<?x24>",
    """%m = tensor.dim %x, %c0 : tensor<?x?xf16>; %blank = tensor.empty(%m) : t<?x24>
%zeros = linalg.fill ins(%zero : f32) outs(%blank : t<?x24>) -> t<?x24>
%p = linalg.matmul ins(%x, %g : tensor<?x?xf16>, tensor<?x24xf16>) outs(%zeros : t<?x24>) -> t<?x24>
%q = linalg.matmul ins(%x, %u : tensor<?x?xf16>, tensor<?x24xf16>) outs(%zeros : t<?x24>) -> t<?x24>
%r = linalg.mul ins(%p, %q : t<?x24>, t<?x24>) outs(%blank : t<?x24>) -> t<?x24>
return %r : t<?x24>""",
)
GATE = """products = match("contraction")
i = tile(match("linalg.mul"), [128])
fuse(products, into=i)
fuse(match("linalg.fill"), into=i)
map_blocks(i)
for mm in products {
    k = tile(mm, [0, 0, 32])
    multibuffer(stage(mm, 0, k) + stage(mm, 1, k), 3)
    map_warpgroups(tile(mm, [64]))
    tensor_core(mm, store="tma")
    pipeline(k, engine="warpgroup")
}"""


def test_products_that_share_a_fill_stay_in_registers_and_share_the_panels_of_a_narrow_store():
    program = built(GATED, GATE, HOPPER)
    (launch,) = program.device.launches()
    rings, panels = 3 * (128 + 32) * 32 * 2, 8 * 4096
    assert launch.shared_bytes <= rings + panels + 2048 and launch.without_tma is None
    x, g, u = integers(200, 72), integers(72, 24), integers(72, 24)
    kernel = runnable(program)
    found = kernel(*(array.astype(np.float16) for array in (x, g, u)))
    np.testing.assert_array_equal(found, (x @ g) * (x @ u))
    assert kernel.fallbacks == ()

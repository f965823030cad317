"""Statements on kernels, and after other statements, that are unlike their examples."""

import numpy as np
import pytest
from helpers.kernel_text import F32, function, mapped
from helpers.kernels import MM, accumulating_matmul
from helpers.running import integers, outputs, refusal
from numpy.testing import assert_array_equal

import transform_interp as ti

T = "t<?x?>"


def matmul(result, left, right, into):
    return f"{result} = linalg.matmul ins({left}, {right} : {T}, {T}) outs({into} : {T}) -> {T}\n"


def product(into):
    return f"%z = linalg.fill ins(%zero : f32) outs({into} : {T}) -> {T}\n{matmul('%y', '%a', '%x', '%z')}"


NEW = f"%m = tensor.dim %a, %c0 : {T}; %e = tensor.empty(%m, %m) : {T}\n"
POWERS = {
    "a new buffer": f"%r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a) -> {T} {{ {NEW}{product('%e')} scf.yield %y : {T} }}",
    "two that swap": f"{NEW}%r, %s = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a, %spare = %e) -> ({T}, {T}) {{ {product('%spare')} scf.yield %y, %x : {T}, {T} }}",
    "while": f"""%r, %s = scf.while (%p = %a, %j = %c0) : ({T}, index) -> ({T}, index) {{ %on = arith.cmpi slt, %j, %n : index; scf.condition(%on) %p, %j : {T}, index }}
      do {{ ^bb0(%x: {T}, %i: index): {NEW}{product("%e")} %k = arith.addi %i, %c1 : index; scf.yield %y, %k : {T}, index }}""",
}  # fmt: skip
THREADS_AND_RINGS = (
    MM
    + 'j, k = tile(mm, [0, 2, 2])\nb = stage(mm, operand=1, at=k)\nparallel(j, 2)\nmultibuffer(b, 2)\npipeline(k, engine="thread")'
)


@pytest.mark.parametrize("loop", POWERS.values(), ids=POWERS)
def test_threads_and_pipelines_inside_a_loop_that_carries_the_operand(loop):
    kernel, a = (
        ti.compile(
            function(f"(%a: {T}, %n: index) -> {T}", f"{loop}\nreturn %r : {T}"), THREADS_AND_RINGS
        ),
        integers(5, 5),
    )
    assert "scf.parallel" in kernel.ir and "hand_over" in kernel.ir
    for trips in (0, 1, 3):
        assert_array_equal(kernel(a, trips), np.linalg.matrix_power(a, trips + 1))


def test_two_carried_buffers_that_may_be_one_are_still_refused():
    body = """scf.for %i = %c0 to %c4 step %c1 iter_args(%x = %a, %y = %b) -> (m<4x4>, m<4x4>) {
      linalg.matmul ins(%x, %x : m<4x4>, m<4x4>) outs(%y : m<4x4>); scf.yield %y, %y : m<4x4>, m<4x4> }; return"""
    assert "may overlap" in str(
        refusal(function("(%a: m<4x4>, %b: m<4x4>)", "%r:2 = " + body), MM + "tile(mm, [2])")
    )


UNSAFE = {
    "arith.divsi": "%r = arith.divsi %a, %b : i32",
    "math.ipowi": "%r = math.ipowi %a, %b : i32",
    "scf.while": "%r = scf.while (%x = %a) : (i32) -> i32 { %on = arith.cmpi ne, %x, %b : i32; scf.condition(%on) %x : i32 } do { ^bb0(%y: i32): %z = arith.shrui %y, %b : i32; scf.yield %z : i32 }",
}


@pytest.mark.parametrize("statement", ["pad", "pack"])
@pytest.mark.parametrize("name", UNSAFE)
def test_padding_looks_into_called_functions(name, statement):
    signature, call = "(%a: i32, %b: i32) -> i32", "func.call @{}({}) : (i32, i32) -> i32"
    source = function(signature, UNSAFE[name] + "; return %r : i32", "inner", True)
    source += function(
        signature, f"%r = {call.format('inner', '%a, %b')}; return %r : i32", "outer", True
    )
    body = mapped(
        "%r", ["%x", "%x"], "%x", f"%w = {call.format('outer', '%v0, %v1')}", element="i32"
    )
    source += function("(%x: tensor<?xi32>) -> tensor<?xi32>", body + "; return %r : tensor<?xi32>")
    assert f"{name} could fail" in str(refusal(source, f'{statement}(match("linalg.map"), [4])'))


STRICT = {
    "transpose": ("linalg.transpose ins(%x : t<7x5>) outs(%o : t<5x7>) permutation = [1, 0]", "5x7", np.transpose),
    "map": ("linalg.map {arith.negf} ins(%x : t<7x5>) outs(%o : t<7x5>)", "7x5", np.negative),
    "broadcast": ("linalg.broadcast ins(%x : t<7x5>) outs(%o : t<7x2x5>) dimensions = [1]", "7x2x5", lambda x: np.stack([x, x], 1)),
    "reduce": ("linalg.reduce {arith.addf} ins(%x : t<7x5>) outs(%o : t<7>) dimensions = [1]", "7", lambda x: x.sum(1)),
}  # fmt: skip


@pytest.mark.parametrize("operand", [0, 1])
@pytest.mark.parametrize("name", STRICT)
def test_stage_after_peel_on_an_op_whose_types_must_agree(name, operand):
    op, shape, expected = STRICT[name]
    source = function(
        f"(%x: t<7x5>, %o: t<{shape}>) -> t<{shape}>", f"%r = {op}; return %r : t<{shape}>"
    )
    kernel = ti.compile(
        source,
        f'op = match("linalg.{name}")\ni = tile(op, [3])\npeel(i)\nstage(op, operand={operand}, at=i)',
    )
    x = integers(7, 5)
    assert "linalg.copy" in kernel.ir
    assert_array_equal(outputs(kernel, x, np.zeros_like(expected(x), order="C"))[0], expected(x))


@pytest.mark.parametrize("where", ["at=0", "at=9", "multiple=2", "multiple=5"])
def test_split_with_a_part_of_no_iterations(where):
    body = """%r = linalg.generic {iterator_types = ["parallel"], indexing_maps = [affine_map<(i) -> (2 * i + 3)>, affine_map<(i) -> (i)>]}
      ins(%x : t<10>) outs(%o : t<4>) { ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 } -> t<4>; return %r : t<4>"""
    kernel = ti.compile(
        function("(%x: t<10>, %o: t<4>) -> t<4>", body),
        f'split(match("linalg.generic"), 0, {where})\ncanonicalize()',
    )
    assert_array_equal(outputs(kernel, integers(10), integers(4))[0], integers(10)[3::2])


def test_a_reshape_of_a_buffer_in_panels_is_refused_at_its_stage():
    source = accumulating_matmul(m=8, n=8, k=8)
    error = refusal(
        source,
        MM + "k = tile(mm, [0, 0, 4])\nstage(mm, operand=1, at=k, order=[1, 0])\npack(mm, [0, 2])",
    )
    assert error.line == 3 and "made by pack at schedule line 4" in str(error)


def test_im2col_with_every_size_dynamic():
    x, w, o = "t<?x?x?x?>", "t<?x?x?x?>", "t<?x?x?x?>"
    body = f"""%c = linalg.conv_2d_nhwc_hwcf ins(%x, %w : {x}, {w}) outs(%o : {o}) -> {o}
      %r = linalg.negf ins(%c : {o}) outs(%c : {o}) -> {o}; return %r : {o}"""
    kernel = ti.compile(
        function(f"(%x: {x}, %w: {w}, %o: {o}) -> {o}", body), 'im2col(match("convolution"))'
    )
    image, weights = integers(2, 5, 6, 3), integers(2, 3, 3, 4)
    windows = np.lib.stride_tricks.sliding_window_view(image, (2, 3), (1, 2))
    assert "linalg.conv" not in kernel.ir
    assert_array_equal(
        kernel(image, weights, np.zeros((2, 4, 4, 4), F32)),
        -np.einsum("nhwcij,ijcf->nhwf", windows, weights),
    )


@pytest.mark.parametrize(
    "schedule", ["fuse(first, into=tile(last, [2]))", "fuse_consumer(last, into=tile(first, [2]))"]
)
@pytest.mark.parametrize("placed", ["%a", "%b"])
def test_fusion_keeps_a_memory_space(placed, schedule):
    blanks = "".join(
        f"{n} = {'bufferization.alloc_tensor() {memory_space = 5}' if n == placed else 'tensor.empty()'} : t<8>\n"
        for n in ("%a", "%b")
    )
    body = f"{blanks}%p = linalg.negf ins(%x : t<8>) outs(%a : t<8>) -> t<8>; %r = linalg.abs ins(%p : t<8>) outs(%b : t<8>) -> t<8>; return %r : t<8>"
    kernel = ti.compile(
        function("(%x: t<8>) -> t<8>", body), f'first, last = match("elementwise")\n{schedule}'
    )
    (line,) = (
        line for line in kernel.ir.splitlines() if ("negf" if placed == "%a" else "abs") in line
    )
    assert line.endswith(", 5>)") and kernel.ir.count("scf.for") == 1
    assert_array_equal(kernel(integers(8)), abs(integers(8)))


@pytest.mark.parametrize("between", ["", "vectorize(op)\n"])
def test_a_ring_of_an_operand_that_is_never_read(between):
    source = function(
        "(%x: t<?>, %y: t<?>) -> t<?>",
        mapped("%r", ["%x", "%y"], "%x", "%w = arith.negf %v0 : f32") + "; return %r : t<?>",
    )
    schedule = f'op = match("linalg.map")\ni = tile(op, [4])\nb = stage(op, operand=1, at=i)\n{between}multibuffer(b, 2)\npipeline(i)'
    assert "an operand that the op never reads" in str(refusal(source, schedule))


def test_in_blocks_fuses_only_the_matmuls_own_fill():
    body = f"{NEW}{product('%e')}%other = linalg.fill ins(%one : f32) outs(%x : {T}) -> {T}; return %y, %other : {T}, {T}"
    source = function(f"(%a: {T}, %x: {T}) -> ({T}, {T})", body)
    schedule = (
        'import "gpu.sched"\n'
        + MM
        + 'in_blocks(mm, 8, 8)\nrequire len(match("linalg.fill", within=match("scf.for")[0])) == 1'
    )
    assert ti.compile(source, schedule, target="cuda:sm_80").ir.count("linalg.fill") == 2


def test_a_loop_whose_tensor_grows_survives_canonicalization():
    body = """%start = tensor.cast %x : t<2> to t<?>
      %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %start) -> t<?> {
        %u = tensor.concat dim(0) %t, %x : (t<?>, t<2>) -> t<?>; scf.yield %u : t<?> }; return %r : t<?>"""
    assert_array_equal(
        ti.compile(function("(%x: t<2>, %n: index) -> t<?>", body), "canonicalize()")(
            F32([1, 2]), 2
        ),
        [1, 2] * 3,
    )


@pytest.mark.parametrize("sizes, shapes", [("[8, 0]", (0, 0, 9)), ("[0, 8]", (1, 3, 0))])
def test_a_staged_window_of_an_op_with_no_iterations_reads_nothing(sizes, shapes):
    source = function(
        "(%x: m<?>, %w: m<?>, %o: m<?>)",
        "linalg.conv_1d ins(%x, %w : m<?>, m<?>) outs(%o : m<?>); return",
    )
    kernel = ti.compile(
        source, f'op = match("linalg.conv_1d")\nstage(op, operand=0, at=tile(op, {sizes}))'
    )
    assert_array_equal(outputs(kernel, *map(integers, shapes))[2], integers(shapes[2]))
    x, w = integers(11), integers(3)
    assert_array_equal(outputs(kernel, x, w, np.zeros(9, F32))[2], np.correlate(x, w))


def test_staging_an_output_that_another_op_in_the_loop_reads():
    """The second `stage` takes the copy that writes the first buffer back."""
    schedule = (
        MM
        + 'i, j = tile(mm, [2, 2])\nstage(mm, operand=2, at=j)\nstage(match("linalg.copy")[1], operand=1, at=i)'
    )
    a, c = integers(4, 4), integers(4, 4, low=1)
    assert_array_equal(ti.compile(accumulating_matmul(), schedule)(a, a, c), c + a @ a)


def test_threads_share_a_loop_of_masked_stores():
    body = """%n = memref.dim %x, %c0 : m<?>; %ones = arith.constant dense<1.0> : vector<8xf32>
      scf.for %i = %c0 to %n step %c8 { %left = arith.subi %n, %i : index; %mask = vector.create_mask %left : vector<8xi1>
        vector.maskedstore %x[%i], %mask, %ones : m<?>, vector<8xi1>, vector<8xf32> }; return"""
    kernel = ti.compile(function("(%x: m<?>)", body), 'parallel(match("scf.for"), 2)')
    assert "scf.parallel" in kernel.ir
    assert_array_equal(outputs(kernel, integers(29))[0], np.ones(29))

"""Kernels that need no schedule to be unusual: narrow integers, reshapes, packs and globals."""

import gc

import numpy as np
import pytest
from helpers.allocators import Counting
from helpers.kernel_text import F32, function, spelled
from helpers.running import integers
from numpy.testing import assert_array_equal

import transform_interp as ti


@pytest.mark.parametrize("bits", [1, 2, 4, 12, 24, 48])
@pytest.mark.parametrize("count", [3, 130])  # MLIR prints long ones in hexadecimal
def test_a_constant_of_any_width_with_and_without_vectors(bits, count):
    numbers = np.arange(count) * 0x9E3779B97F % (1 << bits)
    narrow, wide = f"tensor<{count}xi{bits}>", f"tensor<{count}xi64>"
    source = function(
        f"() -> {wide}",
        f"""%k = arith.constant dense<{numbers.tolist()}> : {narrow}; %e = tensor.empty() : {wide}
      %r = linalg.map {{arith.extui}} ins(%k : {narrow}) outs(%e : {wide}); return %r : {wide}""",
    )
    kernel = ti.compile(
        source, 'op = match("linalg.map")\ntile(op, [8])\nvectorize(op)' * (count > 8)
    )
    assert_array_equal(kernel(), numbers)
    assert (f"vector<8xi{bits}>" in kernel.ir) == (count > 8)


@pytest.mark.parametrize(
    "kind, data, numbers", [("i1", "010001", [1, 0, 1]), ("i4", "090E02", [9, 14, 2])]
)
def test_a_narrow_constant_in_a_resource(kind, data, numbers):
    source = function(
        "() -> tensor<3xi32>",
        f"""%k = arith.constant dense_resource<k> : tensor<3x{kind}>
      %r = arith.extui %k : tensor<3x{kind}> to tensor<3xi32>; return %r : tensor<3xi32>""",
    )
    source += f'{{-# dialect_resources: {{ builtin: {{ k: "0x01000000{data}" }} }} #-}}'
    assert_array_equal(ti.compile(source)(), numbers)


def test_a_constant_of_128_bits():
    body = f"""%k = arith.constant {3 << 100} : i128; %by = arith.extui %x : i64 to i128; %q = arith.divui %k, %by : i128
      %n = arith.constant 64 : i128; %s = arith.shrui %q, %n : i128; %r = arith.trunci %s : i128 to i64; return %r : i64"""
    assert ti.compile(function("(%x: i64) -> i64", body))(3) == 1 << 36


@pytest.mark.parametrize("shape", [(2, 3, 4), (0, 3, 4), (2, 0, 1)])
def test_an_axis_that_is_split_into_several_dynamic_ones(shape):
    body = """%s = tensor.expand_shape %x [[0, 1, 2]] output_shape [%a, %b, %c] : t<?> into t<?x?x?>
      %r = linalg.negf ins(%s : t<?x?x?>) outs(%s : t<?x?x?>) -> t<?x?x?>; return %r : t<?x?x?>"""
    kernel = ti.compile(function("(%x: t<?>, %a: index, %b: index, %c: index) -> t<?x?x?>", body))
    assert_array_equal(kernel(integers(*shape).ravel(), *shape), -integers(*shape))


def test_a_strided_slice_that_drops_one_of_two_unit_axes():
    body = "%r = tensor.extract_slice %x[%c1, 1, 0] [1, 2, 1] [1, %n, %n] : t<3x8x?> to t<2x1>; return %r : t<2x1>"
    x = integers(3, 8, 5)
    assert_array_equal(
        ti.compile(function("(%x: t<3x8x?>, %n: index) -> t<2x1>", body))(x, 3), x[1, 1:5:3, :1]
    )


PACKED = "outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [%w, 2]"


def test_pack_and_unpack_with_a_tile_that_is_an_argument():
    body = f"""%n = tensor.dim %x, %c1 : t<3x?>; %tiles = arith.ceildivui %n, %by : index; %e = tensor.empty(%tiles, %w) : t<?x2x?x2>
      %p = linalg.pack %x padding_value(%one : f32) {PACKED} into %e : t<3x?> -> t<?x2x?x2>
      %o = tensor.empty(%n) : t<3x?>; %u = linalg.unpack %p {PACKED} into %o : t<?x2x?x2> -> t<3x?>
      return %p, %u : t<?x2x?x2>, t<3x?>"""
    source, x = (
        function("(%x: t<3x?>, %w: index, %by: index) -> (t<?x2x?x2>, t<3x?>)", body),
        integers(3, 7),
    )
    for schedule in ("", 'tile(decompose(match("linalg.pack")), [1])'):
        kernel = ti.compile(source, schedule)
        packed, unpacked = kernel(x, 3, 3)
        assert_array_equal(
            packed,
            np.pad(x, [(0, 1), (0, 2)], constant_values=1)
            .reshape(2, 2, 3, 3)
            .transpose(2, 0, 3, 1),
        )
        assert_array_equal(unpacked, x)
        with pytest.raises(ti.ArgumentError, match="elements are needed, but there are 6"):
            kernel(x, 3, 4)


def test_the_runner_utilities(capfd):
    body = "%any = tensor.cast %x : t<2> to tensor<*xf32>; func.call @printMemrefF32(%any) : (tensor<*xf32>) -> (); return"
    ti.compile("func.func private @printMemrefF32(tensor<*xf32>)\n" + function("(%x: t<2>)", body))(
        F32([5, 6])
    )
    assert "[5,  6]" in capfd.readouterr().out


# Each adds %n to its global, and gives the sum so far as %sum.
COUNTERS = {
    "memref": ('memref.global "private" @g : memref<index> = dense<0>', "%g = memref.get_global @g : memref<index>; %old = memref.load %g[] : memref<index>; %sum = arith.addi %old, %n : index; memref.store %sum, %g[] : memref<index>"),
    "tensor": ("ml_program.global private mutable @g(dense<0> : tensor<index>) : tensor<index>", "%t = ml_program.global_load @g : tensor<index>; %old = tensor.extract %t[] : tensor<index>; %sum = arith.addi %old, %n : index; %u = tensor.insert %sum into %t[] : tensor<index>; ml_program.global_store @g = %u : tensor<index>"),
    "scalar": ("ml_program.global private mutable @g(0 : index) : index", "%old = ml_program.global_load @g : index; %sum = arith.addi %old, %n : index; ml_program.global_store @g = %sum : index"),
    "growing": ("ml_program.global private mutable @g : t<?>", "%t = ml_program.global_load @g : t<?>; %u = tensor.concat dim(0) %t, %x : (t<?>, t<?>) -> t<?>; ml_program.global_store @g = %u : t<?>; %sum = tensor.dim %u, %c0 : t<?>"),
    "llvm": ("llvm.mlir.global internal @g(0 : i64) : i64", "%g = llvm.mlir.addressof @g : !llvm.ptr; %w = llvm.load %g : !llvm.ptr -> i64; %old = arith.index_cast %w : i64 to index; %sum = arith.addi %old, %n : index; %new = arith.index_cast %sum : index to i64; llvm.store %new, %g : i64, !llvm.ptr"),
}  # fmt: skip


def counter(name):
    definition, body = COUNTERS[name]
    return spelled(definition + "\n") + function(
        "(%x: t<?>) -> index", f"%n = tensor.dim %x, %c0 : t<?>\n{body}\nreturn %sum : index"
    )


@pytest.mark.parametrize("name", COUNTERS)
def test_all_specializations_share_the_globals_and_other_kernels_do_not(name, tmp_path):
    options = {"specialize": "always", "cache_size": 1, "disk_cache": tmp_path}
    kernel, other = ti.jit(counter(name), **options), ti.jit(counter(name), **options)
    assert [kernel(integers(n)) for n in (2, 2, 3, 3, 2)] == [2, 4, 7, 10, 12]
    assert other(integers(3)) == 3 and kernel(integers(2)) == 14


def test_a_global_that_grows_keeps_its_contents_and_one_block():
    source = (
        counter("growing")
        .replace("-> index {", "-> tensor<?xf32> {")
        .replace("return %sum : index", "return %u : tensor<?xf32>")
    )
    allocator = Counting()
    kernel = ti.compile(source, allocator=allocator)
    seen = [kernel(F32([n, n])).tolist() for n in (1, 2, 3)]
    assert seen[-1] == [1, 1, 2, 2, 3, 3] and len(allocator.live) == 1
    del kernel
    gc.collect()
    assert not allocator.live and not allocator.wrong


def test_a_complex_constant_beside_booleans_and_in_an_outlined_function():
    kind = "tensor<2xcomplex<f32>>"
    body = f"""%k = arith.constant dense<[(1.0, 2.0), (3.0, 4.0)]> : {kind}
      %r = linalg.select ins(%pick, %k, %x : tensor<2xi1>, {kind}, {kind}) outs(%x : {kind}) -> {kind}; return %r : {kind}"""
    kernel = ti.compile(
        function(f"(%pick: tensor<2xi1>, %x: {kind}) -> {kind}", body),
        'outline(match("linalg.select"))',
    )
    assert_array_equal(kernel(np.array([False, True]), np.complex64([5j, 6j])), [5j, 3 + 4j])


def test_a_step_over_one_element_in_a_slice_that_drops_an_axis():
    body = "%r = tensor.insert_slice %x into %y[0, 0, 0] [1, 1, 1] [1, 3, 1] : t<1x1> into t<1x1x1>; return %r : t<1x1x1>"
    kernel = ti.compile(function("(%x: t<1x1>, %y: t<1x1x1>) -> t<1x1x1>", body))
    assert_array_equal(kernel(F32([[5]]), F32([[[7]]])), [[[5]]])

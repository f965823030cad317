"""Which ops work in place, and that a tensor's value never depends on that."""

import numpy as np
import pytest
from helpers.kernel_text import function, spelled
from helpers.kernels import MATMUL, MM
from helpers.running import integers, outputs
from numpy.testing import assert_array_equal

import transform_interp as ti

X, Y = integers(8), integers(8, low=1)
COPY_OF_X = "%e = tensor.empty() : t<8>; %t = linalg.copy ins(%x : t<8>) outs(%e : t<8>) -> t<8>\n"


def add(result, left, right, into, shape="8"):
    type_ = f"t<{shape}>"
    return f"{result} = linalg.add ins({left}, {right} : {type_}, {type_}) outs({into} : {type_}) -> {type_}\n"


def extract(name, whole, at):
    return f"{name} = tensor.extract_slice {whole}[{at}] [4] [1] : t<8> to t<4>\n"


def insert(name, source, whole, at):
    return f"{name} = tensor.insert_slice {source} into {whole}[{at}] [4] [1] : t<4> into t<8>\n"


def with_half(array, at, values):
    return np.concatenate([array[:at], values, array[at + 4 :]])


# Each case: the body, in which %t is a copy of %x; the expected %r and %s; the most copies allowed.
CASES = {
    "a chain": (add("%a", "%t", "%y", "%t") + add("%r", "%a", "%y", "%a") + "%s = tensor.cast %y : t<8> to t<8>", X + 2 * Y, Y, 0),
    "the old value is returned": ("%r = tensor.insert %one into %t[%c2] : t<8>; %s = tensor.cast %t : t<8> to t<8>", np.where(np.arange(8) == 2, 1, X), X, 1),
    "one blank for two": (add("%r", "%t", "%y", "%e") + add("%s", "%t", "%t", "%e"), X + Y, 2 * X, 0),
    "a slice in place": (extract("%p", "%t", 2) + add("%q", "%p", "%p", "%p", "4") + insert("%r", "%q", "%t", 2) + "%s = tensor.cast %y : t<8> to t<8>", with_half(X, 2, 2 * X[2:6]), Y, 0),
    "a slice that moves": (extract("%p", "%t", 0) + insert("%r", "%p", "%t", 2) + "%s = tensor.cast %y : t<8> to t<8>", with_half(X, 2, X[:4]), Y, 2),
    "a slice put elsewhere": (extract("%p", "%t", 0) + add("%q", "%p", "%p", "%p", "4") + insert("%r", "%q", "%t", 4) + "%s = tensor.cast %y : t<8> to t<8>", with_half(X, 4, 2 * X[:4]), Y, 1),
    "shifted input": (extract("%p", "%t", 0) + extract("%o", "%t", 1) + add("%q", "%p", "%o", "%o", "4") + insert("%r", "%q", "%t", 1) + "%s = tensor.cast %y : t<8> to t<8>", with_half(X, 1, X[:4] + X[1:5]), Y, 1),
    "the other half as input": (extract("%p", "%t", 0) + extract("%o", "%t", 4) + add("%q", "%p", "%o", "%o", "4") + insert("%r", "%q", "%t", 4) + "%s = tensor.cast %y : t<8> to t<8>", with_half(X, 4, X[:4] + X[4:]), Y, 0),
    "both branches update": (f"%r = scf.if %flag -> t<8> {{ {add('%a', '%t', '%y', '%t')} scf.yield %a : t<8> }} else {{ {add('%b', '%t', '%t', '%t')} scf.yield %b : t<8> }}; %s = tensor.cast %y : t<8> to t<8>", X + Y, Y, 0),
    "a choice is updated": ("%c = arith.select %flag, %t, %y : t<8>; %r = tensor.insert %one into %c[%c0] : t<8>; %s = tensor.cast %t : t<8> to t<8>", np.r_[1, X[1:]], X, 1),
    "a loop reads its start": (f"%r = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %t) -> t<8> {{ {add('%b', '%a', '%t', '%a')} scf.yield %b : t<8> }}; %s = tensor.cast %y : t<8> to t<8>", 4 * X, Y, 1),
    "an affine loop": (f"%r = affine.for %i = 0 to 3 iter_args(%a = %t) -> t<8> {{ {add('%b', '%a', '%y', '%a')} affine.yield %b : t<8> }}; %s = tensor.cast %y : t<8> to t<8>", X + 3 * Y, Y, 0),
    "a loop of blocks": (f"cf.br ^again(%t, %c0 : t<8>, index); ^again(%a: t<8>, %i: index):; {add('%r', '%a', '%y', '%a')} %j = arith.addi %i, %c1 : index; %on = arith.cmpi slt, %j, %c3 : index; cf.cond_br %on, ^again(%r, %j : t<8>, index), ^end; ^end:; %s = tensor.cast %y : t<8> to t<8>", X + 3 * Y, Y, 1),
    "a loop swaps": (f"%r, %s = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %t, %b = %y) -> (t<8>, t<8>) {{ {add('%c', '%a', '%b', '%a')} scf.yield %b, %c : t<8>, t<8> }}", X + 2 * Y, 2 * X + 3 * Y, 1),
    "a loop yields one twice": (f"%r, %s = scf.for %i = %c0 to %c2 step %c1 iter_args(%a = %t, %b = %t) -> (t<8>, t<8>) {{ {add('%c', '%a', '%y', '%a')}{add('%d', '%c', '%b', '%b')} scf.yield %d, %d : t<8>, t<8> }}", 4 * X + 3 * Y, 4 * X + 3 * Y, 2),
    "after a write that folds": ("%r = tensor.insert %one into %t[%c0] : t<8>; %k = arith.constant dense<0.0> : t<8>; %a = tensor.insert %zero into %k[%c0] : t<8>; %s = tensor.insert %one into %a[%c1] : t<8>", np.r_[1, X[1:]], np.eye(8)[1], 1),
    "a callee updates": ("%r = func.call @doubled(%t) : (t<8>) -> t<8>; %s = func.call @doubled(%y) : (t<8>) -> t<8>", 2 * X, 2 * Y, 0),
    "blocks": (f"cf.cond_br %flag, ^one(%t : t<8>), ^two(%y : t<8>); ^one(%a: t<8>):; {add('%b', '%a', '%y', '%a')} cf.br ^two(%b : t<8>); ^two(%r: t<8>):; %s = tensor.cast %t : t<8> to t<8>", X + Y, X, 0),
}  # fmt: skip
DOUBLED = function(
    "(%a: t<8>) -> t<8>", add("%b", "%a", "%a", "%a") + "return %b : t<8>", "doubled", True
)


@pytest.mark.parametrize("body, first, second, copies", CASES.values(), ids=CASES)
def test_values_and_copies(body, first, second, copies):
    signature = "(%x: t<8>, %y: t<8>, %flag: i1) -> (t<8>, t<8>)"
    kernel = ti.compile(
        DOUBLED + function(signature, f"{COPY_OF_X}{body}\nreturn %r, %s : t<8>, t<8>")
    )
    assert_array_equal(outputs(kernel, X, Y, True), [first, second, X, Y])
    assert kernel.ir.count("memref.copy") <= copies + ("@doubled" in body)


@pytest.mark.parametrize("subscript, written", [("2 * i", [0, 2, 4, 6]), ("i + 3", [3, 4, 5, 6])])
def test_an_op_keeps_what_it_does_not_write(subscript, written):
    body = f"""%r = linalg.generic {{iterator_types = ["parallel"], indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ({subscript})>]}}
      ins(%x : t<4>) outs(%y : t<8>) {{ ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 }} -> t<8>; return %r : t<8>"""
    expected = Y.copy()
    expected[written] = X[:4]
    assert_array_equal(
        ti.compile(function("(%x: t<4>, %y: t<8>) -> t<8>", body))(X[:4], Y), expected
    )


def test_a_recursive_function_on_tensors():
    body = f"""%done = arith.cmpi eq, %n, %c0 : index
      %r = scf.if %done -> t<8> {{ scf.yield %x : t<8> }} else {{
        %less = arith.subi %n, %c1 : index; %a = func.call @f(%x, %less) : (t<8>, index) -> t<8>
        {add("%b", "%a", "%x", "%a")} scf.yield %b : t<8> }}; return %r : t<8>"""
    assert_array_equal(ti.compile(function("(%x: t<8>, %n: index) -> t<8>", body))(X, 4), 5 * X)


def test_a_masked_write_and_a_forall():
    body = f"""%mask = vector.create_mask %c3 : vector<4xi1>; %ones = arith.constant dense<1.0> : vector<4xf32>
      %t = vector.mask %mask {{ vector.transfer_write %ones, %x[%c0] : vector<4xf32>, t<8> }} : vector<4xi1> -> t<8>
      %r = scf.forall (%i) = (0) to (8) step (4) shared_outs(%o = %t) -> t<8> {{
        {extract("%p", "%o", "%i")}{add("%q", "%p", "%p", "%p", "4")}
        scf.forall.in_parallel {{ tensor.parallel_insert_slice %q into %o[%i] [4] [1] : t<4> into t<8> }} }}
      return %r : t<8>"""
    kernel = ti.compile(function("(%x: t<8>) -> t<8>", body))
    assert_array_equal(outputs(kernel, X), [2 * np.r_[1, 1, 1, X[3:]], X])
    assert kernel.ir.count("memref.copy") == 1


def test_a_long_chain_of_tiled_updates_needs_one_buffer():
    steps = "".join(
        f"%v{n + 1} = linalg.negf ins(%y : t<?>) outs(%v{n} : t<?>) -> t<?>\n" for n in range(60)
    )
    kernel = ti.compile(
        function("(%v0: t<?>, %y: t<?>) -> t<?>", steps + "return %v60 : t<?>"),
        'tile(match("elementwise"), [3])',
    )
    assert kernel.ir.count("scf.for") == 60 and kernel.ir.count("memref.alloc") == 1
    assert_array_equal(kernel(X, Y), -Y)


def test_a_loop_may_be_unrolled_far_on_tensors():
    assert ti.compile(MATMUL, f"{MM}unroll(tile(mm, [1]), 20)").ir.count("memref.copy") == 0


@pytest.mark.parametrize(
    "source, cause",
    [
        (function("(%x: t<8>) -> t<8>", '%r = "npu.blur"(%x) : (t<8>) -> t<8>; return %r : t<8>'), "npu.blur cannot be bufferized"),
        (spelled("func.func private @g() -> t<8>\n") + function("() -> t<8>", "%r = func.call @g() : () -> t<8>; return %r : t<8>"), "'g' returns a tensor"),
    ],
)  # fmt: skip
def test_what_cannot_be_bufferized_is_named(source, cause):
    with pytest.raises(ti.KernelError, match=cause + r"(.|\n)*<kernel>:\d+"):
        ti.compile(source)


def test_no_stand_in_reaches_a_users_pass(tmp_path):
    """The pass writes out the module that it is given."""
    schedule = f"""{MM}i, j, k = tile(mm, [4, 8, 4])\nb = stage(mm, operand=1, at=k)\nvectorize(mm)
      bufferize()\nmultibuffer(b, 2)\npipeline(k, engine="dma")
      run_pass("snapshot-op-locations{{filename={tmp_path}/seen.mlir tag=seen}}")"""
    kernel, (a, b) = ti.compile(MATMUL, schedule), (integers(5, 9), integers(9, 7))
    seen = (tmp_path / "seen.mlir").read_text()
    assert "memref.view" in seen and '"transform_interp.' not in seen + kernel.ir
    assert "memref.dma_start" in kernel.ir
    assert_array_equal(kernel(a, b), a @ b)


def test_a_slice_of_one_element_collapses_to_rank_0():
    source = """func.func @f(%x: tensor<5xf32>) -> f32 {
      %first = tensor.extract_slice %x[0] [1] [1] : tensor<5xf32> to tensor<1xf32>
      %scalar = tensor.collapse_shape %first [] : tensor<1xf32> into tensor<f32>
      %empty = tensor.empty() : tensor<f32>
      %sum = linalg.add ins(%scalar, %scalar : tensor<f32>, tensor<f32>) outs(%empty : tensor<f32>) -> tensor<f32>
      %r = tensor.extract %sum[] : tensor<f32>
      return %r : f32
    }"""
    assert ti.compile(source)(np.arange(3, 8, dtype=np.float32)) == 6

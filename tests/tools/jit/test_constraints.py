"""`ti.jit` specializes on ranks and on the values of arguments."""

import numpy as np
import pytest
from helpers.jitting import DOUBLE, Held, logged
from helpers.kernels import SUM_ALONG, accumulating_matmul
from helpers.running import integers

import transform_interp as ti
from transform_interp.support import limits

UNRANKED = """func.func @add(%x: tensor<*xf32>, %y: tensor<*xf32>) -> tensor<*xf32> {
  %sum = arith.addf %x, %y : tensor<*xf32>
  %z = func.call @negate(%sum) : (tensor<*xf32>) -> tensor<*xf32>
  return %z : tensor<*xf32>
}
func.func private @negate(%x: tensor<*xf32>) -> tensor<*xf32> {
  %y = arith.negf %x : tensor<*xf32>
  return %y : tensor<*xf32>
}"""


def test_unranked_tensors():
    add, log = logged(UNRANKED, constraints={0: "rank", 1: "rank"})
    for shape in [(3,), (4,), (2, 3), (5, 1), ()]:
        x = np.asarray(integers(*shape))
        np.testing.assert_array_equal(add(x, x), -2 * x)
    assert log.of("compiled") == ["?, ?", "?x?, ?x?", "scalar, scalar"]
    assert add.result_shapes((7, 8, 9), (7, 8, 9)) == ((7, 8, 9),)
    for other, problem in [((4,), "sizes disagree"), ((3, 1), "ranks disagree")]:
        with pytest.raises(ti.ArgumentError, match=problem):
            add(integers(3), integers(*other))
    assert len(log) == 6
    with pytest.raises(ti.Error, match="must be specialized"):
        ti.jit(UNRANKED, specialize="disabled")
    with pytest.raises(ti.KernelError, match=r"ti\.jit"):
        ti.compile(UNRANKED)


def test_enabled_waits_for_a_rank_but_not_for_a_shape():
    add, log = logged(UNRANKED, specialize="enabled", executor=Held())
    np.testing.assert_array_equal(add(x := integers(2, 3), x), -2 * x)
    assert log.of("compiled") == ["?x?, ?x?"] and "2x3, 2x3" in log.of("started")


def test_a_value_from_an_attribute_picks_the_reduction_axis():
    schedule = "require value(1) < 2\nrequire size(0, -1) == 4 and rank(0) == 2"
    total, log = logged(SUM_ALONG, schedule)
    x = integers(3, 4)
    for axis in (0, 1, 0, 1):
        np.testing.assert_array_equal(total(x, axis), x.sum(axis))
    assert log.of("compiled") == ["3x4, =0", "3x4, =1"]
    assert total.kernel_for(x, 1).ir.count("linalg.reduce") == 1


@pytest.mark.parametrize(
    "type_, values",
    [
        ("f32", [0.5, -0.0, 0.0]),
        ("i1", [True, False]),
        ("tensor<2xi8>", [np.int8([1, -2]), np.int8([1, 3])]),
        ("tensor<?xf16>", [np.float16([1.5]), np.float16([2.5]), np.float16([])]),
        ("tensor<3xi1>", [np.array([True, False, True]), np.array([False, False, True])]),
    ],
)
def test_values_of_other_types(type_, values):
    same, log = logged(f"func.func @f(%v: {type_}, %m: memref<f32>) -> {type_} {{ return %v : {type_} }}", constraints={0: "value"})  # fmt: skip
    for value in values * 2:
        assert repr(same(value, np.zeros((), np.float32))) == repr(value)
    assert len(log.of("compiled")) == len(values)


def test_a_changed_array_is_a_new_value():
    double, _ = logged(DOUBLE, constraints={0: "value"})
    x = np.float32([1, 2])
    for _ in range(3):
        x += 1
        np.testing.assert_array_equal(double(x), 2 * x)
    with pytest.raises(ti.ArgumentError, match="over the limit"):
        double(np.zeros(limits.SPECIALIZED_ELEMENTS + 1, np.float32))


def test_constraints_that_the_signature_already_fixes_are_dropped():
    mm, log = logged(accumulating_matmul(n=2, k=3), constraints={0: "rank", 1: "shape", 2: "rank"})
    for m in (1, 5):
        a, b, c = integers(m, 3), integers(3, 2), integers(m, 2)
        np.testing.assert_array_equal(mm(a, b, c), c + a @ b)
    assert log.of("started") == ["generic"]


SUM_UNRANKED = """func.func @sum(%x: tensor<*xf32>, %axis: index {transform_interp.constraint = "value"}) -> tensor<*xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %rank = tensor.rank %x : tensor<*xf32>
  %n = tensor.dim %x, %axis : tensor<*xf32>
  %outer, %inner = scf.for %i = %c0 to %rank step %c1 iter_args(%p = %c1, %q = %c1) -> (index, index) {
    %size = tensor.dim %x, %i : tensor<*xf32>
    %before = arith.cmpi ult, %i, %axis : index
    %after = arith.cmpi ugt, %i, %axis : index
    %f = arith.select %before, %size, %c1 : index
    %g = arith.select %after, %size, %c1 : index
    %p2 = arith.muli %p, %f : index
    %q2 = arith.muli %q, %g : index
    scf.yield %p2, %q2 : index, index
  }
  %three = tensor.from_elements %outer, %n, %inner : tensor<3xindex>
  %cube = tensor.reshape %x(%three) : (tensor<*xf32>, tensor<3xindex>) -> tensor<?x?x?xf32>
  %empty = tensor.empty(%outer, %inner) : tensor<?x?xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x?xf32>) -> tensor<?x?xf32>
  %flat = linalg.reduce { arith.addf } ins(%cube : tensor<?x?x?xf32>) outs(%zeros : tensor<?x?xf32>) dimensions = [1]
  %less = arith.subi %rank, %c1 : index
  %shape = tensor.generate %less {
  ^bb0(%i: index):
    %before = arith.cmpi ult, %i, %axis : index
    %next = arith.addi %i, %c1 : index
    %from = arith.select %before, %i, %next : index
    %size = tensor.dim %x, %from : tensor<*xf32>
    tensor.yield %size : index
  } : tensor<?xindex>
  %sum = tensor.reshape %flat(%shape) : (tensor<?x?xf32>, tensor<?xindex>) -> tensor<*xf32>
  return %sum : tensor<*xf32>
}"""


def test_a_sum_along_any_axis_of_any_rank():
    total, log = logged(SUM_UNRANKED)
    for shape, axis in [((2, 3, 4), 1), ((2, 3), 0)]:
        np.testing.assert_array_equal(total(x := integers(*shape), axis), x.sum(axis))
    assert total.result_shapes((2, 3, 4), 2) == ((2, 3),)
    for axis in (-1, 2):
        with pytest.raises(ti.ArgumentError, match="has no axis"):
            total(x, axis)
    with pytest.raises(ti.ArgumentError, match="must be 0, for which the kernel is specialized"):
        total.kernel_for(x, 0)(x, 1)
    assert len(log.of("started")) == 2


def test_unranked_copies_and_reshapes_are_checked():
    copy, _ = logged("func.func @f(%a: memref<*xf32>, %b: memref<*xf32>) {\n memref.copy %a, %b : memref<*xf32> to memref<*xf32>\n return }")  # fmt: skip
    reshape, _ = logged("""func.func @f(%x: tensor<*xf32>, %s: tensor<?xi64>) -> tensor<*xf32> {
      %y = tensor.reshape %x(%s) : (tensor<*xf32>, tensor<?xi64>) -> tensor<*xf32>
      return %y : tensor<*xf32>
    }""", constraints={1: "value"})  # fmt: skip
    x, y = integers(2, 3), np.zeros((2, 3), np.float32)
    copy(x, y)
    np.testing.assert_array_equal(reshape(y, np.array([3, 2])), x.reshape(3, 2))
    for call, other in [(copy, y.T), (copy, y.ravel()), (reshape, np.array([2, 4]))]:
        with pytest.raises(ti.Error):
            call(x, other)


def test_a_carried_tensor_that_grows_does_not_get_its_first_shape():
    grow, log = logged(
        """func.func @grow(%x: tensor<?xf32>) -> tensor<?xf32> {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %n = tensor.dim %x, %c0 : tensor<?xf32>
      %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> tensor<?xf32> {
        %u = tensor.concat dim(0) %x, %t : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
        scf.yield %u : tensor<?xf32>
      }
      return %r : tensor<?xf32>
    }""",
        constraints={0: "shape"},
    )
    np.testing.assert_array_equal(grow(x := integers(3)), np.tile(x, 4))
    assert log.of("compiled") == ["3"]

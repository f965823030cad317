"""Scalar operations give on both GPU targets what they give on the CPU."""

import itertools
import math

import ml_dtypes
import numpy as np
import pytest
from helpers.gpu import CUDA, both, on_gpu
from helpers.running import assert_same, integers

import transform_interp as ti


@both
def test_math_functions(target):
    names = {"exp": np.exp, "log": np.log, "tanh": np.tanh, "exp2": np.exp2, "log2": np.log2, "sqrt": np.sqrt, "rsqrt": lambda x: 1 / np.sqrt(x), "erf": np.vectorize(math.erf)}  # fmt: skip
    kind = "tensor<?xf32>"
    body = "\n".join(f"%{name} = math.{name} %x : {kind}" for name in names)
    kinds = ", ".join([kind] * len(names))
    kernel = on_gpu(f"func.func @f(%x: {kind}) -> ({kinds}) {{\n{body}\nreturn {', '.join(f'%{n}' for n in names)} : {kinds}\n}}", None, target)  # fmt: skip
    sizes = np.geomspace(1e-6, 80, 400)
    x = np.float32(
        [*sizes, *-sizes, *[0, 1, np.inf, -np.inf, np.nan, 1e-40, 200] * (target == CUDA)]
    )
    with np.errstate(all="ignore"):
        for found, (name, function) in zip(kernel(x), names.items()):
            np.testing.assert_allclose(
                found, function(x.astype(np.float64)).astype(np.float32), rtol=5e-7, err_msg=name
            )


INTEGER_OPS = "addi subi muli divsi divui remsi remui floordivsi ceildivsi ceildivui andi ori xori minsi maxsi minui maxui"
FLOAT_OPS = "addf subf mulf divf minimumf maximumf minnumf maxnumf"


def every_operation(whole, real):
    """A kernel that writes a row for each operation."""
    lines = [f"%seven = arith.constant 7 : {whole}", f"%count = arith.andi %j, %seven : {whole}"]
    lines += [
        f"%low = arith.trunci %i : {whole} to i1",
        f"%whole = arith.sitofp %i : {whole} to {real}",
    ]
    integers_ = [f"arith.{name} %i, %j : {whole}" for name in INTEGER_OPS.split()]
    integers_ += [f"arith.{name} %i, %count : {whole}" for name in ("shli", "shrsi", "shrui")]
    integers_ += [f"math.absi %i : {whole}", f"arith.extsi %low : i1 to {whole}", f"arith.fptosi %whole : {real} to {whole}"]  # fmt: skip
    tests = [
        f"arith.cmpi {name}, %i, %j : {whole}"
        for name in ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
    ]
    tests += [f"arith.cmpf {name}, %x, %y : {real}" for name in ["oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno"]]  # fmt: skip
    reals = [f"arith.{name} %x, %y : {real}" for name in FLOAT_OPS.split()] + [
        f"arith.negf %x : {real}"
    ]
    reals += [f"math.{name} %x : {real}" for name in ("absf", "floor", "ceil", "roundeven")]
    reals += [f"math.copysign %x, %y : {real}", f"arith.uitofp %i : {whole} to {real}", f"arith.sitofp %j : {whole} to {real}"]  # fmt: skip
    for n, test in enumerate(tests):
        lines.append(f"%test{n} = {test}")
        integers_.append(f"arith.extui %test{n} : i1 to {whole}")
    for name, kind, found in (("whole", whole, integers_), ("real", real, reals)):
        for n, line in enumerate(found):
            lines.append(f"%{name}{n} = {line}\n%row_{name}{n} = arith.constant {n} : index")
            lines.append(
                f"memref.store %{name}{n}, %{name}s[%row_{name}{n}, %n] : memref<?x?x{kind}>"
            )
    return f"""func.func @f(%wholes: memref<?x?x{whole}>, %reals: memref<?x?x{real}>, %is: memref<2x?x{whole}>, %xs: memref<2x?x{real}>) {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %size = memref.dim %is, %c1 : memref<2x?x{whole}>
      scf.for %n = %c0 to %size step %c1 {{
        %i = memref.load %is[%c0, %n] : memref<2x?x{whole}>
        %j = memref.load %is[%c1, %n] : memref<2x?x{whole}>
        %x = memref.load %xs[%c0, %n] : memref<2x?x{real}>
        %y = memref.load %xs[%c1, %n] : memref<2x?x{real}>
        {chr(10).join(lines)}
      }}
      return
    }}"""


@pytest.mark.parametrize(
    "target, whole, real",
    [("vulkan", np.int32, np.float32), (CUDA, np.int32, np.float32), (CUDA, np.int8, np.float16), (CUDA, np.int64, np.float64), (CUDA, np.int16, ml_dtypes.bfloat16)],
)  # fmt: skip
@pytest.mark.slow
def test_every_operation_agrees_with_the_cpu(target, whole, real):
    names = (np.dtype(t).name.replace("int", "i").replace("float", "f") for t in (whole, real))
    source = every_operation(*names)
    wholes = np.array(
        list(itertools.product([-100, -7, -1, 0, 1, 6, 101], [-9, -2, 1, 3, 64])), whole
    ).T
    values = [-2.5, -1, 0.5, 1.5, 3, np.inf, np.nan]
    reals = np.array(list(itertools.product(values, [-1, 0.25, 3, -np.inf, np.nan])), real).T
    found = []
    for kernel in (on_gpu(source, None, target), ti.compile(source)):
        found.append([np.zeros((50, 35), whole), np.zeros((20, 35), real)])
        kernel(*found[-1], wholes, reals)
    np.testing.assert_array_equal(found[0][0], found[1][0])
    np.testing.assert_array_equal(*(each[1].astype(np.float64) for each in found))


@both
def test_scalars_constants_indices_and_memrefs(target):
    source = """func.func @f(%m: memref<?xi32>, %n: index, %s: f32, %flag: i1, %x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
      %table = arith.constant dense<[1.0, 2.0, 4.0]> : tensor<3xf32>
      %c3 = arith.constant 3 : index
      %big = arith.constant 3000000019 : index
      %part = tensor.extract_slice %x[1] [%n] [2] : tensor<?xf32> to tensor<?xf32>
      %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%part : tensor<?xf32>) {
      ^bb0(%old: f32):
        %i = linalg.index 0 : index
        %at = arith.remui %i, %c3 : index
        %t = tensor.extract %table[%at] : tensor<3xf32>
        %chosen = arith.select %flag, %t, %s : f32
        %y = arith.mulf %old, %chosen : f32
        linalg.yield %y : f32
      } -> tensor<?xf32>
      linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m : memref<?xi32>) {
      ^bb0(%old: i32):
        %i = linalg.index 0 : index
        %wide = arith.muli %i, %big : index
        %high = arith.divui %wide, %c3 : index
        %low = arith.index_cast %high : index to i32
        %y = arith.xori %old, %low : i32
        linalg.yield %y : i32
      }
      return %r, %x : tensor<?xf32>, tensor<?xf32>
    }"""
    kernel, plain = on_gpu(source, None, target), ti.compile(source)
    for flag in (True, False):
        assert_same(kernel, plain, integers(700, dtype=np.int32), 5, 0.5, flag, integers(11))

"""Kernels that several test files use."""

import pytest

from helpers.paths import ROOT

MATMUL = (ROOT / "kernels/matmul.mlir").read_text()
MM = 'mm = match("linalg.matmul")\n'
SUM_ALONG = """func.func @sum(%x: tensor<?x?xf32>, %axis: index {transform_interp.constraint = "value"}) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %kept = arith.subi %c1, %axis : index
  %n = tensor.dim %x, %kept : tensor<?x?xf32>
  %empty = tensor.empty(%n) : tensor<?xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  %down = arith.cmpi eq, %axis, %c0 : index
  %r = scf.if %down -> tensor<?xf32> {
    %s = linalg.reduce { arith.addf } ins(%x : tensor<?x?xf32>) outs(%zeros : tensor<?xf32>) dimensions = [0]
    scf.yield %s : tensor<?xf32>
  } else {
    %s = linalg.reduce { arith.addf } ins(%x : tensor<?x?xf32>) outs(%zeros : tensor<?xf32>) dimensions = [1]
    scf.yield %s : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}"""

UNIQUE = ROOT / "kernels/unique.mlir"
ALIASES = """func.func @f(%x: tensor<?xi64>, %m: memref<?xi64>) -> (tensor<?xi64>, tensor<2xi64>, memref<?xi64>, tensor<?xi64>, tensor<?xi64>) {
  %c0 = arith.constant 0 : index
  %first = tensor.extract %x[%c0] : tensor<?xi64>
  %n = arith.index_cast %first : i64 to index
  %part = tensor.extract_slice %x[1] [%n] [1] : tensor<?xi64> to tensor<?xi64>
  %fixed = arith.constant dense<[7, 8]> : tensor<2xi64>
  %made = tensor.splat %first[%n] : tensor<?xi64>
  return %part, %fixed, %m, %made, %made : tensor<?xi64>, tensor<2xi64>, memref<?xi64>, tensor<?xi64>, tensor<?xi64>
}"""

containers = pytest.mark.parametrize("container", ["tensor", "memref"])
OP = 'op = match("linalg.generic")\n'


def accumulating_matmul(container="tensor", element="f32", m="?", n="?", k="?"):
    """c += a @ b, on tensors or on memrefs."""
    a, b, c = (f"{container}<{x}x{y}x{element}>" for x, y in [(m, k), (k, n), (m, n)])
    op = f"linalg.matmul ins(%a, %b : {a}, {b}) outs(%c : {c})"
    head = f"func.func @mm(%a: {a}, %b: {b}, %c: {c})"
    if container == "memref":
        return f"{head} {{\n  {op}\n  return\n}}"
    return f"{head} -> {c} {{\n  %r = {op} -> {c}\n  return %r : {c}\n}}"

"""Each of our workarounds is still needed: upstream's own tools get these inputs wrong.

If a case fails with a new MLIR, the workaround in the file that the case names can be removed.
"""

import subprocess

import pytest
from helpers.kernel_text import function, spelled

from transform_interp.runtime.native import llvm_tool

ABORTS = "aborts"
AMBIGUOUS_SUBVIEW = "%s = memref.subview %x[0, 0, 0] [1, %n, 1] [3, 1, %n] : m<?x?x12> to m<?x1, strided<[12, ?]>>; %d = memref.dim %s, %c0 : m<?x1, strided<[12, ?]>>; return %d : index"
PACK = (
    "%r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [{}] into %y : {} -> {}; return %r : {}"
)
LOWER_PACK = """module attributes {transform.with_named_sequence} { transform.named_sequence @__transform_main(%m: !transform.any_op {transform.readonly}) {
  %p = transform.structured.match ops{["linalg.pack"]} in %m : (!transform.any_op) -> !transform.op<"linalg.pack">
  %r:3 = transform.structured.lower_pack %p : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
  transform.yield } }"""
COMPLEX, PAIRS = "tensor<4xcomplex<f32>>", "tensor<2x2xcomplex<f32>>"
# Each case: the kernel, the passes, and the symptom: ABORTS, or a test of what `mlir-opt` prints.
FAULTS = {
    "in_place.py: a partly written output": (
        function("(%x: t<4>, %y: t<8> {bufferization.writable = false}) -> t<8>", """%r = linalg.generic {iterator_types = ["parallel"],
          indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (2 * i)>]} ins(%x : t<4>) outs(%y : t<8>) {
          ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 } -> t<8>; return %r : t<8>"""),
        "one-shot-bufferize{bufferize-function-boundaries}", lambda text: "memref.alloc" in text and "memref.copy" not in text),
    "ownership.py: a DMA transfer": (
        function("(%tag: memref<1xi32>)", '"npu.wait"(%tag) : (memref<1xi32>) -> (); return'),
        "ownership-based-buffer-deallocation", lambda text: "unknown memory side effects" in text),
    "misfolds.py: equal operands": (
        function("(%x: tensor<?xi8>) -> tensor<?xi1>", "%r = arith.cmpi sge, %x, %x : tensor<?xi8>; return %r : tensor<?xi1>"),
        "canonicalize", ABORTS),
    "misfolds.py: a tensor that grows": (
        function("(%x: t<2>, %n: index) -> t<?>", """%s = tensor.cast %x : t<2> to t<?>
          %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %s) -> t<?> {
          %u = tensor.concat dim(0) %t, %x : (t<?>, t<2>) -> t<?>; scf.yield %u : t<?> }; return %r : t<?>"""),
        "canonicalize", lambda text: "-> (tensor<2xf32>)" in text or "cast incompatible" in text),
    "misfolds.py and cpu/views.py: dropped axes": (function("(%x: m<?x?x12>, %n: index) -> index", AMBIGUOUS_SUBVIEW), "canonicalize", ABORTS),
    "cpu/views.py: several dynamic sizes": (
        function("(%x: m<?>, %n: index) -> m<?x?>", "%r = memref.expand_shape %x [[0, 1]] output_shape [%n, %n] : m<?> into m<?x?>; return %r : m<?x?>"),
        "expand-strided-metadata", ABORTS),
    "cpu/storage.py: booleans": (
        function("(%x: memref<8xi1>) -> vector<8xi1>", "%r = vector.load %x[%c0] : memref<8xi1>, vector<8xi1>; return %r : vector<8xi1>"),
        "convert-vector-to-llvm", lambda text: "!llvm.ptr -> vector<8xi1>" in text),
    "packing.py: a tile size at run time": (
        function("(%x: t<4>, %y: t<?x?>, %n: index) -> t<?x?>", PACK.format("%n", "t<4>", "t<?x?>", "t<?x?>").replace("%x inner", "%x padding_value(%zero : f32) inner")) + LOWER_PACK,
        "transform-interpreter", lambda text: "cannot lower" in text),
    "packing.py: complex numbers": (
        function(f"(%x: {COMPLEX}, %y: {PAIRS}) -> {PAIRS}", PACK.format(2, COMPLEX, PAIRS, PAIRS)) + LOWER_PACK,
        "transform-interpreter", ABORTS),
    "legalization.py: a size that is static on one side": (
        function("(%x: t<3x?>, %y: t<?x?>) -> t<?x?>", "%r = linalg.transpose ins(%x : t<3x?>) outs(%y : t<?x?>) permutation = [1, 0]; return %r : t<?x?>"),
        "cse", lambda text: "doesn't match" in text),
    "modules.py: attributes of a DMA transfer": (
        function("(%x: m<4>, %tag: memref<1xi32>)", "memref.dma_start %x[%c0], %x[%c2], %c1, %tag[%c0] {acme} : m<4>, m<4>, memref<1xi32>; return"),
        "cse", lambda text: "expected ':'" in text),
    "globals.py: a scalar": (
        spelled("ml_program.global private mutable @g(0 : i32) : i32\n") + function("() -> i32", "%r = ml_program.global_load @g : i32; return %r : i32"),
        "one-shot-bufferize", lambda text: "memref.global" not in text),
}  # fmt: skip


def mlir_opt(source, passes):
    command = [
        llvm_tool("mlir-opt"),
        "--allow-unregistered-dialect",
        f"--pass-pipeline=builtin.module({passes})",
    ]
    environment = {"LLVM_DISABLE_SYMBOLIZATION": "1"}
    return subprocess.run(command, input=source, text=True, capture_output=True, env=environment)


@pytest.mark.parametrize("source, passes, symptom", FAULTS.values(), ids=FAULTS)
def test_upstream_still_has_the_fault(source, passes, symptom):
    done = mlir_opt(source, passes)
    is_faulty = done.returncode < 0 if symptom == ABORTS else symptom(done.stdout + done.stderr)
    assert is_faulty, done.stderr[:500]


def test_the_slow_pattern_exists_and_is_switched_off():
    from transform_interp.transforms.rewriting.passes import CANONICALIZE

    source = function(
        "(%n: index) -> (f32, f32)",
        """%r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %one, %b = %one) -> (f32, f32) {
      %s = arith.addf %a, %b : f32; scf.yield %s, %s : f32, f32 }; return %r#0, %r#1 : f32, f32""",
    )
    assert "-> (f32) {" in mlir_opt(source, "canonicalize").stdout
    assert "-> (f32, f32) {\n      %" in mlir_opt(source, CANONICALIZE).stdout

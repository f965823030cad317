"""`ti.apply`: what it keeps of a module, and what it promises to the module's callers."""

import json
import re

import numpy as np
import pytest
from helpers.commands import cli
from mlir import ir

import transform_interp as ti

T, M = "tensor<8x8xf32>", "memref<8x8xf32>"
ROW = "memref<8xf32, strided<[1], offset: ?>>"
STAGED = """mm = match("linalg.matmul")
for one in mm {
  k = tile(one, [0, 0, 2])
  multibuffer(stage(one, operand=1, at=k), 2)
  pipeline(k%s)
}
"""
PIPELINED = """for buffer in match("memref.alloc") { multibuffer(buffer, 2) }
for loop in match("scf.for") { pipeline(loop) }
"""
# A clean-up would remove the sum, hoist the constant and free the buffer.
UNTIDY = """func.func @untidy(%n: index {npu.hint}) attributes {npu.core = 3} {
  %unused = arith.addi %n, %n : index
  %buffer = memref.alloc(%n) : memref<?xf32>
  "npu.sync"(%buffer) : (memref<?xf32>) -> () loc("model.py":7:1)
  %one = arith.constant 1 : index
  return
}
"""
A, B, C = np.random.default_rng(0).integers(-4, 5, (3, 8, 8)).astype(np.float32)


def product(name="mm", attributes=""):
    return f"""func.func @{name}(%a: {T}, %b: {T}, %c: {T} {attributes}) -> {T} {{
  %r = linalg.matmul ins(%a, %b : {T}, {T}) outs(%c : {T}) -> {T}
  return %r : {T}
}}
"""


def twice(between=""):
    """Adds the product to %c twice. `between` may redefine %once as %next."""
    call = f"({T}, {T}, {T}) -> {T}"
    return f"""func.func @twice(%a: {T}, %b: {T}, %c: {T}) -> {T} {{
  %once = call @mm(%a, %b, %c) : {call}
  {between}
  %r = call @mm(%a, %b, %{"next" if between else "once"}) : {call}
  return %r : {T}
}}
"""


def rows(name="rows", target="%y", visibility=""):
    """Doubles each row of %x into `target`, through a buffer."""
    return f"""func.func {visibility} @{name}(%x: {M}, %y: {M}) {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  {"" if target == "%y" else f"{target} = memref.get_global @g : {M}"}
  scf.for %i = %c0 to %c8 step %c1 {{
    %t = memref.alloc() : memref<8xf32>
    %from = memref.subview %x[%i, 0] [1, 8] [1, 1] : {M} to {ROW}
    %to = memref.subview {target}[%i, 0] [1, 8] [1, 1] : {M} to {ROW}
    memref.copy %from, %t : {ROW} to memref<8xf32>
    linalg.add ins(%t, %t : memref<8xf32>, memref<8xf32>) outs(%to : {ROW})
  }}
  return
}}
"""


def caller(first, second):
    return f"""func.func @caller(%p: {M}, %q: {M}, %r: {M}) {{
  call @rows({first}, {second}) : ({M}, {M}) -> ()
  return
}}
"""


def function(text, name):
    """The text of one function, as MLIR prints it alone."""
    with ir.Context() as context:
        context.allow_unregistered_dialects = True
        module = ir.Module.parse(text)
        return ir.SymbolTable(module.operation)[name].get_asm(use_local_scope=True)


def test_what_the_schedule_does_not_name_is_kept():
    unused = 'memref.global "private" @unused : memref<2xf32>\nfunc.func private @declared()\n'
    source = f'module attributes {{npu.chip = "v2"}} {{\n{UNTIDY}{unused}{product()}}}'
    with ir.Context() as context:
        context.allow_unregistered_dialects = True
        applied = ti.apply(ir.Module.parse(source), STAGED % "" + "bufferize()")
        module = applied.module()
        assert module.context is context
        located = module.operation.get_asm(enable_debug_info=True)
    assert function(applied.ir, "untidy") == function(source, "untidy")
    assert re.findall(r"@(\w+)", applied.ir) == ["untidy", "unused", "declared", "mm"]
    assert 'npu.chip = "v2"' in applied.ir and "tensor<" not in applied.ir
    assert '"model.py":7:1' in located and " loc(" not in applied.ir
    assert "transform_interp" not in located and applied.rings[0]["ahead"] == 1


@pytest.mark.slow
@pytest.mark.parametrize("attributes", ["", "{bufferization.writable = true}"])
@pytest.mark.parametrize(
    "first", ["", 'run_pass("one-shot-bufferize{bufferize-function-boundaries}")']
)
def test_public_functions_may_call_each_other(attributes, first):
    applied = ti.apply(twice() + product(attributes=attributes), first or STAGED % "")
    assert "tensor<" not in applied.ir and attributes in applied.ir
    assert "writable = false" not in applied.ir
    c = C.copy()
    np.testing.assert_array_equal(ti.compile(applied.ir, entry="twice")(A, B, c), C + 2 * A @ B)
    np.testing.assert_array_equal(c, C)
    np.testing.assert_array_equal(ti.compile(applied.ir, entry="mm")(A, B, c), C + A @ B)
    np.testing.assert_array_equal(c, C + A @ B if attributes else C)
    assert applied.disjoint == {"twice": [], "mm": [(0, 2), (1, 2)] if attributes else []}
    if not first and not attributes:  # the first call's result is freed
        assert function(applied.ir, "twice").count("dealloc") == 1


@pytest.mark.slow
def test_a_result_is_never_an_argument_that_is_read_only():
    applied = ti.apply(f"func.func @f(%a: {T}) -> {T} {{ return %a : {T} }}")
    assert "memref.copy" in applied.ir


@pytest.mark.slow
@pytest.mark.parametrize("engine", ['engine="thread"', 'engine="dma", start="go", wait="stop"'])
def test_each_nested_module_gets_its_own_symbols(engine):
    source = f"module @a {{\n{product()}}}\nmodule @b {{ module {{\n{product()}{twice()}}} }}"
    applied = ti.apply(source, STAGED % f", {engine}")
    assert [ring["ahead"] for ring in applied.rings] == [1, 1] and "tensor<" not in applied.ir
    assert list(applied.disjoint) == ["a::mm", "b::mm", "b::twice"]
    assert len(re.findall(r"func.func private @(go|\w+_hand_over)", applied.ir)) == 2
    if "thread" in engine:
        result = ti.compile(applied.ir, entry="twice")(A, B, C)
        np.testing.assert_array_equal(result, C + 2 * A @ B)
    with pytest.raises(ti.KernelError, match="a::mm or b::mm"):
        ti.apply(source, entry="mm")


@pytest.mark.slow
@pytest.mark.parametrize("out_params", [False, True])
def test_an_entry_leaves_its_callers_on_tensors(out_params):
    source = product("other") + twice() + product(attributes="{bufferization.writable = true}")
    applied = ti.apply(source, STAGED % "" + "canonicalize()", entry="mm", out_params=out_params)
    assert len(applied.rings) == 1 and function(applied.ir, "other") == function(source, "other")
    assert "to_tensor" in function(applied.ir, "twice")
    c = C.copy()
    np.testing.assert_array_equal(ti.compile(applied.ir, entry="twice")(A, B, c), C + 2 * A @ B)
    np.testing.assert_array_equal(c, C)


@pytest.mark.slow
def test_a_function_with_an_unknown_op_on_tensors_stays_on_tensors():
    source = twice(f'%next = "npu.relu"(%once) : ({T}) -> {T}') + product().replace(
        "@", "private @"
    )
    applied = ti.apply(source, STAGED % "")
    assert f": ({T}) -> {T}" in function(applied.ir, "twice") and len(applied.rings) == 1
    assert "tensor<" not in function(applied.ir, "mm")


@pytest.mark.slow
def test_partly_bufferized_input():
    source = f"""func.func @f(%a: {M}, %b: {T}, %c: {M}) {{
      %ta = bufferization.to_tensor %a restrict : {M} to {T}
      %tc = bufferization.to_tensor %c restrict writable : {M} to {T}
      %r = linalg.matmul ins(%ta, %b : {T}, {T}) outs(%tc : {T}) -> {T}
      bufferization.materialize_in_destination %r in writable %c : ({T}, {M}) -> ()
      return
    }}"""
    applied, c = ti.apply(source + rows(), STAGED % ""), C.copy()
    assert applied.disjoint == {"f": [(1, 2)], "rows": []} and "tensor<" not in applied.ir
    ti.compile(applied.ir, entry="f")(A, B, c)
    np.testing.assert_array_equal(c, C + A @ B)


def test_the_assumed_pairs_are_reported_for_every_function():
    source = f"memref.global @g : {M}\n" + caller("%r", "%p") + rows() + rows("into", "%g")
    expected = {"caller": [(0, 2)], "rows": [(0, 1)], "into": [(0, "@g")]}
    assert ti.apply(source, PIPELINED).disjoint == expected
    assert ti.apply(source, PIPELINED, entry="rows").disjoint == {**expected, "into": []}


@pytest.mark.slow
def test_a_private_function_that_nothing_calls_has_unknown_callers():
    source = UNTIDY.replace("memref.alloc", "memref.alloca") + rows(visibility="private")
    assert ti.apply(source, PIPELINED).disjoint["rows"] == [(0, 1)]


@pytest.mark.parametrize("entry", [None, "rows"])
def test_a_call_that_passes_one_buffer_twice_is_refused(entry):
    with pytest.raises(ti.Error, match=r"pipeline|not to overlap, but in this call"):
        ti.apply(caller("%p", "%p") + rows(), PIPELINED, entry=entry)


@pytest.mark.slow
def test_size_needs_an_entry_if_there_are_several():
    with pytest.raises(ti.ScheduleError, match="several public functions: twice, mm"):
        ti.apply(twice() + product(), "require size(0, 0) == 8")


@pytest.mark.slow
def test_a_recursive_entry_frees_what_its_own_calls_return():
    source = f"""func.func @f(%a: {T}, %n: index) -> {T} {{
      %c1 = arith.constant 1 : index
      %done = arith.cmpi slt, %n, %c1 : index
      %r = scf.if %done -> {T} {{ scf.yield %a : {T} }} else {{
        %m = arith.subi %n, %c1 : index
        %inner = func.call @f(%a, %m) : ({T}, index) -> {T}
        %sum = arith.addf %inner, %a : {T}
        scf.yield %sum : {T}
      }}
      return %r : {T}
    }}"""
    text = ti.apply(source).ir
    assert "dealloc" in text and text.count("func.func") == 1
    np.testing.assert_array_equal(ti.compile(text)(A, 3), 4 * A)


@pytest.mark.slow
def test_deallocations_are_optional():
    source = twice() + product()
    assert "dealloc" in ti.apply(source, STAGED % "").ir
    assert "dealloc" not in ti.apply(source, STAGED % "", deallocate=False).ir


@pytest.mark.slow
def test_results_become_out_parameters():
    source = twice() + product().replace(f"-> {T} {{", f"-> ({T} {{npu.result}}) {{")
    applied = ti.apply(source, out_params=True)
    assert "{bufferize.result, npu.result}) {" in applied.ir
    assert "alloc" not in function(applied.ir, "mm")
    assert function(applied.ir, "twice").count("memref.alloc") == applied.ir.count("dealloc") == 1
    assert applied.disjoint["mm"] == [(0, 3), (1, 3), (2, 3)]
    out = np.empty_like(C)
    ti.compile(applied.ir, entry="twice")(A, B, C, out)
    np.testing.assert_array_equal(out, C + 2 * A @ B)


@pytest.mark.slow
def test_only_a_caller_from_outside_knows_a_dynamic_result_s_size():
    out = np.empty_like(C)
    ti.compile(ti.apply(product().replace("8x8", "?x8"), out_params=True).ir)(A, B, C, out)
    np.testing.assert_array_equal(out, C + A @ B)
    for entry in (None, "mm"):
        with pytest.raises(ti.KernelError, match=r"(?s)dynamic size.*<kernel>:2"):
            ti.apply((twice() + product()).replace("8x8", "?x8"), entry=entry, out_params=True)


@pytest.mark.slow
def test_a_module_of_another_build_is_read_as_text():
    class Foreign:
        operation = property(lambda self: self)

        def get_asm(self, enable_debug_info=False):
            return product().replace(f"-> {T}\n", f'-> {T} loc("net.py":4:2)\n')

    assert '"net.py":4:2' in ti.apply(Foreign()).ir_with_locations
    np.testing.assert_array_equal(ti.compile(Foreign())(A, B, C), C + A @ B)
    np.testing.assert_array_equal(ti.jit(Foreign())(A, B, C), C + A @ B)


@pytest.mark.slow
def test_the_command(tmp_path):
    (kernel := tmp_path / "k.mlir").write_text(UNTIDY + twice() + product())
    done = cli("apply", str(kernel), "--json", "--locations", "--out-params", "--no-deallocate")
    report = json.loads(done.stdout)
    assert report["disjoint"]["mm"] == [[0, 3], [1, 3], [2, 3]] and "dealloc" not in report["text"]
    assert f'"{kernel}":15:8' in report["text"] and "checked at" not in report["text"]
    refused = cli("apply", str(kernel), "--emit", "llvm", "--locations", status=2)
    assert "only to --emit mlir" in refused.stderr


@pytest.mark.slow
def test_an_unknown_op_beside_the_scheduled_one_stays_on_tensors():
    ends = f'%g = "npu.gelu"(%r) : ({T}) -> {T}\n  return %g'
    text = ti.apply(product().replace("return %r", ends), STAGED % "").ir
    assert re.search(r'(?s)to_tensor (%\w+) .*"npu.gelu".*memref.copy.*dealloc \1 ', text)
    copying = text.replace('"npu.gelu"', '"tensor.cast"')  # its result is the operand's buffer
    np.testing.assert_array_equal(ti.compile(copying)(A, B, C), C + A @ B)


@pytest.mark.slow
def test_types_that_have_no_buffer_are_kept_or_refused():
    quantized = "func.func @q(%t: tensor<4x!npu.q>) { return }\n"
    encoded = "func.func @e(%t: tensor<4xf32, #npu.tiled>) { return }\n"
    text = ti.apply(source := quantized + encoded + product(), STAGED % "").ir
    assert all(function(text, name) == function(source, name) for name in "qe")
    with pytest.raises(ti.KernelError, match="no memref holds such elements"):
        ti.apply(source, entry="q")


@pytest.mark.slow
def test_a_private_function_keeps_the_attributes_of_its_results():
    callee = product().replace("@", "private @")
    source = twice() + callee.replace(f"-> {T} {{", f"-> ({T} {{npu.bank = 1}}) {{")
    text = ti.apply(source, STAGED % "").ir
    assert "npu.bank = 1" in text
    np.testing.assert_array_equal(ti.compile(text)(A, B, C), C + 2 * A @ B)


@pytest.mark.slow
def test_a_tensor_that_is_passed_twice_is_not_updated_in_place():
    callee = product(attributes="{bufferization.writable = true}")
    source = f"""func.func @square(%a: {T}) -> {T} {{
      %t = arith.addf %a, %a : {T}
      %r = call @mm(%t, %t, %t) : ({T}, {T}, {T}) -> {T}
      return %r : {T}
    }}{callee}"""
    for entry in (None, "mm"):
        text = ti.apply(source, STAGED % "", entry=entry).ir
        np.testing.assert_array_equal(ti.compile(text, entry="square")(A), 2 * A + 4 * A @ A)


@pytest.mark.slow
def test_a_micro_kernel_outside_the_entry_s_reach_can_be_called():
    view = "memref<?x?xf32, strided<[?, ?], offset: ?>>"
    source = f"""module @core {{ {product()}
      func.func private @micro(%a: {view}, %b: {view}, %c: {view}) {{
        linalg.matmul ins(%a, %b : {view}, {view}) outs(%c : {view})
        return
      }} }}"""
    text = ti.apply(source, STAGED % "" + 'tensorize(mm, "@micro")', entry="mm").ir
    assert "call @micro" in text
    np.testing.assert_array_equal(ti.compile(text)(A, B, C), C + A @ B)


@pytest.mark.slow
def test_an_unknown_op_with_a_region_does_not_stop_other_functions():
    source = 'func.func @f() { "npu.spawn"() ({ "npu.end"() : () -> () }) : () -> ()\nreturn }'
    source += "func.func private @unused() { return }" + product()
    assert function(ti.apply(source, entry="f").ir, "f") == function(source, "f")
    np.testing.assert_array_equal(ti.compile(source, entry="mm")(A, B, C), C + A @ B)

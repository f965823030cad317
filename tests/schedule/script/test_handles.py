"""A script's handles last through bufferization and passes."""

import pytest
from helpers.gpu import need_vulkan
from helpers.running import refusal
from helpers.scripts import (
    BUFFERIZE,
    MATMUL,
    PROMOTE,
    STATIC,
    checked,
    match,
    multibuffer,
    pipeline,
    rings,
    script,
    tile,
)

import transform_interp as ti

FUNCTION = match("%f", "func.func")
CANONICALIZE = "transform.apply_patterns to %f { transform.apply_patterns.canonicalization } : !any"
slow = pytest.mark.slow


def run_pass(name, target="%f", options=""):
    return (
        f'%passed = transform.apply_registered_pass "{name}" {options} to {target} : (!any) -> !any'
    )


def one_shot(target, rest=""):
    return f"%new = transform.bufferization.one_shot_bufferize {target} {rest} : (!any) -> !any"


STEPS = {
    "bufferize": [BUFFERIZE],
    "any strides": [one_shot("%root", "{bufferize_function_boundaries = true}")],
    "not the boundaries": [one_shot("%f")],
    "as a pass": [
        run_pass(
            "one-shot-bufferize", "%root", 'with options = {"bufferize-function-boundaries" = true}'
        )
    ],
    "patterns": [CANONICALIZE, BUFFERIZE, CANONICALIZE],
    "cse and licm": [
        BUFFERIZE,
        "transform.apply_cse to %f : !any",
        "transform.apply_licm to %k : !any",
    ],
    "passes": [BUFFERIZE, run_pass("canonicalize")],
    "generalized": [run_pass("linalg-generalize-named-ops"), BUFFERIZE],
}


@pytest.mark.parametrize(
    "steps", [s if s == "patterns" else pytest.param(s, marks=slow) for s in STEPS]
)
@pytest.mark.parametrize(
    "source", [pytest.param(STATIC, marks=slow), MATMUL], ids=["static", "dynamic"]
)
def test_handles_made_on_tensors_work_on_buffers(source, steps):
    lines = FUNCTION, tile(), *STEPS[steps], PROMOTE, multibuffer(3), pipeline()
    checked(source, script(*lines))
    assert rings(source, script(*lines)) == [(3, 2)]


@pytest.mark.parametrize(
    "ending", ["", pytest.param(BUFFERIZE, marks=slow)], ids=["implied", "upstream's"]
)
def test_multibuffer_and_pipeline_on_tensors_wait_for_bufferization(ending):
    stage = """%b = transform.get_operand %tiled[1] : (!any) -> !value
    %copy = transform.structured.promote_tensor %b : !value
    %made = transform.get_defining_op %copy : (!value) -> !any"""
    buffer = match("%buffer", "bufferization.alloc_tensor", "%k", "!alloc")
    schedule = script(tile(), stage, buffer, multibuffer(3), pipeline(), ending)
    checked(STATIC, schedule)
    assert rings(STATIC, schedule) == [(3, 2)]


def test_a_value_handle_names_the_buffer_that_holds_it():
    lines = [
        tile(),
        "%result = transform.get_result %tiled[0] : (!any) -> !value",
        "%operand = transform.get_operand %tiled[1] : (!any) -> !value",
        BUFFERIZE,
        "%slice = transform.get_defining_op %operand : (!value) -> !any",
        'transform.annotate %slice "tile_of_b" : !any',
        "%output = transform.get_defining_op %result : (!value) -> !any",
        'transform.match.operation_name %output ["memref.subview"] : !any',
    ]
    marked = [
        line for line in checked(STATIC, script(*lines)).ir.splitlines() if "tile_of_b" in line
    ]
    assert len(marked) == 1 and "memref.subview %arg1" in marked[0]


def test_a_handle_follows_its_op_to_the_one_that_cse_keeps():
    source = """func.func @f(%x: f32) -> f32 { %a = math.absf %x : f32
      %b = math.absf %x : f32
      %s = arith.addf %a, %b : f32
      return %s : f32 }"""
    lines = [
        match("%both", "math.absf"),
        "%first, %second = transform.split_handle %both : (!any) -> (!any, !any)",
        "transform.apply_cse to %root : !any",
        'transform.annotate %second "kept" : !any',
    ]
    kernel = ti.compile(source, script(*lines))
    assert kernel(-2.0) == 4 and "{kept}" in kernel.ir


@slow
def test_a_loop_of_one_iteration_stays_only_while_the_script_needs_it():
    count = [match("%loops", "scf.for"), "transform.match.operation_empty %loops : !any"]
    checked(STATIC, script(FUNCTION, tile(24), CANONICALIZE, *count))
    lines = FUNCTION, tile(24), CANONICALIZE, BUFFERIZE, PROMOTE, multibuffer(2), pipeline()
    checked(STATIC, script(*lines))


def test_a_handle_whose_ops_are_gone_names_the_op_that_removed_them():
    lines = FUNCTION, tile(), BUFFERIZE, run_pass("convert-linalg-to-loops"), PROMOTE
    error = refusal(STATIC, script(*lines))
    assert (
        error.line == 14
        and "removed by transform.apply_registered_pass at <schedule>:13" in str(error)
    )


@slow
@pytest.mark.parametrize("ring", [[], [multibuffer(2), pipeline()]], ids=["single", "pipelined"])
def test_a_promoted_tile_on_a_gpu(ring):
    need_vulkan()
    kernel = checked(STATIC, script(tile(), BUFFERIZE, PROMOTE, *ring), target="vulkan")
    assert kernel.ir.count("linalg.copy") == (2 if ring else 1)


@slow
def test_a_typed_handle_follows_a_tensor_to_its_buffer():
    source = STATIC.replace(
        "%r =",
        "%e = tensor.empty() : tensor<6x5xf32>\n%d = linalg.copy ins(%c : tensor<6x5xf32>) outs(%e : tensor<6x5xf32>) -> tensor<6x5xf32>\n%r =",
    ).replace("outs(%c", "outs(%d")
    empty = '!transform.op<"tensor.empty">'
    lines = match("%e", "tensor.empty", type_=empty), BUFFERIZE
    assert (
        "memref.alloc() {alignment = 64 : i64, mine}"
        in checked(source, script(*lines, f'transform.annotate %e "mine" : {empty}')).ir
    )
    convert = f'transform.bufferization.empty_tensor_to_alloc_tensor %e : ({empty}) -> !transform.op<"bufferization.alloc_tensor">'
    assert "the handle names memref.alloc" in refusal(source, script(*lines, convert)).cause


@slow
def test_a_loop_that_upstream_unrolls_after_multibuffer_is_not_pipelined():
    start, unroll = (tile(), BUFFERIZE, PROMOTE), "transform.loop.unroll %k {factor = 2} : !any"
    error = refusal(MATMUL, script(*start, multibuffer(3), unroll, pipeline()))
    assert "unrolled at <schedule>:15:1" in error.cause
    checked(MATMUL, script(*start, multibuffer(3), pipeline(), unroll))
    checked(MATMUL, script(*start, unroll, multibuffer(3), pipeline()))

"""Scripts in the forms that people write them, compared with upstream's own interpreter."""

import re
import subprocess

import numpy as np
import pytest
from helpers.running import refusal
from helpers.scripts import (
    ALIASES,
    BUFFERIZE,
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
from transform_interp.runtime.native import llvm_tool

slow = pytest.mark.slow
KERNEL = """func.func @f(%a: tensor<8x8xf32>, %b: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<8x8xf32>
  %z = linalg.fill ins(%zero : f32) outs(%e : tensor<8x8xf32>) -> tensor<8x8xf32>
  %p = linalg.matmul ins(%a, %b : tensor<8x8xf32>, tensor<8x8xf32>) outs(%z : tensor<8x8xf32>) -> tensor<8x8xf32>
  %q = linalg.matmul ins(%p, %b : tensor<8x8xf32>, tensor<8x8xf32>) outs(%z : tensor<8x8xf32>) -> tensor<8x8xf32>
  %r = linalg.add ins(%q, %a : tensor<8x8xf32>, tensor<8x8xf32>) outs(%e : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %r : tensor<8x8xf32>
}
"""
MATMULS = match("%mms", "linalg.matmul")
SPLIT = f"{MATMULS}\n%one, %two = transform.split_handle %mms : (!any) -> (!any, !any)"
MATCHERS = """
transform.named_sequence @contraction(%op: !any {transform.readonly}) -> (!any, !int) {
  %rank = transform.match.structured %op : (!any) -> !int {
  ^bb0(%s: !any):
    transform.match.structured.body %s {contraction = ["arith.mulf", "arith.addf"]} : !any
    %n = transform.match.structured.rank %s : (!any) -> !int
    transform.match.structured.yield %n : !int
  }
  transform.yield %op, %rank : !any, !int
}
transform.named_sequence @sum(%op: !any {transform.readonly}) -> (!any, !int) {
  transform.match.operation_name %op ["linalg.add"] : !any
  %n = transform.param.constant 2 : i64 -> !int
  transform.yield %op, %n : !any, !int
}
transform.named_sequence @rows(%op: !any {transform.consumed}, %size: !int {transform.readonly}) -> !any {
  %t, %l = transform.structured.tile_using_for %op tile_sizes [%size] : (!any, !int) -> (!any, !any)
  transform.yield %l : !any
}"""


def show(handle, type_="!any"):
    if type_ in ("!any", "!value"):
        return f'transform.debug.emit_remark_at {handle}, "{handle}" : {type_}'
    return f'transform.debug.emit_param_as_remark {handle}, "{handle}" at %root : {type_}, !any'


FORMS = {
    "order and repeats": f"""{SPLIT}
        %all = transform.merge_handles %two, %one, %two : !any
        %once = transform.merge_handles deduplicate %all : !any
        %last, %rest = transform.split_handle %all {{overflow_result = 1}} : (!any) -> (!any, !any)
        %twice = transform.replicate num(%mms) %once : !any, !any
        %n = transform.num_associations %twice : (!any) -> !int
        {show("%all")}\n{show("%once")}\n{show("%rest")}\n{show("%n", "!int")}""",
    "navigation": f"""{SPLIT}
        %p = transform.get_producer_of_operand %two[0] : (!any) -> !transform.op<"linalg.matmul">
        %up = transform.get_parent_op %mms {{isolated_from_above}} : (!any) -> !any
        %user = transform.get_consumers_of_result %two[0] : (!any) -> !any
        %cast = transform.cast %p : !transform.op<"linalg.matmul"> to !any
        {show("%cast")}\n{show("%up")}\n{show("%user")}""",
    "values and types": f"""{SPLIT}
        %ins = transform.get_operand %two[0, 2] : (!any) -> !value
        %arg = transform.get_operand %one[1] : (!any) -> !value
        %both = transform.merge_handles %arg, %ins : !value
        %type = transform.get_type elemental %both : (!value) -> !transform.type
        %made = transform.get_defining_op %ins : (!value) -> !any
        {show("%both", "!value")}\n{show("%type", "!transform.type")}\n{show("%made")}""",
    "foreach": f"""{MATMULS}
        %a = transform.param.constant 2 : i64 -> !int
        %b = transform.param.constant 4 : i64 -> !int
        %sizes = transform.merge_handles %a, %b, %a : !int
        %loops = transform.foreach %mms, %sizes with_zip_shortest : !any, !int -> !any {{
        ^bb0(%mm: !any, %size: !int):
          %l = transform.include @rows failures(propagate) (%mm, %size) : (!any, !int) -> !any
          {show("%size", "!int")}
          transform.yield %l : !any
        }}
        {show("%loops")}""",
    "foreach_match": f"""%new, %loops = transform.foreach_match in %root @contraction -> @rows, @sum -> @rows
            : (!any) -> (!any, !any)
        {show("%loops")}\n{show("%new")}""",
    "collect_matching": f"""%found, %ranks = transform.collect_matching @contraction in %root : (!any) -> (!any, !int)
        {show("%found")}\n{show("%ranks", "!int")}""",
    "empty": f"""{match("%none", "linalg.conv_2d")}
        %t, %l = transform.structured.tile_using_for %none tile_sizes [2] : (!any) -> (!any, !any)
        %v = transform.get_result %t[0] : (!any) -> !value
        %type = transform.get_type %v : (!value) -> !transform.type
        %n = transform.num_associations %type : (!transform.type) -> !int
        {show("%type", "!transform.type")}\n{show("%n", "!int")}""",
    "suppressed": f"""{MATMULS}
        transform.sequence %mms : !any failures(suppress) {{
        ^bb0(%h: !any):
          %x:3 = transform.split_handle %h : (!any) -> (!any, !any, !any)
          {show("%x#0")}
          transform.sequence %h : !any failures(propagate) {{
          ^bb0(%g: !any):
            %y:3 = transform.split_handle %g : (!any) -> (!any, !any, !any)
            {show("%g")}
          }}
          {show("%h")}
        }}""",
    "alternatives": f"""{match("%f", "func.func")}
        %kept = transform.alternatives %f : !any -> !any {{
        ^bb0(%g: !any):
          {match("%m", "linalg.matmul", "%g")}
          %x:3 = transform.split_handle %m : (!any) -> (!any, !any, !any)
          transform.yield %m : !any
        }}, {{
        ^bb0(%g: !any):
          {match("%m", "linalg.add", "%g")}
          transform.yield %m : !any
        }}
        {show("%kept")}""",
    "tile and fuse": f"""{SPLIT}
        {match("%add", "linalg.add")}
        %t, %loop = transform.structured.tile_using_forall %add tile_sizes [4, 4] : (!any) -> (!any, !any)
        %fused, %again = transform.structured.fuse_into_containing_op %two into %loop : (!any, !any) -> (!any, !any)
        {match("%inside", "linalg.matmul", "%again")}
        {show("%inside")}\n{show("%again")}\n{show("%one")}\n{show("%t")}""",
}


def remarks(text):
    """The line and the text of each remark."""
    found = (line.split(": remark: ") for line in text.splitlines() if ": remark: " in line)
    return [(place.split(":")[1], remark) for place, remark in found]


@pytest.mark.parametrize(
    "form", [f if f == "foreach_match" else pytest.param(f, marks=slow) for f in FORMS]
)
def test_handles_name_what_they_name_upstream(form, capsys):
    text = f"module {{ {KERNEL}{script(FORMS[form], beside=MATCHERS).removeprefix(ALIASES)} }}"
    text = ALIASES + text
    command = [llvm_tool("mlir-opt"), "--transform-interpreter"]
    upstream = subprocess.run(command, input=text, capture_output=True, text=True)
    assert upstream.returncode == 0, upstream.stderr
    kernel = ti.compile(text, text)
    assert remarks(capsys.readouterr().out) == remarks(upstream.stderr) != []
    a, b = np.arange(128, dtype=np.float32).reshape(2, 8, 8) % 5
    np.testing.assert_array_equal(kernel(a, b), a @ b @ b + a)


STEPS = "\n".join([tile(), BUFFERIZE, PROMOTE, multibuffer(2), pipeline()])
ANONYMOUS = f"transform.sequence failures(propagate) {{\n^bb0(%root: !any):\n{STEPS}\n}}"
PDL = f"""transform.with_pdl_patterns {{
^bb0(%top: !any):
  pdl.pattern @matmul : benefit(1) {{
    %operands = operands
    %types = types
    %op = operation "linalg.matmul"(%operands : !pdl.range<value>) -> (%types : !pdl.range<type>)
    rewrite %op with "transform.dialect"
  }}
  {ANONYMOUS.replace("sequence failures", "sequence %top : !any failures")}
}}""".replace(
    match("%mm", "linalg.matmul"), "%mm = transform.pdl_match @matmul in %root : (!any) -> !any"
)
SAVED = "\ufeff// RUN: mlir-opt %s | FileCheck %s\n// CHECK: pipeline(k)\n" + script(STEPS)


@pytest.mark.parametrize(
    "schedule",
    [
        pytest.param(ALIASES + ANONYMOUS, marks=slow, id="sequence"),
        pytest.param(ALIASES + PDL, marks=slow, id="pdl"),
        pytest.param(SAVED.replace("\n", "\r\n"), id="lit lines, BOM and CRLF"),
        pytest.param(script(STEPS).replace("\n", " "), marks=slow, id="one line"),
    ],
)
def test_other_ways_to_write_a_script(schedule):
    assert rings(STATIC, schedule) == [(2, 1)]


ERRORS = {
    "syntax": (
        ["%x = transform.structured.match in %nothing : (!any) -> !any"],
        8,
        "undeclared SSA value",
    ),
    "unknown op": (["transform.structured.tilt %root : !any"], 8, "invalid script"),
    "split": (
        [MATMULS, "%x:2 = transform.split_handle %mms : (!any) -> (!any, !any)"],
        9,
        "split_handle: the handle has 1 member, not 2",
    ),
    "kernel quoted": (
        [match("%f", "func.func"), "%g = transform.structured.generalize %f : (!any) -> !any"],
        9,
        "<kernel>:1:1",
    ),
    "type": ([match("%mm", "linalg.matmul", type_="!for")], 8, "cannot name linalg.matmul"),
    "empty": (
        [match("%buffer", "memref.alloc", type_="!alloc"), multibuffer(2)],
        9,
        "%buffer names no op",
    ),
    "empty for upstream": ([match("%k", "scf.for"), match("%x", "scf.if", "%k")], 9, "%k is empty"),
    "depth": ([tile(), BUFFERIZE, PROMOTE, multibuffer(0)], 14, "at least|between 1 and|positive"),
    "recorded": ([tile(), pipeline()], 11, "the loop has no ring"),
    "lowered": (
        [
            BUFFERIZE,
            '%p = transform.apply_registered_pass "convert-func-to-llvm" to %new : (!any) -> !any',
        ],
        10,
        "entry 'f' is gone",
    ),
}


@pytest.mark.parametrize(
    "name", [n if n == "kernel quoted" else pytest.param(n, marks=slow) for n in ERRORS]
)
def test_errors_point_into_the_script(name):
    lines, line, cause = ERRORS[name]
    error = refusal(STATIC, script(*lines))
    assert error.line == line and re.search(cause, str(error)), str(error)
    assert f"{script(*lines).splitlines()[line - 1]}\n{' ' * (error.column + 3)}^" in str(error)


@slow
def test_an_abort_upstream_is_an_error_at_its_op():
    tiled = "%t, %l = transform.structured.tile_using_forall %mms tile_sizes [0, 0] : (!any) -> (!any, !any)"
    with pytest.raises(ti.ScheduleError, match="crashed in native code") as caught:
        ti.compile(STATIC, script(MATMULS, tiled))
    assert caught.value.line == 9


@slow
def test_an_error_in_an_included_sequence_names_its_caller():
    call = "%l = transform.include @rows failures(propagate) (%f, %n) : (!any, !int) -> !any"
    lines = match("%f", "func.func"), "%n = transform.param.constant 2 : i64 -> !int", call
    error = refusal(STATIC, script(*lines, beside=MATCHERS))
    assert "tile_using_for" in error.cause and "in @rows, called at <schedule>:10:6" in error.notes


@slow
def test_files_that_are_no_script():
    assert "no transform script" in refusal(STATIC, STATIC).cause
    assert "no entry point" in refusal(STATIC, script().replace("__transform_main", "other")).cause
    twice = script() + script().removeprefix(ALIASES)
    assert "second entry point" in refusal(STATIC, twice).cause


@slow
def test_an_op_on_an_empty_handle_warns(capsys):
    checked(STATIC, script(tile().replace('"linalg.matmul"', '"linalg.matvec"')))
    assert (
        "<schedule>:9:14: transform.structured.tile_using_for does nothing, as %mm is empty"
        in capsys.readouterr().out
    )

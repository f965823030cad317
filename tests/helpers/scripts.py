"""Builds scripts in upstream's transform dialect."""

import numpy as np

import transform_interp as ti
from helpers.running import integers, outputs, program_of

ALIASES = """!any = !transform.any_op
!for = !transform.op<"scf.for">
!alloc = !transform.op<"memref.alloc">
!int = !transform.param<i64>
!value = !transform.any_value
"""
BUFFERIZE = """%new = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %root
    {bufferize_function_boundaries = true} : (!any) -> !any"""


def script(*lines, beside=""):
    """A script whose entry point has `lines`, and takes `%root`. Its first line is line 8."""
    body = "\n".join(lines)
    return f"""{ALIASES}module attributes {{transform.with_named_sequence}} {{
transform.named_sequence @__transform_main(%root: !any {{transform.consumed}}) {{
{body}
transform.yield
}}
{beside}
}}
"""


def match(name, op, within="%root", type_="!any"):
    return f'{name} = transform.structured.match ops{{["{op}"]}} in {within} : (!any) -> {type_}'


def tile(size="4", types="!any"):
    """Tiles the matmul's reduction, and gives `%tiled` and the loop `%k`."""
    return f"""{match("%mm", "linalg.matmul")}
%tiled, %k = transform.structured.tile_using_for %mm tile_sizes [0, 0, {size}] : ({types}) -> (!any, !any)"""


def multibuffer(depth, buffer="%buffer", more=""):
    return f"%ring = transform.memref.multibuffer {buffer} {{factor = {depth}{more}}} : (!alloc) -> !any"


def pipeline(loop="%k", attributes=""):
    return f"""%for = transform.cast {loop} : !any to !for
%pipelined = transform.loop.pipeline %for {attributes} : (!for) -> !any"""


PROMOTE = f"""%staged = transform.structured.promote %tiled {{operands_to_promote = [1]}} : (!any) -> !any
{match("%buffer", "memref.alloc", "%k", "!alloc")}"""
MATMUL = """func.func @f(%a: tensor<6x?xf32>, %b: tensor<?x5xf32>, %c: tensor<6x5xf32>) -> tensor<6x5xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<6x?xf32>, tensor<?x5xf32>) outs(%c : tensor<6x5xf32>) -> tensor<6x5xf32>
  return %r : tensor<6x5xf32>
}"""
STATIC = MATMUL.replace("?", "24")


def checked(source, schedule, **options):
    kernel = ti.compile(source, schedule, **options)
    for k in (0, 1, 4, 9, 24) if "?" in source else (24,):
        a, b, c = integers(6, k), integers(k, 5), integers(6, 5)
        result, *after = outputs(kernel, a, b, c)
        np.testing.assert_array_equal(result, c + a @ b)
        np.testing.assert_array_equal(after[2], c)
    return kernel


def rings(source, schedule, **params):
    """The depth of each ring, and how far ahead it is filled."""
    return [(ring.depth, ring.ahead) for ring in program_of(source, schedule, **params).rings]

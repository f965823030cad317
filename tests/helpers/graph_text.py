"""Writes functions of several linalg ops on f32 tensors, and checks them against NumPy."""

import re

import numpy as np

import transform_interp as ti
from helpers.kernel_text import function
from helpers.running import outputs

DOUBLE = "%y = arith.addf %v0, %v0 : f32; linalg.yield %y : f32"
ADD = "%y = arith.addf %v0, %v1 : f32; linalg.yield %y : f32"


def _type(shape):
    return f"tensor<{shape}>" if re.search("[a-wz]", shape) else f"t<{shape}>"


def _element(shape):
    return found[0] if (found := re.search(r"(bf16|[fi]\d+|index)$", shape)) else "f32"


def generic_op(result, dimensions, inputs, written, body, reduced=""):
    """One line. An operand is "%value: shape [subscripts]", and the body sees %v0, %v1 and so on."""
    groups = [
        [re.match(r"(\S+): (\S*) \[(.*)\]", o).groups() for o in g] for g in (inputs, written)
    ]
    ins, outs = (
        f"{', '.join(v for v, _, _ in g)} : {', '.join(_type(s) for _, s, _ in g)}" for g in groups
    )
    operands = groups[0] + groups[1]
    maps = ", ".join(f"affine_map<({', '.join(dimensions)}) -> ({m})>" for _, _, m in operands)
    kinds = ", ".join('"reduction"' if d in reduced else '"parallel"' for d in dimensions)
    arguments = ", ".join(f"%v{n}: {_element(s)}" for n, (_, s, _) in enumerate(operands))
    return (
        f"{result} = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}} "
        f"ins({ins}) outs({outs}) {{ ^bb0({arguments}): {body.replace('; ', ' ')} }} "
        f"-> ({', '.join(_type(s) for _, s, _ in groups[1])})"
    )


def graph(signature, *lines):
    return function(signature, "\n".join(lines))


def scheduled(source, schedule, arguments, *expected):
    """The kernel, once a call next to guard pages has given exactly the expected results."""
    kernel = ti.compile(source, schedule)
    for actual, wanted in zip(outputs(kernel, *arguments), expected):
        np.testing.assert_array_equal(actual, wanted)
    return kernel


def blamed_lines(error, role="in the way"):
    """The lines of the kernel that a refusal quotes in this role."""
    return [int(line) for line in re.findall(rf"{role}: .*?:(\d+):", str(error))]

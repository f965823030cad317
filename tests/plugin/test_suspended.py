"""A plug-in's statements in a schedule that is suspended and resumed."""

import pytest
from helpers.kernels import MATMUL, MM
from helpers.running import integers
from helpers.suspending import PIPELINES, after_passes, rings_of, suspended
from numpy.testing import assert_array_equal

import transform_interp as ti

SOURCE = """from transform_interp.plugin import *
from transform_interp.plugin.compiler import *

@statement("ring_for", Parameter("op", Kind.OP), Parameter("at", Kind.LOOP))
def ring_for(context, op, at):
    "Calls two statements."
    context.statements["multibuffer"](context, context.statements["stage"](context, op, 1, at), 2)

@statement("both", Parameter("op", Kind.OP))
def both(context, op):
    "Changes the kernel, and leaves work of its own for later."
    context.statements["tile"](context, op, [4])
    context.on_buffers(lambda: None)

PLUGIN = Plugin(statements=[ring_for, both])
"""


@pytest.mark.slow
def test_only_the_inner_calls_that_wait_for_buffers_are_made_again(install):
    install(suspended=SOURCE)
    text = suspended(MATMUL, MM + "k = tile(mm, [0, 0, 8])\nring_for(mm, k)\npipeline(k)")
    kernel = ti.compile(after_passes(text, PIPELINES["whole"], False))
    assert [ring[1:] for ring in rings_of(kernel)] == [(2, 1)]
    assert kernel.ir.count("linalg.copy") == 2  # in the prologue and in the loop
    a, b = integers(5, 30), integers(30, 7)
    assert_array_equal(kernel(a, b), a @ b)
    with pytest.raises(ti.ScheduleError, match="2:1: both: it cannot be suspended"):
        suspended(MATMUL, MM + "both(mm)")

"""The `fuse` statement."""

import pytest
from helpers.kernel_text import function
from helpers.kernels import MATMUL, MM
from helpers.random_schedules import CHAIN
from helpers.running import checked, checked_matmul, integers, refusal, rings
from numpy.testing import assert_array_equal

import transform_interp as ti

TILED = "i, j, k = tile(mm, [4, 8, 2])\n"
CALLS = [
    (integers(m, k + 2), integers(k, n), integers(m, n + 2)) for m, n, k in [(9, 13, 5), (1, 0, 0)]
]


@pytest.mark.parametrize("loop", ["i", "j"])
@pytest.mark.parametrize("first", ["", "bufferize()\n"], ids=["tensors", "buffers"])
def test_an_initial_value_moves_into_the_parallel_loops(first, loop):
    checked_matmul(f"""{first}{TILED}fill = match("linalg.fill")
    fuse(fill, into={loop})
    require fill == match("linalg.fill") and fill == match("linalg.fill", within={loop})""")


@pytest.mark.parametrize("first", ["", "bufferize()\n"], ids=["tensors", "buffers"])
@pytest.mark.parametrize("how", ["fuse(fill, into=k)", "peel(i)\nfuse(fill, into=i)"])
def test_an_initial_value_needs_each_element_visited_once(first, how):
    message = str(refusal(MATMUL, f'{MM}{first}{TILED}fill = match("linalg.fill")\n{how}'))
    assert "exactly once" in message or "same memory" in message


@pytest.mark.parametrize("loop, shape", [("k", "4x2"), ("j", "4x?")])
def test_an_input_gets_a_buffer_of_tile_size(loop, shape):
    kernel = checked(CHAIN, f'{MM}{TILED}fuse(match("linalg.mul"), into={loop})', *CALLS)
    assert f": memref<{shape}xf32>\n" in kernel.ir


def test_an_input_on_buffers():
    schedule = f'{MM}bufferize()\n{TILED}mul = match("linalg.mul")\nfuse(mul, into=k)\n'
    checked(CHAIN, schedule + 'require mul == match("linalg.mul", within=k)', *CALLS)


@pytest.mark.parametrize("name", ["linalg.mul", "tensor.pad"])
def test_a_fused_producer_can_be_pipelined(name):
    schedule = f'{MM}{TILED}p = match("{name}")\nfuse(p, into=k)\nmultibuffer(p, 2)\npipeline(k)'
    assert len(rings(checked(CHAIN, schedule, *CALLS))) == 1


def test_a_handle_to_the_producers_empty_tensor_names_the_tile():
    schedule = f'{MM}{TILED}e = match("tensor.empty")\nfuse(match("linalg.mul"), into=k)\nmultibuffer(e, 3)'
    assert rings(checked(CHAIN, schedule, *CALLS)) == ["192"]


def test_a_loop_that_does_not_use_the_producer_is_an_error():
    schedule = 'i = tile(match("linalg.mul"), [2])\nfuse(match("tensor.pad"), into=i)'
    assert "does not use" in str(refusal(CHAIN, schedule))


@pytest.mark.parametrize(
    "schedule", ["fuse(first, into=tile(last, [2]))", "fuse_consumer(last, into=tile(first, [2]))"]
)
@pytest.mark.parametrize("placed", ["%a", "%b"])
def test_fusion_keeps_a_memory_space(placed, schedule):
    blanks = "".join(
        f"{n} = {'bufferization.alloc_tensor() {memory_space = 5}' if n == placed else 'tensor.empty()'} : t<8>\n"
        for n in ("%a", "%b")
    )
    body = f"{blanks}%p = linalg.negf ins(%x : t<8>) outs(%a : t<8>) -> t<8>; %r = linalg.abs ins(%p : t<8>) outs(%b : t<8>) -> t<8>; return %r : t<8>"
    kernel = ti.compile(
        function("(%x: t<8>) -> t<8>", body), f'first, last = match("elementwise")\n{schedule}'
    )
    (line,) = (
        line for line in kernel.ir.splitlines() if ("negf" if placed == "%a" else "abs") in line
    )
    assert line.endswith(", 5>)") and kernel.ir.count("scf.for") == 1
    assert_array_equal(kernel(integers(8)), abs(integers(8)))

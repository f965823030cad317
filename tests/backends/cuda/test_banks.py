"""Buffers in shared memory are swizzled so that their accesses meet no bank conflicts."""

import numpy as np
import pytest
from helpers.gpu import F16, SMALL, TENSOR_CORES, assert_multiplies, built, ptxas_accepts, runnable
from helpers.kernels import MATMUL
from helpers.paths import ROOT
from helpers.running import integers
from numpy.testing import assert_array_equal

from transform_interp.backends.cuda.simulator import device
from transform_interp.backends.cuda.simulator.traffic import Statistics

F32 = ROOT / "schedules/matmul_cuda_f32.sched"


@pytest.fixture
def conflicts(monkeypatch):
    """Runs a program. Gives the result, and the worst ratio of wavefronts to the fewest possible."""

    def run(program, *arguments):
        statistics, simulator = Statistics(), device.Simulator.__init__
        with monkeypatch.context() as patch:
            patch.setattr(device.Simulator, "__init__", lambda s, ptx, *_: simulator(s, ptx, statistics))  # fmt: skip
            result = runnable(program)(*arguments)
        shared = (traffic for (_, space), traffic in statistics.items() if space == "shared")
        return result, max(traffic.transactions / traffic.fewest for traffic in shared)

    return run


def turned(element, body="linalg.yield %in", outer="parallel", output="(j, i)"):
    x, y = f"tensor<?x?x{element}>", f"tensor<{'?x' * len(output.split())}{element}>"
    return f"""func.func @f(%x: {x}, %y: {y}) -> {y} {{
      %r = linalg.generic {{iterator_types = ["{outer}", "parallel"],
          indexing_maps = [affine_map<(j, i) -> (i, j)>, affine_map<(j, i) -> {output}>]}}
          ins(%x : {x}) outs(%y : {y}) {{
      ^bb0(%in: {element}, %out: {element}):
        {body} : {element}
      }} -> {y}
      return %r : {y}
    }}"""


@pytest.mark.parametrize(
    "dtype, rows, columns",
    [
        ("f32", 32, 32),
        *(pytest.param(*case, marks=pytest.mark.slow) for case in [("f32", 32, 24), ("f16", 64, 64), ("f32", 64, 128)]),
    ],
)  # fmt: skip
def test_a_transposing_read(dtype, rows, columns, conflicts):
    schedule = f"""op = match("linalg.generic")
    j, i = tile(op, [{columns}, {rows}])
    stage(op, 0, i)
    map_blocks([j, i])"""
    program, kind = built(turned(dtype), schedule), dtype.replace("f", "float")
    for shape in [(2 * rows, columns), (37, 41), (38, 44)]:
        x = np.arange(np.prod(shape)).reshape(shape).astype(kind)
        found, worst = conflicts(program, x, np.zeros(shape[::-1], kind))
        assert_array_equal(found, x.T)
        assert worst == 1 or shape[0] % rows


@pytest.mark.slow
def test_each_thread_walks_along_a_row(conflicts):
    body = "%sum = arith.addf %in, %out : f32\nlinalg.yield %sum"
    schedule = """op = match("linalg.generic")
    i = tile(op, [0, 64])
    j = tile(op, [32])
    multibuffer(stage(op, 0, j), 3)
    map_blocks(i)
    map_threads(tile(op, [0, 1]))
    pipeline(j)"""
    program = built(turned("f32", body, "reduction", "(i)"), schedule)
    for shape in [(64, 128), (70, 44), (3, 37)]:
        x = integers(*shape)
        found, worst = conflicts(program, x, np.zeros(shape[0], np.float32))
        assert_array_equal(found, x.sum(1))
        assert worst == 1 or shape[0] % 64
    assert "cp.async" in program.listing


@pytest.mark.slow
@pytest.mark.parametrize(
    "params, order",
    [({"tn": 8, "bn": 128}, [0, 1]), ({"tn": 8, "tm": 4, "bk": 8}, [0, 1]), ({}, [1, 0])],
    ids=str,
)
def test_thread_tiles(params, order, conflicts, tmp_path):
    schedule = F32.read_text().replace("operand=0,", f"operand=0, order={order},")
    program, a, b = built(MATMUL, schedule, **params), integers(128, 64), integers(64, 128)
    found, worst = conflicts(program, a, b)
    assert_array_equal(found, a @ b)
    ptxas_accepts(program, tmp_path)
    assert worst == 1 and program.listing.count("ld.shared.v4") >= 16
    assert_multiplies(runnable(program), [(33, 67, 19)], np.float32)


@pytest.mark.slow
@pytest.mark.parametrize("bk, bn", [(80, 48)])
def test_rows_of_any_length_for_tensor_cores(bk, bn, conflicts):
    program = built(F16, TENSOR_CORES, **{**SMALL, "bk": bk, "bn": bn})
    for m, n, k in [(32, 2 * bn, 3 * bk), (33, 50, 101)]:
        a, b = integers(m, k), integers(k, n)
        found, worst = conflicts(program, a.astype(np.float16), b.astype(np.float16))
        assert_array_equal(found, a @ b)
        assert worst == 1 or m % 32

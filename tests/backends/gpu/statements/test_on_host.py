"""The `on_host` statement."""

import numpy as np
import pytest
from helpers.gpu import BLOCKS, CHAIN, both, built, on_gpu, runnable
from helpers.paths import ROOT
from helpers.running import assert_same, integers

import transform_interp as ti
from transform_interp.runtime.gpu import actions

FUSED = (ROOT / "kernels/matmul_bias_relu.mlir").read_text()
ON_HOST = BLOCKS + 'for op in match("linalg.map") { on_host(op) }\n'


@both
@pytest.mark.parametrize(
    "more", ["", 'last = match("linalg.map")[1]\nparallel(tile(last, [2]), 2)']
)
@pytest.mark.slow
def test_a_device_host_device_chain_makes_one_round_trip(target, more, monkeypatch, tmp_path):
    moves = []
    on_device, on_host = actions.MirroredBuffer.on_device, actions.MirroredBuffer.on_host
    monkeypatch.setattr(actions.MirroredBuffer, "on_device", lambda p, *a: (moves.extend(["up"] * p.device_is_stale), on_device(p, *a))[1])  # fmt: skip
    monkeypatch.setattr(actions.MirroredBuffer, "on_host", lambda p, *a: (moves.extend([p.shape] * p.host_is_stale), on_host(p, *a))[1])  # fmt: skip
    a, b = integers(19, 10), integers(10, 10)
    expected = 2 * np.cos(np.sin((a + a @ b)[:, ::2])[:, 1:])
    np.testing.assert_allclose(on_gpu(CHAIN, ON_HOST + more, target)(a, b), expected, rtol=1e-6)
    # The slice is made compact before it moves.
    assert moves == ["up", "up", (19, 5), "up", (19, 4)]
    if target == "vulkan" and more:
        ti.export(CHAIN, ON_HOST + more, tmp_path, target=target)
        np.testing.assert_allclose(ti.load(tmp_path)(a, b), expected, rtol=1e-6)


def test_a_host_op_takes_host_arguments_and_gives_host_results_directly():
    program = built(FUSED, 'on_host(match(["linalg.fill", "linalg.matmul", "linalg.generic"]))')
    assert [type(step).__name__ for step in program.device.steps] == ["Allocate", "HostCall"]
    assert_same(runnable(program), ti.compile(FUSED), integers(3, 4), integers(4, 5), integers(5))

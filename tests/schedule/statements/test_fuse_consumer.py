"""The `fuse_consumer` statement."""

import pytest
from helpers.kernels import MM, containers
from helpers.paths import ROOT
from helpers.random_schedules import AFTER, followed_by, with_rows
from helpers.running import checked, integers, refusal


@containers
@pytest.mark.parametrize("consumer", AFTER)
def test_consumer_fusion(container, consumer):
    source, loop = followed_by(consumer, container), "i" if "reduce" in consumer else "j"
    head = f'{MM}i, j, k = tile(mm, [4, 8, 3])\nafter = match("{consumer}")\n'
    schedule = f"{head}fuse_consumer(after, into={loop})\ntile(after, [2])\nbufferize()\nrequire enclosing_loop(after, 2) == {loop}"
    checked(source, schedule, with_rows(9, 19, 7), with_rows(1, 3, 0))
    assert "exactly one iteration" in str(refusal(source, f"{head}fuse_consumer(after, into=k)"))
    if loop == "i":
        assert "several tiles" in str(refusal(source, f"{head}fuse_consumer(after, into=j)"))


def test_a_fused_epilogue_needs_no_buffer():
    schedule = f"{MM}j = tile(mm, [0, 8])\nfuse_consumer(consumers(mm), into=j)"
    kernel = checked(
        ROOT / "kernels/matmul_bias_relu.mlir",
        schedule,
        (integers(5, 3), integers(3, 19), integers(19)),
    )
    assert kernel.ir.count("memref.alloc") == 1

"""Every CPU engine keeps the kernel's result."""

import pytest
from helpers.running import checked
from helpers.streams import PLAIN, RING, stream_calls


@pytest.mark.parametrize("engine", ["thread", "prefetch", "dma"])
@pytest.mark.parametrize("depth", [1, 2, 4])
def test_every_engine_keeps_the_result(engine, depth):
    kernel = checked(
        PLAIN,
        f'{RING}pipeline(k, engine="{engine}")',
        *stream_calls(counts=(0, 1, 3, 700)),
        depth=depth,
    )
    marker = {"thread": "hand_over", "prefetch": "memref.prefetch", "dma": "memref.dma_start"}[
        engine
    ]
    assert (marker in kernel.ir) == (depth > 1)
    assert "transform_interp." not in kernel.ir.replace("transform_interp.sealed", "")

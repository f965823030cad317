"""The `peel` statement."""

from helpers.running import checked_matmul


def test_peeling_leaves_full_tiles_in_the_main_loop():
    kernel = checked_matmul("j = tile(mm, [0, 8])\npeel(j)")
    assert "outs(%subview_" in kernel.ir and "memref<?x8xf32" in kernel.ir

"""The `prefetch` statement."""

from helpers.kernels import MATMUL, MM
from helpers.running import checked_matmul, refusal


def test_prefetching_one_argument_or_all():
    head = "k = tile(mm, [0, 0, 4])\n"
    one, both = (checked_matmul(f"{head}prefetch(k{option})").ir for option in (", argument=1", ""))
    assert 0 < one.count("memref.prefetch") < both.count("memref.prefetch")
    assert "nothing can be prefetched" in str(refusal(MATMUL, f"{MM}{head}prefetch(k, argument=5)"))

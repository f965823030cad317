"""`match` by structure, and the statements that lead from one handle to another."""

from helpers.kernels import MATMUL
from helpers.paths import ROOT
from helpers.running import refusal

import transform_interp as ti


def test_matching_by_structure_and_navigation():
    for prefix in ("", "bufferize()\n"):
        ti.compile(
            ROOT / "kernels/attention.mlir",
            f"""{prefix}scores, sums = match("contraction")
        peaks, totals = match("reduction")
        weights, means = match("elementwise")
        generalize(scores)
        tile(scores + weights, [1, 4])
        require scores + sums == match("contraction")
        require consumers(scores) == peaks + weights and producer(sums, 0) == weights
        require len(match("convolution", optional=true)) == 0""",
        )
    assert "did you mean 'contraction'" in str(refusal(MATMUL, 'match("contration")'))

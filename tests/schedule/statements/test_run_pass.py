"""The `run_pass` statement."""

from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.running import checked_matmul, refusal


def test_upstream_passes():
    checked_matmul(
        'bufferize()\nrun_pass("convert-linalg-to-loops")\nunroll(match("scf.for")[-1], 2)'
    )
    options = "bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
    checked_matmul(
        f'run_pass("one-shot-bufferize{{{options}}}")\ntile(mm, [2])', accumulating_matmul()
    )
    assert "does not refer to a registered pass" in str(refusal(MATMUL, 'run_pass("no-such-pass")'))
    error = refusal(MATMUL, MM + 'bufferize()\nrun_pass("convert-linalg-to-loops")\ntile(mm, [2])')
    assert error.line == 4 and "removed by run_pass" in str(error)
    assert "is gone" in str(refusal(MATMUL, 'bufferize()\nrun_pass("convert-func-to-llvm")'))

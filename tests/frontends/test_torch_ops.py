"""Single ops through the backend, on the samples of PyTorch's own tests and on awkward values.

`TORCH_OPS=a,b` names other ops of PyTorch's `op_db`.
"""

import math
import os

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error:.*runs unscheduled")]
# torch-mlir alone computes each of these wrongly, or never finishes.
OPS = """
argmax argmin max.reduction_with_dim min.reduction_with_dim roll neg softmax floor_divide fmod
div.floor_rounding logaddexp logcumsumexp nn.functional.max_pool2d nn.functional.adaptive_max_pool3d
"""
FLOATS = [math.nan, math.inf, -math.inf, 0.0, 100.0, -100.0, 0.1, 1.0]
INTEGERS = [2**53 + 1, -(2**40) - 3]
SAMPLES = 8


def with_awkward_values(x):
    import torch

    values = torch.tensor(FLOATS if x.is_floating_point() else INTEGERS, dtype=x.dtype)
    values, changed = values[: x.numel() // 2], x.flatten().clone()
    changed[torch.randperm(x.numel())[: len(values)]] = values
    return changed.view(x.shape)


def calls_of(op):
    import torch

    for dtype in {torch.float32, torch.int64} & op.supported_dtypes("cpu"):
        samples = list(op.sample_inputs("cpu", dtype))
        for sample in samples[:: -(-len(samples) // SAMPLES)]:
            for first in (sample.input, with_awkward_values(sample.input)):
                yield first, sample.args, sample.kwargs


@pytest.mark.filterwarnings("ignore:transform_interp.*runs in PyTorch")
@pytest.mark.parametrize("name", os.environ.get("TORCH_OPS", OPS).replace(",", " ").split())
def test_an_op_gives_pytorchs_results(name):
    import torch
    from torch.testing._internal.common_methods_invocations import op_db

    torch.manual_seed(0)
    torch.compiler.reset()
    (op,) = [each for each in op_db if each.full_name == name]
    function, calls = op.op, list(calls_of(op))

    def run(calls):
        return [function(first, *others, **options) for first, others, options in calls]

    with torch.no_grad():
        got = torch.compile(run, backend="transform_interp", fullgraph=True)(calls)
        torch.testing.assert_close(got, run(calls), equal_nan=True)

"""Runs the kit's peers on the CPU, with Triton's interpreter, and compares them with its references.

It is a script, because Triton reads `TRITON_INTERPRET` once.
"""

import os
import sys
from unittest import mock

from helpers.paths import ROOT

CASES = [
    ("matmul_f16", (136, 264, 200), "cuBLAS"),
    ("matmul_f16", (136, 264, 200), "Triton"),
    ("attention", (2, 77, 200), "Triton"),
    ("attention_causal", (2, 200, 150), "Triton"),
    ("attention", (2, 77, 200), "PyTorch"),
    ("attention_causal", (2, 150, 150), "PyTorch"),
]


def main():
    os.environ["TRITON_INTERPRET"] = "1"
    sys.path.insert(0, str(ROOT / "benchmarks"))
    import torch
    from gpu_kit import peers, problems

    torch.Tensor.cuda, torch.cuda.is_available = lambda tensor: tensor, lambda: True
    for name, sizes, group in CASES:
        problem, rows = problems.PROBLEMS[name], slice(None, None, 3)
        inputs = problem.inputs(sizes)
        with mock.patch.object(peers, "tilings", first_tile(peers.tilings)):
            entered = peers.contenders(
                group, name, inputs, {"capability": 90, "multiprocessors": 2}
            )
        for each in entered:
            if "cudnn" not in each.name and "efficient" not in each.name:  # which need a GPU
                difference = problem.difference(
                    each.result(), problem.expected(rows, *inputs), rows
                )
                print(f"{name}, {each.name}: {difference or 'right'}")


def first_tile(tilings):
    """Each form of a kernel, in one size."""
    return lambda *arguments: [
        t for t in tilings(*arguments) if t[:5] == tilings(*arguments)[0][:5]
    ]


if __name__ == "__main__":
    main()

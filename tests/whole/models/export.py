"""Writes the models in this folder: torch-mlir's export of each, and PyTorch's own output.

It needs the `models` extra. The tests use only the files that it wrote.
"""

from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch_mlir import fx


class SelfAttention(nn.Module):
    def __init__(self):
        super().__init__()
        self.attention = nn.MultiheadAttention(16, 2, batch_first=True)

    def forward(self, x):
        return self.attention(x, x, x, need_weights=False)[0]


def models():
    yield (
        "mlp",
        nn.Sequential(nn.Linear(20, 32), nn.GELU(), nn.Linear(32, 10), nn.Softmax(-1)),
        (5, 20),
    )
    layers = [nn.Conv2d(3, 8, 3, padding=1), nn.BatchNorm2d(8), nn.ReLU(), nn.MaxPool2d(2)]
    layers += [nn.Conv2d(8, 8, 3, stride=2, groups=8), nn.AdaptiveAvgPool2d(1), nn.Flatten()]
    yield "conv_net", nn.Sequential(*layers, nn.Linear(8, 4)), (2, 3, 12, 12)
    yield "attention", SelfAttention(), (2, 6, 16)
    yield "layer_norm", nn.LayerNorm(32), (2, 6, 32)


if __name__ == "__main__":
    torch.manual_seed(0)
    for name, model, shape in models():
        with torch.no_grad():
            for weights in model.eval().parameters():
                weights += torch.randn_like(weights) / 10  # no scale stays 1, and no bias 0
        x, path = torch.randn(shape), Path(__file__).with_name(name)
        exported = fx.export_and_import(model, x, output_type="linalg-on-tensors")
        path.with_suffix(".mlir").write_text(str(exported))
        np.savez(path.with_suffix(".npz"), x=x.numpy(), y=model(x).detach().numpy())

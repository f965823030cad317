"""What each bundled schedule must compute, in NumPy."""

import numpy as np


def softmax(x):
    powers = np.exp(x - x.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)


def conv2d(images, filter_):
    windows = np.lib.stride_tricks.sliding_window_view(images, (3, 3), (1, 2))
    return np.einsum("nyxcij,ijcf->nyxf", windows, filter_)


def blur(image):
    return np.lib.stride_tricks.sliding_window_view(image, (3, 3)).mean((2, 3))


MATMUL = "matmul", np.matmul, [(13, 600), (600, 530)]
# For each schedule: its kernel, the same in NumPy, and ragged shapes of several tiles.
LIBRARY = {
    "matmul": MATMUL,
    "matmul_skinny": MATMUL,
    "matmul_small": MATMUL,
    "matmul_stream": MATMUL,
    "batch_matmul": ("batch_matmul", np.matmul, [(3, 13, 300), (3, 300, 150)]),
    "matmul_bias_relu": ("matmul_bias_relu", lambda a, b, c: np.maximum(a @ b + c, 0), [(13, 70), (70, 700), (700,)]),
    "matmul_int8": ("matmul_int8", lambda a, w, s: a @ (w * s), [(7, 150), (150, 450), (450,)]),
    "conv2d": ("conv2d", conv2d, [(2, 9, 10, 5), (3, 3, 5, 83)]),
    "blur": ("blur", blur, [(23, 75)]),
    "softmax": ("softmax", softmax, [(5, 333)]),
    "attention": ("attention", lambda q, k, v: softmax(q @ k.transpose(0, 2, 1) / 8) @ v, [(3, 53, 64), (3, 77, 64), (3, 77, 64)]),
    "attention_flash": ("attention", lambda q, k, v: softmax(q @ k.transpose(0, 2, 1) / 8) @ v, [(3, 53, 64), (3, 177, 64), (3, 177, 64)]),
}  # fmt: skip

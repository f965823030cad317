"""Notices when weights change, so that a kernel can redo the work that depends on them."""

import weakref
from collections.abc import Sequence
from itertools import compress
from operator import attrgetter

import numpy as np
from torch import Tensor
from torch.optim.optimizer import Optimizer, register_optimizer_step_post_hook

from ...runtime import arrays

_SAMPLES = 8
_version = attrgetter("_version")


class Watch:
    """The state of some tensors at one time.

    PyTorch counts the changes to a tensor, except those made through `.data` or NumPy, and those
    to an inference tensor. For these, a few elements of each tensor are compared as well.
    """

    def __init__(self, tensors: Sequence[Tensor]) -> None:
        self._addresses = list(map(Tensor.data_ptr, tensors))
        self._is_counted = [not tensor.is_inference() for tensor in tensors]
        self._versions = list(map(_version, compress(tensors, self._is_counted)))
        self._storages = [tensor.untyped_storage() for tensor in tensors]  # no address is reused
        sampled = np.array([a for tensor in tensors for a in _sampled_bytes(tensor)], np.int64)
        first, last = (int(sampled.min()), int(sampled.max())) if sampled.size else (0, -1)
        self._memory = arrays.view(first, [last + 1 - first], [1], np.dtype(np.uint8), None, False)
        self._offsets = sampled - first
        self._samples = self._memory[self._offsets].tobytes()
        self._was_stepped = False
        _WATCHES.add(self)

    def note_step(self, addresses: set[int]) -> None:
        self._was_stepped |= not addresses.isdisjoint(self._addresses)

    def has_changed(self, tensors: Sequence[Tensor]) -> bool:
        return (
            self._was_stepped
            or list(map(Tensor.data_ptr, tensors)) != self._addresses
            or list(map(_version, compress(tensors, self._is_counted))) != self._versions
            or self._memory[self._offsets].tobytes() != self._samples
        )


_WATCHES = weakref.WeakSet[Watch]()


def _after_step(optimizer: Optimizer, *_: object) -> None:
    """PyTorch does not count the changes that a fused optimizer makes either."""
    fused = [group["params"] for group in optimizer.param_groups if group.get("fused")]
    if stepped := {weight.data_ptr() for weights in fused for weight in weights}:
        for watch in list(_WATCHES):
            watch.note_step(stepped)


register_optimizer_step_post_hook(_after_step)


def _sampled_bytes(tensor: Tensor) -> list[int]:
    if tensor.numel() == 0:
        return []
    last = sum((size - 1) * stride for size, stride in zip(tensor.shape, tensor.stride()))
    start, width = tensor.data_ptr(), tensor.element_size()
    elements = {last * n // (_SAMPLES - 1) for n in range(_SAMPLES)}
    return [start + element * width + byte for element in elements for byte in range(width)]

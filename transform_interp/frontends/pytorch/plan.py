"""How to run a graph, as plain data that the disk cache can keep. Values are known by name."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Value:
    name: str


@dataclass(frozen=True)
class Call:
    """An op that PyTorch runs. `target` is a function, or a name in `torch.ops`."""

    name: str
    target: Any
    arguments: tuple[Any, ...]
    options: dict[str, Any]


@dataclass(frozen=True)
class Port:
    """An argument or a result of a region.

    The kernel sees a tensor with its axes in `order`, in which it is contiguous. So transposed and
    channels-last tensors are not copied. A number has no order.
    """

    name: str
    dtype: Any
    order: tuple[int, ...] | None
    is_constant: bool = False


@dataclass(frozen=True)
class Region:
    """Ops that become one kernel. `text` is linalg on tensors."""

    text: str
    arguments: tuple[Port, ...]
    results: tuple[Port, ...]


@dataclass(frozen=True)
class Plan:
    """`literals` has the graph's own tensors, and `warnings` names the ops that PyTorch runs."""

    inputs: tuple[str, ...]
    literals: dict[str, Any]
    steps: tuple[Call | Region, ...]
    outputs: tuple[Any, ...]
    warnings: tuple[str, ...]

    @property
    def regions(self) -> list[Region]:
        return [step for step in self.steps if isinstance(step, Region)]

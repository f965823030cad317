"""What a draft knows of a kernel, as plain data. Ops refer to each other by their positions."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import prod

UNKNOWN_SIZE = 1024  # stands for a dynamic size that no shape was given for
OUTSIDE = -1  # a user that is no linalg op

_NATIVE = ("f32", "f64", "i8", "i16", "i32", "i64", "index")

Subscript = dict[int, int]  # the coefficient of each iteration dimension


@dataclass(frozen=True)
class Operand:
    """`axes` has the dimension that subscripts each axis, or None if that is not a plain one.

    `producer` is the op that computes the operand, and `argument` the entry's argument that it is.
    """

    element: str
    bytes: int
    subscripts: list[Subscript]
    axes: list[int | None]
    is_linear: list[bool]  # for each subscript: whether it has no floordiv or mod
    producer: int | None
    argument: int | None
    is_constant: bool
    is_read: bool

    def uses(self, dimension: int) -> bool:
        return any(dimension in subscript for subscript in self.subscripts)


@dataclass(frozen=True)
class Op:
    """A linalg op, which is `match(name)[occurrence]`. `label` is its result's name in the kernel.

    `kind` is one of the structures that `match` knows, or "fill", "softmax" or "other".
    """

    number: int
    name: str
    occurrence: int
    label: str
    kind: str
    sizes: list[int | None]
    reductions: list[int]
    inputs: list[Operand]
    outputs: list[Operand]
    users: list[int]
    block: int
    is_in_loop: bool
    on_tensors: bool
    gathers: bool

    @property
    def result(self) -> Operand:
        return self.outputs[0]

    @property
    def operands(self) -> list[Operand]:
        return self.inputs + self.outputs

    @property
    def parallel(self) -> list[int]:
        """The dimensions that are no reductions, in the order of the result's axes."""
        axes = dict.fromkeys(self.result.axes)
        return [d for d in axes if d is not None and d not in self.reductions]

    @property
    def is_emulated(self) -> bool:
        """Whether each step on a result takes many instructions, so unrolling is too costly."""
        return any(each.element not in _NATIVE for each in self.outputs)

    @property
    def is_product(self) -> bool:
        return self.kind in ("contraction", "convolution") and len(self.inputs) >= 2

    @property
    def is_trivial(self) -> bool:
        """Whether there is nothing to gain. A fill or a copy of a buffer is good as it is."""
        is_copy = self.name == "linalg.copy" and not self.on_tensors
        return not self.sizes or 0 in self.sizes or self.kind == "fill" or is_copy

    def size(self, dimension: int) -> int:
        known = self.sizes[dimension]
        return UNKNOWN_SIZE if known is None else max(known, 1)

    def elements(self, operand: Operand) -> int:
        return prod(max(map(self.size, subscript), default=1) for subscript in operand.subscripts)

    def steps(self, chosen: Mapping[int, object]) -> str:
        """A list for `tile`, with 0 for the dimensions that are not `chosen`."""
        return written([chosen.get(d, 0) for d in range(max(chosen) + 1)])


@dataclass(frozen=True)
class OwnLoop:
    """A loop of the kernel's, with what each iteration fills before it computes: `buffers` has
    an op's name and occurrence for each."""

    name: str
    occurrence: int
    buffers: list[tuple[str, int]]


@dataclass(frozen=True)
class Structure:
    """`counts` says how many ops have each name."""

    ops: list[Op]
    loops: list[OwnLoop]
    counts: dict[str, int]


def written(items: Iterable[object]) -> str:
    return f"[{', '.join(map(str, items))}]"

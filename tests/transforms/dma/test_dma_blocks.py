"""A copy of any rank and layout is cut into transfers that keep to a controller's limits."""

import random

import numpy as np
import pytest
from helpers.dma_model import FUNCTIONS, DmaModel
from helpers.kernels import MM, accumulating_matmul
from helpers.transfers import FORMS, assert_multiplies, late
from numpy.testing import assert_array_equal

_ELEMENTS = {"i8": np.int8, "f32": np.float32, "f64": np.float64}


def spelled(numbers):
    return "x".join(map(str, numbers))


class Window:
    """A kernel that copies a window of one array into another, with its axes in some order."""

    def __init__(self, whole, sizes, steps=None, order=None, dynamic=(), element="f32"):
        rank = len(sizes)
        self.steps, self.order = steps or [1] * rank, order or list(range(rank))
        self.whole, self.sizes, self.dtype = whole, sizes, _ELEMENTS[element]
        outer, inner = (
            ["?" if a in dynamic else n for a, n in enumerate(s)] for s in (whole, sizes)
        )
        strides = [
            "?" if "?" in outer[a + 1 :] else int(np.prod(outer[a + 1 :])) * self.steps[a]
            for a in range(rank)
        ]

        def type_(shape, strides=None):
            layout = f", strided<[{', '.join(map(str, strides))}]>" if strides else ""
            return f"memref<{spelled(shape)}x{element}{layout}>"

        turned = [[each[a] for a in self.order] for each in (inner, strides)]
        x, y, window = type_(outer), type_(turned[0]), type_(inner, strides)
        dims = "\n".join(
            f"%c{a} = arith.constant {self.order.index(a)} : index\n%n{a} = memref.dim %y, %c{a} : {y}"
            for a in dynamic
        )
        extents = ", ".join(f"%n{a}" if a in dynamic else str(n) for a, n in enumerate(sizes))
        before, after = (", ".join(f"d{a}" for a in axes) for axes in (range(rank), self.order))
        self.source = f"""func.func @f(%y: {y}, %x: {x}) {{ {dims}
          %w = memref.subview %x{[0] * rank} [{extents}] {self.steps} : {x} to {window}
          %t = memref.transpose %w ({before}) -> ({after}) : {window} to {type_(*turned)}
          memref.copy %t, %y : {type_(*turned)} to {y}
          return }}"""

    def transfers(self, form=FUNCTIONS, **limits):
        """Checks the result against NumPy, and each transfer against the limits."""
        options = ", ".join([form, *(f"{key}={limit}" for key, limit in limits.items())])
        model = DmaModel(rank=limits.get("max_rank", 2))
        x = np.arange(np.prod(self.whole)).reshape(self.whole).astype(self.dtype)
        window = x[tuple(slice(0, n * step, step) for n, step in zip(self.sizes, self.steps))]
        expected = window.transpose(self.order)
        run = late(self.source, f'dma(match("memref.copy"), {options})', model)
        assert_array_equal(run(np.zeros(expected.shape, self.dtype), x), expected)
        for transfer in model.transfers:
            levels = [level for level in transfer.levels if level[0] > 1]
            found = {
                "max_rank": 1 + len(levels),
                "max_bytes": transfer.bytes,
                "max_row_bytes": transfer.row_bytes,
                "max_rows": max((count for count, *_ in levels), default=1),
                "max_stride": max((abs(s) for _, *strides in levels for s in strides), default=0),
            }
            assert transfer.bytes and all(found[key] <= limit for key, limit in limits.items())
        assert form != FUNCTIONS or sum(t.bytes for t in model.transfers) == expected.nbytes
        return model.transfers


RANK_4 = Window([3, 6, 7, 10], [2, 5, 3, 8])


@pytest.mark.parametrize("rank, count", [(1, 30), (2, 6), (3, 2), (4, 1), (6, 1)])
def test_the_longest_axes_become_the_levels(rank, count):
    assert len(RANK_4.transfers(max_rank=rank)) == count


def test_axes_that_follow_each_other_are_merged():
    (transfer,) = Window([4, 10, 8, 16], [4, 6, 8, 16]).transfers()
    assert (transfer.row_bytes, transfer.levels) == (3072, [(4, 3072, 5120)])


@pytest.mark.parametrize(
    "window, limits, sizes",
    [
        (Window([100], [100]), {"max_bytes": 160}, [160, 160, 80]),
        (Window([100], [100], dynamic=[0]), {"max_bytes": 160}, [160, 160, 80]),
        (Window([96], [96]), {"max_row_bytes": 64}, [384]),
        (Window([10, 8], [10, 4]), {"max_rows": 4}, [64, 64, 32]),
        (Window([3, 100], [3, 4]), {"max_stride": 256}, [16, 16, 16]),
    ],
)
def test_a_copy_over_a_limit_is_split(window, limits, sizes):
    assert [transfer.bytes for transfer in window.transfers(**limits)] == sizes


def random_case(seed):
    rng = random.Random(seed)
    rank = rng.randint(1, 5)
    sizes = [rng.choice([1, 2, 3, 4, 7, 12 if rank < 4 else 2]) for _ in range(rank)]
    steps = [rng.choice([1, 1, 1, 2]) for _ in sizes]
    whole = [n * step + rng.choice([0, 0, 3]) for n, step in zip(sizes, steps)]
    order = rng.sample(range(rank), rank) if rng.random() < 0.3 else None
    dynamic = [axis for axis in range(rank) if rng.random() < 0.3]
    sizes = [0 if axis in dynamic and rng.random() < 0.1 else n for axis, n in enumerate(sizes)]
    choices = {
        "max_rank": [1, 2, 3, 4],
        "max_bytes": [8, 50, 256],
        "max_rows": [1, 2, 5],
        "max_row_bytes": [8, 20, 64],
        "max_stride": [1, 40, 300],
    }
    limits = {key: rng.choice(some) for key, some in choices.items() if rng.random() < 0.45}
    form = FUNCTIONS if rng.random() < 0.6 else rng.choice(list(FORMS.values()))
    form = "channel=0" if form == FORMS["memref ops"] else form
    return Window(whole, sizes, steps, order, dynamic, rng.choice(list(_ELEMENTS))), form, limits


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_random_windows_and_limits(seed):
    window, form, limits = random_case(seed)
    window.transfers(form, **limits)


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize(
    "storage, depth", [("block=[2, 4]", 1), ("block=[2, 4]", 2), ("order=[1, 0]", 1)]
)
def test_blocked_and_transposed_buffers(form, storage, depth):
    schedule = f"""{MM}i = tile(mm, [4])
    c = stage(mm, operand=2, at=i, space=1, {storage})
    dma(c, {form}, max_bytes=24)
    multibuffer(c, {depth * 2 - 1})
    pipeline(i)"""
    assert_multiplies(late(accumulating_matmul(), schedule))

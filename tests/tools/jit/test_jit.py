"""`ti.jit`: when it specializes, and what runs meanwhile."""

import re

import numpy as np
import pytest
from helpers.commands import cli
from helpers.jitting import DOUBLE, Held, logged
from helpers.kernels import MATMUL, MM, SUM_ALONG, accumulating_matmul
from helpers.library import LIBRARY
from helpers.paths import ROOT
from helpers.running import integers
from helpers.streams import PIPE, fold, load, stream

import transform_interp as ti


def test_always_compiles_once_for_each_shape():
    matmul, log = logged(MATMUL, 'import "matmul.sched"')
    for m, k, n in [(7, 5, 19), (1, 1, 1), (7, 5, 19), (3, 0, 2), (7, 5, 19)]:
        a, b = integers(m, k), integers(k, n)
        np.testing.assert_array_equal(matmul(a, b), a @ b)
    assert log.of("compiled") == ["7x5, 5x19", "1x1, 1x1", "3x0, 0x2"]
    text = matmul.kernel_for(a, b).ir
    assert "memref<7x5xf32>" in text and "-> memref<7x19xf32>" in text and "memref.dim" not in text


@pytest.mark.parametrize("schedule", ["matmul_small", "matmul_bias_relu", "conv2d", "softmax"])
@pytest.mark.slow
def test_the_bundled_schedules_specialize(schedule):
    name, reference, shapes = LIBRARY[schedule]
    files = ROOT / f"kernels/{name}.mlir", ROOT / f"schedules/{schedule}.sched"
    arguments = [integers(*shape) / 4 for shape in shapes]
    kernel = logged(*files)[0]
    np.testing.assert_allclose(kernel(*arguments), reference(*arguments), rtol=1e-3, atol=1e-4)
    assert "?" not in re.search(r"func\.func @.*", kernel.kernel_for(*arguments).ir)[0]


def test_enabled_serves_generic_code_until_the_specialization_is_there():
    held = Held()
    double, log = logged(DOUBLE, specialize="enabled", executor=held)
    for _ in range(3):
        assert double(np.ones(3, np.float32)).tolist() == [2, 2, 2]
    assert len(held.jobs) == 1 and log.of("compiled") == ["generic"] and not double.wait(0.01)
    held.release()
    assert double.wait() and log.of("compiled") == ["generic", "3"]
    double._generic = None  # the next call may not need it
    assert double(np.ones(3, np.float32)).tolist() == [2, 2, 2]


def test_the_default_executor_and_disabled():
    double, log = logged(DOUBLE, specialize="enabled")
    never, none = logged(DOUBLE, specialize="disabled")
    for n in (2, 3, 2):
        assert (double(x := integers(n)) == 2 * x).all() and (never(x) == 2 * x).all()
    assert double.wait() and sorted(log.of("compiled")) == ["2", "3", "generic"]
    assert none.of("started") == ["generic"]


def test_memrefs_are_specialized_and_updated_in_place():
    mm, _ = logged(accumulating_matmul("memref"), MM + "tile(mm, [2, 4, 1])\nvectorize(mm)")
    a, b, c = integers(5, 3), integers(3, 6), np.zeros((5, 6), np.float32)
    assert mm(a, b, c) is None and mm(a, b, c) is None
    np.testing.assert_array_equal(c, 2 * a @ b)
    assert "memref<5x6xf32>" in mm.kernel_for(a, b, c).ir


def test_a_loop_of_one_iteration_or_none_can_still_be_matched():
    folded, _ = logged(stream(load() + fold()), PIPE)
    for count in (0, 1, 3):
        total = np.zeros(8, np.int32)
        folded(total, np.ones((count, 8), np.int32))
        assert (total == (3**count - 1) // 2).all()


def test_a_schedule_that_needs_sizes_has_no_generic_form():
    schedule = MM + "tile(mm, [size(0, 0), 0, 0])"
    matmul, _ = logged(MATMUL, schedule, "enabled")
    np.testing.assert_array_equal(matmul(a := integers(3, 3), a), a @ a)
    with pytest.raises(ti.ScheduleError, match="axis 0 of argument 0 is not known") as caught:
        ti.compile(MATMUL, schedule)
    assert caught.value.line == 2


def test_arguments_that_cannot_match_compile_nothing():
    matmul, log = logged(MATMUL)
    a = integers(2, 3)
    for arguments in [(a,), (a, a), (a, a.T.astype(np.float64)), (a, a[0]), (a, 3)]:
        with pytest.raises(ti.ArgumentError):
            matmul(*arguments)
    with pytest.raises(ti.ArgumentError, match="out= has shape"):
        matmul(a, a.T, out=a.copy())
    assert matmul.result_shapes(a, (3, 9)) == ((2, 9),) and not log


@pytest.mark.parametrize(
    "options, problem",
    [
        ({"specialize": "alway"}, "did you mean 'always'"),
        ({"constraints": {1: "rank"}}, "has 1 argument"),
        ({"constraints": {0: "size"}}, "no constraint 'size'"),
        ({"constraints": ["rank"]}, "must map"),
        ({"cache_size": 0}, "positive"),
        ({"executor": 3}, "Executor"),
        ({"allocator": len}, "allocate"),
    ],
)
def test_bad_options(options, problem):
    with pytest.raises(ti.Error, match=problem):
        ti.jit(DOUBLE, **options)


def test_the_command_line_specializes(tmp_path):
    (path := tmp_path / "sum.mlir").write_text(SUM_ALONG)
    options = ["--shape", "3x4", "--arg", "1=1"]
    assert "-> memref<3xf32>" in cli("apply", str(path), *options).stdout
    cli("run", str(path), "-", "--specialize", *options, stdin="require size(0, 0) == 3")
    assert "disagree" in cli("apply", "-", "--shape", "2x3", "--shape", "2x3", stdin=MATMUL, status=2).stderr  # fmt: skip

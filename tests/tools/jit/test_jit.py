"""ti.jit: what is specialized, when it is compiled, and what is kept."""

import os
import re
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from helpers.commands import cli
from helpers.kernels import MATMUL, MM, SUM_ALONG, accumulating_matmul
from helpers.library import LIBRARY
from helpers.paths import ROOT
from helpers.running import integers

import transform_interp as ti
from transform_interp.support import limits

DOUBLE = """func.func @double(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = arith.addf %x, %x : tensor<?xf32>
  return %y : tensor<?xf32>
}"""
UNRANKED = """func.func @add(%x: tensor<*xf32>, %y: tensor<*xf32>) -> tensor<*xf32> {
  %sum = arith.addf %x, %y : tensor<*xf32>
  %z = func.call @negate(%sum) : (tensor<*xf32>) -> tensor<*xf32>
  return %z : tensor<*xf32>
}
func.func private @negate(%x: tensor<*xf32>) -> tensor<*xf32> {
  %y = arith.negf %x : tensor<*xf32>
  return %y : tensor<*xf32>
}"""


class Log(list):
    def __call__(self, event):
        self.append(event)

    def of(self, kind):
        return [event.specialization for event in self if event.kind == kind]


class Held(Executor):
    """Runs nothing until it is told to."""

    def __init__(self):
        self.jobs = []

    def submit(self, job):
        self.jobs.append((job, future := Future()))
        return future

    def release(self):
        while self.jobs:
            job, future = self.jobs.pop()
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)


def logged(source, schedule=None, specialize="always", disk_cache=False, **options):
    log = Log()
    options.update(specialize=specialize, listener=log, disk_cache=disk_cache)
    return ti.jit(source, schedule, **options), log


def test_always_compiles_once_for_each_shape():
    matmul, log = logged(MATMUL, 'import "matmul.sched"')
    for m, k, n in [(7, 5, 19), (1, 1, 1), (7, 5, 19), (3, 0, 2), (7, 5, 19)]:
        a, b = integers(m, k), integers(k, n)
        np.testing.assert_array_equal(matmul(a, b), a @ b)
    assert log.of("compiled") == ["7x5, 5x19", "1x1, 1x1", "3x0, 0x2"]
    text = matmul.kernel_for(a, b).ir
    assert "memref<7x5xf32>" in text and "-> memref<7x19xf32>" in text and "memref.dim" not in text


@pytest.mark.parametrize("schedule", ["matmul_small", "matmul_bias_relu", "conv2d", "softmax"])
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


def test_unranked_tensors():
    add, log = logged(UNRANKED, constraints={0: "rank", 1: "rank"})
    for shape in [(3,), (4,), (2, 3), (5, 1), ()]:
        x = np.asarray(integers(*shape))
        np.testing.assert_array_equal(add(x, x), -2 * x)
    assert log.of("compiled") == ["?, ?", "?x?, ?x?", "scalar, scalar"]
    assert add.result_shapes((7, 8, 9), (7, 8, 9)) == ((7, 8, 9),)
    for other, problem in [((4,), "sizes disagree"), ((3, 1), "ranks disagree")]:
        with pytest.raises(ti.ArgumentError, match=problem):
            add(integers(3), integers(*other))
    assert len(log) == 6
    with pytest.raises(ti.Error, match="must be specialized"):
        ti.jit(UNRANKED, specialize="disabled")
    with pytest.raises(ti.KernelError, match=r"ti\.jit"):
        ti.compile(UNRANKED)


def test_enabled_waits_for_a_rank_but_not_for_a_shape():
    add, log = logged(UNRANKED, specialize="enabled", executor=Held())
    np.testing.assert_array_equal(add(x := integers(2, 3), x), -2 * x)
    assert log.of("compiled") == ["?x?, ?x?"] and "2x3, 2x3" in log.of("started")


def test_a_value_from_an_attribute_picks_the_reduction_axis():
    schedule = "require value(1) < 2\nrequire size(0, -1) == 4 and rank(0) == 2"
    total, log = logged(SUM_ALONG, schedule)
    x = integers(3, 4)
    for axis in (0, 1, 0, 1):
        np.testing.assert_array_equal(total(x, axis), x.sum(axis))
    assert log.of("compiled") == ["3x4, =0", "3x4, =1"]
    assert total.kernel_for(x, 1).ir.count("linalg.reduce") == 1


@pytest.mark.parametrize(
    "kind, values",
    [
        ("f32", [0.5, -0.0, 0.0]),
        ("i1", [True, False]),
        ("tensor<2xi8>", [np.int8([1, -2]), np.int8([1, 3])]),
        ("tensor<?xf16>", [np.float16([1.5]), np.float16([2.5]), np.float16([])]),
        ("tensor<3xi1>", [np.array([True, False, True]), np.array([False, False, True])]),
    ],
)
def test_values_of_other_types(kind, values):
    same, log = logged(f"func.func @f(%v: {kind}, %m: memref<f32>) -> {kind} {{ return %v : {kind} }}", constraints={0: "value"})  # fmt: skip
    for value in values * 2:
        assert repr(same(value, np.zeros((), np.float32))) == repr(value)
    assert len(log.of("compiled")) == len(values)


def test_a_changed_array_is_a_new_value():
    double, _ = logged(DOUBLE, constraints={0: "value"})
    x = np.float32([1, 2])
    for _ in range(3):
        x += 1
        np.testing.assert_array_equal(double(x), 2 * x)
    with pytest.raises(ti.ArgumentError, match="over the limit"):
        double(np.zeros(limits.SPECIALIZED_ELEMENTS + 1, np.float32))


def test_constraints_that_the_signature_settles_are_dropped():
    mm, log = logged(accumulating_matmul(n=2, k=3), constraints={0: "rank", 1: "shape", 2: "rank"})
    for m in (1, 5):
        a, b, c = integers(m, 3), integers(3, 2), integers(m, 2)
        np.testing.assert_array_equal(mm(a, b, c), c + a @ b)
    assert log.of("started") == ["generic"]


def test_memrefs_are_specialized_and_updated_in_place():
    mm, _ = logged(accumulating_matmul("memref"), MM + "tile(mm, [2, 4, 1])\nvectorize(mm)")
    a, b, c = integers(5, 3), integers(3, 6), np.zeros((5, 6), np.float32)
    assert mm(a, b, c) is None and mm(a, b, c) is None
    np.testing.assert_array_equal(c, 2 * a @ b)
    assert "memref<5x6xf32>" in mm.kernel_for(a, b, c).ir


def test_a_loop_of_one_trip_or_none_can_still_be_matched():
    from helpers.streams import PIPE, fold, load, stream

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


def test_many_threads_compile_a_shape_once():
    double, log = logged(DOUBLE)
    gate, x = threading.Barrier(16), integers(9)

    def call(_):
        gate.wait()
        return double(x)

    with ThreadPoolExecutor(16) as threads:
        assert all((y == 2 * x).all() for y in threads.map(call, range(16)))
    assert log.of("started") == ["9"]


def test_the_cache_drops_what_was_used_longest_ago():
    double, log = logged(DOUBLE, cache_size=2)
    for n in (1, 2, 1, 1, 3, 1, 2):
        assert (double(x := integers(n)) == 2 * x).all()
    assert log.of("compiled") == ["1", "2", "3", "2"]


@pytest.mark.parametrize("mode", ["always", "enabled"])
def test_a_failure_is_raised_again_and_never_retried(mode):
    held = Held()
    options = {"executor": held} if mode == "enabled" else {}
    double, log = logged(
        DOUBLE, "require size(0, 0, unknown=0) != 3", mode, cache_size=1, **options
    )
    if mode == "enabled":
        double(integers(3))
        held.release()
    for other in (4, 5):
        with pytest.raises(ti.ScheduleError, match="does not hold"):
            double(integers(3))
        assert len(double(integers(other))) == other
        held.release()
    assert log.of("started").count("3") == 1 and log.of("failed") == ["3"]


def test_arguments_that_cannot_match_compile_nothing():
    matmul, log = logged(MATMUL)
    a = integers(2, 3)
    for arguments in [(a,), (a, a), (a, a.T.astype(np.float64)), (a, a[0]), (a, 3)]:
        with pytest.raises(ti.ArgumentError):
            matmul(*arguments)
    with pytest.raises(ti.ArgumentError, match="out= has shape"):
        matmul(a, a.T, out=a.copy())
    assert matmul.result_shapes(a, (3, 9)) == ((2, 9),) and not log


def test_a_call_from_the_executors_own_thread_does_not_wait_for_itself():
    with ThreadPoolExecutor(1) as pool:
        double, _ = logged(DOUBLE, executor=pool)
        assert pool.submit(double, np.float32([4])).result(60) == [8]
    with pytest.raises(ti.Error, match="takes no work"):
        double(integers(2))
    assert double.wait(0)


def test_a_cancelled_job_is_submitted_again_and_a_listener_may_fail():
    held = Held()
    double = ti.jit(DOUBLE, executor=held, listener=lambda event: 1 / 0, disk_cache=False)
    with pytest.warns(UserWarning, match="listener"):
        double(integers(2))
        assert held.jobs.pop()[1].cancel() and double.wait(0)
        double(integers(2))
    assert len(held.jobs) == 1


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


def test_code_is_named_for_perf():
    double, _ = logged(DOUBLE, perf="my\nkernel")
    entry = double.kernel_for(integers(5)).linked.entry
    path = Path(f"/tmp/perf-{os.getpid()}.map")
    rows = [line.split(" ", 2) for line in path.read_text().splitlines()]
    path.unlink()
    assert any(int(start, 16) == entry for start, _, _ in rows)
    assert [int(size, 16) > 0 for _, size, name in rows if name == "my kernel [5]"] == [True]


def starts(folder, source=DOUBLE, schedule=None, **options):
    double, log = logged(source, schedule, disk_cache=folder, **options)
    assert double(np.float32([3])) == [6]
    return log[-1].kind


def test_the_disk_cache_is_keyed_on_all_that_matters(tmp_path, monkeypatch):
    main, inner, folder = tmp_path / "main.sched", tmp_path / "inner.sched", tmp_path / "cache"
    main.write_text('param n = 1\nimport "inner.sched"')
    inner.write_text("x = 1")
    assert [starts(folder, schedule=main) for _ in range(2)] == ["compiled", "loaded"]
    assert starts(folder, schedule=main, params={"n": 2}) == "compiled"
    assert starts(folder, DOUBLE + "\n// changed", main) == "compiled"
    inner.write_text("x = 2")
    assert [starts(folder, schedule=main) for _ in range(2)] == ["compiled", "loaded"]
    for changed in ("cpu_flags", "_versions"):
        monkeypatch.setattr(f"transform_interp.tools.jit.disk.{changed}", lambda: ["other"])
        assert starts(folder, schedule=main) == "compiled"


@pytest.mark.parametrize("damage", [lambda d: b"", lambda d: d[:-9], lambda d: d[:-99] + b"?" + d[-98:]])  # fmt: skip
def test_a_damaged_entry_is_rebuilt(tmp_path, damage):
    starts(tmp_path)
    for entry in tmp_path.iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    assert [starts(tmp_path) for _ in range(2)] == ["compiled", "loaded"]


def test_the_disk_cache_is_bounded_and_may_be_unwritable(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    assert starts(tmp_path / "file" / "cache") == "compiled"
    monkeypatch.setattr(limits, "DISK_CACHE_BYTES", 100)
    starts(tmp_path / "cache")
    assert not list((tmp_path / "cache").iterdir())


def test_processes_share_the_disk_cache(tmp_path):
    script = f"""
import numpy as np, transform_interp as ti
double = ti.jit({DOUBLE!r}, specialize="always", disk_cache={str(tmp_path)!r}, listener=lambda e: print(e.kind))
print(double(np.float32([3])))"""

    def together(count):
        command = [sys.executable, "-c", script]
        running = [
            subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(count)
        ]
        return Counter(word for process in running for word in process.communicate()[0].split())

    assert together(2)["[6.]"] == 2
    assert together(1) == {"started": 1, "loaded": 1, "[6.]": 1}


def test_the_command_line_specializes(tmp_path):
    (path := tmp_path / "sum.mlir").write_text(SUM_ALONG)
    options = ["--shape", "3x4", "--arg", "1=1"]
    assert "-> memref<3xf32>" in cli("apply", str(path), *options).stdout
    cli("run", str(path), "-", "--specialize", *options, stdin="require size(0, 0) == 3")
    assert "disagree" in cli("apply", "-", "--shape", "2x3", "--shape", "2x3", stdin=MATMUL, status=2).stderr  # fmt: skip


SUM_UNRANKED = """func.func @sum(%x: tensor<*xf32>, %axis: index {transform_interp.constraint = "value"}) -> tensor<*xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %rank = tensor.rank %x : tensor<*xf32>
  %n = tensor.dim %x, %axis : tensor<*xf32>
  %outer, %inner = scf.for %i = %c0 to %rank step %c1 iter_args(%p = %c1, %q = %c1) -> (index, index) {
    %size = tensor.dim %x, %i : tensor<*xf32>
    %before = arith.cmpi ult, %i, %axis : index
    %after = arith.cmpi ugt, %i, %axis : index
    %f = arith.select %before, %size, %c1 : index
    %g = arith.select %after, %size, %c1 : index
    %p2 = arith.muli %p, %f : index
    %q2 = arith.muli %q, %g : index
    scf.yield %p2, %q2 : index, index
  }
  %three = tensor.from_elements %outer, %n, %inner : tensor<3xindex>
  %cube = tensor.reshape %x(%three) : (tensor<*xf32>, tensor<3xindex>) -> tensor<?x?x?xf32>
  %empty = tensor.empty(%outer, %inner) : tensor<?x?xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x?xf32>) -> tensor<?x?xf32>
  %flat = linalg.reduce { arith.addf } ins(%cube : tensor<?x?x?xf32>) outs(%zeros : tensor<?x?xf32>) dimensions = [1]
  %less = arith.subi %rank, %c1 : index
  %shape = tensor.generate %less {
  ^bb0(%i: index):
    %before = arith.cmpi ult, %i, %axis : index
    %next = arith.addi %i, %c1 : index
    %from = arith.select %before, %i, %next : index
    %size = tensor.dim %x, %from : tensor<*xf32>
    tensor.yield %size : index
  } : tensor<?xindex>
  %sum = tensor.reshape %flat(%shape) : (tensor<?x?xf32>, tensor<?xindex>) -> tensor<*xf32>
  return %sum : tensor<*xf32>
}"""


def test_a_sum_along_any_axis_of_any_rank():
    total, log = logged(SUM_UNRANKED)
    for shape, axis in [((2, 3, 4), 1), ((2, 3), 0)]:
        np.testing.assert_array_equal(total(x := integers(*shape), axis), x.sum(axis))
    assert total.result_shapes((2, 3, 4), 2) == ((2, 3),)
    for axis in (-1, 2):
        with pytest.raises(ti.ArgumentError, match="has no axis"):
            total(x, axis)
    with pytest.raises(ti.ArgumentError, match="must be 0, for which the kernel is specialized"):
        total.kernel_for(x, 0)(x, 1)
    assert len(log.of("started")) == 2


def test_unranked_copies_and_reshapes_are_checked():
    copy, _ = logged("func.func @f(%a: memref<*xf32>, %b: memref<*xf32>) {\n memref.copy %a, %b : memref<*xf32> to memref<*xf32>\n return }")  # fmt: skip
    reshape, _ = logged("""func.func @f(%x: tensor<*xf32>, %s: tensor<?xi64>) -> tensor<*xf32> {
      %y = tensor.reshape %x(%s) : (tensor<*xf32>, tensor<?xi64>) -> tensor<*xf32>
      return %y : tensor<*xf32>
    }""", constraints={1: "value"})  # fmt: skip
    x, y = integers(2, 3), np.zeros((2, 3), np.float32)
    copy(x, y)
    np.testing.assert_array_equal(reshape(y, np.array([3, 2])), x.reshape(3, 2))
    for call, other in [(copy, y.T), (copy, y.ravel()), (reshape, np.array([2, 4]))]:
        with pytest.raises(ti.Error):
            call(x, other)

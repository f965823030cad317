"""A schedule stops at tensors, another compiler's passes run, and the schedule is finished."""

import json
import re

import numpy as np
import pytest
from helpers.commands import cli
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.library import LIBRARY
from helpers.paths import ROOT
from helpers.running import integers, outputs
from helpers.suspending import (
    CLEAN,
    PIPELINES,
    STAGED,
    WHOLE,
    after_passes,
    mlir_opt,
    rings_of,
    suspended,
)
from numpy.testing import assert_allclose, assert_array_equal

import transform_interp as ti
from transform_interp.support.errors import InputError

slow = pytest.mark.slow
STATIC = accumulating_matmul(m=16, n=32, k=64)
DYNAMIC = accumulating_matmul()
RIGHT = [("right", 3, 2)]


def assert_matmul(kernel, m=16, n=32, k=64):
    a, b, c = integers(m, k), integers(k, n), integers(m, n)
    assert_array_equal(kernel(a, b, c.copy()), c + a @ b)


def resumed_rings(text, **options):
    return [
        (r["name"], r["depth"], r["ahead"]) for r in ti.apply(text, resume=True, **options).rings
    ]


def error_of(kind, *arguments, **options):
    with pytest.raises(kind) as caught:
        ti.apply(*arguments, **options)
    assert "internal error" not in str(caught.value) and "crashed" not in str(caught.value)
    return str(caught.value)


@pytest.fixture(scope="module")
def staged():
    return suspended(STATIC, STAGED)


def test_the_suspended_module_is_upstream_mlir_on_tensors(staged):
    assert "memref" not in staged and "scf.for" in staged
    assert b"linalg.matmul" in mlir_opt(staged)  # which allows no unregistered op


def test_with_no_passes_between_the_result_is_that_of_one_invocation(staged):
    assert ti.apply(staged, resume=True).ir == ti.apply(STATIC, STAGED).ir


@pytest.mark.parametrize(
    ("passes", "locations"),
    [
        pytest.param(name, locations, marks=() if name == "freed" and not locations else slow)
        for name in PIPELINES
        for locations in (False, True)[: 1 + (name in ("clean", "freed"))]
    ],
)
def test_handles_survive_upstream_passes(passes, locations):
    applied = ti.apply(DYNAMIC, STAGED, until="tensors")
    text = applied.ir_with_locations if locations else applied.ir
    finished = ti.apply(after_passes(text, PIPELINES[passes], locations), resume=True)
    assert [(r["name"], r["depth"], r["ahead"], r["line"]) for r in finished.rings] == [
        (*RIGHT[0], 5)
    ]
    assert "transform_interp.handle" not in finished.ir_with_locations
    assert (
        "suspended" not in finished.ir
        and "transform-interp handle" not in finished.ir_with_locations
    )
    assert len(re.findall(r"linalg.copy .*, 2>\)", finished.ir)) >= 2  # a prologue, and the loop's
    assert_matmul(ti.compile(finished.ir), 13, 31, 61)


@slow
@pytest.mark.parametrize(
    "flag", ["--mlir-print-debuginfo", "--emit-bytecode", "--mlir-print-op-generic"]
)
def test_through_the_mlir_opt_program(staged, flag):
    kernel = ti.compile(
        mlir_opt(staged, f"--pass-pipeline=builtin.module({PIPELINES['freed']})", flag)
    )
    assert rings_of(kernel) == RIGHT
    assert_matmul(kernel)


@slow
@pytest.mark.parametrize("name", ["matmul_stream", "matmul_int8", "conv2d", "blur", "attention"])
def test_bundled_schedules_survive_bufferization_without_locations(name):
    source, expected, shapes = LIBRARY[name]
    source, schedule = ROOT / f"kernels/{source}.mlir", ROOT / f"schedules/{name}.sched"
    params = {"depth": 2} if "param depth" in schedule.read_text() else {}
    text = after_passes(suspended(source, schedule, params=params), PIPELINES["freed"], False)
    kernel = ti.compile(text)
    assert all(depth == 2 and ahead for _, depth, ahead in rings_of(kernel)[:1] if params)
    assert rings_of(kernel) or not params
    types = [np.int8 if (name, n) == ("matmul_int8", 1) else np.float32 for n in range(len(shapes))]
    arrays = [integers(*shape, dtype=type_) for shape, type_ in zip(shapes, types)]
    assert_allclose(outputs(kernel, *arrays)[0], expected(*arrays), rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize(
    ("kept", "said"), [("pipeline(k)", "6:1: pipeline"), ("", "5:1: multibuffer")]
)
def test_a_lost_handle_is_an_error_at_its_schedule_line(kept, said):
    text = suspended(STATIC, STAGED.replace("pipeline(k)", kept))
    message = error_of(
        ti.ScheduleError, after_passes(text, f"{WHOLE},convert-scf-to-cf"), resume=True
    )
    assert message.startswith(f"<schedule>:{said}: a handle was lost")
    assert "lost: scf.for made by tile at schedule line 2" in message


@slow
def test_a_lost_handle_that_nothing_uses_is_no_error():
    schedule = MM + "i = tile(mm, [8])\n" + STAGED.removeprefix(MM)
    inner, outer = re.findall(
        r"\} \{transform_interp.handle = .*", text := suspended(STATIC, schedule)
    )
    assert inner != outer and resumed_rings(text.replace(outer, "}")) == RIGHT


@slow
def test_a_loop_of_one_iteration_survives_canonicalization():
    source = accumulating_matmul(m=4, n=4, k=8)
    kernel = ti.compile(after_passes(suspended(source, STAGED), PIPELINES["whole"], False))
    assert rings_of(kernel) == rings_of(ti.compile(source, STAGED)) != []
    assert "unrealized" not in kernel.ir
    assert_matmul(kernel, 4, 4, 8)


@slow
def test_a_buffer_that_only_vector_ops_use_is_found_after_hoisting():
    schedule = STAGED + 'vectorize(match("linalg.copy"))\ntile(mm, [4, 16, 1])\nvectorize(mm)'
    kernel = ti.compile(after_passes(suspended(STATIC, schedule), PIPELINES["hoisted"], False))
    assert rings_of(kernel) == RIGHT and "poison" not in kernel.ir and "linalg" not in kernel.ir
    assert_matmul(kernel)


@slow
def test_a_loop_is_found_by_its_location_if_a_pass_drops_its_attributes():
    applied = ti.apply(STATIC, STAGED, until="tensors")
    bare = re.sub(r"\} \{transform_interp.handle = \d+ : i64\}", "}", applied.ir_with_locations)
    assert bare != applied.ir_with_locations and resumed_rings(bare) == RIGHT
    assert "schedule line 2" in error_of(
        ti.ScheduleError, after_passes(bare, "", False), resume=True
    )


@slow
def test_legality_is_decided_on_what_the_passes_leave(staged):
    text = after_passes(staged, PIPELINES["whole"], False)
    clobber = '"npu.write"(%arg1) : (memref<64x32xf32>) -> ()\n'
    message = error_of(
        ti.ScheduleError, text.replace("linalg.matmul {", clobber + "linalg.matmul {"), resume=True
    )
    assert "<schedule>:6:1: pipeline" in message and "npu.write" in message


@slow
def test_a_function_that_is_inlined_keeps_its_handles():
    t = "tensor<16x64xf32>", "tensor<64x32xf32>", "tensor<16x32xf32>"
    call = f"func.call @mm(%a, %b, %s) : ({', '.join(t)}) -> {t[2]}"
    source = (
        STATIC.replace("func.func", "func.func private")
        + f"""
    func.func @main(%a: {t[0]}, %b: {t[1]}, %c: {t[2]}) -> {t[2]} {{
      %d = {call.replace("%s", "%c")}
      %e = {call.replace("%s", "%d")}
      return %e : {t[2]}
    }}"""
    )
    text = after_passes(suspended(source, STAGED), f"inline,{PIPELINES['whole']}", False)
    assert "call" not in text.partition("func.func @main")[2]
    kernel = ti.compile(text)
    assert [ring[1:] for ring in rings_of(kernel)] == [(3, 2), (3, 2)]
    a, b, c = integers(16, 64), integers(64, 32), integers(16, 32)
    assert_array_equal(kernel(a, b, c.copy()), c + 2 * (a @ b))


TWO = STATIC + STATIC.replace("@mm", "@other")


@pytest.mark.parametrize("entry", [None, "other"])
@slow
def test_a_module_of_several_functions(entry):
    text = after_passes(suspended(TWO, STAGED, entry=entry), PIPELINES["whole"], False)
    finished = ti.apply(text, resume=True)
    assert [ring["ahead"] for ring in finished.rings] == [2] * (1 if entry else 2)
    assert "@mm" in finished.ir and "@other" in finished.ir
    kernel = ti.compile(text, entry="other")
    assert [ring[1:] for ring in rings_of(kernel)] == [(3, 2)]
    assert_matmul(kernel)


@slow
def test_a_module_that_has_since_been_nested_in_another(staged):
    assert resumed_rings(f"module {{ {staged} }}") == RIGHT
    assert "several modules" in error_of(
        ti.KernelError, f"module {{ {staged} {staged} }}", resume=True
    )


@slow
def test_a_ring_is_freed_if_the_user_s_passes_freed_its_buffer(staged):
    for passes, frees in ("whole", 0), ("freed", 2):
        text = ti.apply(
            after_passes(staged, PIPELINES[passes], False), resume=True, deallocate=False
        ).ir
        assert len(re.findall(r"memref.dealloc .*, [12]>", text)) == frees


@slow
def test_source_locations_are_kept():
    source = STATIC.replace("\n  return", ' loc("model.py":7:1)\n  return')
    text = after_passes(
        ti.apply(source, STAGED, until="tensors").ir_with_locations, PIPELINES["whole"]
    )
    finished = ti.apply(
        text, 'tile(match("linalg.matmul", location="model.py:7"), [4])', resume=True
    )
    assert '"model.py":7:1' in finished.ir_with_locations and "memref<4x8xf32" in finished.ir


def test_statements_after_bufferize_run_on_resuming():
    schedule = """param times = 1
def finish(loop, buffers) {
    bufferize()
    for buffer in buffers { multibuffer(buffer, len(buffers)) }
    pipeline(loop, peel=true)
}
mm = match("linalg.matmul")
k = tile(mm, [0, 0, 8])
finish(k, [stage(mm, operand=0, at=k), stage(mm, operand=1, at=k)])
unroll(k, times)
"""
    text = suspended(STATIC, schedule, params={"times": 2})
    assert "memref" not in text
    kernel = ti.compile(after_passes(text, PIPELINES["whole"], False))
    assert [ring[1:] for ring in rings_of(kernel)] == [(2, 1), (2, 1)]
    assert kernel.ir.count("linalg.matmul") == 2 + 1 + 1  # unrolled, the remainder, the epilogue
    assert_matmul(kernel)


@slow
def test_a_schedule_given_on_resuming_continues_the_suspended_one():
    first = suspended(STATIC, STAGED.replace("pipeline(k)", ""))
    again = suspended(after_passes(first, CLEAN), 'pipeline(match("scf.for"))', resume=True)
    assert resumed_rings(first) == [("right", 3, 0)] and resumed_rings(again) == RIGHT


@slow
def test_an_outlined_function_is_separated_only_on_resuming():
    text = suspended(STATIC, STAGED + 'outline(mm, "inner")')
    kernel = ti.compile(after_passes(text, PIPELINES["whole"], False))
    assert "@inner.module" in kernel.ir and rings_of(kernel) == RIGHT
    assert_matmul(kernel)


@slow
def test_a_kernel_on_buffers_is_suspended_before_its_first_directive():
    source = accumulating_matmul("memref", m=16, n=32, k=64)
    kernel = ti.compile(after_passes(suspended(source, STAGED), CLEAN, False))
    assert rings_of(kernel) == RIGHT
    a, b, c = integers(16, 64), integers(64, 32), integers(16, 32)
    assert_array_equal(outputs(kernel, a, b, c)[2], c + a @ b)


MEMORIES = """memory("spm", space=1, bytes=%d, align=16)
mm = match("linalg.matmul")
i, k = tile(mm, [3, 0, 3])
acc = place(mm, "spm")
left = stage(mm, operand=0, at=k, space="spm")
multibuffer(left, 2)
pipeline(k)
"""


@pytest.mark.parametrize(
    "passes", ["freed", *(pytest.param(p, marks=slow) for p in ("clean", "inside"))]
)
def test_memories_and_placed_results_survive(passes):
    source, needed = accumulating_matmul(m=9, n=5, k=12), 64 + 2 * 48
    fits, full = (
        after_passes(suspended(source, MEMORIES % size), PIPELINES[passes], False)
        for size in (needed, needed - 32)
    )
    kernel = ti.compile(fits)
    assert not re.search(r"alloc.*, 1>", kernel.ir) and rings_of(kernel) == [("left", 2, 1)]
    assert_matmul(kernel, 9, 5, 12)
    message = error_of(ti.ScheduleError, full, resume=True)
    assert all(word in message for word in ("<schedule>:1:1", "spm", "acc", "left"))


def test_the_command_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "k.mlir").write_text(STATIC)
    (tmp_path / "my.sched").write_text(STAGED)
    text = cli("apply", "k.mlir", "my.sched", "--until", "tensors").stdout
    (tmp_path / "my.sched").unlink()
    text = after_passes(text, WHOLE, False)
    (ring,) = json.loads(cli("apply", "-", "--resume", "--json", stdin=text).stdout)["rings"]
    assert (ring["name"], ring["ahead"]) == ("right", 2)
    assert "--resume" in cli("apply", "-", stdin=text, status=2).stderr
    assert "tensors" in cli("apply", "k.mlir", "--until", "loops", status=2).stderr


@slow
@pytest.mark.parametrize("command", ["run", "check", "explain"])
def test_other_commands_finish_a_suspended_module(command, staged):
    report = cli(command, "-", "--json", stdin=after_passes(staged, PIPELINES["inside"])).stdout
    assert '"right"' in report or (command == "check" and '"complete"' in report)


def test_apply_asks_for_resume(staged):
    assert "resume=True" in error_of(InputError, staged)


@slow
def test_declarations_survive():
    source = STATIC.replace("  %r =", '"npu.begin"() : () -> ()\n%r =')
    schedule = 'declare("npu.begin", pure=true)\n' + STAGED
    text = after_passes(suspended(source, schedule), PIPELINES["whole"], False)
    in_loop = text.replace("linalg.matmul {", '"npu.begin"() : () -> ()\nlinalg.matmul {')
    assert resumed_rings(in_loop) == RIGHT
    assert "npu.other" in error_of(
        ti.ScheduleError, in_loop.replace('"npu.begin"()', '"npu.other"()'), resume=True
    )


@pytest.mark.parametrize("passes", ["freed", "clean"])
@slow
def test_tensorize_and_dma_survive(passes):
    schedule = STAGED.replace(
        "pipeline(k)", 'dma(left)\npipeline(k, engine="dma")\ntensorize(mm, "npu.mm")'
    )
    text = after_passes(suspended(STATIC, schedule), PIPELINES[passes], False)
    kernel = ti.compile(text)
    assert '"npu.mm"' in kernel.ir and "linalg." not in kernel.ir.split("scf.for", 1)[1]
    assert rings_of(kernel) == RIGHT and kernel.ir.count("dma_start") >= 3
    assert_matmul(kernel)


CONVOLUTION = """func.func @f(%x: tensor<20x18xf32>, %w: tensor<3x3xf32>, %o: tensor<18x16xf32>) -> tensor<18x16xf32> {
  %r = linalg.conv_2d ins(%x, %w : tensor<20x18xf32>, tensor<3x3xf32>) outs(%o : tensor<18x16xf32>) -> tensor<18x16xf32>
  return %r : tensor<18x16xf32>
}"""


@pytest.mark.parametrize("passes", ["freed", "hoisted", "clean"])
@slow
def test_a_sliding_window_survives(passes):
    schedule = """conv = match("convolution")
    y = tile(conv, [1])
    multibuffer(stage(conv, operand=0, at=y, space=1, slide=true), 2)
    pipeline(y)"""
    kernel = ti.compile(after_passes(suspended(CONVOLUTION, schedule), PIPELINES[passes], False))
    assert re.search(r"copy ins\(%\w+ : memref<1x18xf32", kernel.ir)
    x, w, o = integers(20, 18), integers(3, 3), integers(18, 16)
    windows = np.lib.stride_tricks.sliding_window_view(x, (3, 3))
    assert_array_equal(kernel(x, w, o.copy()), o + (windows * w).sum((2, 3)))


def test_a_module_that_was_not_suspended_cannot_be_resumed():
    assert "nothing to resume" in error_of(ti.KernelError, MATMUL, resume=True)


@slow
def test_the_target_is_stored():
    source, schedule = ROOT / "kernels/matmul.mlir", ROOT / "schedules/matmul_cuda_f32.sched"
    text = suspended(source, schedule, target="cuda:sm_80")
    assert {ring["engine"] for ring in ti.apply(text, resume=True).rings} == {"cp.async"}
    assert "--target cuda:sm_80" in error_of(InputError, text, resume=True, target="vulkan")


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("version = 1 ", "version = 99 ", "upgrade transform-interp"),
        ('target = "cpu"', "target = 3", "has the wrong type"),
        ('target = "cpu", ', "", "has no field 'target'"),
        ("{handle = [2]}", "{handle = [200]}", "no anchor 200"),
        ('"<kernel>", 2, 8]', '"<kernel>", 2, -8]', "impossible line or column"),
        ('kind = "staged"', 'kind = "os.system"', "no kind of fact"),
        ('statement = "pipeline"', 'statement = "eval"', "needs a statement 'eval'"),
        ('["depth", 3]', '["depth", "3"]', "must be an integer"),
        ('["depth", 3]', '["depth", 0]', "the depth must be"),
        ('["depth", 3]', '["deep", 3]', "deep"),
    ],
)
def test_a_damaged_record_is_refused(staged, old, new, expected):
    assert old in staged
    assert expected in error_of(ti.Error, staged.replace(old, new), resume=True)


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("tests/stored/suspended_*.mlir")), ids=lambda p: p.stem
)
def test_stored_modules_still_resume(path):
    kernel = ti.compile(after_passes(path.read_text(), PIPELINES["whole"], False))
    assert rings_of(kernel) == [("left", 2, 1), ("right", 3, 2)]
    assert "memref.global" in kernel.ir  # the arena
    assert_matmul(kernel, 16, 32, 60)

"""Dot products of narrow types, for each instruction set that this machine can run."""

import re
from dataclasses import replace

import numpy as np
import pytest
from helpers.emulated import Emulated, llvm
from helpers.exports import x86
from helpers.narrow import DTYPES, assert_exact, machines, matmul
from helpers.running import outputs

from transform_interp import api
from transform_interp.backends.cpu.export.machines import request_for_cpu
from transform_interp.program.host import another_machine

slow = pytest.mark.slow
SIGNS = [("i8", "i8"), ("u8", "i8"), ("i8", "u8"), ("u8", "u8")]
OP = 'mm = match("linalg.generic")\n'
PACKED = OP + "stage(mm, operand=1, block=[{group}, 32], order=[1, 0])\n"
SCHEDULES = {
    "packed": PACKED + "tile(mm, [3, 32, {group}])\nvectorize(mm)",
    "all of k": PACKED + "tile(mm, [2, 32])\nvectorize(mm)",
    "rows": OP + "tile(mm, [2, 24, 8])\nvectorize(mm)",
    "along k": OP + "stage(mm, operand=1, order=[1, 0])\ntile(mm, [2, 2, 64])\nvectorize(mm)",
}


def request(left, right, schedule):
    text = SCHEDULES[schedule].format(group=4 if left.endswith("8") else 2)
    return api.read_request(matmul(left, right), text, None, None, "cpu")


QUICK = [("here", "packed", "i8", "i8"), ("plain", "along k", "u8", "i8")]
CASES = [
    pytest.param(*case, marks=[] if case in QUICK else [slow])
    for machine in machines()
    for schedule in SCHEDULES
    for kinds in [*SIGNS, ("i16", "i16"), ("bf16", "bf16")]
    if machine == "here" or (schedule in ("packed", "along k") and kinds in SIGNS[:2])
    if kinds[0] != "bf16" or schedule in ("packed", "all of k")
    for case in [(machine, schedule, *kinds)]
]


@pytest.mark.parametrize("machine, schedule, left, right", CASES)
def test_sums_are_exact(machine, schedule, left, right):
    kernel = api.kernel_of(
        api.build(replace(request(left, right, schedule), host=machines()[machine]))
    )
    assert "vector.contract" in kernel.ir
    assert_exact(lambda *arguments: outputs(kernel, *arguments)[0], left, right)


def loops_with(instruction, build, cpu):
    listing = api.build(request_for_cpu(replace(build, emit="asm"), cpu)).listing
    found = re.findall(r"^<(L\d+)>:\n((?:[^<].*\n)*?)\s+j\w+\s+<\1>", listing, re.MULTILINE)
    return [body for _, body in found if re.search(instruction, body)]


@x86
@pytest.mark.parametrize(
    "cpu, instruction",
    [
        ("icelake-server", r"vpdpbusd.*zmm"),
        pytest.param("alderlake", r"\{vex\}\s+vpdpbusd.*ymm", marks=slow),
        pytest.param("skylake-avx512", r"vpmaddwd.*zmm", marks=slow),
        pytest.param("haswell", r"vpmaddwd.*ymm", marks=slow),
        pytest.param("x86-64", r"\spmaddwd", marks=slow),
    ],
)
def test_the_cpu_decides_the_instruction_and_packed_groups_need_no_shuffle(cpu, instruction):
    loops = loops_with(instruction, request("i8", "i8", "packed"), cpu)
    assert loops and not re.search(
        "punpck|vperm|pinsr|pmulld|pshufb",
        max(loops, key=lambda body: len(re.findall(instruction, body))),
    )


@x86
@slow
def test_the_bf16_instruction_needs_leave_to_flush():
    build = request("bf16", "bf16", "packed")
    text = build.schedule.text.replace("vectorize(mm", "vectorize(mm, flush_subnormals=true")
    flushing = api.read_request(build.kernel, text, None, None, "cpu")
    assert loops_with("vdpbf16ps", flushing, "cooperlake")
    assert not loops_with("vdpbf16ps", build, "cooperlake")
    assert loops_with("vfmadd", flushing, "haswell")
    assert_exact(api.kernel_of(api.build(flushing)), "bf16", "bf16")
    tiny, large = (
        np.full((3, 2), 2.0**-130, DTYPES["bf16"]),
        np.full((2, 32), 2.0**100, DTYPES["bf16"]),
    )
    kept = api.kernel_of(api.build(build))(tiny, large, np.zeros((3, 32), np.float32))
    assert (kept == 2.0**-29).all()


@slow
@pytest.mark.parametrize(
    "cpu, left, right, instruction",
    [
        ("cortex-a76", "i8", "i8", "sdot"),
        ("cortex-a76", "u8", "i8", "[su]dot"),
        ("cortex-a53+dotprod", "u8", "u8", "udot"),
        ("cortex-a53", "i8", "i8", None),
    ],
)
def test_neon(cpu, left, right, instruction, tmp_path):
    build = request(left, right, "packed")
    compiled = Emulated(tmp_path, build.kernel.text, build.schedule.text, cpu=cpu)
    listing = llvm("llvm-objdump", "-d", compiled.code)
    assert bool(re.search(rf"\s{instruction or '[su]dot'}\s", listing)) == bool(instruction)
    compiled.emulated_cpu = "cortex-a76" if instruction else "cortex-a53"
    assert_exact(compiled, left, right)


def test_linux_and_llvm_name_the_features_differently():
    for flags in (["avx512f", "avx512_vnni"], ["avx512f", "avx512vnni"], ["avx", "avx_vnni"]):
        assert another_machine("x86_64", flags).int8_dot == "mixed"
    assert another_machine("aarch64", ["asimddp"]).int8_dot == "same"
    assert another_machine("x86_64", ["avx", "avx2"]).int8_dot == ""

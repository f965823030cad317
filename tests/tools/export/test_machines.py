"""`--triple` and `--cpu`: what a schedule sees, the listings, and bad names."""

import re

import pytest
from helpers.commands import cli, tool
from helpers.exports import x86
from helpers.kernels import MATMUL
from helpers.paths import ROOT

import transform_interp as ti

KERNEL, SCHEDULE = str(ROOT / "kernels/matmul.mlir"), str(ROOT / "schedules/matmul_small.sched")
SHOW = "print(target.vector_bytes, target.vector_registers, target.l2_bytes, target.cores)"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--triple aarch64-none-elf", "16 32 524288 1"),
        ("--triple arm64-linux --set target.cores=6 --set target.l2_bytes=4096", "16 32 4096 6"),
        pytest.param("--triple x86_64-elf", "16 16 524288 1", marks=x86),
        pytest.param("--triple x86_64-pc-linux-gnu --cpu x86-64-v4", "64 32 524288 1", marks=x86),
    ],
)
def test_the_schedule_sees_that_machine(options, expected):
    tool("cc")
    assert cli("apply", KERNEL, "-", *options.split(), stdin=SHOW).stderr.strip().endswith(expected)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--triple riscv64-unknown-elf", "no back end for riscv64; `transform-interp apply KERNEL SCHEDULE --triple riscv64-unknown-elf --emit llvm`"),
        ("--triple riscv32imac-unknown-none-elf", "--emit llvm"),
        ("--triple thumbv7em-none-eabihf", "only for 64-bit CPUs, and thumbv7em has 32 bits"),
        ("--triple arm-linux-gnueabihf", "32-bit system"),
        ("--triple aarch46-none-elf", "did you mean 'aarch64'?"),
        ("--triple arm64-apple-darwin", "Linux with glibc, or for no system"),
        ("--triple aarch64", "not a target triple"),
        ("--triple aarch64-elf --cpu cortex_a53", "did you mean 'cortex-a53'?"),
        ("--triple aarch64-elf --cpu help", "knows no aarch64 CPU 'help'"),
        ("--triple aarch64-elf --cpu cortex-a53+strictalign", "did you mean 'strict-align'?"),
        ("--triple aarch64-elf --cpu a\"b", "not a CPU's name"),
        ("--triple aarch64-elf --target cuda:sm_80", "takes no triple"),
        ("--triple aarch64-elf --set target.cores=2", "threads need an operating system"),
        ("--triple aarch64-elf --set target.vector_bytes=32", "these can: l1_bytes"),
        ("--triple aarch64-elf --set target.l1_bytes=-1", "positive integer"),
        pytest.param("--triple aarch64-elf --cpu native", "is no aarch64 CPU", marks=x86),
    ],
)  # fmt: skip
def test_a_bad_machine_is_refused(options, words, tmp_path):
    assert (
        words
        in cli("export", KERNEL, SCHEDULE, *options.split(), "-o", str(tmp_path), status=2).stderr
    )


@pytest.mark.parametrize("architecture", ["riscv64", "thumbv7em"])
def test_llvm_ir_for_a_machine_that_gets_no_object_file(architecture):
    options = "--triple", f"{architecture}-none-elf", "--emit", "llvm"
    text = cli("apply", KERNEL, SCHEDULE, *options).stdout
    assert f'target triple = "{architecture}-unknown-none-elf"' in text
    assert "define void @_mlir_ciface_transform_interp_entry" in text
    assert "call ptr @malloc" not in text


@pytest.mark.slow
def test_assembly_for_another_machine_and_its_features():
    options = "--triple", "aarch64-linux-gnu", "--emit", "asm", "--cpu"
    usual, strict = (cli("apply", KERNEL, SCHEDULE, *options, f"cortex-a53{more}").stdout for more in ("", "+strict-align"))  # fmt: skip
    loads = [len(re.findall(r"ld(r|ur|p)\s+q.*\[x", text)) for text in (usual, strict)]
    assert "fmla\tv" in usual and loads[0] > 4 * loads[1]


@x86
def test_a_missing_cross_compiler_is_named(tmp_path, monkeypatch):
    (tmp_path / "cc").symlink_to(tool("cc"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CC", raising=False)
    with pytest.raises(ti.Error, match="install aarch64-linux-gnu-gcc or clang, or set CC"):
        ti.export(MATMUL, None, tmp_path / "out", triple="aarch64-none-elf")

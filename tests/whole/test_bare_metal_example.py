"""examples/bare_metal, on QEMU's model of the Raspberry Pi 3 and its DMA controller."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers.commands import tool
from helpers.paths import ROOT

pytestmark = pytest.mark.slow
WEIGHTS = 2 * 3 * 3 * 16 * 32 * 4
# Each input row once for each strip of 64 columns, which reads two more.
FETCHED = WEIGHTS + 52 * (66 + 66 + 4) * 16 * 4 + 50 * (66 + 66) * 32 * 4
STORED = (50 * 130 * 32 + 48 * 128 * 16) * 4


def make(folder, *arguments):
    """The path has the command, but not the Python that runs it."""
    path = os.pathsep.join([str(folder / "bin"), os.defpath])
    command = [tool("make"), "--no-print-directory", "run", *arguments]
    environment = {**os.environ, "PATH": path}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300)  # fmt: skip


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    qemu, _ = tool("qemu-system-aarch64"), tool("aarch64-linux-gnu-gcc")
    folder = tmp_path_factory.mktemp("board") / "a copy"
    shutil.copytree(ROOT / "examples/bare_metal", folder, ignore=shutil.ignore_patterns("build"))
    (folder / "bin").mkdir()
    (folder / "bin/transform-interp").symlink_to(Path(sys.executable).with_name("transform-interp"))
    return folder, make(folder, f"QEMU={qemu} -trace memory_region_ops_write -D writes.log")


def test_it_equals_numpy_and_the_controller_starts_every_transfer(example):
    folder, done = example
    assert done.returncode == 0 and done.stdout.endswith("PASSED\n"), done.stdout + done.stderr
    runs = re.findall(
        r"(\d+) DMA transfers, (\d+) bytes in, (\d+) bytes out; 98304 of", done.stdout
    )
    assert [(int(run[1]), int(run[2])) for run in runs] == [(FETCHED, STORED)] * 2
    assert 128 << 10 < int(re.search(r"arena: (\d+)", done.stdout)[1]) <= 256 << 10
    # QEMU's own log of the writes that set a channel going. The late run chains some transfers.
    starts = re.findall(r"addr 0x3f007\d00 value 0x3 .*dma", (folder / "writes.log").read_text())
    assert int(runs[0][0]) < len(starts) <= 2 * int(runs[0][0])


FAULTS = {
    "the controller never runs": ("c->status = ACTIVE | END;", "", "early"),
    "a wrong stride": ("source_gap = source_stride - bytes", "source_gap = 0", "early"),
    "a missing wait": ("if (tag >= TAGS || !started[tag])", "if (dma_is_late && tag == 1) started[tag] = 0;\nif (!started[tag])", "late"),
}  # fmt: skip


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_fails(fault, example, tmp_path):
    old, new, run = FAULTS[fault]
    folder = shutil.copytree(example[0], tmp_path / "faulty", symlinks=True)
    text = (folder / "dma.c").read_text()
    assert text.count(old) == 1
    (folder / "dma.c").write_text(text.replace(old, new))
    done = make(folder, "--old-file=build/net.o")
    assert done.returncode and re.search(rf"{run}: .*\nFAILED: mismatch\n", done.stdout), (
        done.stdout
    )

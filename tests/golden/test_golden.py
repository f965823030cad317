"""Each bundled schedule gives exactly the IR that is stored beside this file.

After a change that is meant to alter the IR, run `make golden` and review the diff.
"""

import difflib
import re
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from helpers.paths import ROOT
from helpers.pinned import UPDATING, scheduled_ir

FOLDER = Path(__file__).parent


@dataclass
class Golden:
    schedule: str
    kernel: str
    target: str = "cpu"
    params: dict = field(default_factory=dict)
    entry: str | None = None

    @property
    def name(self):
        kernel = [] if self.kernel == self.schedule else [self.kernel]
        return "-".join([self.schedule, *kernel, *self.params])

    @property
    def path(self):
        return FOLDER / f"{self.name}.mlir"


GOLDENS = [
    Golden("attention", "attention"),
    Golden("attention_cuda", "attention_f16", "cuda:sm_80", entry="attention_causal"),
    Golden("attention_flash", "attention_causal"),
    Golden("attention_hopper", "attention_f16", "cuda:sm_90a", entry="attention"),
    Golden("batch_matmul", "batch_matmul"),
    Golden("blur", "blur"),
    Golden("conv2d", "conv2d"),
    Golden("gemv_int4", "gemv_int4"),
    Golden("gemv_int4_i8", "gemv_int4_i8"),
    Golden("matmul", "matmul"),
    Golden("matmul_bf16", "matmul_bf16"),
    Golden("matmul_bias_relu", "matmul_bias_relu"),
    Golden("matmul_cuda", "matmul_f16", "cuda:sm_80"),
    Golden("matmul_cuda", "matmul_f16_bias_relu", "cuda:sm_80"),
    Golden("matmul_cuda_f32", "matmul", "cuda:sm_80"),
    Golden("matmul_cuda_f32", "matmul_bias_relu", "cuda:sm_80"),
    Golden("matmul_cuda_split", "matmul_f16_bias_relu", "cuda:sm_80"),
    Golden("matmul_hopper", "matmul_f16", "cuda:sm_90a"),
    Golden("matmul_i8", "matmul_i8"),
    Golden("matmul_int8", "matmul_int8"),
    Golden("matmul_skinny", "matmul"),
    Golden("matmul_small", "matmul"),
    Golden("matmul_stream", "matmul"),
    Golden("matmul_vulkan", "matmul", "vulkan"),
    Golden("matmul_vulkan", "matmul_bias_relu", "vulkan"),
    Golden("model", "conv_block"),
    Golden("model", "mlp"),
    Golden("recurrence", "recurrence"),
    Golden("rmsnorm_cuda", "rmsnorm", "cuda:sm_80"),
    Golden("softmax", "softmax"),
    Golden("softmax_cuda", "softmax", "cuda:sm_80"),
    # These take branches that the defaults skip.
    Golden("matmul", "matmul", params={"threads": 2}),
    Golden("matmul_stream", "matmul", params={"threads": 2}),
    Golden("recurrence", "recurrence", params={"streaming": True}),
]


@pytest.mark.parametrize("golden", GOLDENS, ids=lambda golden: golden.name)
def test_scheduled_ir_equals_the_golden(golden):
    kernel, schedule = f"kernels/{golden.kernel}.mlir", f"schedules/{golden.schedule}.sched"
    settings = "".join(f", {name}={value}".lower() for name, value in golden.params.items())
    actual = f"// Written by `make golden`: {schedule} on {kernel} for {golden.target}{settings}\n"
    ir = scheduled_ir(ROOT / kernel, ROOT / schedule, golden.target, golden.params, golden.entry)
    actual += ir.rstrip() + "\n"
    if UPDATING:
        golden.path.write_text(actual)
    stored = golden.path.read_text()
    if actual != stored:
        lines = stored.splitlines(keepends=True), actual.splitlines(keepends=True)
        diff = "".join(difflib.unified_diff(*lines, golden.path.name, "actual"))
        pytest.fail(f"{diff}\nIf this change is intended, run `make golden`.", pytrace=False)


def test_every_bundled_schedule_has_a_golden_or_is_imported_by_one():
    texts = {path.stem: path.read_text() for path in (ROOT / "schedules").glob("*.sched")}
    pinned = {golden.schedule for golden in GOLDENS}
    imports = re.findall(r'^import "(\w+)\.sched"', "".join(texts.values()), re.MULTILINE)
    assert set(texts) == pinned | set(imports)


def test_every_stored_file_belongs_to_one_golden():
    assert sorted(FOLDER.glob("*.mlir")) == sorted(golden.path for golden in GOLDENS)
